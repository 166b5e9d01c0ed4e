/* The sections of a pack, each in the file of its name. A declare_ function only numbers the names, so that any
 * section may refer to them; the read_ function compiles the rest. */
#pragma once

#include "rules/compiler/for_each.h"

void read_attributes(PackValue attributes);
/* The attribute's index, or -1. */
int find_attribute(PackValue place, const char *name);
void read_starting_attributes(Character *character, PackValue value);
/* A formula for each of some attributes. */
Costs as_costs(PackValue value, unsigned scope);

void read_variables(PackValue variables);
/* -1 if there is none. */
int variable_index(const Rules *rules, Holder holder, const char *name);
void variables_offer(PackValue place, Holder holder, Suggestion *suggestion);
/* The index of an attribute, or of a variable that is written `match.name` or `team.name`. */
int as_attribute_or_variable(PackValue value, Holder *holder);

void read_counters(PackValue counters);
/* `tag` counts if the pack gives none. */
CounterUse as_counter_use(PackValue counter, const char *tag);

void declare_elements(Rows rows);
void read_elements(Rows rows, PackValue defaults);

void read_reactions(PackValue reactions, PackValue defaults);

void declare_effects(NamedRows effects);
void read_effects(NamedRows effects);
/* The effect's duration and period have been read. */
Modifier as_modifier(PackValue value, const Effect *effect);
/* Call once all effects are read. */
void link_following_modifiers(Rules *rules);

void declare_characters(PackValue characters);
void read_characters(PackValue characters);
/* The character's object, with all that it inherits merged in. */
PackValue character_with_ancestors(PackValue characters, const char *name);
/* Call once every action has been read. */
void check_parts(Compiler *compiler);
void read_skills(Character *character, PackValue skills);

/* The character's skills have been read. */
Bot as_bot(PackValue value, const Character *character);

void read_modes(PackValue modes);

/* nullptr where the mode has none. */
const TurnRules *as_turns(PackValue value);
/* Call once the modes are read. Reports a trigger or an action for turns in a pack that has none. */
void check_turn_uses(Compiler *compiler);

Movement as_movement(PackValue value);

/* Generates setups and commands for any pack from a string of bytes. The property tests and the fuzzers share it. */
#pragma once

#include "engine/entities/entity.h"
#include "engine/entities/parties.h"
#include "engine/world/movement.h"
#include "wire/requests.h"

/* Once the bytes run out, every choice is the first. */
typedef struct {
    const uint8_t *bytes;
    size_t left;
} Generator;

static inline size_t generate_index(Generator *generator, size_t count) {
    size_t choice = 0;
    for (size_t range = 1; range < count && generator->left > 0; range <<= 8, generator->left--)
        choice = choice << 8 | *generator->bytes++;
    return count ? choice % count : 0;
}

static inline bool generate_one_in(Generator *generator, size_t count) {
    return generate_index(generator, count) == count - 1;
}

static inline double generate_number(Generator *generator) {
    static const double NUMBERS[] = {1, 2, 0.5, 3, 0.1, 10, 100, 0, 1000, 0.001, 5000, 1e-6, 86400, 1e9, 1e12, -1};
    return NUMBERS[generate_index(generator, G_N_ELEMENTS(NUMBERS))];
}

static inline const char *generate_name(Generator *generator, const Names *names) {
    return names->list.count ? names->list.items[generate_index(generator, names->list.count)] : "nothing";
}

static inline MaybeVector generate_vector(Generator *generator, Vec3 near) {
    static const double SCALES[] = {0.1, 0.25, 0.5, 0.5, 1, 1, 3, 1e8};
    double scale = SCALES[generate_index(generator, G_N_ELEMENTS(SCALES))];
    Vec3 step = {};
    step.x = (double)generate_index(generator, 15) - 7;
    step.y = (double)generate_index(generator, 15) - 7;
    step.z = generate_one_in(generator, 8) ? 4 : 0;
    return (MaybeVector){true, vec_along(near, step, scale)};
}

static inline MaybeVector generate_maybe_vector(Generator *generator, Vec3 near) {
    return generate_one_in(generator, 3) ? generate_vector(generator, near) : (MaybeVector){};
}

static inline MaybeNumber generate_maybe_number(Generator *generator) {
    return generate_one_in(generator, 3) ? (MaybeNumber){true, generate_number(generator)} : (MaybeNumber){};
}

static inline EntitySetup generate_entity_setup(Generator *generator, const Rules *rules, const char *id) {
    static const char *const TEAMS[] = {"red", "blue", "red", "blue", nullptr};
    const Character *character = &rules->characters.items[generate_index(generator, rules->characters.count)];
    EntitySetup entity = {.id = id, .character = character->name};
    entity.team = TEAMS[generate_index(generator, G_N_ELEMENTS(TEAMS))];
    entity.bot = (MaybeBool){true, character->bot.think_ms && generate_one_in(generator, 2)};
    entity.position = generate_vector(generator, (Vec3){});
    return entity;
}

static inline void join_party(EntitySetup *entity, const char *leader) {
    entity->party = leader;
    entity->team = nullptr;
}

static const char *const ENTITY_IDS[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j",
                                         "k", "l", "m", "n", "o", "p", "q", "r", "s", "t"};

/* The pack must have a character. */
static inline Battle *generate_battle(Generator *generator, const Rules *rules, Observer observer) {
    EntitySetup entities[G_N_ELEMENTS(ENTITY_IDS)];
    Setup setup = {.clock = "manual", .seed = {true, (int64_t)generate_index(generator, 256)}, .entities = {entities}};
    setup.mode =
        rules->modes.count && generate_one_in(generator, 2) ? generate_name(generator, &rules->mode_names) : nullptr;
    setup.entities.count = generate_one_in(generator, 8) ? G_N_ELEMENTS(entities) : 2 + generate_index(generator, 6);
    for (size_t i = 0; i < setup.entities.count; i++) {
        entities[i] = generate_entity_setup(generator, rules, ENTITY_IDS[i]);
        if (i >= 2 && i < LIMIT_PARTY && generate_one_in(generator, 4))
            join_party(&entities[i], ENTITY_IDS[i % 2]);
    }
    Problem problem;
    return battle_create(rules, &setup, observer, &problem);
}

static inline const Entity *pick_entity(Generator *generator, const Battle *battle) {
    return battle->entities.items[generate_index(generator, battle->entities.count)];
}

static inline const char *id_for_command(const Entity *entity) {
    return entity->life == LIFE_VACANT ? "nobody" : entity->id;
}

/* Sets every field. command_write then keeps only those that the type has. */
static inline void generate_fields(Generator *generator, const Battle *battle, Command *command) {
    static const int64_t STEPS_MS[] = {1, 19, 50, 100, 200, 333, 1000, 3000};
    const Rules *rules = battle->rules;
    const Entity *entity = pick_entity(generator, battle);
    bool vacant = entity->life == LIFE_VACANT;
    Vec3 place = vacant ? (Vec3){} : position_of(battle, entity);
    command->entity = id_for_command(entity);
    command->player =
        COMMAND_SPECS[command->type].for_players && generate_one_in(generator, 2) ? command->entity : nullptr;
    command->target = id_for_command(pick_entity(generator, battle));
    command->targets = (Strings){&command->target, 1};
    command->cast = (MaybeInteger){true, MAX(entity->cast.id, 1)};
    command->seconds_ms = (MaybeInteger){true, STEPS_MS[generate_index(generator, G_N_ELEMENTS(STEPS_MS))]};
    if (command->type == COMMAND_ADVANCE)
        return;
    command->skill = vacant ? "nothing" : generate_name(generator, &character_of(battle, entity)->skill_names);
    if (rules->elements.count)
        command->element = tag_name(rules, element_tag(rules, (int)generate_index(generator, rules->elements.count)));
    if (rules->effects.count)
        command->effect = tag_name(rules, rules->effects.items[generate_index(generator, rules->effects.count)].tag);
    command->tag = generate_name(generator, &rules->tag_names);
    command->point = command->position = generate_maybe_vector(generator, place);
    command->aim = command->facing = generate_maybe_vector(generator, (Vec3){});
    command->amount = command->magnitude = command->health = generate_maybe_number(generator);
    command->damage = command->player ? (MaybeNumber){} : generate_maybe_number(generator);
    command->seen_ms = (MaybeInteger){true, MAX(battle->time_ms - (int64_t)generate_index(generator, 256), 0)};
    command->duration_ms = (MaybeInteger){generate_one_in(generator, 4), command->seconds_ms.value};
    command->hold_ms = (MaybeInteger){generate_one_in(generator, 4), command->seconds_ms.value};
    command->bot = command->airborne = (MaybeBool){true, generate_one_in(generator, 3)};
}

static inline void generate_roster_fields(Generator *generator, const Battle *battle, Command *command) {
    if (command->type == COMMAND_SWITCH) {
        Members members = party_members(battle, battle->entities.items[generate_index(generator, 2)]);
        command->target = members.items[generate_index(generator, members.count)]->id;
        command->entity = members.items[0]->id;
        command->player = command->player ? command->entity : nullptr;
    }
    if (command->type != COMMAND_EQUIP && command->type != COMMAND_UNEQUIP)
        return;
    command->effects = (Strings){&command->effect, command->effect && generate_one_in(generator, 2)};
    command->tags = (Strings){&command->tag, generate_one_in(generator, 3)};
    command->skills = generate_one_in(generator, 2) ? (Strings){&command->skill, 1} : (Strings){};
}

/* Any type, but seldom the one that ends the battle. */
static inline CommandType generate_command_type(Generator *generator) {
    if (generate_one_in(generator, 16))
        return (CommandType)generate_index(generator, COMMAND_TYPE_COUNT);
    size_t type = generate_index(generator, COMMAND_TYPE_COUNT - 1);
    return (CommandType)(type < COMMAND_END ? type : type + 1);
}

/* Most commands out of turn are refused, so this gives many to an entity whose turn it is, and ends some turns. */
static inline void generate_turn(Generator *generator, const Battle *battle, Command *command) {
    if (command->type == COMMAND_EFFECT && generate_one_in(generator, 2))
        command->type = COMMAND_END_TURN;
    list_each (entity, &battle->entities) {
        if (!entity_is_present(*entity) || (*entity)->turn.stage != TURN_ACTING || generate_one_in(generator, 4))
            continue;
        command->entity = (*entity)->id;
        command->player = command->player ? command->entity : nullptr;
    }
}

/* The text of a command, and in `player` its sender, which is empty for the backend. */
static inline void generate_command(Generator *generator, const Battle *battle, Buffer *text, Id player) {
    static const CommandType COMMON[] = {COMMAND_ADVANCE, COMMAND_SKILL, COMMAND_ELEMENT, COMMAND_ADVANCE,
                                         COMMAND_SKILL,   COMMAND_MOVE,  COMMAND_EFFECT};
    Command command = {.id = "x", .type = COMMON[generate_index(generator, G_N_ELEMENTS(COMMON))]};
    if (generate_one_in(generator, 6))
        command.type = generate_command_type(generator);
    generate_fields(generator, battle, &command);
    generate_roster_fields(generator, battle, &command);
    if (battle->turns.rules)
        generate_turn(generator, battle, &command);
    if (command.type == COMMAND_RELEASE && generate_one_in(generator, 2))
        command.skill = nullptr;
    NamedNumber attribute;
    if (command.type == COMMAND_ADD) {
        const char *id = ENTITY_IDS[generate_index(generator, G_N_ELEMENTS(ENTITY_IDS))];
        EntitySetup entity =
            generate_entity_setup(generator, battle->rules, generate_one_in(generator, 4) ? command.entity : id);
        attribute.name = generate_name(generator, &battle->rules->attribute_names);
        attribute.value = generate_number(generator);
        command = (Command){
            COMMAND_ADD,       .entity = entity.id,         .character = entity.character, .team = entity.team,
            .bot = entity.bot, .position = entity.position, .attributes = {&attribute, 1}};
        if (generate_one_in(generator, 3)) {
            command.party = id_for_command(pick_entity(generator, battle));
            command.team = nullptr;
        }
    }
    g_strlcpy(player, command.player ? command.player : "", sizeof(Id));
    text->count = 0;
    command_write(text, &command);
}

static inline Outcome submit_text(Battle *battle, const Buffer *text, const char *player) {
    g_auto(ParsedJson) parsed = {};
    Command command;
    Problem problem = {};
    return parsed_json_load(&parsed, buffer_from(text, 0), &problem) &&
                   command_read(&parsed, parsed.json, ANY_COMMAND, *player ? player : nullptr, &command, &problem)
               ? battle_submit(battle, &command, &problem)
               : OUTCOME_REFUSED;
}

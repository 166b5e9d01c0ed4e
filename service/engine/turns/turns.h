/* Passes the turn from place to place. Only for a battle whose mode has turns, except where it says otherwise. */
#pragma once

#include "engine/entities/entity.h"

/* Takes the rules from the battle's mode, which may have no turns. */
void turns_init(Battle *battle);
/* Call when nothing else is due in this instant. Makes the next change of turn, if one is due, and gives whether it
 * did. The caller then finishes the chain, runs what has become due, and calls again. */
bool turns_step(Battle *battle);

/* For any battle. */
static inline bool turn_allows(const Battle *battle, const Entity *entity) {
    return !battle->turns.rules || entity->turn.stage == TURN_ACTING;
}

/* For any battle: turn_allows, with a refusal that says whose turn it is. */
bool turn_check(const Battle *battle, const Entity *entity, Problem *problem);
/* The same, except that a skill with one of the mode's `anytime` tags always passes. */
bool turn_check_skill(const Battle *battle, const Entity *entity, int skill, Problem *problem);
/* The entity may do no more, and its turn ends once things have played out. Does nothing outside its turn. */
void turn_finish(Battle *battle, Entity *entity, TurnEndCause cause);

/* For an entity that the server plays: whether its last skill or walk has played out, or it has waited long enough. */
bool turn_is_ready(const Battle *battle, const Entity *entity);
void turn_count_decision(const Battle *battle, Entity *entity);

/* Whether no cast, move, projectile or delayed action is under way. */
bool turns_are_quiet(const Battle *battle);
/* Whether nothing more will happen until a player acts, or a time limit is up. */
bool turns_await_player(const Battle *battle);

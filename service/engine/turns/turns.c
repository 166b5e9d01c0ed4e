#include "engine/turns/turns.h"

#include "engine/bots/bots.h"
#include "engine/combat/triggers.h"
#include "engine/core/budget.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/entities/attributes.h"
#include "engine/entities/tags.h"
#include "engine/modes/schedule.h"
#include "engine/turns/order.h"
#include "engine/world/volumes.h"

/* After a cycle in which no one could act, so that such cycles do not follow each other without end in one instant. */
constexpr int EMPTY_CYCLE_MS = 1000;

void turns_init(Battle *battle) {
    battle->turns = (Turns){.rules = mode_of(battle) ? mode_of(battle)->turns : nullptr,
                            .limit_ms = NEVER,
                            .patience_ms = NEVER,
                            .due_ms = NEVER};
}

static bool has_turn(const Entity *entity) {
    return entity_is_present(entity) && entity->turn.stage != TURN_WAITING;
}

bool turn_check(const Battle *battle, const Entity *entity, Problem *problem) {
    if (turn_allows(battle, entity))
        return true;
    if (has_turn(entity))
        return refuse(problem, PROBLEM_NOT_YOUR_TURN, "entity: the turn of %s is ending", entity->id);
    list_each (other, &battle->entities)
        if (has_turn(*other))
            return refuse(problem, PROBLEM_NOT_YOUR_TURN, "entity: it is the turn of %s, not of %s", (*other)->id,
                          entity->id);
    return refuse(problem, PROBLEM_NOT_YOUR_TURN, "entity: it is not the turn of %s", entity->id);
}

bool turn_check_skill(const Battle *battle, const Entity *entity, int skill, Problem *problem) {
    if (turn_allows(battle, entity))
        return true;
    list_each (tag, &character_of(battle, entity)->skills.items[skill].tags)
        if (tag_matches_any(battle->rules, *tag, battle->turns.rules->anytime))
            return true;
    return turn_check(battle, entity, problem);
}

void turn_finish(Battle *battle, Entity *entity, TurnEndCause cause) {
    if (entity->turn.stage != TURN_ACTING)
        return;
    entity->turn.stage = TURN_ENDING;
    entity->turn.cause = cause;
    entity->think_ms = NEVER;
    chain_mark_dirty(battle, entity);
}

/* A move is the one thing that ends without a timer. */
static int64_t next_arrival_ms(const Battle *battle) {
    int64_t first_ms = NEVER;
    list_each (entity, &battle->entities)
        if (entity_is_present(*entity) && (*entity)->motion.end_ms > battle->time_ms)
            first_ms = MIN(first_ms, (*entity)->motion.end_ms);
    return first_ms;
}

bool turns_are_quiet(const Battle *battle) {
    PendingTimers timers = timers_pending(&battle->timers);
    list_each (timer, &timers)
        if (timer->kind == TIMER_VOLUME ||
            (timer->kind == TIMER_ACTION && timer->due_ms <= battle->time_ms + LIMIT_TURN_PLAY_OUT_MS))
            return false;
    list_each (entity, &battle->entities)
        if (entity_is_present(*entity) &&
            (((*entity)->cast.id && !cast_awaits_release(battle, *entity)) || (*entity)->queued.due_ms != NEVER))
            return false;
    return next_arrival_ms(battle) == NEVER;
}

bool turn_is_ready(const Battle *battle, const Entity *entity) {
    return battle->time_ms >= entity->turn.patience_ms || turns_are_quiet(battle);
}

void turn_count_decision(const Battle *battle, Entity *entity) {
    entity->turn.decisions++;
    entity->turn.patience_ms = battle->time_ms + LIMIT_TURN_PLAY_OUT_MS;
}

bool turns_await_player(const Battle *battle) {
    bool player = false;
    list_each (entity, &battle->entities) {
        if (!has_turn(*entity))
            continue;
        if ((*entity)->bot || (*entity)->forced.instance || (*entity)->turn.stage != TURN_ACTING)
            return false;
        player = true;
    }
    return player && turns_are_quiet(battle);
}

static void fire(Battle *battle, TriggerEvent event, Entity *entity) {
    Context context = context_of(entity, entity);
    triggers_fire(battle, event, entity, entity, &context, TAG_NONE);
}

static void start_turn(Battle *battle, Entity *entity) {
    const Turns *turns = &battle->turns;
    if (!entity_is_alive(entity) || entity_is_off_field(entity)) {
        event_emit(battle, TURN_SKIPPED_EVENT(.target = entity->id));
        entity_age(battle, entity);
        return;
    }
    entity->turn = (EntityTurn){entity->turn.clock_ms, entity->turn.place, TURN_ACTING,
                                .patience_ms = battle->time_ms + LIMIT_TURN_PLAY_OUT_MS};
    event_emit(battle, TURN_STARTED_EVENT(.target = entity->id, .duration_ms = time_left_ms(battle, turns->limit_ms)));
    Context context = context_of(entity, entity);
    list_each (refill, &turns->rules->refill)
        attribute_set(battle, &context, entity, refill->attribute,
                      entity->base[refill->attribute] + formula_evaluate(battle, &refill->amount, &context, 0));
    fire(battle, ON_TURN_START, entity);
    bot_set(battle, entity, entity->bot);
}

static void end_turn(Battle *battle, Entity *entity) {
    static const char *const CAUSES[] = {[TURN_DONE] = "done",
                                         [TURN_TIME_LIMIT] = "time_limit",
                                         [TURN_BLOCKED] = "blocked",
                                         [TURN_DIED] = "died",
                                         [TURN_ACTION] = "action"};
    entity->turn.stage = TURN_WAITING;
    event_emit(battle, TURN_ENDED_EVENT(.target = entity->id, .cause = CAUSES[entity->turn.cause]));
    entity_age(battle, entity);
    battle->victory_check_due = true;
}

static void start_cycle(Battle *battle) {
    Turns *turns = &battle->turns;
    turns->played = false;
    turns->place = BEFORE_FIRST_PLACE;
    event_emit(battle, CYCLE_STARTED_EVENT(.cycle = ++turns->cycle));
    if (turns->cycle > 1)
        order_age_dependents(battle, 0);
    battle->victory_check_due = true;
}

static void pass_turn(Battle *battle) {
    Turns *turns = &battle->turns;
    if (turns->place == BEFORE_FIRST_PLACE) {
        schedule_run_cycle(battle);
        order_assign_places(battle);
    }
    turns->place = order_next_place(battle, MAX(turns->place, 0));
    turns->patience_ms = turns->place || turns->played ? NEVER : battle->time_ms + EMPTY_CYCLE_MS;
    if (!turns->place)
        return;
    turns->limit_ms = time_after(battle, turns->rules->time_limit_ms);
    order_age_dependents(battle, turns->place);
    list_each (entity, &battle->entities)
        if (entity_is_present(*entity) && (*entity)->turn.place == turns->place)
            start_turn(battle, *entity);
}

static bool is_blocked(const Battle *battle, const Entity *entity) {
    Tags tags = battle->turns.rules->skipped_by;
    return entity_matching_tag(entity, tags.count ? tags : character_of(battle, entity)->blocked_by);
}

/* Gives whether something ends the turn of an entity that is acting. */
static bool is_cut_short(const Battle *battle, const Entity *entity, TurnEndCause *cause) {
    *cause = !entity_is_alive(entity) ? TURN_DIED : is_blocked(battle, entity) ? TURN_BLOCKED : TURN_TIME_LIMIT;
    return *cause != TURN_TIME_LIMIT || battle->time_ms >= battle->turns.limit_ms;
}

/* Makes a change that does not wait for things to play out, and gives whether there was one. */
static bool review_actor(Battle *battle, Entity *entity) {
    TurnEndCause cause;
    if (entity->turn.stage == TURN_LEAVING) {
        end_turn(battle, entity);
    } else if (entity->turn.arriving && entity->motion.end_ms <= battle->time_ms) {
        entity->turn.arriving = false;
        fire(battle, ON_WALK, entity);
    } else if (entity->turn.stage == TURN_ACTING && is_cut_short(battle, entity, &cause)) {
        turn_finish(battle, entity, cause);
    } else {
        return false;
    }
    return true;
}

/* True once things have played out, or it has waited as long as it will. */
static bool wait_for_quiet(Battle *battle) {
    Turns *turns = &battle->turns;
    turns->patience_ms = MIN(turns->patience_ms, battle->time_ms + LIMIT_TURN_PLAY_OUT_MS);
    return battle->time_ms >= turns->patience_ms || turns_are_quiet(battle);
}

static bool step_turn(Battle *battle) {
    bool acting = false, ending = false, changed = false;
    list_each (entity, &battle->entities) {
        if (!has_turn(*entity))
            continue;
        changed |= review_actor(battle, *entity);
        acting |= (*entity)->turn.stage == TURN_ACTING;
        ending |= (*entity)->turn.stage == TURN_ENDING;
    }
    if (changed)
        return true;
    battle->turns.played |= acting;
    if (acting && !ending) {
        battle->turns.patience_ms = NEVER;
        return false;
    }
    if (!wait_for_quiet(battle))
        return false;
    if (!ending) {
        pass_turn(battle);
        return true;
    }
    list_each (entity, &battle->entities) {
        if (!has_turn(*entity) || (*entity)->turn.stage != TURN_ENDING)
            continue;
        (*entity)->turn.stage = TURN_LEAVING;
        fire(battle, ON_TURN_END, *entity);
    }
    return true;
}

static bool step_between_cycles(Battle *battle) {
    Turns *turns = &battle->turns;
    if (turns->patience_ms != NEVER && battle->time_ms < turns->patience_ms)
        return false;
    turns->patience_ms = NEVER;
    start_cycle(battle);
    return true;
}

bool turns_step(Battle *battle) {
    Turns *turns = &battle->turns;
    turns->due_ms = NEVER;
    if (battle->phase != PHASE_RUNNING)
        return false;
    if (turns->place ? step_turn(battle) : step_between_cycles(battle)) {
        budget_charge(battle, OPERATIONS_PER_STEP + battle->entities.count);
        return true;
    }
    int64_t arrival_ms = next_arrival_ms(battle);
    turns->due_ms = MIN(arrival_ms, turns->patience_ms);
    if (turns->limit_ms > battle->time_ms)
        turns->due_ms = MIN(turns->due_ms, turns->limit_ms);
    return false;
}

/* Creates a battle, runs its clock, and takes its commands. */
#include "engine/battle.h"

#include "engine/combat/delayed_actions.h"
#include "engine/commands/handlers.h"
#include "engine/commands/lookups.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/state.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/deadlines.h"
#include "engine/entities/lifecycle.h"
#include "engine/entities/spawns.h"
#include "engine/modes/modes.h"
#include "engine/modes/variables.h"
#include "engine/turns/turns.h"
#include "engine/world/air_time.h"
#include "engine/world/broad_phase.h"
#include "engine/world/targets.h"
#include "engine/world/volumes.h"

Battle *battle_allocate(const Rules *rules, Observer observer) {
    Battle *battle = g_new(Battle, 1);
    *battle = (Battle){.rules = rules,
                       .observer = observer,
                       .mode = -1,
                       .winner = -1,
                       .by_id = g_hash_table_new(g_str_hash, g_str_equal)};
    turns_init(battle);
    variables_grow(battle);
    return battle;
}

void battle_destroy(Battle *battle) {
    if (!battle)
        return;
    list_each (entity, &battle->entities)
        entity_free(*entity);
    list_free(&battle->entities);
    list_free(&battle->teams);
    list_free(&battle->variables);
    volumes_free(&battle->volumes);
    delayed_actions_free(&battle->delayed);
    timer_heap_free(&battle->timers);
    chain_free(&battle->chain);
    list_free(&battle->cap_carries);
    spawns_free(&battle->spawns);
    candidates_free(&battle->candidates);
    broad_phase_free(&battle->broad_phase);
    g_hash_table_destroy(battle->by_id);
    g_free(battle);
}

static void run_timer(Battle *battle, Timer timer) {
    switch (timer.kind) {
    case TIMER_ACTION:
        delayed_action_run(battle, timer.slot);
        break;
    case TIMER_VOLUME:
        volume_step(battle, timer.slot);
        break;
    case TIMER_AIR_TIME:
        air_time_enforce(battle, battle->entities.items[timer.slot]);
        break;
    case TIMER_ENTITY:
        entity_run_deadline(battle, battle->entities.items[timer.slot]);
        break;
    case TIMER_MODE:
        mode_tick(battle);
        break;
    }
    chain_finish(battle);
}

int64_t battle_next_due(const Battle *battle) {
    return battle->phase == PHASE_ENDED ? NEVER : MIN(timer_next_due(&battle->timers), battle->turns.due_ms);
}

/* The budget grows with the roster, since in a crowd every swing hits many targets. */
static int64_t steps_per_second(const Battle *battle) {
    return LIMIT_STEPS_A_SECOND * (100 + (int64_t)battle->roster_count) / 100;
}

static void begin_instant(Battle *battle, int64_t allowed_steps) {
    battle->work.in_instant = true;
    battle->work.instant_first_step = battle->budget.steps;
    battle->work.instant_step_limit = battle->budget.steps + allowed_steps;
}

static void begin_instant_at(Battle *battle, int64_t time_ms) {
    battle->time_ms = time_ms;
    if (battle->budget.second != battle->time_ms / 1000)
        battle->budget.steps_in_second = 0;
    battle->budget.second = battle->time_ms / 1000;
    begin_instant(battle, steps_per_second(battle) - battle->budget.steps_in_second);
}

static void check_runaway(Battle *battle) {
    if (battle->budget.steps > battle->work.instant_step_limit && battle->phase != PHASE_ENDED)
        battle_end(battle, -1, END_RUNAWAY);
}

static bool is_timer_due(const Battle *battle) {
    return timer_next_due(&battle->timers) <= battle->time_ms && battle->phase != PHASE_ENDED;
}

/* Runs every timer that is due now, and only then checks for victory, so that simultaneous deaths count together.
 * False if it reached `pause_step` first. */
static bool run_due_timers(Battle *battle, int64_t pause_step) {
    do {
        while (is_timer_due(battle)) {
            if (battle->budget.steps >= pause_step)
                return false;
            battle->budget.steps++;
            run_timer(battle, timer_pop(battle));
            check_runaway(battle);
        }
        if (!battle->victory_check_due)
            break;
        if (battle->phase == PHASE_RUNNING)
            mode_check_victory(battle);
        battle->victory_check_due = false;
    } while (is_timer_due(battle)); /* the end of a round may have made more due */
    return true;
}

/* The turn passes only when nothing else is due. */
static bool continue_instant(Battle *battle, int64_t pause_step) {
    Work *work = &battle->work;
    for (;;) {
        if (!run_due_timers(battle, pause_step))
            return false;
        if (!battle->turns.rules || !turns_step(battle))
            break;
        chain_finish(battle);
        check_runaway(battle);
        if (battle->budget.steps >= pause_step)
            return false;
    }
    budget_start_chain(battle);
    if (work->advancing)
        battle->budget.steps_in_second += battle->budget.steps - work->instant_first_step;
    battle->cap_carries.count = 0;
    work->in_instant = false;
    return true;
}

static int64_t step_after(const Battle *battle, int64_t steps) {
    return battle->budget.steps + MIN(steps, INT64_MAX - battle->budget.steps);
}

void battle_begin_advance(Battle *battle, int64_t time_ms, int64_t max_steps) {
    battle->work = (Work){.under_way = true,
                          .advancing = true,
                          .outcome = OUTCOME_DONE,
                          .until_ms = time_ms,
                          .step_limit = step_after(battle, max_steps)};
}

/* What a command, or the setup, has made due at once. */
static void begin_consequences(Battle *battle, Outcome outcome, bool may_leap) {
    chain_finish(battle);
    battle->work = (Work){.under_way = true,
                          .leaping = may_leap && battle->turns.rules && battle->turns.rules->instant,
                          .outcome = outcome,
                          .until_ms = battle->time_ms + LIMIT_TURN_LEAP_MS,
                          .step_limit = battle->budget.steps + LIMIT_TURN_LEAP_STEPS};
    begin_instant(battle, steps_per_second(battle));
}

bool battle_continue(Battle *battle, int64_t steps) {
    Work *work = &battle->work;
    for (int64_t pause_step = step_after(battle, steps); work->under_way;) {
        if (work->in_instant && !continue_instant(battle, pause_step))
            return false;
        bool leaps = work->leaping && battle->phase == PHASE_RUNNING && !turns_await_player(battle);
        int64_t due_ms = battle_next_due(battle);
        bool more = (work->advancing || leaps) && due_ms <= work->until_ms;
        work->under_way = more && battle->budget.steps < work->step_limit;
        if (work->under_way)
            begin_instant_at(battle, due_ms);
        else if (more && work->advancing)
            work->outcome = OUTCOME_PARTIAL;
        else if (work->advancing && battle->phase != PHASE_ENDED)
            battle->time_ms = MAX(battle->time_ms, work->until_ms);
    }
    battle->command_id = nullptr;
    return true;
}

bool battle_is_settled(const Battle *battle) {
    return !battle->work.under_way;
}

Outcome battle_outcome(const Battle *battle) {
    return battle->work.outcome;
}

int64_t battle_steps(const Battle *battle) {
    return battle->budget.steps;
}

void battle_advance(Battle *battle, int64_t time_ms) {
    battle_begin_advance(battle, time_ms, INT64_MAX);
    battle_continue(battle, INT64_MAX);
}

static bool add_entities(Battle *battle, const Setup *setup, Problem *problem) {
    const Names *modes = &battle->rules->mode_names;
    if (setup->mode && (battle->mode = names_find(modes, setup->mode)) < 0)
        return lookup_refuse_unknown(problem, "mode", "mode", setup->mode, modes);
    turns_init(battle);
    for (size_t i = 0; i < setup->entities.count; i++) {
        const EntitySetup *entity = &setup->entities.items[i];
        char path[32];
        g_snprintf(path, sizeof path, "entities[%zu].", i);
        if (g_hash_table_contains(battle->by_id, entity->id))
            return refuse(problem, PROBLEM_INVALID_FIELD, "%sid: two entities are named \"%s\"", path, entity->id);
        if (!entity_check_setup(battle, entity, path, problem))
            return false;
        entity_add(battle, entity, false);
    }
    return true;
}

Battle *battle_create(const Rules *rules, const Setup *setup, Observer observer, Problem *problem) {
    Battle *battle = battle_allocate(rules, observer);
    battle->random = (uint64_t)setup->seed.value;
    battle->manual_clock = g_strcmp0(setup->clock, "manual") == 0;
    if (!add_entities(battle, setup, problem)) {
        battle_destroy(battle);
        return nullptr;
    }
    mode_begin(battle);
    for (size_t i = 0; i < setup->entities.count; i++)
        entity_start_life(battle, battle->entities.items[i]);
    begin_consequences(battle, OUTCOME_DONE, true);
    battle_continue(battle, INT64_MAX);
    return battle;
}

bool battle_begin(Battle *battle, const Command *command, Problem *problem) {
    if (battle->phase == PHASE_ENDED)
        return refuse(problem, PROBLEM_ENDED, "the match has ended");
    if (command->type == COMMAND_ADVANCE && !battle->manual_clock)
        return refuse(problem, PROBLEM_REAL_TIME, "type: advance needs a match whose clock is manual");
    if (command->type == COMMAND_ADVANCE) {
        battle_begin_advance(battle, battle->time_ms + command->seconds_ms.value, LIMIT_ADVANCE_STEPS);
        return true;
    }
    battle->command_id = command->id;
    Outcome outcome = command_run(battle, command, problem);
    if (outcome == OUTCOME_REFUSED) {
        chain_discard(battle);
        battle->command_id = nullptr;
        return false;
    }
    begin_consequences(battle, outcome, command->type != COMMAND_PING);
    return true;
}

Outcome battle_submit(Battle *battle, const Command *command, Problem *problem) {
    if (!battle_begin(battle, command, problem))
        return OUTCOME_REFUSED;
    battle_continue(battle, INT64_MAX);
    return battle_outcome(battle);
}

bool battle_preview(const Battle *battle, const Command *command, Observer observer, Problem *problem) {
    Buffer saved = {};
    battle_save(battle, &saved);
    Battle *copy = battle_restore(battle->rules, buffer_from(&saved, 0), DATA_VERSION, observer);
    list_free(&saved);
    if (!copy)
        return refuse(problem, PROBLEM_DAMAGED, "the match's state is invalid");
    /* With the battle's own random state, a player could preview the next roll. */
    copy->random = 0;
    if (copy->phase == PHASE_COUNTDOWN)
        copy->phase = PHASE_RUNNING;
    bool accepted = copy->phase == PHASE_ENDED ? refuse(problem, PROBLEM_ENDED, "the match has ended")
                                               : command_run(copy, command, problem) != OUTCOME_REFUSED;
    battle_destroy(copy);
    return accepted;
}

void battle_renumber(Battle *battle, int64_t seq) {
    battle->seq = seq;
}

void battle_abort(Battle *battle, int64_t seq, int64_t time_ms) {
    battle->seq = seq;
    battle->time_ms = MAX(battle->time_ms, time_ms);
    battle_end(battle, -1, END_ABORTED);
}

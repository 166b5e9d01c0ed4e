/* A battle's life and its clock. */
#include "engine/engine.h"

Battle *battle_allocate(const Rules *rules, Observer observer) {
    Battle *battle = g_new(Battle, 1);
    *battle = (Battle){.rules = rules,
                       .observer = observer,
                       .mode = -1,
                       .winner = -1,
                       .by_id = g_hash_table_new(g_str_hash, g_str_equal)};
    return battle;
}

void battle_destroy(Battle *battle) {
    if (!battle)
        return;
    list_each (entity, &battle->entities)
        entity_free(*entity);
    list_each (volume, &battle->volumes) {
        list_free(&(*volume)->struck);
        g_free(*volume);
    }
    list_free(&battle->entities);
    list_free(&battle->teams);
    list_free(&battle->volumes);
    list_free(&battle->delayed);
    list_free(&battle->timers);
    list_free(&battle->volumes_used);
    list_free(&battle->delayed_used);
    list_free(&battle->chain);
    list_free(&battle->unsettled);
    list_free(&battle->departed);
    list_free(&battle->candidates);
    list_free(&battle->nearby);
    list_free(&battle->strips);
    list_free(&battle->scratch);
    g_hash_table_destroy(battle->by_id);
    g_free(battle);
}

static void run_timer(Battle *battle, Timer timer) {
    switch (timer.kind) {
    case TIMER_ACTION: {
        Task task = battle->delayed.items[timer.subject];
        battle->delayed.items[timer.subject].action = -1;
        occupancy_set(&battle->delayed_used, (size_t)timer.subject, false);
        action_perform(battle, battle->rules->actions.items[task.action], &task.context);
        break;
    }
    case TIMER_VOLUME:
        volume_step(battle, timer.subject);
        break;
    case TIMER_FOOTING:
        footing_check(battle, battle->entities.items[timer.subject]);
        break;
    case TIMER_ENTITY:
        entity_wake(battle, battle->entities.items[timer.subject]);
        break;
    case TIMER_MODE:
        mode_tick(battle);
        break;
    }
    finish_chain(battle);
}

int64_t battle_next_due(const Battle *battle) {
    return battle->timers.count > 0 && battle->phase != PHASE_ENDED ? battle->timers.items[0].due_ms : NEVER;
}

/* Each hundred entities add as much again: in a crowd, every swing lands on many. */
static int64_t steps_a_second(const Battle *battle) {
    return LIMIT_STEPS_A_SECOND * (100 + (int64_t)battle->roster_count) / 100;
}

/* Runs all that is due now, then judges the match, so that what happens together counts together. */
static void run_instant(Battle *battle, int64_t allowed_steps) {
    int64_t last_step = battle->steps + allowed_steps;
    while (battle_next_due(battle) <= battle->time_ms) {
        battle->steps++;
        run_timer(battle, timer_pop(battle));
        if (battle->steps > last_step && battle->phase != PHASE_ENDED)
            battle_end(battle, -1, END_RUNAWAY);
    }
    if (battle->to_judge && battle->phase == PHASE_RUNNING)
        mode_judge(battle);
    battle->to_judge = false;
    battle->chain_start = battle->steps;
}

/* False if it stopped early, having taken `max_steps`. */
static bool run_until(Battle *battle, int64_t time_ms, int64_t max_steps) {
    for (int64_t first_step = battle->steps; battle_next_due(battle) <= time_ms;) {
        int64_t before = battle->steps;
        if (before - first_step >= max_steps)
            return false;
        battle->time_ms = battle_next_due(battle);
        if (battle->budget_second != battle->time_ms / 1000)
            battle->budget_steps = 0;
        battle->budget_second = battle->time_ms / 1000;
        run_instant(battle, steps_a_second(battle) - battle->budget_steps);
        battle->budget_steps += battle->steps - before;
    }
    if (battle->phase != PHASE_ENDED)
        battle->time_ms = MAX(battle->time_ms, time_ms);
    return true;
}

void battle_advance(Battle *battle, int64_t time_ms) {
    run_until(battle, time_ms, INT64_MAX);
}

static bool enrol(Battle *battle, const Setup *setup, Problem *problem) {
    const Names *modes = &battle->rules->mode_names;
    if (setup->mode && (battle->mode = names_find(modes, setup->mode)) < 0)
        return refuse_unknown(problem, "mode", "mode", setup->mode, modes);
    for (size_t i = 0; i < setup->entities.count; i++) {
        const EntitySetup *entity = &setup->entities.items[i];
        char path[32];
        g_snprintf(path, sizeof path, "entities[%zu].", i);
        if (g_hash_table_contains(battle->by_id, entity->id))
            return refuse(problem, PROBLEM_INVALID_FIELD, "%sid: two entities are named \"%s\"", path, entity->id);
        if (!entity_check(battle, entity, path, problem))
            return false;
        entity_join(battle, entity, false);
    }
    return true;
}

Battle *battle_create(const Rules *rules, const Setup *setup, Observer observer, Problem *problem) {
    Battle *battle = battle_allocate(rules, observer);
    battle->random = (uint64_t)setup->seed.value;
    battle->manual_clock = g_strcmp0(setup->clock, "manual") == 0;
    if (!enrol(battle, setup, problem)) {
        battle_destroy(battle);
        return nullptr;
    }
    mode_begin(battle);
    for (size_t i = 0; i < setup->entities.count; i++)
        entity_begin_life(battle, battle->entities.items[i]);
    finish_chain(battle);
    run_instant(battle, steps_a_second(battle));
    return battle;
}

Outcome battle_submit(Battle *battle, const Command *command, Problem *problem) {
    if (battle->phase == PHASE_ENDED) {
        refuse(problem, PROBLEM_ENDED, "the match has ended");
        return OUTCOME_REFUSED;
    }
    if (command->type == COMMAND_ADVANCE && !battle->manual_clock) {
        refuse(problem, PROBLEM_REAL_TIME, "type: advance needs a match whose clock is manual");
        return OUTCOME_REFUSED;
    }
    if (command->type == COMMAND_ADVANCE)
        return run_until(battle, battle->time_ms + command->seconds_ms.value, LIMIT_ADVANCE_STEPS) ? OUTCOME_DONE
                                                                                                   : OUTCOME_PARTIAL;
    battle->command = command->id;
    Outcome outcome = command_run(battle, command, problem);
    if (outcome == OUTCOME_REFUSED) {
        battle->fault_cause = nullptr;
        battle->steps = battle->chain_start;
    } else {
        finish_chain(battle);
        run_instant(battle, steps_a_second(battle));
    }
    battle->command = nullptr;
    return outcome;
}

bool battle_preview(const Battle *battle, const Command *command, Observer observer, Problem *problem) {
    Buffer saved = {};
    battle_save(battle, &saved);
    Battle *copy = battle_restore(battle->rules, buffer_from(&saved, 0), DATA_VERSION, observer);
    list_free(&saved);
    if (!copy)
        return refuse(problem, PROBLEM_DAMAGED, "the match's state is not sound");
    /* With the real sequence, a player could look ahead at the next roll. */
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

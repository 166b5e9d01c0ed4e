/* Plays generated commands on a battle and on a replica, which must stay equal. The replica is often saved and
 * restored, advances in different steps of time and a timer at a time, and is never sent a command that the battle
 * refused. */
#pragma once

#include "support/event_checker.h"
#include "support/generator.h"

/* A runaway pack takes this many steps in each second of match time, so a run stops here. */
constexpr int MAX_REPLICA_STEPS = LIMIT_STEPS_A_SECOND;

static inline Battle *replica_catch_up(Generator *generator, Battle *replica, int64_t time_ms) {
    battle_advance(replica,
                   replica->time_ms + (int64_t)generate_index(generator, (size_t)(time_ms - replica->time_ms)));
    if (generate_one_in(generator, 2))
        replica = saved_and_restored(replica);
    battle_begin_advance(replica, time_ms, INT64_MAX);
    while (!battle_continue(replica, 1))
        require(!battle_is_settled(replica));
    return replica;
}

/* `checker` observes the first battle. Gives the hash of its final state. */
static inline uint64_t check_determinism(Generator *generator, const Rules *rules, EventChecker *checker) {
    g_auto(EventChecker) other = {};
    Generator same = *generator;
    Battle *battle = generate_battle(generator, rules, checker_observer(checker)),
           *replica = generate_battle(&same, rules, checker_observer(&other));
    require(battle && replica);
    checker_compare(checker, battle);
    Buffer text = {};
    while (generator->left > 0 && battle->phase != PHASE_ENDED && battle->budget.steps < MAX_REPLICA_STEPS) {
        Id player;
        generate_command(generator, battle, &text, player);
        Outcome outcome = submit_text(battle, &text, player);
        /* With instant turns, other commands move the time too. */
        if (battle->time_ms > replica->time_ms && memmem(text.items, text.count, "\"advance\"", 9))
            replica = replica_catch_up(generator, replica, battle->time_ms);
        else if (outcome != OUTCOME_REFUSED)
            require(submit_text(replica, &text, player) == outcome);
        checker_compare(checker, battle);
        require(checker->hash == other.hash);
        require(state_hash(battle) == state_hash(replica));
    }
    uint64_t hash = state_hash(battle);
    list_free(&text);
    battle_destroy(battle);
    battle_destroy(saved_and_restored(replica));
    return hash;
}

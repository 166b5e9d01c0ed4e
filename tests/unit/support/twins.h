/* Plays a monkey's commands on two battles, which must stay equal. The second is saved and restored again and again,
 * has its time cut into other pieces, and never hears of a command that the first refused. */
#pragma once

#include "support/monkey.h"
#include "support/witness.h"

/* A pack that runs away costs this much a second, so a play stops here. */
constexpr int TWINS_STEPS = LIMIT_STEPS_A_SECOND;

static inline Battle *twin_catch_up(Monkey *monkey, Battle *twin, int64_t time_ms) {
    battle_advance(twin, twin->time_ms + (int64_t)monkey_choose(monkey, (size_t)(time_ms - twin->time_ms)));
    if (monkey_one_in(monkey, 2))
        twin = restarted(twin);
    battle_advance(twin, time_ms);
    return twin;
}

/* `witness` sees the first battle. Gives the hash of its last state. */
static inline uint64_t twins_play(Monkey *monkey, const Rules *rules, Witness *witness) {
    g_auto(Witness) other = {};
    Monkey same = *monkey;
    Battle *battle = monkey_battle(monkey, rules, witness_observer(witness)),
           *twin = monkey_battle(&same, rules, witness_observer(&other));
    promise(battle && twin);
    witness_check(witness, battle);
    Buffer text = {};
    while (monkey->left > 0 && battle->phase != PHASE_ENDED && battle->steps < TWINS_STEPS) {
        Id player;
        monkey_command(monkey, battle, &text, player);
        Outcome outcome = monkey_submit(battle, &text, player);
        if (battle->time_ms > twin->time_ms)
            twin = twin_catch_up(monkey, twin, battle->time_ms);
        else if (outcome != OUTCOME_REFUSED)
            promise(monkey_submit(twin, &text, player) == outcome);
        witness_check(witness, battle);
        promise(witness->hash == other.hash);
        promise(state_hash(battle) == state_hash(twin));
    }
    uint64_t hash = state_hash(battle);
    list_free(&text);
    battle_destroy(battle);
    battle_destroy(restarted(twin));
    return hash;
}

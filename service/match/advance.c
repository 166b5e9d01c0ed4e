/* One `advance` may cause tens of megabytes of events, and other matches would wait for a commit of that size. So a
 * long one is stored in *stages*: checkpoints that also say what is left of it. A match that is restored from a stage
 * does the rest before it takes any call, so the command still takes effect whole or not at all. */
#include "match/state.h"

constexpr size_t MIN_STAGE_BYTES = 128 << 10;

void advance_begin(HostedMatch *match) {
    RunningCommand *running = &match->running;
    running->advancing = true;
    running->until_ms = battle_time_ms(match->battle) + running->command.seconds_ms.value;
    running->steps_left = LIMIT_ADVANCE_STEPS;
    advance_begin_round(match);
}

void advance_begin_round(HostedMatch *match) {
    RunningCommand *running = &match->running;
    running->round_first_step = battle_steps(match->battle);
    match_log_pause(match->log);
    battle_begin_advance(match->battle, running->until_ms, MIN(running->steps_left, ROUND_STEPS));
}

AdvanceStep advance_end_round(HostedMatch *match) {
    RunningCommand *running = &match->running;
    running->steps_left -= MIN(battle_steps(match->battle) - running->round_first_step, running->steps_left);
    bool more = battle_outcome(match->battle) == OUTCOME_PARTIAL && running->steps_left > 0;
    /* Its last events may be a stage too, which leaves little for the commit that its answer waits for. A battle's
     * last checkpoint cannot be one, since that must hold the receipt. */
    size_t enough = more ? MAX(MIN_STAGE_BYTES, match_log_state_bytes(match->log)) : MIN_STAGE_BYTES;
    if (match_log_new_bytes(match->log) > enough && !battle_has_ended(match->battle))
        return ADVANCE_STORES_STAGE;
    return more ? ADVANCE_GOES_ON : ADVANCE_IS_DONE;
}

void advance_code(Codec *codec, RunningCommand *running) {
    if (!codec_since(codec, 2) || !codec_bool(codec, &running->active))
        return;
    running->advancing = true;
    codec_natural(codec, &running->until_ms);
    codec_integer(codec, &running->steps_left, 0, LIMIT_ADVANCE_STEPS);
    codec_natural(codec, &running->seq_before);
    codec_bool(codec, &running->needs_receipt);
    codec_word(codec, &running->receipt.id);
    codec_integer(codec, &running->receipt.body, 0, UINT32_MAX);
}

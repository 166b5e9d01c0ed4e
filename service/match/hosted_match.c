/* A hosted match's life, and what its log saves of it. */
#include "match/state.h"
#include "wire/snapshot.h"

static void write_result(const HostedMatch *match, Buffer *out) {
    buffer_put(out, "{");
    put_identity(out, match->id, match->key);
    put_member(out, "rules", string, match->pack->rules->name);
    put_member(out, "mode", string, battle_mode_name(match->battle));
    result_write_members(out, match->battle);
    buffer_put(out, "}");
}

void match_put_result(HostedMatch *match, Buffer *out) {
    if (match->result.count == 0)
        write_result(match, &match->result);
    buffer_put_slice(out, buffer_from(&match->result, 0));
}

static void put_notice(HostedMatch *match, Buffer *out) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format_iso8601(now);
    buffer_printf(out, "{\"type\":\"match.ended\",\"timestamp\":\"%s\",\"data\":", stamp);
    match_put_result(match, out);
    buffer_put(out, "}");
}

static void stop_counting(HostedMatch *match) {
    match->scheduler->runtime->metrics.matches -= match->counted;
    match->counted = false;
}

Instant match_now(const HostedMatch *match) {
    return (Instant){battle_time_ms(match->battle), match->scheduler->runtime->now_ms};
}

static void save(void *owner, Checkpoint *checkpoint) {
    HostedMatch *match = owner;
    checkpoint->receipts_seq = callers_oldest_receipt_seq(&match->callers, match_now(match));
    codec_bool(&codec_writer(&checkpoint->state), &match->explain);
    epoch_code(&codec_writer(&checkpoint->state), &match->epoch);
    advance_code(&codec_writer(&checkpoint->state), &match->running);
    battle_save(match->battle, &checkpoint->state);
    match->tail_steps = 0;
    if (!checkpoint->finished)
        return;
    checkpoint->result.seq = battle_seq(match->battle);
    match_put_result(match, &checkpoint->result.json);
    if (match->scheduler->settings.has_webhook)
        put_notice(match, &checkpoint->notice);
    stop_counting(match);
}

static int64_t time_ms(void *match) {
    return battle_time_ms(((HostedMatch *)match)->battle);
}

static bool has_ended(void *match) {
    return battle_has_ended(((HostedMatch *)match)->battle);
}

static void committed(void *match) {
    followers_answer(match, false);
    match_wake(match);
}

HostedMatch *match_allocate(Scheduler *scheduler, const char *id, int64_t key, const Pack *pack) {
    static const MatchLogOwner CALLBACKS = {time_ms, has_ended, save, committed};
    HostedMatch *match = g_new(HostedMatch, 1);
    *match = (HostedMatch){.scheduler = scheduler,
                           .key = key,
                           .pack = pack,
                           .log = match_log_create(scheduler->commit, key, &CALLBACKS, match),
                           .task = {match_step, match}};
    g_strlcpy(match->id, id, sizeof match->id);
    return match;
}

static void hand_back(Calls *unanswered, Call *const *calls, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        list_add(unanswered, calls[i]);
}

void hosted_match_destroy(HostedMatch *match, Calls *unanswered) {
    hand_back(unanswered, &match->running.call, 0, match->running.call != nullptr);
    hand_back(unanswered, match->queue.items, match->served, match->queue.count);
    hand_back(unanswered, match->followers.items, 0, match->followers.count);
    task_cancel(&match->task);
    parsed_json_free(&match->running.parsed);
    list_free(&match->queue);
    stop_counting(match);
    deadline_set(&match->scheduler->wakes, &match->wake, NEVER);
    match_log_destroy(match->log);
    battle_destroy(match->battle);
    g_free(factors_take(&match->factors));
    callers_free(&match->callers);
    list_free(&match->followers);
    list_free(&match->result);
    g_free(match);
}

static void observe_event(void *context, const Event *event) {
    HostedMatch *match = context;
    History *events = match_log_events(match->log);
    g_autofree char *factors = match->explain ? factors_take(&match->factors) : nullptr;
    event_write(&events->text, event, event->type == EVENT_DAMAGE ? factors : nullptr);
    history_close_event(events);
}

static void observe_factor(void *match, int depth, const char *text) {
    factors_add(&((HostedMatch *)match)->factors, depth, text);
}

Observer match_observer(HostedMatch *match) {
    return (Observer){observe_event, match->explain ? observe_factor : nullptr, match};
}

bool match_is_idle(const HostedMatch *match) {
    const Scheduler *scheduler = match->scheduler;
    return !match->clock_stopped && !battle_has_ended(match->battle) && !match->running.active &&
           scheduler->runtime->now_ms - match->active_ms >=
               MAX(scheduler->settings.idle_ms, battle_turn_wait_ms(match->battle));
}

void hosted_match_sweep(HostedMatch *match, bool may_end) {
    int64_t now_ms = match->scheduler->runtime->now_ms;
    match_log_compact(match->log);
    if (match->followers.count > 0)
        match->active_ms = now_ms;
    followers_answer(match, true);
    if (match->queue.count == 0)
        list_free(&match->queue);
    match->wants_idle_end = may_end && match_is_idle(match);
    match_wake(match);
}

int64_t hosted_match_key(const HostedMatch *match) {
    return match->key;
}

bool hosted_match_is_finished(const HostedMatch *match) {
    return match_log_is_finished(match->log);
}

bool hosted_match_has_followers(const HostedMatch *match) {
    return match->followers.count > 0;
}

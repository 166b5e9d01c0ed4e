/* Brings a stored match back: its checkpoint, then its tail played again. */
#include "base/document.h"
#include "base/log.h"
#include "match/journal.h"
#include "match/state.h"
#include "wire/event_check.h"

static bool restore_checkpoint(HostedMatch *match, const StoredMatch *stored) {
    Codec codec = codec_reader(buffer_from(&stored->state, 0), stored->version);
    codec_bool(&codec, &match->explain);
    epoch_code(&codec, &match->epoch);
    advance_code(&codec, &match->running);
    g_clear_pointer(&match->battle, battle_destroy);
    match->battle = battle_restore(match->pack->rules, codec.in, stored->version, match_observer(match));
    if (match->battle)
        history_reset(match_log_events(match->log), battle_seq(match->battle));
    return match->battle && !codec.failed;
}

static json_t *parse_list(Slice items) {
    Buffer text = {};
    buffer_put(&text, "[");
    buffer_put_slice(&text, items);
    buffer_put(&text, "]");
    json_t *list = document_parse(buffer_from(&text, 0), nullptr);
    list_free(&text);
    return list;
}

static bool are_same_events(Slice played_text, Slice stored_text, int64_t version) {
    json_auto_t *played = parse_list(played_text), *stored = parse_list(stored_text);
    EventCheck check = {stored, version};
    size_t index;
    json_t *event;
    json_array_foreach (played, index, event)
        if (event_check_compare(&check, event) == EVENT_DIFFERS)
            return false;
    return stored && !event_check_expected(&check);
}

static bool replays_alike(HostedMatch *match, const LogRecord *record, int64_t version) {
    json_auto_t *commands = parse_list(record->commands);
    int64_t after = battle_seq(match->battle);
    size_t index;
    json_t *entry;
    json_array_foreach (commands, index, entry)
        if (!journal_play(match->battle, entry, &(Problem){}))
            return false;
    battle_advance(match->battle, record->time_ms);
    Slice played = history_range(match_log_events(match->log), after, battle_seq(match->battle));
    if (slice_equal(played, record->events))
        return true;
    if (!are_same_events(played, record->events, version))
        return false;
    /* This release tells the same things in more words, but clients have seen the stored ones. */
    history_truncate(match_log_events(match->log), after);
    history_add(match_log_events(match->log), record->events);
    battle_renumber(match->battle, record->seq);
    return true;
}

static LogRecord tail_record(const Buffer *encoded) {
    LogRecord record = {};
    log_record_code(&codec_reader(buffer_from(encoded, 0), DATA_VERSION), &record);
    return record;
}

/* The stored events are kept, since clients have seen them. */
static void abort_match(HostedMatch *match, const StoredMatch *stored, const char *cause, StoredProgress *progress) {
    History *events = match_log_events(match->log);
    int64_t time_ms = 0;
    restore_checkpoint(match, stored);
    match->running = (RunningCommand){};
    list_each (encoded, &stored->tail) {
        LogRecord record = tail_record(encoded);
        history_add(events, record.events);
        time_ms = record.time_ms;
    }
    progress->committed_seq = history_head(events);
    battle_abort(match->battle, history_head(events), time_ms);
    log_error("match_aborted", "match", stored->id, "cause", cause);
}

static bool restore_receipts(HostedMatch *match, Codec stored, Buffer *rewritten) {
    return callers_restore(&match->callers, stored, match_now(match), runtime_wall_time(match->scheduler->runtime),
                           rewritten);
}

static void begin_epoch(HostedMatch *match, int64_t number, int64_t recovered_seq) {
    epoch_begin(&match->epoch, number, recovered_seq);
    match->scheduler->runtime->metrics.lost_histories++;
    g_autofree char *seq = g_strdup_printf("%" G_GINT64_FORMAT, recovered_seq);
    log_error("history_lost", "match", match->id, "after_seq", seq);
}

/* Gives what is damaged, or nullptr. */
static const char *restore(HostedMatch *match, const StoredMatch *stored) {
    if (stored->crashes > LIMIT_CRASHES && stored->node)
        return "its checkpoint, which crashes its host";
    if (!restore_checkpoint(match, stored))
        return "its checkpoint, which does not fit its pack";
    StoredProgress progress = {stored->number + (int64_t)stored->tail.count, battle_seq(match->battle),
                               .finished = !stored->node, .checkpoint_number = stored->number};
    bool crashing = stored->node && stored->crashes == LIMIT_CRASHES, alike = true, receipts_intact = true;
    list_each (receipts, &stored->receipts)
        receipts_intact &=
            restore_receipts(match, codec_reader(buffer_from(&receipts->bytes, 0), receipts->version), nullptr);
    /* Nothing is logged after a stage until its advance is done. */
    if (stored->tail.count > 0)
        match->running = (RunningCommand){};
    Buffer *journal = match_log_commands(match->log);
    list_each (encoded, &stored->tail) {
        LogRecord record = tail_record(encoded);
        if (record.commands.length > 0)
            put_separator(journal);
        buffer_put_slice(journal, record.commands);
        receipts_intact &=
            restore_receipts(match, codec_reader(record.receipts, stored->version), match_log_receipts(match->log));
        alike = alike && (crashing || replays_alike(match, &record, stored->version));
    }
    if (!receipts_intact)
        return "its receipts";
    progress.committed_seq = battle_seq(match->battle);
    if (crashing || !alike)
        abort_match(match, stored, crashing ? "it keeps crashing its host" : "its tail now plays differently",
                    &progress);
    if (stored->node && stored->epoch != match->epoch.number)
        begin_epoch(match, stored->epoch, progress.committed_seq);
    match_log_start_restored(match->log, progress);
    return nullptr;
}

HostedMatch *hosted_match_restore(Scheduler *scheduler, StoredMatch *stored, const Pack *pack) {
    if (*stored->damage)
        return nullptr;
    HostedMatch *match = match_allocate(scheduler, stored->id, stored->key, pack);
    scheduler->running_key = stored->key;
    const char *damage = pack ? restore(match, stored) : "its pack";
    scheduler->running_key = 0;
    if (damage) {
        g_strlcpy(stored->damage, damage, sizeof stored->damage);
        hosted_match_destroy(match, nullptr);
        return nullptr;
    }
    match->setup_hash = stored->setup_hash;
    buffer_put_slice(&match->result, buffer_from(&stored->result.json, 0));
    match_start_clock(match);
    return match;
}

/* Brings a stored match back: its checkpoint, then its tail played again. */
#include "base/document.h"
#include "base/log.h"
#include "match/hosting.h"
#include "match/journal.h"
#include "wire/event_check.h"

constexpr int RESTORING_BUDGET_MS = 20;

static bool restore_checkpoint(Game *game, const StoredMatch *stored) {
    Codec codec = codec_reader(buffer_from(&stored->state, 0), stored->version);
    codec_bool(&codec, &game->explain);
    g_clear_pointer(&game->battle, battle_destroy);
    game->battle = battle_restore(game->pack->rules, codec.in, stored->version, game_observer(game));
    if (game->battle)
        history_reset(&game->history, battle_seq(game->battle));
    return game->battle && !codec.failed;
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
        if (event_check_take(&check, event) == EVENT_DIFFERS)
            return false;
    return stored && !event_check_due(&check);
}

static bool replays_alike(Game *game, const Record *record, int64_t version) {
    json_auto_t *entries = parse_list(record->entries);
    int64_t after = battle_seq(game->battle);
    size_t index;
    json_t *entry;
    json_array_foreach (entries, index, entry)
        if (!journal_play(game->battle, entry, &(Problem){}))
            return false;
    battle_advance(game->battle, record->time_ms);
    Slice played = history_range(&game->history, after, battle_seq(game->battle));
    if (slice_equal(played, record->events))
        return true;
    if (!are_same_events(played, record->events, version))
        return false;
    /* This release tells the same things in more words, but clients have seen the stored ones. */
    history_truncate(&game->history, after);
    history_add(&game->history, record->events);
    battle_renumber(game->battle, record->seq);
    return true;
}

static Record tail_record(const Buffer *encoded) {
    Record record = {};
    record_code(&codec_reader(buffer_from(encoded, 0), DATA_VERSION), &record);
    return record;
}

/* The stored events stand, since clients have seen them. */
static void abort_game(Game *game, const StoredMatch *stored, const char *cause) {
    int64_t time_ms = 0;
    restore_checkpoint(game, stored);
    list_each (encoded, &stored->tail) {
        Record record = tail_record(encoded);
        history_add(&game->history, record.events);
        time_ms = record.time_ms;
    }
    game->released_seq = history_head(&game->history);
    battle_abort(game->battle, history_head(&game->history), time_ms);
    log_error("match_aborted", "match", stored->id, "cause", cause);
}

/* Gives what is damaged, or nullptr. */
static const char *restore(Game *game, const StoredMatch *stored) {
    if (stored->crashes > LIMIT_CRASHES && stored->node)
        return "its checkpoint, which crashes its host";
    if (!restore_checkpoint(game, stored))
        return "its checkpoint, which does not fit its pack";
    game->checkpointed_seq = game->settled_seq = battle_seq(game->battle);
    game->number = stored->number + (int64_t)stored->tail.count;
    bool crashing = stored->node && stored->crashes == LIMIT_CRASHES, alike = true, receipts_intact = true;
    list_each (receipts, &stored->receipts)
        receipts_intact &=
            senders_restore(&game->senders, codec_reader(buffer_from(&receipts->bytes, 0), receipts->version), nullptr);
    list_each (encoded, &stored->tail) {
        Record record = tail_record(encoded);
        if (record.entries.length > 0)
            put_separator(&game->entries);
        buffer_put_slice(&game->entries, record.entries);
        receipts_intact &=
            senders_restore(&game->senders, codec_reader(record.receipts, stored->version), &game->receipts);
        alike = alike && (crashing || replays_alike(game, &record, stored->version));
    }
    if (!receipts_intact)
        return "its receipts";
    game->released_seq = battle_seq(game->battle);
    if (crashing || !alike)
        abort_game(game, stored, crashing ? "it keeps crashing its host" : "its tail now plays differently");
    return nullptr;
}

void match_restore(Host *host, Match *match, StoredMatch *stored, Pack *pack) {
    Game *game = game_new(host, match, stored->key, pack);
    host->running_key = stored->key;
    const char *damage = *stored->damage ? stored->damage : pack ? restore(game, stored) : "its pack";
    host->running_key = 0;
    if (damage) {
        if (damage != stored->damage)
            g_strlcpy(stored->damage, damage, sizeof stored->damage);
        game_free(game);
        return;
    }
    game->setup_hash = stored->setup_hash;
    buffer_put_slice(&game->result, buffer_from(&stored->result.json, 0));
    game->closed = game->retired = !stored->node;
    game->claimed = !game->closed;
    game_begin(game);
    gate_touch(game);
}

void match_restore_claimed(Host *host, Match *match) {
    StoredMatch *stored = g_steal_pointer(&match->stored);
    match_restore(host, match, stored, g_steal_pointer(&match->stored_pack));
    if (!match->game) {
        log_error("match_damaged", "match", match->id, "record", stored->damage);
        list_add(&host->batch.damaged, (Damage){stored->key, g_strdup(stored->damage)});
    }
    stored_match_free(stored);
}

void take_claimed(Host *host, Loaded *loaded) {
    list_each (stored, &loaded->matches) {
        Match *match = match_get(host, (*stored)->id);
        if (match->stored || match->purging || (match->game && match->game->key == (*stored)->key))
            continue;
        match_unload(host, match);
        match->stored_pack = pack_borrow(host, (*stored)->pack, loaded);
        match->stored = g_steal_pointer(stored);
        g_queue_push_tail(&host->to_restore, g_strdup(match->id));
        host->metrics.takeovers++;
    }
}

/* A little at a time, so that running matches and this node's lease are kept up. */
void restore_some(Host *host) {
    int64_t start_ms = host->now_ms;
    while (host->to_restore.length > 0 && host_now_ms(host) - start_ms < RESTORING_BUDGET_MS) {
        g_autofree char *id = g_queue_pop_head(&host->to_restore);
        Match *match = match_get(host, id);
        if (match->stored)
            match_restore_claimed(host, match);
        route_waiting(host, match);
        host->commit_wanted = true;
    }
}

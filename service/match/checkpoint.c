/* Turns a match and its tail into what the store keeps in place of the log. */
#include "match/hosting.h"

constexpr int RECORD_OVERHEAD_BYTES = 64;

static void add_chunks(Game *game, Checkpoint *checkpoint) {
    int64_t seq = game->checkpointed_seq, head = history_head(&game->history);
    for (bool last = seq == head && game->entries.count == 0; !last;) {
        Slice events = history_take(&game->history, &seq, head, LIMIT_PAGE_BYTES);
        last = seq == head;
        Record record = {++game->number,
                         seq,
                         battle_time_ms(game->battle),
                         last ? buffer_from(&game->entries, 0) : slice_of(""),
                         events,
                         slice_of("")};
        Chunk *chunk = list_push(&checkpoint->chunks, (Chunk){{seq, record.number}});
        list_reserve(&chunk->record, events.length + record.entries.length + RECORD_OVERHEAD_BYTES);
        record_code(&codec_writer(&chunk->record), &record);
        if (last)
            buffer_put_slice(&chunk->receipts, buffer_from(&game->receipts, 0));
    }
}

static void put_notice(Game *game, Buffer *out) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format_iso8601(now);
    buffer_printf(out, "{\"type\":\"match.ended\",\"timestamp\":\"%s\",\"data\":", stamp);
    put_result(game, out);
    buffer_put(out, "}");
}

Checkpoint checkpoint_make(Game *game) {
    Host *host = game->host;
    Checkpoint checkpoint = {game->key, .first = game->claimed, .finished = battle_has_ended(game->battle)};
    add_chunks(game, &checkpoint);
    checkpoint.number = game->number;
    checkpoint.receipts_seq = senders_oldest_seq(&game->senders, battle_time_ms(game->battle));
    list_reserve(&checkpoint.state, game->state_bytes + game->state_bytes / 4);
    codec_bool(&codec_writer(&checkpoint.state), &game->explain);
    battle_save(game->battle, &checkpoint.state);
    if (checkpoint.finished) {
        checkpoint.result.seq = battle_seq(game->battle);
        put_result(game, &checkpoint.result.json);
    }
    if (checkpoint.finished && host->ports.noticed)
        put_notice(game, &checkpoint.notice);
    host->metrics.matches -= game->begun && checkpoint.finished;
    game->closed = checkpoint.finished;
    game->state_bytes = checkpoint.state.count;
    game->checkpointed_seq = history_head(&game->history);
    game->claimed = game->wants_checkpoint = false;
    game->entries.count = game->receipts.count = 0;
    gate_forget(game);
    return checkpoint;
}

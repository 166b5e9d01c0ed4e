/* Turns a match and its tail into what the store keeps in place of the log. */
#include "durability/state.h"

constexpr int RECORD_OVERHEAD_BYTES = 64;

/* Each holds a page of events at most. The last also holds the commands and receipts. */
static void add_chunks(MatchLog *log, Checkpoint *checkpoint) {
    int64_t seq = log->checkpointed_seq, head = history_head(&log->events);
    for (bool last = seq == head && log->commands.count == 0; !last;) {
        Slice events = history_take(&log->events, &seq, head, LIMIT_PAGE_BYTES);
        last = seq == head;
        Slice commands = last ? buffer_from(&log->commands, 0) : slice_of("");
        LogRecord record = {++log->last_record, seq,    log->callbacks->time_ms(log->owner),
                            commands,           events, slice_of("")};
        Chunk *chunk = list_push(&checkpoint->chunks, (Chunk){{seq, record.number}});
        list_reserve(&chunk->record, events.length + commands.length + RECORD_OVERHEAD_BYTES);
        log_record_code(&codec_writer(&chunk->record), &record);
        if (last)
            buffer_put_slice(&chunk->receipts, buffer_from(&log->receipts, 0));
    }
}

Checkpoint checkpoint_make(MatchLog *log) {
    Checkpoint checkpoint = {log->key, .restored_number = log->restored_number, .first = log->taken_over,
                             .finished = log->callbacks->has_ended(log->owner)};
    add_chunks(log, &checkpoint);
    checkpoint.number = log->last_record;
    list_reserve(&checkpoint.state, log->state_bytes + log->state_bytes / 4);
    log->callbacks->save(log->owner, &checkpoint);
    log->closed = checkpoint.finished;
    log->state_bytes = checkpoint.state.count;
    log->checkpointed_seq = history_head(&log->events);
    log->taken_over = log->wants_checkpoint = false;
    log->commands.count = log->receipts.count = 0;
    tail_forget(log);
    return checkpoint;
}

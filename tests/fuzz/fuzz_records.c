/* Stored records and the links' envelopes. The input is sealed first, or it would never pass a checksum. */
#include "durability/history.h"
#include "match/callers.h"
#include "store/records.h"
#include "ws/envelope.h"

static void visit_record(void *, int64_t, LogRecord record) {
    History history = {};
    Buffer joined = {};
    history_add(&history, record.events);
    history_trim(&history, record.number % 4);
    for (int64_t seq = history.base; seq < history_head(&history);)
        buffer_put_slice(&joined, history_take(&history, &seq, history_head(&history), (size_t)record.seq % 200));
    g_assert(joined.count <= record.events.length);
    list_free(&joined);
    history_reset(&history, 0);

    Callers callers = {};
    Instant now = {record.time_ms, 1000000};
    (void)callers_restore(&callers, codec_reader(record.receipts, FIRST_DATA_VERSION + record.number % DATA_VERSION),
                          now, (WallTime){100000, 200000}, nullptr);
    callers_oldest_receipt_seq(&callers, now);
    receipts_find(&callers_get(&callers, &(Caller){ROLE_BACKEND})->receipts, 0, now);
    callers_free(&callers);
}

static void read_envelopes(Slice bytes) {
    Call *call = call_new(0, nullptr, "", nullptr, nullptr);
    request_code(&codec_reader(bytes, DATA_VERSION), call, &call->from_node, &(int64_t){}, &(Slice){});
    answer_code(&codec_reader(bytes, DATA_VERSION), call);
    problem_write_members(&call->answer, &call->problem);
    call_free(call);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice bytes = {size ? (const char *)data : "", size};
    Buffer sealed = {}, out = {};
    codec_word(&codec_writer(&out), &(uint64_t){7});
    buffer_put_slice(&out, bytes);
    (void)log_row_visit(buffer_from(&out, 0), DATA_VERSION, visit_record, nullptr);
    read_envelopes(bytes);
    seal(&sealed, 0, bytes);
    (void)unseal_packed(&out, (SealKey){0, DATA_VERSION}, buffer_from(&sealed, 0));
    sealed.count = out.count = 0;
    seal_packed(&sealed, 1, bytes);
    g_assert(unseal_packed(&out, (SealKey){1, DATA_VERSION}, buffer_from(&sealed, 0)) &&
             slice_equal(buffer_from(&out, 0), bytes));
    list_free(&sealed);
    list_free(&out);
    return 0;
}

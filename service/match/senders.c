#include "match/senders.h"

enum { LAPSED_BEFORE_MOVING = 64 };

static void sender_free(void *data) {
    Sender *sender = data;
    list_free(&sender->receipts);
    list_free(&sender->marks);
    g_free(sender);
}

Senders *senders_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, sender_free);
}

Sender *senders_get(Senders *senders, const char *name) {
    Sender *sender = g_hash_table_lookup(senders, name);
    if (!sender) {
        sender = g_new0(Sender, 1);
        g_strlcpy(sender->name, name, sizeof sender->name);
        g_hash_table_insert(senders, sender->name, sender);
    }
    return sender;
}

bool sender_spend(Sender *sender, double cost, double rate, int64_t now_ms) {
    sender->spent = MAX(0, sender->spent - rate * (double)(now_ms - sender->spent_ms) / 1000);
    sender->spent_ms = now_ms;
    if (sender->spent + MIN(cost, rate) > 2 * rate)
        return false;
    sender->spent += cost;
    return true;
}

static void lapse(Sender *sender, int64_t time_ms) {
    while (sender->first < sender->receipts.count &&
           (sender->receipts.count - sender->first > LIMIT_RECEIPTS ||
            time_ms - sender->receipts.items[sender->first].time_ms > LIMIT_RECEIPT_AGE_MS))
        sender->first++;
    if (sender->first < LAPSED_BEFORE_MOVING)
        return;
    list_remove(&sender->receipts, 0, sender->first);
    list_remove(&sender->marks, 0, sender->first);
    sender->first = 0;
}

int64_t senders_oldest_seq(Senders *senders, int64_t time_ms) {
    int64_t oldest = NEVER;
    GHashTableIter each;
    g_hash_table_iter_init(&each, senders);
    for (Sender *sender; g_hash_table_iter_next(&each, NULL, (void **)&sender);) {
        lapse(sender, time_ms);
        if (sender->first < sender->receipts.count)
            oldest = MIN(oldest, sender->receipts.items[sender->first].seq);
    }
    return oldest;
}

const Receipt *sender_find(Sender *sender, uint64_t id, int64_t time_ms) {
    lapse(sender, time_ms);
    for (size_t at = sender->first; at < sender->marks.count; at++) {
        const wchar_t *mark = wmemchr(sender->marks.items + at, (wchar_t)id, sender->marks.count - at);
        if (!mark)
            break;
        at = (size_t)(mark - sender->marks.items);
        if (sender->receipts.items[at].id == id)
            return &sender->receipts.items[at];
    }
    return NULL;
}

static void receipt_code(Codec *codec, char *name, Receipt *receipt) {
    codec_text(codec, name, sizeof(Id));
    codec_word(codec, &receipt->id);
    codec_word(codec, &receipt->body);
    codec_natural(codec, &receipt->time_ms);
    codec_natural(codec, &receipt->seq);
    codec_integer(codec, &receipt->events, 0, MIN(receipt->seq, UINT32_MAX));
    codec_integer(codec, &receipt->outcome, OUTCOME_DONE, OUTCOME_PARTIAL);
}

static void add(Sender *sender, Receipt receipt) {
    list_add(&sender->receipts, receipt);
    list_add(&sender->marks, (wchar_t)receipt.id);
    lapse(sender, receipt.time_ms);
}

void sender_remember(Sender *sender, Receipt receipt, Buffer *stored) {
    add(sender, receipt);
    receipt_code(&(Codec){stored}, sender->name, &receipt);
}

bool senders_restore(Senders *senders, Slice stored) {
    Codec codec = {.in = stored};
    while (codec.in.length > 0 && !codec.failed) {
        Id name;
        Receipt receipt = {0};
        receipt_code(&codec, name, &receipt);
        if (!codec.failed)
            add(senders_get(senders, name), receipt);
    }
    return !codec.failed;
}

#include "match/senders.h"

constexpr int FIRST_CAPACITY = 8;
constexpr int BUCKETS_A_RECEIPT = 4;
static_assert((LIMIT_RECEIPTS & (LIMIT_RECEIPTS - 1)) == 0, "a ring doubles until it has this size");

void senders_free(Senders *senders) {
    list_each (sender, &senders->all) {
        g_free(sender->receipts);
        g_free(sender->buckets);
    }
    list_free(&senders->all);
}

/* Neither of the first two names can be an entity's. */
static const char *name_of(const Caller *caller) {
    return caller->role == ROLE_BACKEND ? "" : caller->role == ROLE_SPECTATOR ? "*" : caller->entity;
}

static Sender *sender_named(Senders *senders, const char *name) {
    list_each (sender, &senders->all)
        if (strcmp(sender->name, name) == 0)
            return sender;
    Sender *sender = list_push(&senders->all, (Sender){});
    g_strlcpy(sender->name, name, sizeof sender->name);
    return sender;
}

Sender *senders_get(Senders *senders, const Caller *caller) {
    return sender_named(senders, name_of(caller));
}

bool sender_spend(Sender *sender, double cost, double rate, int64_t now_ms) {
    sender->spent = MAX(0, sender->spent - rate / 1000 * (double)(now_ms - sender->spent_ms));
    sender->spent_ms = now_ms;
    if (sender->spent + MIN(cost, rate) > 2 * rate)
        return false;
    sender->spent += cost;
    return true;
}

/* The latest is of age 1, and age 0 is where the next will go. */
static Receipt *receipt_aged(const Sender *sender, unsigned age) {
    return &sender->receipts[(sender->next_number - age) & (sender->capacity - 1)];
}

static uint16_t *bucket_of(const Sender *sender, uint64_t id) {
    return &sender->buckets[id & (BUCKETS_A_RECEIPT * sender->capacity - 1)];
}

static bool has_lapsed(const Receipt *receipt, int64_t time_ms) {
    return time_ms - receipt->time_ms > LIMIT_RECEIPT_AGE_MS;
}

int64_t senders_oldest_seq(Senders *senders, int64_t time_ms) {
    int64_t oldest = NEVER;
    list_each (sender, &senders->all) {
        while (sender->held > 0 && has_lapsed(receipt_aged(sender, sender->held), time_ms))
            sender->held--;
        if (sender->held > 0)
            oldest = MIN(oldest, receipt_aged(sender, sender->held)->seq);
    }
    return oldest;
}

const Receipt *sender_find(const Sender *sender, uint64_t id, int64_t time_ms) {
    uint16_t age = sender->held > 0 ? sender->next_number - *bucket_of(sender, id) : 0;
    for (uint16_t younger = 0; age > younger && age <= sender->held;) {
        const Receipt *receipt = receipt_aged(sender, age);
        if (receipt->id == id)
            return has_lapsed(receipt, time_ms) ? nullptr : receipt;
        younger = age;
        age = sender->next_number - receipt->earlier;
    }
    return nullptr;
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

static void file(Sender *sender, Receipt receipt) {
    receipt.earlier = *bucket_of(sender, receipt.id);
    *bucket_of(sender, receipt.id) = sender->next_number;
    *receipt_aged(sender, 0) = receipt;
    sender->next_number++;
    sender->held = MIN(sender->held + 1, sender->capacity);
}

/* Callers that began together would all grow at once, so each does when `chance` says, from half full on. */
static void grow(Sender *sender, uint64_t chance) {
    Sender before = *sender;
    sender->capacity = MAX(2 * before.capacity, FIRST_CAPACITY);
    sender->receipts = g_new(Receipt, sender->capacity);
    sender->buckets = g_new0(uint16_t, (size_t)BUCKETS_A_RECEIPT * sender->capacity);
    sender->full = sender->capacity - chance % (sender->capacity / 2);
    sender->held = 0;
    for (unsigned age = before.held; age > 0; age--)
        file(sender, *receipt_aged(&before, age));
    g_free(before.receipts);
    g_free(before.buckets);
}

static void add(Sender *sender, Receipt receipt) {
    if (sender->held >= sender->full && sender->capacity < LIMIT_RECEIPTS &&
        (sender->held == 0 || !has_lapsed(receipt_aged(sender, sender->held), receipt.time_ms)))
        grow(sender, receipt.id);
    file(sender, receipt);
}

void sender_remember(Sender *sender, Receipt receipt, Buffer *stored) {
    add(sender, receipt);
    if (stored)
        receipt_code(&codec_writer(stored), sender->name, &receipt);
}

bool senders_restore(Senders *senders, Codec codec, Buffer *stored) {
    while (codec.in.length > 0 && !codec.failed) {
        Id name;
        Receipt receipt = {};
        receipt_code(&codec, name, &receipt);
        if (!codec.failed)
            sender_remember(sender_named(senders, name), receipt, stored);
    }
    return !codec.failed;
}

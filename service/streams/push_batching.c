#include "streams/push_batching.h"

constexpr int EAGER_DELIVERIES_A_SECOND = 10000;
constexpr int DELIVERIES_A_SECOND_PER_MS = 8000;
constexpr int LONGEST_GATHER_MS = 27;
constexpr int PUSHES_A_MS = 150;
static_assert(2 * LONGEST_GATHER_MS < PUSH_SLOTS, "every wait has a slot");

void push_batching_count(PushBatching *batching, int64_t deliveries, int64_t now_ms) {
    rate_meter_add(&batching->deliveries, deliveries, now_ms);
}

static int64_t *packets_at(PushBatching *batching, int64_t due_ms) {
    PushSlot *slot = &batching->slots[due_ms % PUSH_SLOTS];
    if (slot->due_ms != due_ms)
        *slot = (PushSlot){due_ms};
    return &slot->packets;
}

/* Input waits during a run of pushes, and is then read together, so its matches would be pushed together in turn, in
 * ever longer runs. So a push moves forward from a millisecond that has a quarter more than its share. */
static int64_t stagger(PushBatching *batching, int64_t packets, int64_t longest_ms, int64_t now_ms) {
    int64_t share = rate_meter_add(&batching->packets, packets, now_ms) * 5 / 4 / 1000, best_ms = longest_ms;
    for (int64_t wait_ms = longest_ms; 2 * wait_ms > longest_ms; wait_ms--) {
        int64_t booked = *packets_at(batching, now_ms + wait_ms);
        if (booked < *packets_at(batching, now_ms + best_ms))
            best_ms = wait_ms;
        if (booked <= share)
            break;
    }
    *packets_at(batching, now_ms + best_ms) += packets;
    return best_ms;
}

int64_t push_batching_schedule(PushBatching *batching, PushHistory *pushes, int64_t streams, int64_t age_ms,
                               int64_t now_ms) {
    int64_t excess = batching->deliveries.rate - EAGER_DELIVERIES_A_SECOND;
    int64_t wait_ms = MIN(excess / DELIVERIES_A_SECOND_PER_MS, LONGEST_GATHER_MS);
    if (wait_ms <= 0)
        return 0;
    if (batching->behind)
        return stagger(batching, streams, 2 * wait_ms, now_ms);
    /* A quiet match would gather nothing by waiting. */
    if (now_ms - pushes->pushed_ms >= 3 * wait_ms)
        return 0;
    /* Their commit's time counts against the wait. Where commits are always slow it counts only in part, or a node that
     * fell behind would push more often and fall further. */
    int64_t usual_age_ms = MIN(pushes->age_ms, age_ms);
    pushes->age_ms = age_ms;
    wait_ms += MAX(usual_age_ms - wait_ms / 3, 0) - age_ms;
    /* So does the time that writing to many streams takes. */
    wait_ms -= streams / PUSHES_A_MS;
    return wait_ms > 0 ? stagger(batching, streams, wait_ms, now_ms) : 0;
}

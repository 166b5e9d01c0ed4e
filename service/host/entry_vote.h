/* Which node a match's calls mostly come in by. Hosting it there saves forwarding them. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    int64_t node;              /* the leader, or 0 before any call */
    int64_t since_ms, last_ms; /* of its lead, and of its last call */
    int lead;
} EntryVote;

constexpr int DECISIVE_LEAD = 8;
/* A node keeps the lead while it has three quarters of the calls, which no round-robin balancer gives it. */
constexpr int RIVAL_WEIGHT = 3;
constexpr int DECISIVE_MS = 2000;

static inline void entry_vote_count(EntryVote *vote, int64_t node, int64_t now_ms) {
    if (node != vote->node && (vote->lead -= RIVAL_WEIGHT) > 0)
        return;
    if (node != vote->node)
        *vote = (EntryVote){node, now_ms};
    vote->lead = MIN(vote->lead + 1, 2 * DECISIVE_LEAD);
    vote->last_ms = now_ms;
}

static inline bool entry_vote_is_decided(const EntryVote *vote, int64_t now_ms) {
    return vote->lead >= DECISIVE_LEAD && now_ms - vote->since_ms >= DECISIVE_MS;
}

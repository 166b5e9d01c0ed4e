/* Each run of the library visits unfinished requests in the same order as the last, so their memory can be fetched
 * just ahead of it. That matters when a node is behind, and has more of them than the cache holds. */
#pragma once

#include "base/prefetch.h"
#include "match/call.h"

/* These are never read, since they may have been freed. Any may be nullptr. */
typedef struct {
    const void *exchange, *connection, *call, *response, *answer;
} Visit;

typedef LIST(Visit) VisitList;

typedef struct {
    VisitList this_run, next_run;
    size_t made;
} Visits;

static inline void visits_begin_run(Visits *visits) {
    *visits = (Visits){visits->next_run, visits->this_run};
    visits->next_run.count = 0;
}

static inline void visits_count_one(Visits *visits) {
    /* The library's records are opaque, so their sizes are estimates. */
    constexpr int AHEAD = 2;
    constexpr int EXCHANGE_BYTES = 160;
    constexpr int CONNECTION_BYTES = 576;
    constexpr int RESPONSE_BYTES = 192;
    constexpr int ANSWER_BYTES = 640;
    size_t coming = visits->made++ + AHEAD;
    if (coming >= visits->this_run.count)
        return;
    const Visit *visit = &visits->this_run.items[coming];
    prefetch(visit->exchange, EXCHANGE_BYTES);
    prefetch(visit->connection, CONNECTION_BYTES);
    prefetch(visit->call, CALL_USUAL_BYTES);
    prefetch(visit->response, RESPONSE_BYTES);
    prefetch(visit->answer, ANSWER_BYTES);
}

static inline void visits_free(Visits *visits) {
    list_free(&visits->this_run);
    list_free(&visits->next_run);
}

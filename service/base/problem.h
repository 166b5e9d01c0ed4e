/* Why a request was refused. The codes are public and stable. */
#pragma once

#include "base/vector.h"
#include <glib.h>

#define PROBLEM_CODES(X)                                                                                               \
    X(MALFORMED, "malformed", 400)                                                                                     \
    X(INVALID_FIELD, "invalid_field", 400)                                                                             \
    X(UNKNOWN_FIELD, "unknown_field", 400)                                                                             \
    X(UNKNOWN_NAME, "unknown_name", 400)                                                                               \
    X(INVALID_PACK, "invalid_pack", 400)                                                                               \
    X(UNAUTHORIZED, "unauthorized", 401)                                                                               \
    X(FORBIDDEN, "forbidden", 403)                                                                                     \
    X(NOT_FOUND, "not_found", 404)                                                                                     \
    X(METHOD_NOT_ALLOWED, "method_not_allowed", 405)                                                                   \
    X(MATCH_EXISTS, "match_exists", 409)                                                                               \
    X(ID_REUSED, "id_reused", 409)                                                                                     \
    X(RUNNING, "running", 409)                                                                                         \
    X(ENDED, "ended", 409)                                                                                             \
    X(REAL_TIME, "real_time", 409)                                                                                     \
    X(LOCKED, "locked", 409)                                                                                           \
    X(COOLDOWN, "cooldown", 409)                                                                                       \
    X(BLOCKED, "blocked", 409)                                                                                         \
    X(COST, "cost", 409)                                                                                               \
    X(NOT_AIRBORNE, "not_airborne", 409)                                                                               \
    X(AIRBORNE, "airborne", 409)                                                                                       \
    X(DEAD, "dead", 409)                                                                                               \
    X(OUT_OF_RANGE, "out_of_range", 409)                                                                               \
    X(BAD_TARGET, "bad_target", 409)                                                                                   \
    X(NOT_STARTED, "not_started", 409)                                                                                 \
    X(TOO_FAST, "too_fast", 409)                                                                                       \
    X(OUT_OF_BOUNDS, "out_of_bounds", 409)                                                                             \
    X(AIR_TIME, "air_time", 409)                                                                                       \
    X(BOT, "bot", 409)                                                                                                 \
    X(ENTITY_EXISTS, "entity_exists", 409)                                                                             \
    X(CAST_OVER, "cast_over", 409)                                                                                     \
    X(LIMIT, "limit", 409)                                                                                             \
    X(HISTORY_EXPIRED, "history_expired", 410)                                                                         \
    X(TOO_LARGE, "too_large", 413)                                                                                     \
    X(UPGRADE_REQUIRED, "upgrade_required", 426)                                                                       \
    X(RATE_LIMITED, "rate_limited", 429)                                                                               \
    X(DAMAGED, "damaged", 500)                                                                                         \
    X(UNAVAILABLE, "unavailable", 503)                                                                                 \
    X(OVERLOADED, "overloaded", 503)                                                                                   \
    X(STORAGE_FULL, "storage_full", 503)

typedef enum {
    PROBLEM_NONE,
#define X(id, name, status) PROBLEM_##id,
    PROBLEM_CODES(X)
#undef X
        PROBLEM_FOREIGN, /* one that only a newer node knows */
    PROBLEM_COUNT
} ProblemCode;

typedef struct {
    ProblemCode code;
    bool has_position; /* a refused move says where the entity really is */
    Vec3 position;
    char detail[400];
    struct {
        char name[32];
        int status;
    } foreign;
} Problem;

/* Fills `problem` and returns false, so that a check can end in `return refuse(...)`. */
bool refuse(Problem *problem, ProblemCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

const char *problem_code_name(ProblemCode code);
const char *problem_name(const Problem *problem);
int problem_status(const Problem *problem);
/* Sets the code from what another node has called it. */
void problem_set_name(Problem *problem, const char *name, int status);

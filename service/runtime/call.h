/* One request and its answer. HTTP, streams and the links between nodes all make these. */
#pragma once

#include "runtime/caller.h"

/* Links carry these numbers, so a new kind goes last. */
typedef enum : uint8_t {
    CALL_FOLLOW = 0,          /* a long poll for the events after `after_seq` */
    CALL_STREAM_SNAPSHOT = 1, /* a snapshot, as stream messages */
    CALL_EVENTS = 2,          /* a page of history after `after_seq` */
    CALL_ADMIT = 3,           /* only whether the caller may watch */
    CALL_SNAPSHOT = 4,
    CALL_RESULT = 5,
    CALL_PREVIEW = 6,
    CALL_COMMAND = 7,
    CALL_CREATE = 8,
    CALL_TOKENS = 9,
    CALL_END = 10,
    CALL_PURGE = 11,
    CALL_REPLAY = 12,
    CALL_LIST_MATCHES = 13,
    CALL_LIST_PACKS = 14,
    CALL_READ_PACK = 15,
    CALL_PUT_PACK = 16,
    CALL_REMOVE_PACK = 17,
    CALL_LIST_NODES = 18,
    CALL_NEXT_PIECE = 19, /* of a long answer; its body is the bookmark that the piece before left */
    CALL_DRAIN = 20,
    CALL_STOP_DRAINING = 21,
    CALL_KIND_COUNT
} CallKind;

typedef enum { TOPIC_MATCH, TOPIC_LISTING, TOPIC_PACKS, TOPIC_NODE } CallTopic;

/* The backend may make every call. */
typedef struct {
    CallTopic topic;
    bool for_spectators, for_players;
    bool for_feeds; /* another node may ask it with no credential, for its own streams and long answers */
} CallRules;

extern const CallRules CALL_RULES[CALL_KIND_COUNT];

/* Leaves room in a stream's message for replies. */
constexpr int MESSAGE_EVENT_BYTES = LIMIT_MESSAGE_BYTES - 10000;

/* A body up to this size is not worth freeing early. */
constexpr int CALL_SMALL_BODY_BYTES = 512;

typedef struct Call Call;
struct Call {
    /* The request. Each kind reads only what concerns it. */
    const Caller *caller; /* its owner keeps this until it is answered */
    Buffer body;
    int64_t after_seq;   /* of the last event that the caller has */
    int64_t after_epoch; /* under which it was given that event */
    int64_t page_size;   /* with `after_id`: which matches to list */
    int64_t from_node;   /* that forwarded it, or 0; it is then not passed on again */
    int command_type;    /* that the path names, or ANY_COMMAND */
    CallKind kind;
    Id match_id, pack_name, node_name, after_id;
    bool merged;      /* a pack is wanted with the one that it extends merged in */
    bool from_stream; /* a command's answer then leaves its events out, and a page fits one message */
    bool no_wait;     /* a follower is answered even if there are no new events */

    /* The host's own. */
    int64_t started_us, deadline_ms;
    int64_t queued_us; /* how long it waited for its own match */

    /* Called once, never from within host_call. It may free the call. */
    void (*done)(Call *);
    void *owner;
    Call *next; /* for its owner's use */

    /* The answer */
    Buffer answer;   /* JSON; with a problem, or for a stream's command, only further members */
    Buffer bookmark; /* not empty where `answer` is only a piece, and more follows */
    Problem problem;
    int64_t key, seq, epoch; /* of the match */
    int64_t age_ms;          /* of the events that a follower gets */
    int status;
    Id command_id; /* or empty */
    bool needs_no_reply;
    bool end_of_match; /* a follower has been given the last event */
    bool diverged;     /* what the caller has seen up to `after_seq` may not be this match's history */
    bool not_hosted;   /* this node does not host the match, and did nothing */
};

typedef LIST(Call *) Calls;

Call *call_new(CallKind kind, const Caller *caller, const char *match_id, void (*done)(Call *), void *owner);
void call_free(Call *call);

/* Whether its caller's claims allow it. */
bool call_is_permitted(const Call *call, Problem *problem);

/* Empties `calls` and gives what it held, which the caller frees. */
Calls calls_take(Calls *calls);

/* `code`, `detail` and, for a refused move, `position`. */
void problem_write_members(Buffer *out, const Problem *problem);

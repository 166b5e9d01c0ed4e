/* One request and its answer. HTTP, streams and the links between nodes all make these. */
#pragma once

#include "base/buffer.h"
#include "base/names.h"
#include "base/problem.h"

typedef enum { ROLE_SPECTATOR, ROLE_PLAYER, ROLE_BACKEND } Role;

/* Who asks. It is counted by reference, and never changes. */
typedef struct {
    Role role;
    Id match, entity;
    int64_t key;       /* the only instance of the match that it may reach; 0 for any */
    int64_t expires_s; /* since 1970, or NEVER */
    char credential[]; /* empty where a node asks for itself */
} Caller;

Caller *caller_new(const Caller *claims, const char *credential);
Caller *caller_keep(const Caller *caller);
void caller_release(Caller *caller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Caller, caller_release)

typedef char InstanceText[17];
void instance_write(int64_t key, InstanceText text);
/* The members `id` and `instance`, with which every answer about a whole match begins. */
void put_identity(Buffer *out, const char *id, int64_t key);
/* 0 where it is not an instance. */
int64_t instance_read(const char *text);

/* Links carry these numbers, so a new kind goes last. */
typedef enum : uint8_t {
    CALL_FOLLOW = 0,  /* the events after `number`, as soon as there are any; where brief, at once */
    CALL_WELCOME = 1, /* a snapshot, as stream messages */
    CALL_EVENTS = 2,  /* a page after `number`; where brief, one that fits a stream's message */
    CALL_ADMIT = 3,   /* only whether the caller may watch */
    CALL_SNAPSHOT = 4,
    CALL_RESULT = 5,
    CALL_PREVIEW = 6,
    CALL_COMMAND = 7, /* `number` is a CommandType or ANY_COMMAND */
    CALL_CREATE = 8,
    CALL_TOKENS = 9,
    CALL_END = 10,
    CALL_PURGE = 11,
    CALL_REPLAY = 12,
    CALL_LIST_MATCHES = 13, /* `number` of them, after `name` */
    CALL_LIST_PACKS = 14,
    CALL_READ_PACK = 15, /* with `number` set, merged with the pack that it extends */
    CALL_PUT_PACK = 16,
    CALL_REMOVE_PACK = 17,
    CALL_KIND_COUNT
} CallKind;

typedef enum { TOPIC_MATCH, TOPIC_LISTING, TOPIC_PACKS } CallTopic;

/* The backend may make every call. */
typedef struct {
    CallTopic topic;
    bool for_spectators, for_players;
    bool for_feeds; /* another node may ask it with no credential, for its own streams */
} CallRules;

extern const CallRules CALL_RULES[CALL_KIND_COUNT];

/* Leaves room in a stream's message for replies. */
constexpr int MESSAGE_EVENT_BYTES = LIMIT_MESSAGE_BYTES - 10000;

/* A body up to this size is not worth freeing early. */
constexpr int CALL_SMALL_BODY_BYTES = 512;

typedef struct Call Call;
struct Call {
    Buffer body;
    Buffer answer; /* JSON; beside a problem, or where brief, only further members */

    CallKind kind;
    const Caller *caller; /* its owner keeps this until it is answered */
    int64_t number;
    bool brief;     /* its events reach the caller on a stream, so the answer leaves them out */
    bool forwarded; /* from another node, and so not to be passed on */
    Id name;        /* of the match or pack */

    /* The host's own. */
    int64_t started_us, deadline_ms;
    struct Excerpt *excerpt;

    /* Called once, never from within host_call. It may free the call. */
    void (*done)(Call *);
    void *owner;
    Call *next; /* for its owner's use */

    int status;
    bool quiet; /* it needs no reply on a stream */
    bool over;  /* a follower has seen the last event */
    bool moved; /* this node does not host the match, and did nothing */
    int64_t key, seq;
    int64_t age_ms; /* of the events that a follower gets */
    Id command;     /* the command's id, or empty */
    Problem problem;
};

typedef LIST(Call *) Calls;

Call *call_new(CallKind kind, const Caller *caller, const char *name, void (*done)(Call *), void *owner);
void call_free(Call *call);

/* Whether a caller's claims allow a kind of call on `name`. */
bool caller_may(const Caller *caller, CallKind kind, const char *name, Problem *problem);
/* Whether they are for this instance of the match. */
bool caller_knows_instance(const Caller *caller, int64_t key, Problem *problem);

/* Empties `calls` and gives what it held, which the caller frees. */
Calls calls_take(Calls *calls);

/* `code`, `detail` and, for a refused move, `position`. */
void problem_write_members(Buffer *out, const Problem *problem);

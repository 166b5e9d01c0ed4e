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

typedef enum {
    /* What a node asks for its streams. */
    CALL_FOLLOW,  /* the events after `number`, as soon as there are any; where brief, at once */
    CALL_WELCOME, /* a snapshot, as stream messages */
    CALL_EVENTS,  /* a page after `number`; where brief, one that fits a stream's message */
    /* What any token may ask. */
    CALL_ADMIT, /* only whether it may */
    CALL_SNAPSHOT,
    CALL_RESULT,
    CALL_PREVIEW,
    CALL_COMMAND, /* `number` is a CommandType or ANY_COMMAND */
    /* The backend's. */
    CALL_CREATE,
    CALL_TOKENS,
    CALL_END,
    CALL_PURGE,
    CALL_REPLAY,
    /* The backend's, and about no one match. */
    CALL_LIST_MATCHES, /* `number` of them, after `name` */
    CALL_LIST_PACKS,
    CALL_READ_PACK, /* with `number` set, merged with the pack that it extends */
    CALL_PUT_PACK,
    CALL_REMOVE_PACK,
    CALL_KIND_COUNT
} CallKind;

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

/* All that a call touches unless it is refused. */
#define CALL_USUAL_BYTES (offsetof(Call, problem.detail) + 1)

typedef LIST(Call *) Calls;

Call *call_new(CallKind kind, const Caller *caller, const char *name, void (*done)(Call *), void *owner);
void call_free(Call *call);

/* Whether a caller's claims allow a kind of call on `name`. */
bool caller_may(const Caller *caller, CallKind kind, const char *name, Problem *problem);

/* Empties `calls` and gives what it held, which the caller frees. */
Calls calls_take(Calls *calls);

/* `code`, `detail` and, for a refused move, `position`. */
void problem_write_members(Buffer *out, const Problem *problem);

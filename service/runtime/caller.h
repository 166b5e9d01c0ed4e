/* Who makes a request, as its credential says. */
#pragma once

#include "base/buffer.h"
#include "base/names.h"
#include "base/problem.h"

typedef enum { ROLE_SPECTATOR, ROLE_PLAYER, ROLE_BACKEND } Role;

/* Reference-counted, and never changed. */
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

/* Whether its claims are for this instance of the match. */
bool caller_knows_instance(const Caller *caller, int64_t key, Problem *problem);

/* A match's key, as clients see it. */
typedef char InstanceText[17];
void instance_write(int64_t key, InstanceText text);
/* The members `id` and `instance`, with which every answer about a whole match begins. */
void put_identity(Buffer *out, const char *id, int64_t key);
/* 0 where it is not an instance. */
int64_t instance_read(const char *text);

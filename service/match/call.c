#include "match/call.h"

#include <sanitizer/asan_interface.h>

constexpr int MOST_SPARES = 512;
constexpr int SPARE_ANSWER_BYTES = 8 << 10;

/* Calls live for a commit, and by then the allocator's records around them have left the cache. So the loop's thread
 * keeps those that it has finished with, buffers and all. */
static thread_local struct {
    Call *calls[MOST_SPARES];
    size_t count;
} spares;

Caller *caller_new(const Caller *claims, const char *credential) {
    size_t size = strlen(credential) + 1;
    Caller *caller = g_rc_box_alloc(sizeof *caller + size);
    *caller = *claims;
    memcpy(caller->credential, credential, size);
    return caller;
}

Caller *caller_keep(const Caller *caller) {
    return g_rc_box_acquire((Caller *)caller);
}

void caller_release(Caller *caller) {
    if (caller)
        g_rc_box_release(caller);
}

void instance_write(int64_t key, InstanceText text) {
    g_snprintf(text, sizeof(InstanceText), "%016" G_GINT64_MODIFIER "x", (guint64)key);
}

void put_identity(Buffer *out, const char *id, int64_t key) {
    InstanceText instance;
    instance_write(key, instance);
    put_member(out, "id", string, id);
    put_member(out, "instance", string, instance);
}

int64_t instance_read(const char *text) {
    guint64 key = 0;
    return text && g_ascii_string_to_unsigned(text, 16, 1, INT64_MAX, &key, nullptr) ? (int64_t)key : 0;
}

Call *call_new(CallKind kind, const Caller *caller, const char *name, void (*done)(Call *), void *owner) {
    Call *call = spares.count > 0 ? spares.calls[--spares.count] : g_new0(Call, 1);
    Buffer body = call->body, answer = call->answer;
    ASAN_UNPOISON_MEMORY_REGION(call, sizeof *call);
    ASAN_UNPOISON_MEMORY_REGION(body.items, body.capacity);
    ASAN_UNPOISON_MEMORY_REGION(answer.items, answer.capacity);
    memset(call, 0, CALL_USUAL_BYTES);
    call->kind = kind;
    call->caller = caller;
    call->done = done;
    call->owner = owner;
    call->body = body;
    call->answer = answer;
    g_strlcpy(call->name, name, sizeof call->name);
    return call;
}

void call_free(Call *call) {
    bool kept = spares.count < MOST_SPARES;
    buffer_empty(&call->body, kept ? CALL_SMALL_BODY_BYTES : 0);
    buffer_empty(&call->answer, kept ? SPARE_ANSWER_BYTES : 0);
    if (!kept) {
        g_free(call);
        return;
    }
    spares.calls[spares.count++] = call;
    /* All but the pointers to its buffers, which the leak checker must see. */
    ASAN_POISON_MEMORY_REGION(&call->kind, sizeof *call - offsetof(Call, kind));
    ASAN_POISON_MEMORY_REGION(call->body.items, call->body.capacity);
    ASAN_POISON_MEMORY_REGION(call->answer.items, call->answer.capacity);
}

#define FOR_TOKENS .for_spectators = true, .for_players = true

const CallRules CALL_RULES[CALL_KIND_COUNT] = {
    [CALL_FOLLOW] = {TOPIC_MATCH, FOR_TOKENS, .for_feeds = true},
    [CALL_WELCOME] = {TOPIC_MATCH, FOR_TOKENS, .for_feeds = true},
    [CALL_EVENTS] = {TOPIC_MATCH, FOR_TOKENS, .for_feeds = true},
    [CALL_ADMIT] = {TOPIC_MATCH, FOR_TOKENS},
    [CALL_SNAPSHOT] = {TOPIC_MATCH, FOR_TOKENS},
    [CALL_RESULT] = {TOPIC_MATCH, FOR_TOKENS},
    [CALL_PREVIEW] = {TOPIC_MATCH, FOR_TOKENS},
    [CALL_COMMAND] = {TOPIC_MATCH, .for_players = true},
    [CALL_CREATE] = {TOPIC_MATCH},
    [CALL_TOKENS] = {TOPIC_MATCH},
    [CALL_END] = {TOPIC_MATCH},
    [CALL_PURGE] = {TOPIC_MATCH},
    [CALL_REPLAY] = {TOPIC_MATCH},
    [CALL_LIST_MATCHES] = {TOPIC_LISTING},
    [CALL_LIST_PACKS] = {TOPIC_PACKS},
    [CALL_READ_PACK] = {TOPIC_PACKS},
    [CALL_PUT_PACK] = {TOPIC_PACKS},
    [CALL_REMOVE_PACK] = {TOPIC_PACKS},
};

bool caller_may(const Caller *caller, CallKind kind, const char *name, Problem *problem) {
    if (caller->role == ROLE_BACKEND)
        return true;
    if (!CALL_RULES[kind].for_players)
        return refuse(problem, PROBLEM_FORBIDDEN, "authorization: only the backend key may do this");
    if (strcmp(caller->match, name) != 0)
        return refuse(problem, PROBLEM_FORBIDDEN, "authorization: this token is for another match");
    return caller->role == ROLE_PLAYER || CALL_RULES[kind].for_spectators ||
           refuse(problem, PROBLEM_FORBIDDEN, "authorization: a spectator may not send commands");
}

bool caller_knows_instance(const Caller *caller, int64_t key, Problem *problem) {
    return !caller->key || caller->key == key ||
           refuse(problem, PROBLEM_UNAUTHORIZED, "authorization: this token is for another match that had this id");
}

Calls calls_take(Calls *calls) {
    Calls taken = *calls;
    *calls = (Calls){};
    return taken;
}

void problem_write_members(Buffer *out, const Problem *problem) {
    put_member(out, "code", string, problem_name(problem));
    put_member(out, "detail", string, problem->detail);
    if (problem->has_position)
        put_member(out, "position", vector, problem->position);
}

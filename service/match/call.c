#include "match/call.h"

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
    Call *call = g_new(Call, 1);
    *call = (Call){.kind = kind, .caller = caller, .done = done, .owner = owner};
    g_strlcpy(call->name, name, sizeof call->name);
    return call;
}

void call_free(Call *call) {
    list_free(&call->body);
    list_free(&call->answer);
    g_free(call);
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

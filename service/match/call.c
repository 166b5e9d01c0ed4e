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
    return text && g_ascii_string_to_unsigned(text, 16, 1, INT64_MAX, &key, NULL) ? (int64_t)key : 0;
}

Call *call_new(CallKind kind, const Caller *caller, const char *name, void (*done)(Call *), void *owner) {
    Call *call = g_slice_new(Call);
    memset(call, 0, CALL_USUAL_BYTES);
    call->kind = kind;
    call->caller = caller;
    call->done = done;
    call->owner = owner;
    g_strlcpy(call->name, name, sizeof call->name);
    return call;
}

void call_free(Call *call) {
    list_free(&call->body);
    list_free(&call->answer);
    g_slice_free(Call, call);
}

bool caller_may(const Caller *caller, CallKind kind, const char *name, Problem *problem) {
    if (caller->role == ROLE_BACKEND)
        return true;
    if (kind > CALL_COMMAND)
        return refuse(problem, PROBLEM_FORBIDDEN, "authorization: only the backend key may do this");
    if (strcmp(caller->match, name) != 0)
        return refuse(problem, PROBLEM_FORBIDDEN, "authorization: this token is for another match");
    return kind != CALL_COMMAND || caller->role == ROLE_PLAYER ||
           refuse(problem, PROBLEM_FORBIDDEN, "authorization: a spectator may not send commands");
}

Calls calls_take(Calls *calls) {
    Calls taken = *calls;
    *calls = (Calls){0};
    return taken;
}

void problem_write_members(Buffer *out, const Problem *problem) {
    put_member(out, "code", string, problem_name(problem->code));
    put_member(out, "detail", string, problem->detail);
    if (problem->has_position)
        put_member(out, "position", vector, problem->position);
}

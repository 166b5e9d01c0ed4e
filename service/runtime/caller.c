#include "runtime/caller.h"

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

bool caller_knows_instance(const Caller *caller, int64_t key, Problem *problem) {
    return !caller->key || caller->key == key ||
           refuse(problem, PROBLEM_UNAUTHORIZED, "authorization: this token is for another match that had this id");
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

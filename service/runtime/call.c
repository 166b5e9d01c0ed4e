#include "runtime/call.h"

#include "wire/requests.h"

Call *call_new(CallKind kind, const Caller *caller, const char *match_id, void (*done)(Call *), void *owner) {
    Call *call = g_new(Call, 1);
    *call = (Call){.kind = kind, .caller = caller, .command_type = ANY_COMMAND, .done = done, .owner = owner};
    g_strlcpy(call->match_id, match_id, sizeof call->match_id);
    return call;
}

void call_free(Call *call) {
    list_free(&call->body);
    list_free(&call->answer);
    list_free(&call->bookmark);
    g_free(call);
}

#define FOR_TOKENS .for_spectators = true, .for_players = true

const CallRules CALL_RULES[CALL_KIND_COUNT] = {
    [CALL_FOLLOW] = {TOPIC_MATCH, FOR_TOKENS, .for_feeds = true},
    [CALL_STREAM_SNAPSHOT] = {TOPIC_MATCH, FOR_TOKENS, .for_feeds = true},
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
    [CALL_NEXT_PIECE] = {TOPIC_MATCH, .for_feeds = true},
    [CALL_LIST_MATCHES] = {TOPIC_LISTING},
    [CALL_LIST_NODES] = {TOPIC_LISTING},
    [CALL_DRAIN] = {TOPIC_NODE},
    [CALL_STOP_DRAINING] = {TOPIC_NODE},
    [CALL_LIST_PACKS] = {TOPIC_PACKS},
    [CALL_READ_PACK] = {TOPIC_PACKS},
    [CALL_PUT_PACK] = {TOPIC_PACKS},
    [CALL_REMOVE_PACK] = {TOPIC_PACKS},
};

bool call_is_permitted(const Call *call, Problem *problem) {
    const Caller *caller = call->caller;
    if (caller->role == ROLE_BACKEND)
        return true;
    if (!CALL_RULES[call->kind].for_players)
        return refuse(problem, PROBLEM_FORBIDDEN, "authorization: only the backend key may do this");
    if (strcmp(caller->match, call->match_id) != 0)
        return refuse(problem, PROBLEM_FORBIDDEN, "authorization: this token is for another match");
    return caller->role == ROLE_PLAYER || CALL_RULES[call->kind].for_spectators ||
           refuse(problem, PROBLEM_FORBIDDEN, "authorization: a spectator may not send commands");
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

/* Which request is which call. */
#include "http/exchange.h"
#include "wire/requests.h"

#define TAKES(...)                                                                                                     \
    .query = (const char *const[]) {                                                                                   \
        __VA_ARGS__, nullptr                                                                                           \
    }
#define MATCH "/v1/matches/*"
#define CREDENTIAL_PROTOCOL "combatd.token."

constexpr int DEFAULT_LIST_PAGE = 100;

static const Route ROUTES[] = {
    {"POST", MATCH "/elements", SERVE_CALL, CALL_COMMAND, .command_type = &(CommandType){COMMAND_ELEMENT}},
    {"POST", MATCH "/skills", SERVE_CALL, CALL_COMMAND, .command_type = &(CommandType){COMMAND_SKILL}},
    {"POST", MATCH "/commands", SERVE_CALL, CALL_COMMAND},
    {"POST", MATCH "/tokens", SERVE_CALL, CALL_TOKENS, .large_body = LIMIT_SETUP_BYTES},
    {"GET", MATCH "/stream", SERVE_STREAM, CALL_ADMIT, TAKES("token", "after", "epoch")},
    {"GET", MATCH "/events", SERVE_CALL, CALL_EVENTS, TAKES("after")},
    {"GET", MATCH "/result", SERVE_CALL, CALL_RESULT},
    {"GET", MATCH "/reaction", SERVE_CALL, CALL_PREVIEW, TAKES("target", "element", "entity", "amount")},
    {"GET", MATCH "/replay", SERVE_CALL, CALL_REPLAY},
    {"GET", MATCH, SERVE_CALL, CALL_SNAPSHOT},
    {"PUT", MATCH, SERVE_CALL, CALL_CREATE, .large_body = LIMIT_SETUP_BYTES},
    {"DELETE", MATCH, SERVE_CALL, CALL_END, TAKES("purge")},
    {"POST", "/v1/matches", SERVE_CALL, CALL_CREATE, .large_body = LIMIT_SETUP_BYTES},
    {"GET", "/v1/matches", SERVE_CALL, CALL_LIST_MATCHES, TAKES("after", "limit")},
    {"GET", "/v1/nodes", SERVE_CALL, CALL_LIST_NODES},
    {"PUT", "/v1/nodes/*/drain", SERVE_CALL, CALL_DRAIN},
    {"DELETE", "/v1/nodes/*/drain", SERVE_CALL, CALL_STOP_DRAINING},
    {"GET", "/v1/rules", SERVE_CALL, CALL_LIST_PACKS},
    {"GET", "/v1/rules/*", SERVE_CALL, CALL_READ_PACK, TAKES("merged")},
    {"PUT", "/v1/rules/*", SERVE_CALL, CALL_PUT_PACK, .large_body = LIMIT_PACK_BYTES},
    {"DELETE", "/v1/rules/*", SERVE_CALL, CALL_REMOVE_PACK},
    {"GET", LINK_PATH, SERVE_LINK, CALL_LIST_MATCHES},
    {"GET", "/metrics", SERVE_METRICS, CALL_LIST_MATCHES},
    {"GET", "/healthz", SERVE_HEALTH, .anonymous = true},
    {"GET", "/readyz", SERVE_READINESS, .anonymous = true},
    {"GET", "/", SERVE_ASSET, .anonymous = true},
    {"GET", "/openapi.json", SERVE_ASSET, .anonymous = true},
    {"GET", "/rules.schema.json", SERVE_ASSET, .anonymous = true},
    {"GET", "/playground/*", SERVE_ASSET, .anonymous = true},
    {"GET", "/playground/*/*", SERVE_ASSET, .anonymous = true},
    {"GET", "/client/*", SERVE_ASSET, .anonymous = true},
    {}};

static const Route PREFLIGHT = {"OPTIONS", "", SERVE_PREFLIGHT, .anonymous = true};

static bool path_matches(const char *pattern, const char *path, Slice *name) {
    *name = (Slice){};
    for (; *pattern; pattern++) {
        if (*pattern == '*') {
            *name = (Slice){path, strcspn(path, "/")};
            path += name->length;
        } else if (*pattern != *path++) {
            return false;
        }
    }
    return !*path && (!name->bytes || name->length > 0);
}

char *methods_at(const char *path) {
    GString *methods = g_string_new(nullptr);
    for (const Route *route = ROUTES; route->method; route++)
        if (path_matches(route->path, path, &(Slice){}))
            g_string_append_printf(methods, "%s%s", methods->len ? ", " : "", route->method);
    return g_string_free(methods, false);
}

const char *header_of(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

/* The subprotocols that a handshake offers. Browsers can set no other header, so one may be a credential. */
typedef struct {
    Slice credential; /* percent-encoded */
    Slice first_other;
} Subprotocols;

static enum MHD_Result note_subprotocols(void *context, enum MHD_ValueKind, const char *name, const char *list) {
    Subprotocols *offered = context;
    if (strcasecmp(name, "Sec-WebSocket-Protocol") != 0)
        return MHD_YES;
    while (*(list += strspn(list, ", \t"))) {
        bool is_credential = strncasecmp(list, CREDENTIAL_PROTOCOL, strlen(CREDENTIAL_PROTOCOL)) == 0;
        list += is_credential ? strlen(CREDENTIAL_PROTOCOL) : 0;
        Slice item = {list, strcspn(list, ", \t")},
              *slot = is_credential ? &offered->credential : &offered->first_other;
        if (!slot->bytes)
            *slot = item;
        list += item.length;
    }
    return MHD_YES;
}

static Subprotocols subprotocols_of(const Exchange *exchange) {
    Subprotocols offered = {};
    MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, note_subprotocols, &offered);
    return offered;
}

static Caller *authenticate(Exchange *exchange) {
    const char *header = header_of(exchange, MHD_HTTP_HEADER_AUTHORIZATION), *credential = nullptr;
    g_autofree char *decoded = nullptr;
    if (header && strncasecmp(header, "Bearer ", strlen("Bearer ")) == 0) {
        credential = header + strlen("Bearer") + strspn(header + strlen("Bearer"), " ");
    } else if (exchange->route->handler == SERVE_STREAM) {
        Slice offered = subprotocols_of(exchange).credential;
        if (offered.bytes)
            decoded = g_uri_unescape_segment(offered.bytes, offered.bytes + offered.length, nullptr);
        credential =
            offered.bytes ? decoded : MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, "token");
    }
    return auth_check(exchange->http->services.auth, credential, exchange->caller, &exchange->problem);
}

static bool read_count(const char *name, const char *value, int64_t min, int64_t max, int64_t *count,
                       Problem *problem) {
    /* Godot writes every number that it has parsed as 1.0. */
    g_autofree char *digits = g_strndup(value, strlen(value) - (g_str_has_suffix(value, ".0") ? 2 : 0));
    return g_ascii_string_to_signed(digits, 10, min, max, count, nullptr) ||
           refuse(problem, PROBLEM_INVALID_FIELD,
                  "%s: must be a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, name, min, max);
}

static bool read_id(const char *name, Slice value, char *id, Problem *problem) {
    bool fits = value.length <= LIMIT_ID_LENGTH;
    memcpy(id, value.bytes, fits ? value.length : 0);
    id[fits ? value.length : 0] = '\0';
    return is_id(id) || refuse(problem, PROBLEM_INVALID_FIELD, "%s: must be " ID_FORM, name);
}

/* The preview's fields are read as a body's are. */
static void add_to_body(Buffer *body, const char *name, const char *value) {
    body->count -= body->count > 0;
    buffer_put(body, body->count > 0 ? "" : "{");
    put_key(body, name);
    json_auto_t *number = strcmp(name, "amount") == 0 ? json_loads(value, JSON_DECODE_ANY, nullptr) : nullptr;
    if (json_is_number(number))
        put_json(body, number, 0);
    else
        put_string(body, value);
    buffer_put(body, "}");
}

static bool read_flag(const char *name, const char *value, Problem *problem) {
    bool flag = strcasecmp(value, "true") == 0;
    if (!flag && strcasecmp(value, "false") != 0)
        refuse(problem, PROBLEM_INVALID_FIELD, "%s: must be true or false", name);
    return flag;
}

static void read_argument(Call *call, const char *name, const char *value, Problem *problem) {
    if (call->kind == CALL_PREVIEW)
        add_to_body(&call->body, name, value);
    else if (strcmp(name, "limit") == 0)
        read_count(name, value, 1, LIMIT_LIST_PAGE, &call->page_size, problem);
    else if (strcmp(name, "after") == 0 && call->kind == CALL_LIST_MATCHES)
        read_id(name, slice_of(value), call->after_id, problem);
    else if (strcmp(name, "after") == 0)
        read_count(name, value, 0, INT64_MAX, &call->after_seq, problem);
    else if (strcmp(name, "epoch") == 0)
        read_count(name, value, 0, INT64_MAX, &call->after_epoch, problem);
    else if (strcmp(name, "merged") == 0)
        call->merged = read_flag(name, value, problem);
    else if (strcmp(name, "purge") == 0)
        call->kind = read_flag(name, value, problem) ? CALL_PURGE : CALL_END;
}

typedef struct {
    Exchange *exchange;
    unsigned given; /* a bit for each of the route's names */
} Query;

static enum MHD_Result take_argument(void *context, enum MHD_ValueKind, const char *key, const char *value) {
    Query *query = context;
    Exchange *exchange = query->exchange;
    if (!*key)
        return MHD_YES;
    Suggestion suggestion = {.wanted = key};
    const char *const *name = exchange->route->query;
    unsigned bit = 1;
    for (; name && *name && !key_matches(key, *name); name++, bit <<= 1)
        suggestion_offer(&suggestion, *name);
    if (!name || !*name)
        refuse(&exchange->problem, PROBLEM_UNKNOWN_FIELD, "%.64s: unknown query parameter%s", key,
               suggestion_text(&suggestion));
    else if (query->given & bit)
        refuse(&exchange->problem, PROBLEM_INVALID_FIELD, "%s: is given more than once in the query", *name);
    else if (value && *value)
        read_argument(exchange->call, *name, value, &exchange->problem);
    query->given |= bit;
    return exchange->problem.code ? MHD_NO : MHD_YES;
}

static void make_call(Exchange *exchange, Slice name) {
    const Route *route = exchange->route;
    Problem *problem = &exchange->problem;
    Caller *caller = authenticate(exchange);
    if (!caller)
        return;
    if (caller != exchange->caller) {
        caller_release(exchange->caller);
        exchange->caller = caller_keep(caller);
    }
    Call *call = exchange->call = call_new(route->kind, caller, "", nullptr, exchange);
    call->command_type = route->command_type ? *route->command_type : ANY_COMMAND;
    call->after_seq = route->handler == SERVE_STREAM ? FROM_SNAPSHOT : 0;
    call->page_size = DEFAULT_LIST_PAGE;
    CallTopic topic = CALL_RULES[call->kind].topic;
    char *named = topic == TOPIC_PACKS ? call->pack_name : topic == TOPIC_NODE ? call->node_name : call->match_id;
    if ((name.bytes && !read_id("id", name, named, problem)) || !call_is_permitted(call, problem))
        return;
    if (!name.bytes && call->kind == CALL_CREATE) {
        g_autofree char *id = g_uuid_string_random();
        g_strlcpy(call->match_id, id, sizeof call->match_id);
    }
    if (route->handler != SERVE_METRICS)
        MHD_get_connection_values(exchange->connection, MHD_GET_ARGUMENT_KIND, take_argument, &(Query){exchange});
    if (route->handler == SERVE_LINK && !exchange->http->services.links)
        refuse(problem, PROBLEM_NOT_FOUND, "this node is not part of a cluster");
}

void route_request(Exchange *exchange, const char *method, const char *path) {
    const Route *route = ROUTES;
    Slice name = {};
    exchange->head_only = strcmp(method, "HEAD") == 0;
    if (exchange->head_only)
        method = "GET";
    while (route->method && !(strcmp(route->method, method) == 0 && path_matches(route->path, path, &name)))
        route++;
    exchange->route = route->method ? route : strcmp(method, "OPTIONS") == 0 ? &PREFLIGHT : nullptr;
    if (exchange->route && !exchange->route->anonymous)
        make_call(exchange, name);
    if (exchange->route)
        return;
    g_autofree char *methods = methods_at(path);
    if (*methods)
        refuse(&exchange->problem, PROBLEM_METHOD_NOT_ALLOWED, "method: this path takes %s", methods);
    else
        refuse(&exchange->problem, PROBLEM_NOT_FOUND, "path: there is nothing here; /openapi.json lists the paths");
}

bool read_handshake(const Exchange *exchange, Handshake *handshake, Id protocol, Problem *problem) {
    static const char BASE64[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/=";
    static const char TOKEN[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-._+";
    const char *upgrade = header_of(exchange, MHD_HTTP_HEADER_UPGRADE), *key = header_of(exchange, "Sec-WebSocket-Key");
    if (!upgrade || strcasecmp(upgrade, "websocket") != 0 ||
        g_strcmp0(header_of(exchange, "Sec-WebSocket-Version"), "13") != 0)
        return refuse(problem, PROBLEM_UPGRADE_REQUIRED, "headers: this path is a WebSocket, version 13");
    if (!key || strlen(key) != 24 || strspn(key, BASE64) != 24)
        return refuse(problem, PROBLEM_MALFORMED, "headers: Sec-WebSocket-Key must be 16 bytes in base64");
    /* A browser that offers subprotocols fails unless one comes back. The credential never does. */
    Slice offered = subprotocols_of(exchange).first_other;
    bool echoes = offered.bytes && offered.length <= LIMIT_ID_LENGTH && strspn(offered.bytes, TOKEN) == offered.length;
    g_strlcpy(protocol, echoes ? offered.bytes : "", echoes ? offered.length + 1 : 1);
    *handshake = (Handshake){-1, key, echoes ? protocol : nullptr};
    return true;
}

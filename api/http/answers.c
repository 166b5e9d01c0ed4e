/* Responses: calls' answers, problems (RFC 9457), and what needs no host. */
#include "base/assets.h"
#include "http/exchange.h"

#define JSON_TYPE "application/json"
#define PROBLEM_TYPE "application/problem+json"

/* `headers` holds pairs, and ends with nullptr. The body must last until the request completes. */
static enum MHD_Result send_response(Exchange *exchange, int status, struct MHD_Response *response,
                                     const char *const *headers) {
    if (!response)
        return MHD_NO;
    /* Tokens grant access, not origins, and no cookie is read. */
    MHD_add_response_header(response, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_ORIGIN, "*");
    for (; *headers; headers += 2)
        if (headers[1])
            MHD_add_response_header(response, headers[0], headers[1]);
    enum MHD_Result result = MHD_queue_response(exchange->connection, (unsigned)status, response);
    MHD_destroy_response(response);
    return result;
}

#define respond(exchange, status, response, ...)                                                                       \
    send_response(exchange, status, response, (const char *[]){__VA_ARGS__, nullptr})

static struct MHD_Response *borrowing(Slice body) {
    return MHD_create_response_from_buffer(body.length, (void *)body.bytes, MHD_RESPMEM_PERSISTENT);
}

static struct MHD_Response *taking(Buffer body) {
    return MHD_create_response_from_buffer_with_free_callback(body.count, body.items, g_free);
}

static Buffer problem_body(const Problem *problem, Slice members) {
    Buffer body = {};
    int status = problem_status(problem);
    buffer_put(&body, "{\"type\":\"about:blank\"");
    put_member(&body, "title", string, MHD_get_reason_phrase_for((unsigned)status));
    put_member(&body, "status", integer, status);
    problem_write_members(&body, problem);
    buffer_put(&body, members.length > 0 ? "," : "");
    buffer_put_slice(&body, members);
    buffer_put(&body, "}");
    return body;
}

static bool is_retryable(int status) {
    return status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE;
}

static enum MHD_Result send_problem(Exchange *exchange, const Problem *problem, Slice members, const char *allowed) {
    int status = problem_status(problem);
    bool retryable = is_retryable(status), upgradable = status == MHD_HTTP_UPGRADE_REQUIRED;
    return respond(exchange, status, taking(problem_body(problem, members)), "Content-Type", PROBLEM_TYPE,
                   "Cache-Control", "no-store", "Retry-After", retryable ? "1" : nullptr,
                   "Access-Control-Expose-Headers", retryable ? "Retry-After" : nullptr, "WWW-Authenticate",
                   status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : nullptr, "Allow", allowed, "Upgrade",
                   upgradable ? "websocket" : nullptr, "Connection", upgradable ? "Upgrade" : nullptr,
                   "Sec-WebSocket-Version", upgradable ? "13" : nullptr);
}

enum MHD_Result answer_problem(Exchange *exchange, const char *path) {
    g_autofree char *allowed = exchange->problem.code == PROBLEM_METHOD_NOT_ALLOWED ? methods_at(path) : nullptr;
    if (exchange->route && exchange->route->handler == SERVE_CALL && exchange->route->kind == CALL_COMMAND)
        host_metrics(exchange->http->services.host)->commands[exchange->problem.code]++;
    return send_problem(exchange, &exchange->problem, slice_of(""), allowed);
}

static void send_last(int descriptor, int status, Slice body) {
    Buffer all = {};
    buffer_printf(&all,
                  "HTTP/1.1 %d %s\r\nConnection: close\r\nAccess-Control-Allow-Origin: *\r\n%s"
                  "Content-Type: %s\r\nContent-Length: %zu\r\n\r\n",
                  status, MHD_get_reason_phrase_for((unsigned)status), is_retryable(status) ? "Retry-After: 1\r\n" : "",
                  status < MHD_HTTP_BAD_REQUEST ? JSON_TYPE : PROBLEM_TYPE, body.length);
    buffer_put_slice(&all, body);
    send(descriptor, all.items, all.count, MSG_NOSIGNAL);
    list_free(&all);
}

void send_refusal(int descriptor, const Problem *problem) {
    Buffer body = problem_body(problem, slice_of(""));
    send_last(descriptor, problem_status(problem), buffer_from(&body, 0));
    list_free(&body);
}

void send_answer(int descriptor, const Call *call) {
    if (call->problem.code)
        send_refusal(descriptor, &call->problem);
    else if (call->answer.count > 0 && call->bookmark.count == 0)
        send_last(descriptor, call->status, buffer_from(&call->answer, 0));
}

enum MHD_Result answer_call(Exchange *exchange) {
    const Call *call = exchange->call;
    if (call->problem.code)
        return send_problem(exchange, &call->problem, buffer_from(&call->answer, 0), nullptr);
    g_autofree char *location = call->kind == CALL_CREATE && call->status == MHD_HTTP_CREATED
                                    ? g_strconcat("/v1/matches/", call->match_id, nullptr)
                                    : nullptr;
    int status = call->status;
    const char *caching = call->kind == CALL_COMMAND ? nullptr : "no-store";
    struct MHD_Response *response =
        call->bookmark.count > 0 ? response_in_pieces(exchange) : borrowing(buffer_from(&call->answer, 0));
    return respond(exchange, status, response, "Content-Type", JSON_TYPE, "Cache-Control", caching, "Location",
                   location);
}

static const char *type_of(const char *name) {
    static const char *const TYPES[] = {".html", "text/html; charset=utf-8", ".js",  "text/javascript; charset=utf-8",
                                        ".css",  "text/css; charset=utf-8",  ".svg", "image/svg+xml",
                                        nullptr};
    for (const char *const *type = TYPES; *type; type += 2)
        if (g_str_has_suffix(name, type[0]))
            return type[1];
    return JSON_TYPE;
}

static enum MHD_Result answer_asset(Exchange *exchange, const char *path) {
    g_autofree char *name = strcmp(path, "/") == 0  ? g_strdup("playground/index.html")
                            : strchr(path + 1, '/') ? g_strdup(path + 1)
                                                    : g_strconcat("proto", path, nullptr);
    for (const Asset *asset = ASSETS; asset->name; asset++)
        if (strcmp(asset->name, name) == 0)
            return respond(exchange, MHD_HTTP_OK, borrowing(asset->text), "Content-Type", type_of(name),
                           "Cache-Control", "no-cache", "X-Content-Type-Options", "nosniff", "Referrer-Policy",
                           "no-referrer", "Content-Security-Policy",
                           "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'");
    refuse(&exchange->problem, PROBLEM_NOT_FOUND, "path: there is no such file");
    return answer_problem(exchange, path);
}

enum MHD_Result answer_locally(Exchange *exchange, const char *path) {
    Host *host = exchange->http->services.host;
    RouteHandler handler = exchange->route->handler;
    if (handler == SERVE_ASSET)
        return answer_asset(exchange, path);
    if (handler == SERVE_PREFLIGHT)
        return respond(exchange, MHD_HTTP_NO_CONTENT, borrowing(slice_of("")), "Access-Control-Allow-Methods",
                       "GET, POST, PUT, DELETE", "Access-Control-Allow-Headers", "Authorization, Content-Type, *",
                       "Access-Control-Max-Age", "86400");
    if (handler == SERVE_METRICS) {
        Buffer text = {};
        metrics_write(&text, host_metrics(host), !host_not_ready_reason(host));
        return respond(exchange, MHD_HTTP_OK, taking(text), "Content-Type", "text/plain; version=0.0.4");
    }
    const char *cause = handler == SERVE_READINESS ? host_not_ready_reason(host) : nullptr;
    if (!cause)
        return respond(exchange, MHD_HTTP_OK, borrowing(slice_of("{\"status\":\"ok\"}")), "Content-Type", JSON_TYPE,
                       "Cache-Control", "no-store");
    refuse(&exchange->problem, PROBLEM_UNAVAILABLE, "%s", cause);
    return answer_problem(exchange, path);
}

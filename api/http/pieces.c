/* A long answer's body. The next piece is asked for once the client has taken the last, so one is held at a time. */
#include "http/exchange.h"
#include <netinet/in.h>
#include <netinet/tcp.h>

/* With a large backlog in the kernel, a slow client would seem to have stopped. */
constexpr int UNSENT_BYTES = 128 << 10;
constexpr size_t BLOCK_BYTES = 32 << 10;

typedef struct {
    Exchange *exchange;
    Caller *caller; /* the node's own, held to the match's instance: the client has been admitted already */
    int64_t epoch;  /* of the first piece. One from another would be of another history. */
    Call *piece;
    size_t sent;
    bool waiting;
} Pieces;

/* HTTP/1.0 has no chunks, and ends a body by closing. There only a reset shows that it was cut short, for any cause. */
static void set_reset_on_close(const Exchange *exchange, bool resets) {
    setsockopt(exchange->descriptor, SOL_SOCKET, SO_LINGER, &(struct linger){resets, 0}, sizeof(struct linger));
}

static void take_piece(Call *piece) {
    Pieces *pieces = piece->owner;
    Exchange *exchange = pieces->exchange;
    pieces->waiting = false;
    exchange->deadline_s = exchange->http->now_s + LIMIT_REQUEST_SECONDS;
    exchange->http->calling--;
    exchange->http->must_run = true;
    MHD_resume_connection(exchange->connection);
}

/* The library leaves a suspended connection alone, so `pieces` outlasts the call. */
static void ask_for_next(Pieces *pieces) {
    Exchange *exchange = pieces->exchange;
    Call *next = call_new(CALL_NEXT_PIECE, pieces->caller, pieces->piece->match_id, take_piece, pieces);
    buffer_put_slice(&next->body, buffer_from(&pieces->piece->bookmark, 0));
    call_free(pieces->piece);
    pieces->piece = next;
    pieces->sent = 0;
    pieces->waiting = true;
    exchange->deadline_s = 0;
    exchange->http->calling++;
    MHD_suspend_connection(exchange->connection);
    host_call(exchange->http->services.host, next);
}

static ssize_t read_body(void *context, uint64_t position, char *out, size_t room) {
    Pieces *pieces = context;
    Exchange *exchange = pieces->exchange;
    if (pieces->waiting)
        return 0;
    if (pieces->piece->problem.code || pieces->piece->epoch != pieces->epoch) {
        /* The library closes the socket when it next visits the connection, and only a time-out brings it back. */
        MHD_set_connection_option(exchange->connection, MHD_CONNECTION_OPTION_TIMEOUT, 1U);
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    if (position == 0)
        set_reset_on_close(exchange, true);
    exchange->deadline_s = exchange->http->now_s + LIMIT_REQUEST_SECONDS;
    exchange->used = exchange->http->progressed = true;
    Slice unsent = buffer_from(&pieces->piece->answer, pieces->sent);
    size_t length = MIN(unsent.length, room);
    if (length > 0) {
        memcpy(out, unsent.bytes, length);
        pieces->sent += length;
        return (ssize_t)length;
    }
    if (pieces->piece->bookmark.count > 0) {
        ask_for_next(pieces);
        return 0;
    }
    set_reset_on_close(exchange, false);
    return MHD_CONTENT_READER_END_OF_STREAM;
}

static void pieces_free(void *context) {
    Pieces *pieces = context;
    g_assert(!pieces->waiting);
    call_free(pieces->piece);
    caller_release(pieces->caller);
    g_free(pieces);
}

struct MHD_Response *response_in_pieces(Exchange *exchange) {
    Call *first = g_steal_pointer(&exchange->call);
    Pieces *pieces = g_new(Pieces, 1);
    *pieces = (Pieces){exchange, caller_new(&(Caller){ROLE_BACKEND, .key = first->key}, ""), first->epoch, first};
    setsockopt(exchange->descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_body, pieces, pieces_free);
    if (!response)
        pieces_free(pieces);
    /* The library would follow even a lone head with the last chunk. */
    else if (exchange->head_only)
        MHD_set_response_options(response, MHD_RF_HTTP_1_0_COMPATIBLE_STRICT, MHD_RO_END);
    return response;
}

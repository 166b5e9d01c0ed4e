#include "ws/links.h"

#include "ws/dialer.h"
#include "ws/envelope.h"

constexpr int MESSAGE_BYTES = 128 << 10;
constexpr int HEAD_BYTES = 16;
/* A longer envelope is taken for a broken link. The largest answer is a snapshot at every limit of a match. */
constexpr uint64_t LARGEST_REQUEST_BYTES = 2 * LIMIT_SETUP_BYTES;
constexpr uint64_t LARGEST_ANSWER_BYTES = 1 << 30;

struct Links {
    struct ev_loop *loop;
    Sockets *sockets;
    Host *host;
    Auth *auth;
    GHashTable *outgoing; /* by node */
};

/* Messages only carry bytes. Within them each envelope follows its ticket and its length. */
typedef struct {
    Socket socket;
    Links *links;
    Buffer in, out;
    size_t sent;
    bool connected, broken;

    /* Of one that this node dialled. */
    Dialer *dialer;
    int64_t node, last_ticket;
    GHashTable *awaited;
    /* Of one that it accepted. */
    size_t unanswered;
} Link;

typedef struct {
    Link *link;
    uint64_t ticket;
    int64_t version; /* of the request, and so of the answer */
    Caller *caller;
} IncomingCall;

static size_t open_envelope(Link *link, uint64_t ticket) {
    codec_word(&codec_writer(&link->out), &ticket);
    codec_word(&codec_writer(&link->out), &(uint64_t){});
    socket_wake(&link->socket);
    return link->out.count;
}

static void close_envelope(Link *link, size_t start) {
    uint64_t length = GUINT64_TO_LE(link->out.count - start);
    memcpy(link->out.items + start - sizeof length, &length, sizeof length);
}

static void send_answer(Call *call) {
    g_autofree IncomingCall *incoming = call->owner;
    Link *link = incoming->link;
    if (link->connected) {
        size_t start = open_envelope(link, incoming->ticket);
        answer_code(&(Codec){&link->out, .version = incoming->version}, call);
        close_envelope(link, start);
    }
    if (--link->unanswered == 0 && !link->connected)
        g_free(link);
    caller_release(incoming->caller);
    call_free(call);
}

/* A node has no credential to show for its streams' reads, and gets those reads alone. */
static Caller *caller_of(Links *links, Call *call, int64_t key, Slice credential) {
    if (credential.length == 0 && !call->problem.code && CALL_RULES[call->kind].for_feeds)
        return caller_new(&(Caller){ROLE_BACKEND, .key = key}, "");
    g_autofree char *text = g_strndup(credential.bytes, credential.length);
    Caller *caller = auth_check(links->auth, text, nullptr, &call->problem);
    return caller ? caller_keep(caller) : caller_new(&(Caller){ROLE_SPECTATOR}, "");
}

static bool take_request(Link *link, uint64_t ticket, Codec *codec) {
    Call *call = call_new(0, nullptr, "", send_answer, nullptr);
    int64_t key = 0;
    Slice credential = {};
    request_code(codec, call, &call->from_node, &key, &credential);
    if (!codec_complete(codec)) {
        call_free(call);
        return false;
    }
    IncomingCall incoming = {link, ticket, codec->version, caller_of(link->links, call, key, credential)};
    call->caller = incoming.caller;
    call->owner = g_memdup2(&incoming, sizeof incoming);
    link->unanswered++;
    host_call(link->links->host, call);
    return true;
}

static bool take_answer(Link *link, uint64_t ticket, Codec *codec) {
    Call *call = g_hash_table_lookup(link->awaited, GSIZE_TO_POINTER(ticket));
    if (!call)
        return false;
    answer_code(codec, call);
    if (!codec_complete(codec))
        return false;
    g_hash_table_remove(link->awaited, GSIZE_TO_POINTER(ticket));
    host_finish_forward(link->links->host, call, FORWARD_ANSWERED);
    return true;
}

static void receive(Socket *socket, Slice piece, bool) {
    Link *link = (Link *)socket;
    size_t used = 0;
    if (!link->broken)
        buffer_put_slice(&link->in, piece);
    while (!link->broken && link->in.count - used >= HEAD_BYTES) {
        Codec codec = codec_reader(buffer_from(&link->in, used), DATA_VERSION);
        uint64_t ticket, length;
        codec_word(&codec, &ticket);
        codec_word(&codec, &length);
        link->broken = length > (link->awaited ? LARGEST_ANSWER_BYTES : LARGEST_REQUEST_BYTES);
        if (length > codec.in.length)
            break;
        codec.in.length = length;
        link->broken = !(link->awaited ? take_answer : take_request)(link, ticket, &codec);
        used += HEAD_BYTES + length;
    }
    if (used > 0)
        list_remove(&link->in, 0, used);
    if (link->in.count == 0 && link->in.capacity > 8 * MESSAGE_BYTES)
        list_free(&link->in);
    if (link->broken)
        socket_wake(socket);
}

static int write_next(Socket *socket, Buffer *out, const char **reason) {
    Link *link = (Link *)socket;
    *reason = "not an envelope";
    if (link->broken)
        return 1002;
    Slice unsent = buffer_from(&link->out, link->sent);
    buffer_append(out, unsent.bytes, MIN(unsent.length, MESSAGE_BYTES));
    link->sent += MIN(unsent.length, MESSAGE_BYTES);
    if (link->sent > 0 && 2 * link->sent >= link->out.count) {
        list_remove(&link->out, 0, link->sent);
        link->sent = 0;
    }
    if (link->out.count == 0 && link->out.capacity > 8 * MESSAGE_BYTES)
        list_free(&link->out);
    return 0;
}

static bool wants_to_write(Socket *socket) {
    return ((Link *)socket)->out.count > 0 || ((Link *)socket)->broken;
}

static bool always_accepts_input(Socket *) {
    return true;
}

static bool check(Socket *, int64_t stalled_s) {
    return stalled_s <= LIMIT_STALL_SECONDS;
}

static int by_ticket(gconstpointer a, gconstpointer b) {
    return (a > b) - (a < b);
}

static void closed(Socket *socket) {
    Link *link = (Link *)socket;
    link->connected = link->broken = false;
    link->sent = 0;
    list_free(&link->in);
    list_free(&link->out);
    if (!link->awaited) {
        if (link->unanswered == 0)
            g_free(link);
        return;
    }
    dialer_closed(link->dialer);
    g_autoptr(GList) tickets = g_list_sort(g_hash_table_get_keys(link->awaited), by_ticket);
    for (GList *ticket = tickets; ticket; ticket = ticket->next)
        host_finish_forward(link->links->host, g_hash_table_lookup(link->awaited, ticket->data), FORWARD_LOST);
    g_hash_table_remove_all(link->awaited);
}

static void opened(Socket *socket) {
    Link *link = (Link *)socket;
    link->connected = true;
    if (link->dialer)
        dialer_opened(link->dialer);
}

static const SocketKind LINK = {true, receive, write_next, wants_to_write, always_accepts_input, check, closed, opened};

void links_adopt(Links *links, Handshake handshake) {
    Link *link = g_new(Link, 1);
    *link = (Link){.links = links};
    socket_adopt(links->sockets, &link->socket, &LINK, handshake);
}

void links_forward(Links *links, const NodeInfo *node, Call *call) {
    Link *link = g_hash_table_lookup(links->outgoing, &node->id);
    /* A call does not wait here for a connection, since the router keeps its deadline. */
    if (!link || !link->connected) {
        host_finish_forward(links->host, call, FORWARD_UNSENT);
        return;
    }
    g_hash_table_insert(link->awaited, GSIZE_TO_POINTER(++link->last_ticket), call);
    size_t start = open_envelope(link, (uint64_t)link->last_ticket);
    Slice credential = slice_of(call->caller->credential);
    request_code(&(Codec){&link->out, .version = MIN(node->data_version, DATA_VERSION)}, call,
                 &(int64_t){host_node_id(links->host)}, &(int64_t){call->caller->key}, &credential);
    close_envelope(link, start);
}

static void free_outgoing(void *data) {
    Link *link = data;
    dialer_stop(link->dialer);
    g_hash_table_destroy(link->awaited);
    g_free(link);
}

static gboolean is_to_dead_node(void *id, void *, void *nodes) {
    list_each (node, (const Nodes *)nodes)
        if (node->id == *(int64_t *)id)
            return !node->alive;
    return true;
}

static void add_outgoing(Links *links, const NodeInfo *node) {
    Link *link = g_new(Link, 1);
    *link = (Link){.links = links, .node = node->id, .awaited = g_hash_table_new(nullptr, nullptr)};
    link->dialer = dialer_start((DialerParts){links->loop, links->sockets, &link->socket, &LINK,
                                              auth_api_key(links->auth), host_metrics(links->host)},
                                node->address);
    g_hash_table_insert(links->outgoing, &link->node, link);
}

void links_update(Links *links, const Nodes *nodes) {
    g_hash_table_foreach_remove(links->outgoing, is_to_dead_node, (void *)nodes);
    list_each (node, nodes)
        if (node->alive && node->id != host_node_id(links->host) && !g_hash_table_contains(links->outgoing, &node->id))
            add_outgoing(links, node);
}

Links *links_create(struct ev_loop *loop, Sockets *sockets, Host *host, Auth *auth) {
    Links *links = g_new(Links, 1);
    *links =
        (Links){loop, sockets, host, auth, g_hash_table_new_full(g_int64_hash, g_int64_equal, nullptr, free_outgoing)};
    return links;
}

void links_destroy(Links *links) {
    g_hash_table_destroy(links->outgoing);
    g_free(links);
}

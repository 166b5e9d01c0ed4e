/* A request is one byte, with the file attached. Its reply is a JSON object: empty while there is more to copy, and
 * otherwise with `error`, or with `keys` by the names of their files. */
#include "server/backup_socket.h"

#include "base/log.h"
#include "store/backup.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_FILE "backup.sock"

constexpr int REPLY_BYTES = 64 << 10;
constexpr int WAITING_BACKUPS = 4;

/* One command's connection. While its job is with the storage thread, the loop leaves `file` and `backup` alone. */
typedef struct {
    Job job;
    BackupListener *listener; /* nullptr once that has stopped */
    Worker *worker;
    ev_io requests; /* inactive while the job runs */
    int file;       /* from the latest request */
    Backup *backup;
    bool done;
    char *error;
} Session;

struct BackupListener {
    struct ev_loop *loop;
    Worker *worker;
    char *const *keys;
    int folder;
    ev_io connections; /* inactive during a session, so that backups take turns */
    Session *session;
};

typedef struct {
    struct msghdr header;
    struct iovec part;
    char byte;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} Request;

static void request_init(Request *request) {
    *request = (Request){{.msg_iov = &request->part,
                          .msg_iovlen = 1,
                          .msg_control = request->control,
                          .msg_controllen = CMSG_LEN(sizeof(int))},
                         {&request->byte, 1}};
}

/* An address holds only 108 bytes, so it names the folder by a descriptor. */
static struct sockaddr_un address_in(int folder) {
    struct sockaddr_un address = {AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_FILE, folder);
    return address;
}

static void close_keeping_errno(int descriptor) {
    int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    errno = cause;
}

static bool run_ending(Job *job, Store *) {
    g_clear_pointer(&((Session *)job)->backup, backup_destroy);
    return true;
}

static void finish_ending(Job *job) {
    Session *session = (Session *)job;
    BackupListener *listener = session->listener;
    if (listener) {
        listener->session = nullptr;
        ev_io_start(listener->loop, &listener->connections);
    }
    close(session->requests.fd);
    g_free(session->error);
    g_free(session);
}

static void submit(Session *session, bool (*run)(Job *, Store *), void (*done)(Job *)) {
    if (session->listener)
        ev_io_stop(session->listener->loop, &session->requests);
    session->job = (Job){run, done};
    worker_submit(session->worker, &session->job);
}

static bool run_step(Job *job, Store *store) {
    Session *session = (Session *)job;
    if (session->backup)
        close(session->file);
    else
        session->backup = backup_create(store, session->file);
    session->error = backup_step(session->backup, &session->done);
    return true;
}

static bool reply(const Session *session) {
    json_auto_t *message = json_object();
    if (session->error) {
        log_error("backup_failed", "cause", session->error);
        json_object_set_new(message, "error", json_string(session->error));
    } else if (session->done) {
        log_info("backup_copied");
        json_t *keys = json_object();
        json_object_set_new(message, "keys", keys);
        /* In base64, since a key need not be text. */
        for (KeyKind kind = 0; kind < KEY_COUNT; kind++) {
            const char *key = session->listener->keys[kind];
            g_autofree char *encoded = key ? g_base64_encode((const guchar *)key, strlen(key)) : nullptr;
            if (encoded)
                json_object_set_new(keys, key_file_name(kind), json_string(encoded));
        }
    }
    char text[REPLY_BYTES];
    size_t length = json_dumpb(message, text, REPLY_BYTES, JSON_COMPACT);
    return length <= REPLY_BYTES && send(session->requests.fd, text, length, MSG_NOSIGNAL) > 0;
}

static void finish_step(Job *job) {
    Session *session = (Session *)job;
    if (session->listener && reply(session) && !session->done && !session->error)
        ev_io_start(session->listener->loop, &session->requests);
    else
        submit(session, run_ending, finish_ending);
}

static void on_request(struct ev_loop *, ev_io *watcher, int) {
    Session *session = watcher->data;
    Request request;
    request_init(&request);
    ssize_t count = recvmsg(watcher->fd, &request.header, MSG_CMSG_CLOEXEC);
    if (count < 0 && errno == EAGAIN)
        return;
    const struct cmsghdr *attached = count > 0 ? CMSG_FIRSTHDR(&request.header) : nullptr;
    if (attached && attached->cmsg_type == SCM_RIGHTS && attached->cmsg_len == CMSG_LEN(sizeof(int))) {
        memcpy(&session->file, CMSG_DATA(attached), sizeof(int));
        submit(session, run_step, finish_step);
    } else {
        submit(session, run_ending, finish_ending);
    }
}

static void on_connection(struct ev_loop *loop, ev_io *watcher, int) {
    BackupListener *listener = watcher->data;
    int connection = accept4(watcher->fd, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (connection < 0)
        return;
    ev_io_stop(loop, watcher);
    Session *session = listener->session = g_new(Session, 1);
    *session = (Session){.listener = listener, .worker = listener->worker};
    ev_io_init(&session->requests, on_request, connection, EV_READ);
    session->requests.data = session;
    ev_io_start(loop, &session->requests);
}

static int listen_in(int folder) {
    auto address = address_in(folder);
    /* One that is there was left by a process that was killed. */
    unlinkat(folder, SOCKET_FILE, 0);
    int listening = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listening >= 0 && bind(listening, (struct sockaddr *)&address, sizeof address) == 0 &&
        fchmodat(folder, SOCKET_FILE, 0600, 0) == 0 && listen(listening, WAITING_BACKUPS) == 0)
        return listening;
    close_keeping_errno(listening);
    return -1;
}

BackupListener *backup_listener_start(struct ev_loop *loop, Worker *worker, const char *folder,
                                      char *const keys[KEY_COUNT]) {
    int opened = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    int listening = opened < 0 ? -1 : listen_in(opened);
    if (listening < 0) {
        log_error("backup_unavailable", "cause", g_strerror(errno), "effect", "a backup needs this node stopped");
        close_keeping_errno(opened);
        return nullptr;
    }
    BackupListener *listener = g_new(BackupListener, 1);
    *listener = (BackupListener){loop, worker, keys, opened};
    ev_io_init(&listener->connections, on_connection, listening, EV_READ);
    listener->connections.data = listener;
    ev_io_start(loop, &listener->connections);
    return listener;
}

void backup_listener_stop(BackupListener *listener) {
    Session *session = listener->session;
    if (session && ev_is_active(&session->requests))
        submit(session, run_ending, finish_ending);
    if (session)
        session->listener = nullptr;
    ev_io_stop(listener->loop, &listener->connections);
    unlinkat(listener->folder, SOCKET_FILE, 0);
    close(listener->connections.fd);
    close(listener->folder);
    g_free(listener);
}

int backup_socket_connect(const char *folder) {
    int opened = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    int connection = opened < 0 ? -1 : socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    auto address = address_in(opened);
    if (connection >= 0 && connect(connection, (struct sockaddr *)&address, sizeof address) != 0) {
        close_keeping_errno(connection);
        connection = -1;
    }
    close_keeping_errno(opened);
    return connection;
}

static void take_keys(const json_t *sent, char *keys[KEY_COUNT]) {
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++) {
        const char *encoded = json_string_value(json_object_get(sent, key_file_name(kind)));
        size_t length = 0;
        g_autofree char *bytes = encoded ? (char *)g_base64_decode(encoded, &length) : nullptr;
        keys[kind] = g_strndup(bytes, length);
    }
}

char *backup_socket_step(int connection, int file, bool *done, char *keys[KEY_COUNT]) {
    Request request;
    request_init(&request);
    struct cmsghdr *attached = CMSG_FIRSTHDR(&request.header);
    *attached = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(attached), &file, sizeof file);
    char text[REPLY_BYTES];
    ssize_t length =
        sendmsg(connection, &request.header, MSG_NOSIGNAL) > 0 ? recv(connection, text, REPLY_BYTES, 0) : -1;
    json_auto_t *message = length > 0 ? json_loadb(text, (size_t)length, 0, nullptr) : nullptr;
    if (!message)
        return g_strdup("the node stopped before the copy was complete");
    const json_t *sent = json_object_get(message, "keys");
    *done = sent != nullptr;
    if (sent)
        take_keys(sent, keys);
    return g_strdup(json_string_value(json_object_get(message, "error")));
}

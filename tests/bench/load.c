/* Load for a server on 127.0.0.1 that takes commands and pushes events to a match's WebSockets.
 *
 *   load PLAN SECONDS RATE PID...
 *
 * PLAN has a line for each connection, its parts divided by tabs, and bytes in base64:
 *   match number, port, "http" or "ws", the WebSocket's request head, its greeting, and the messages to send in turn.
 * Senders share RATE commands a second. In a message, "zq" and 16 zeros become the time at which it was due, and an
 * event that echoes this is one sample, so a server that falls behind cannot hide it. The first third is warm-up.
 * Prints one line of JSON, with the CPU time of the processes named. */
#include "base/buffer.h"
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#define STAMP "zq0000000000000000"
constexpr int INPUT_BYTES = 1 << 17;
constexpr int REMEMBERED_STAMPS = 32;
constexpr int MOST_MATCHES = 1 << 16;
constexpr int NANOSECONDS = 1000000000;

typedef struct {
    Buffer bytes;
    char *stamp;
} Message;

typedef struct {
    int descriptor, match;
    bool is_http, awaiting;
    LIST(Message) messages;
    size_t turn;
    Buffer unread, greeting;
    uint64_t stamps[REMEMBERED_STAMPS]; /* one command stands in several events */
    unsigned stamp_count;
} Connection;

static struct {
    LIST(Connection *) senders, opening;
    int subscribers[MOST_MATCHES];
    LIST(uint32_t) samples_us;
    int64_t sent, answers_owed, deliveries_owed, deliveries, refused, conflicts, frames, bytes;
} run;

G_GNUC_NORETURN static void give_up(const char *cause) {
    (void)fprintf(stderr, "load: %s\n", cause);
    exit(EXIT_FAILURE);
}

static uint64_t read_clock(clockid_t clock) {
    struct timespec time;
    if (clock_gettime(clock, &time) != 0)
        give_up("the server is gone");
    return (uint64_t)time.tv_sec * NANOSECONDS + (uint64_t)time.tv_nsec;
}

static uint64_t cpu_ns(char **pids) {
    uint64_t total = 0;
    for (clockid_t clock; *pids; pids++)
        if (clock_getcpuclockid((pid_t)g_ascii_strtoll(*pids, nullptr, 10), &clock) == 0)
            total += read_clock(clock);
    return total;
}

static void write_all(const Connection *connection, Slice bytes) {
    if (send(connection->descriptor, bytes.bytes, bytes.length, MSG_NOSIGNAL) != (ssize_t)bytes.length)
        give_up("the server takes no more");
}

static void read_more(Connection *connection) {
    char bytes[INPUT_BYTES];
    ssize_t length = read(connection->descriptor, bytes, sizeof bytes);
    if (length <= 0)
        give_up("the server closed a connection");
    buffer_append(&connection->unread, bytes, (size_t)length);
}

static Buffer decoded(char *base64) {
    Buffer bytes = {};
    size_t length = 0;
    const guchar *raw = strlen(base64) > 1 ? g_base64_decode_inplace(base64, &length) : nullptr;
    buffer_append(&bytes, raw, length);
    return bytes;
}

static const char *find(Slice text, const char *wanted) {
    return memmem(text.bytes, text.length, wanted, strlen(wanted));
}

static void finish_handshake(Connection *connection) {
    const char *end;
    while (!(end = find(buffer_from(&connection->unread, 0), "\r\n\r\n")))
        read_more(connection);
    if (!find(buffer_from(&connection->unread, 0), " 101 "))
        give_up("the server refused a WebSocket");
    list_remove(&connection->unread, 0, (size_t)(end + 4 - connection->unread.items));
    if (connection->greeting.count > 0 && connection->unread.count == 0)
        read_more(connection);
    write_all(connection, buffer_from(&connection->greeting, 0));
    run.subscribers[connection->match]++;
}

static Connection *open_connection(char **parts) {
    Connection *connection = g_new0(Connection, 1);
    connection->match = (int)g_ascii_strtoll(parts[0], nullptr, 10) % MOST_MATCHES;
    connection->is_http = strcmp(parts[2], "http") == 0;
    connection->descriptor = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in server = {
        AF_INET, htons((uint16_t)g_ascii_strtoll(parts[1], nullptr, 10)), {htonl(INADDR_LOOPBACK)}};
    if (connection->descriptor < 0 || connect(connection->descriptor, (struct sockaddr *)&server, sizeof server) != 0)
        give_up("cannot connect");
    setsockopt(connection->descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    Buffer head = decoded(parts[3]);
    write_all(connection, buffer_from(&head, 0));
    list_free(&head);
    connection->greeting = decoded(parts[4]);
    if (!connection->is_http)
        list_add(&run.opening, connection);
    for (char **part = parts + 5; *part; part++) {
        Message *message = list_push(&connection->messages, (Message){decoded(*part)});
        message->stamp = (char *)find(buffer_from(&message->bytes, 0), STAMP);
    }
    if (connection->messages.count > 0)
        list_add(&run.senders, connection);
    return connection;
}

static void send_next(Connection *connection, uint64_t due_ns) {
    Message *message = &connection->messages.items[connection->turn++ % connection->messages.count];
    for (int i = 0; message->stamp && i < 16; i++)
        message->stamp[2 + i] = "0123456789abcdef"[due_ns >> (60 - 4 * i) & 15];
    write_all(connection, buffer_from(&message->bytes, 0));
    run.sent++;
    run.deliveries_owed += message->stamp ? run.subscribers[connection->match] : 0;
    run.answers_owed += connection->awaiting = connection->is_http;
}

/* Each gives the bytes that it used, or 0 where more are needed. */
static size_t take_response(Connection *connection, Slice input) {
    const char *end = find(input, "\r\n\r\n");
    if (!end)
        return 0;
    const char *field = find((Slice){input.bytes, (size_t)(end - input.bytes)}, "ength: ");
    size_t size = (size_t)(end + 4 - input.bytes) + (field ? strtoul(field + strlen("ength: "), nullptr, 10) : 0);
    if (size > input.length)
        return 0;
    run.refused += input.bytes[strlen("HTTP/1.1 ")] != '2';
    run.answers_owed--;
    connection->awaiting = false;
    return size;
}

static void take_stamp(Connection *connection, uint64_t stamp, uint64_t now_ns) {
    for (unsigned age = 1; age <= REMEMBERED_STAMPS; age++)
        if (connection->stamps[(connection->stamp_count - age) % REMEMBERED_STAMPS] == stamp)
            return;
    connection->stamps[connection->stamp_count++ % REMEMBERED_STAMPS] = stamp;
    run.deliveries++;
    list_add(&run.samples_us, (uint32_t)((now_ns - MIN(stamp, now_ns)) / 1000));
}

static Slice after(Slice text, const char *place) {
    return (Slice){place, text.length - (size_t)(place - text.bytes)};
}

static void take_message(Connection *connection, Slice text, uint64_t now_ns) {
    run.frames++;
    run.bytes += (int64_t)text.length;
    /* Replies come last in a message, and repeat their commands' stamps. */
    const char *replies = memrchr(text.bytes, '[', text.length), *at;
    if (replies && replies - text.bytes > 3 && memcmp(replies - 4, "es\":", 4) == 0) {
        for (Slice rest = after(text, replies); (at = find(rest, "\"status\":")); rest = after(rest, at + 1)) {
            long status = strtol(at + strlen("\"status\":"), nullptr, 10);
            run.conflicts += status == 409;
            /* The rules refuse some of real play, such as a move while flinching, and that sends no event. */
            run.deliveries_owed -= status == 409 && at[-2] == '"' ? run.subscribers[connection->match] : 0;
            run.refused += status != 409 && status != 200;
        }
        text.length = (size_t)(replies - text.bytes);
    }
    for (; (at = memchr(text.bytes, 'z', text.length)); text = after(text, at + 1))
        if (after(text, at).length > strlen(STAMP) && at[1] == 'q')
            take_stamp(connection, strtoull(at + 2, nullptr, 16), now_ns);
}

static void send_pong(const Connection *connection, Slice ping) {
    Buffer pong = {};
    buffer_append(&pong, (unsigned char[6]){0x8A, (unsigned char)(0x80 | ping.length)}, 6);
    buffer_put_slice(&pong, ping);
    write_all(connection, buffer_from(&pong, 0));
    list_free(&pong);
}

static size_t take_frame(Connection *connection, Slice input, uint64_t now_ns) {
    const unsigned char *head = (const unsigned char *)input.bytes;
    size_t length = input.length < 2 ? 0 : head[1] & 127, start = length == 127 ? 10 : length == 126 ? 4 : 2;
    if (input.length < start)
        return 0;
    for (size_t i = 2; i < start; i++)
        length = (i == 2 ? 0 : length << 8) | head[i];
    if (input.length < start + length)
        return 0;
    if ((head[0] & 15) == 8)
        give_up("the server closed a WebSocket");
    if ((head[0] & 15) == 9)
        send_pong(connection, (Slice){input.bytes + start, length});
    else
        take_message(connection, (Slice){input.bytes + start, length}, now_ns);
    return start + length;
}

static void take_input(Connection *connection) {
    read_more(connection);
    uint64_t now_ns = read_clock(CLOCK_MONOTONIC);
    size_t used = 0;
    for (size_t size = 1; size > 0; used += size) {
        Slice input = buffer_from(&connection->unread, used);
        size = connection->is_http ? take_response(connection, input) : take_frame(connection, input, now_ns);
    }
    list_remove(&connection->unread, 0, used);
}

static int open_plan(const char *path) {
    g_autofree char *text = nullptr;
    if (!g_file_get_contents(path, &text, nullptr, nullptr))
        give_up("cannot read the plan");
    int poller = epoll_create1(0);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, "\t", 0);
        if (g_strv_length(parts) < 5)
            give_up("a line of the plan is short");
        Connection *connection = open_connection(parts);
        epoll_ctl(poller, EPOLL_CTL_ADD, connection->descriptor, &(struct epoll_event){EPOLLIN, {connection}});
    }
    list_each (connection, &run.opening)
        finish_handshake(*connection);
    /* The players of one match do not act in step. */
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < run.senders.count; i++) {
        size_t other = (size_t)g_rand_int_range(random, 0, (int)i + 1);
        Connection *sender = run.senders.items[i];
        sender->turn = g_rand_int(random);
        run.senders.items[i] = run.senders.items[other];
        run.senders.items[other] = sender;
    }
    return poller;
}

static int take_ready(int poller, int wait_ms) {
    struct epoll_event ready[64];
    int count = epoll_wait(poller, ready, G_N_ELEMENTS(ready), wait_ms);
    for (int i = 0; i < count; i++)
        take_input(ready[i].data.ptr);
    return count;
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static double percentile_ms(double fraction) {
    return run.samples_us.count ? run.samples_us.items[(size_t)(fraction * (double)(run.samples_us.count - 1))] / 1e3
                                : 0;
}

int main(int count, char **arguments) {
    if (count < 5)
        give_up("usage: load PLAN SECONDS RATE PID...");
    int poller = open_plan(arguments[1]);
    double duration_ns = g_ascii_strtod(arguments[2], nullptr) * NANOSECONDS,
           rate = g_ascii_strtod(arguments[3], nullptr);
    for (int quiet = 0; quiet < 10; quiet++)
        while (take_ready(poller, 30) == 64)
            ;
    uint64_t start = read_clock(CLOCK_MONOTONIC), stop = start + (uint64_t)duration_ns, now = start;
    uint64_t warm = 0, cpu = 0, idle_ns = 0;
    int64_t sent_cold = 0, deliveries_cold = 0;
    while (now < stop ||
           ((run.answers_owed > 0 || run.deliveries < run.deliveries_owed) && now < stop + 2ULL * NANOSECONDS)) {
        if (!warm && now > start + (uint64_t)(duration_ns / 3)) {
            warm = now;
            cpu = cpu_ns(arguments + 4);
            sent_cold = run.sent;
            deliveries_cold = run.deliveries;
            idle_ns = run.samples_us.count = 0;
        }
        int64_t sent_before = run.sent;
        while (run.senders.count > 0) {
            uint64_t due = start + (uint64_t)((double)run.sent * NANOSECONDS / rate);
            Connection *sender = run.senders.items[(size_t)run.sent % run.senders.count];
            if (due > now || due >= stop || sender->awaiting || run.sent - sent_before == 64)
                break;
            send_next(sender, due);
        }
        bool idle = take_ready(poller, 0) == 0 && run.sent == sent_before;
        /* A database may share this core. */
        if (idle)
            sched_yield();
        uint64_t before = now;
        now = read_clock(CLOCK_MONOTONIC);
        idle_ns += idle ? now - before : 0;
    }
    double used_us = (double)(cpu_ns(arguments + 4) - cpu) / 1e3, seconds = (double)(now - warm) / NANOSECONDS;
    if (run.samples_us.count > 0)
        qsort(run.samples_us.items, run.samples_us.count, sizeof(uint32_t), ascending);
    printf("{\"perSecond\":%.0f,\"p50Ms\":%.2f,\"p99Ms\":%.2f,\"cpuUsPerCommand\":%.2f,\"cpuUsPerDelivery\":%.3f,"
           "\"serverBusy\":%.4f,\"loadBusy\":%.2f,\"refused\":%" G_GINT64_FORMAT ",\"conflicts\":%" G_GINT64_FORMAT
           ",\"missing\":%" G_GINT64_FORMAT ",\"bytesPerMessage\":%" G_GINT64_FORMAT "}\n",
           (double)(run.sent - sent_cold) / seconds, percentile_ms(0.5), percentile_ms(0.99),
           used_us / (double)MAX(run.sent - sent_cold, 1), used_us / (double)MAX(run.deliveries - deliveries_cold, 1),
           used_us / 1e6 / seconds, 1 - (double)idle_ns / NANOSECONDS / seconds, run.refused, run.conflicts,
           run.deliveries_owed - run.deliveries, run.bytes / MAX(run.frames, 1));
    return EXIT_SUCCESS;
}

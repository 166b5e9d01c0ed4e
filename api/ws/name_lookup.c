#include "ws/name_lookup.h"

#include <glib.h>
#include <netdb.h>

/* The loop and the thread each hold a reference. */
struct NameLookup {
    ev_async finished;
    NameLookupDone *done;
    void *context;
    char *name;

    GMutex lock;
    struct ev_loop *loop; /* nullptr once the loop has let go */
    char **addresses;
    const char *error;
};

static void clear(void *data) {
    NameLookup *lookup = data;
    g_mutex_clear(&lookup->lock);
    g_strfreev(lookup->addresses);
    g_free(lookup->name);
}

static char **resolve(const char *name, const char **error) {
    struct addrinfo *found;
    int status = getaddrinfo(name, nullptr, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status != 0) {
        *error = gai_strerror(status);
        return nullptr;
    }
    g_autoptr(GStrvBuilder) addresses = g_strv_builder_new();
    for (const struct addrinfo *each = found; each; each = each->ai_next) {
        char text[NI_MAXHOST] = "";
        getnameinfo(each->ai_addr, each->ai_addrlen, text, sizeof text, nullptr, 0, NI_NUMERICHOST);
        g_strv_builder_add(addresses, text);
    }
    freeaddrinfo(found);
    return g_strv_builder_end(addresses);
}

static void *run(void *data) {
    NameLookup *lookup = data;
    const char *error = nullptr;
    char **addresses = resolve(lookup->name, &error);
    g_mutex_lock(&lookup->lock);
    lookup->addresses = addresses;
    lookup->error = error;
    if (lookup->loop)
        ev_async_send(lookup->loop, &lookup->finished);
    g_mutex_unlock(&lookup->lock);
    g_atomic_rc_box_release_full(lookup, clear);
    return nullptr;
}

void name_lookup_cancel(NameLookup *lookup) {
    g_mutex_lock(&lookup->lock);
    ev_async_stop(g_steal_pointer(&lookup->loop), &lookup->finished);
    g_mutex_unlock(&lookup->lock);
    g_atomic_rc_box_release_full(lookup, clear);
}

static void on_finished(struct ev_loop *, ev_async *finished, int) {
    NameLookup *lookup = (NameLookup *)finished;
    g_mutex_lock(&lookup->lock);
    char **addresses = g_steal_pointer(&lookup->addresses);
    const char *error = lookup->error;
    g_mutex_unlock(&lookup->lock);
    lookup->done(lookup->context, addresses, error);
    name_lookup_cancel(lookup);
}

NameLookup *name_lookup_start(struct ev_loop *loop, const char *name, NameLookupDone *done, void *context) {
    NameLookup *lookup = g_atomic_rc_box_new(NameLookup);
    *lookup = (NameLookup){.done = done, .context = context, .name = g_strdup(name), .loop = loop};
    g_mutex_init(&lookup->lock);
    ev_async_init(&lookup->finished, on_finished);
    ev_async_start(loop, &lookup->finished);
    g_thread_unref(g_thread_new("name-lookup", run, g_atomic_rc_box_acquire(lookup)));
    return lookup;
}

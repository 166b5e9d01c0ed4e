#include "streams/audience.h"

typedef struct {
    Caller *caller;
    LIST(Stream *) streams; /* oldest first */
} Viewer;

static const char *name_of(const Caller *caller) {
    return caller->role == ROLE_PLAYER ? caller->entity : caller->credential;
}

static guint hash_viewer(gconstpointer caller) {
    return g_str_hash(name_of(caller));
}

static gboolean is_same_viewer(gconstpointer a, gconstpointer b) {
    return ((const Caller *)a)->role == ((const Caller *)b)->role && strcmp(name_of(a), name_of(b)) == 0;
}

static void viewer_free(void *data) {
    Viewer *viewer = data;
    caller_release(viewer->caller);
    list_free(&viewer->streams);
    g_free(viewer);
}

static Viewer *find_viewer(const Audience *audience, const Caller *caller) {
    return audience->viewers ? g_hash_table_lookup(audience->viewers, caller) : nullptr;
}

/* The spectator with the most streams, if that is more than `count`. */
static Viewer *largest_spectator(const Audience *audience, size_t count) {
    Viewer *largest = nullptr;
    GHashTableIter each;
    g_hash_table_iter_init(&each, audience->viewers);
    for (Viewer *viewer; g_hash_table_iter_next(&each, nullptr, (void **)&viewer);)
        if (viewer->streams.count > (largest ? largest->streams.count : count) &&
            viewer->caller->role == ROLE_SPECTATOR)
            largest = viewer;
    return largest;
}

bool audience_has_room(const Audience *audience, const Caller *caller) {
    if (caller->role != ROLE_SPECTATOR || audience->spectator_streams < LIMIT_SPECTATOR_STREAMS)
        return true;
    /* Two tokens that differ by one stream would only take it from each other in turn. */
    const Viewer *own = find_viewer(audience, caller);
    return largest_spectator(audience, (own ? own->streams.count : 0) + 1) != nullptr;
}

Stream *audience_add(Audience *audience, Stream *stream) {
    if (!audience->viewers)
        audience->viewers = g_hash_table_new_full(hash_viewer, is_same_viewer, nullptr, viewer_free);
    Viewer *viewer = find_viewer(audience, stream->caller);
    if (!viewer) {
        viewer = g_new(Viewer, 1);
        *viewer = (Viewer){caller_keep(stream->caller)};
        g_hash_table_insert(audience->viewers, viewer->caller, viewer);
    }
    list_add(&viewer->streams, stream);
    Role role = stream->caller->role;
    if (role == ROLE_SPECTATOR && ++audience->spectator_streams > LIMIT_SPECTATOR_STREAMS)
        return largest_spectator(audience, 0)->streams.items[0];
    return role == ROLE_PLAYER && viewer->streams.count > LIMIT_PLAYER_STREAMS ? viewer->streams.items[0] : nullptr;
}

void audience_remove(Audience *audience, Stream *stream) {
    Viewer *viewer = find_viewer(audience, stream->caller);
    size_t place = 0;
    while (viewer->streams.items[place] != stream)
        place++;
    list_remove(&viewer->streams, place, 1);
    audience->spectator_streams -= stream->caller->role == ROLE_SPECTATOR;
    if (viewer->streams.count == 0)
        g_hash_table_remove(audience->viewers, stream->caller);
    if (g_hash_table_size(audience->viewers) == 0)
        g_clear_pointer(&audience->viewers, g_hash_table_destroy);
}

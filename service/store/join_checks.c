/* Keeps a node with mistaken settings out of a cluster.
 *
 * A rival is a node that is marked alive, and has this one's address or other keys. It may have been killed, and its
 * last renewal does not say, since the database may have been away for everyone. So the newcomer watches: a rival that
 * goes on renewing its lease keeps it out, and one that stays silent is declared dead. */
#include "base/log.h"
#include "store/store_state.h"

typedef struct {
    int64_t now_ms, beat_ms;
    bool connected;
    const SharedKey *unshared_key; /* or nullptr, where the address is at issue */
    char address[280];
} Rival;

typedef struct {
    const Store *store;
    LIST(Rival) rivals;
} Survey;

void store_set_join_settings(Store *store, JoinSettings settings) {
    store->checks = (JoinChecks){settings, (int64_t)((uint64_t)g_random_int() << 32 | g_random_int())};
}

bool fingerprint_own_keys(Store *store) {
    Database *database = store->database;
    JoinChecks *checks = &store->checks;
    if (!checks->settings.keys[0].current)
        return true;
    int64_t salt = 0;
    database->begin(database);
    db_run(database, "INSERT INTO @meta VALUES ('salt', $1) ON CONFLICT DO NOTHING", DB_INT(checks->salt));
    db_query(database, "SELECT value FROM @meta WHERE name = 'salt'", db_take_integer, &salt);
    if (!database->end(database))
        return false;
    if (checks->has_fingerprints && salt == checks->salt)
        return true;
    checks->salt = salt;
    checks->has_fingerprints = fingerprints_compute(checks->settings.keys, salt, &checks->fingerprints);
    if (!checks->has_fingerprints)
        db_fail(database, "there is too little memory to hash the keys");
    return database->end(database);
}

static const SharedKey *find_unshared_key(const JoinChecks *checks, Slice stored) {
    KeyFingerprints theirs = {};
    memcpy(&theirs, stored.bytes, MIN(stored.length, sizeof theirs));
    for (int key = 0; checks->has_fingerprints && key < SHARED_KEY_COUNT; key++)
        if (!fingerprints_agree(&checks->fingerprints, &theirs, key))
            return &checks->settings.keys[key];
    return nullptr;
}

static void take_if_rival(void *context, const DbValue *columns) {
    Survey *survey = context;
    Rival rival = {columns[0].integer, columns[1].integer, columns[2].integer > 0};
    copy_column(rival.address, columns[3]);
    if (strcmp(rival.address, survey->store->address) == 0 ||
        (rival.unshared_key = find_unshared_key(&survey->store->checks, columns[4].bytes)))
        list_add(&survey->rivals, rival);
}

/* The holder of an address gets a lease in which to stop, since this node may be its replacement. */
static bool is_running(const JoinChecks *checks, const Rival *rival) {
    return rival->beat_ms > checks->watched_since_ms + (rival->unshared_key ? 0 : checks->settings.lease_ms);
}

static bool is_gone(const JoinChecks *checks, const Rival *rival) {
    /* A killed process loses its connection at once, so its restart need not wait. So do all nodes in an outage. */
    if (!rival->unshared_key && !rival->connected && !checks->saw_outage)
        return true;
    return rival->now_ms - MAX(rival->beat_ms, checks->watched_since_ms) > MAX(checks->settings.lease_ms, WATCH_MS);
}

static void refuse_to_join(Database *database, const Rival *rival) {
    const SharedKey *key = rival->unshared_key;
    if (key)
        db_fail_for_good(database,
                         "%s differs from that of the running node at %.100s; give all nodes the same, and to change"
                         " it, first give every node the new value as %s, then swap the two",
                         key->variable, rival->address, key->old_variable);
    else
        db_fail_for_good(database, "--advertise: another running node has %s; give each node an address of its own",
                         rival->address);
}

static void declare_dead(Store *store, const Rival *rival) {
    db_run(store->database, END_CONNECTIONS "IN (SELECT label FROM @nodes WHERE alive = 1 AND address = $1)",
           DB_STRING(rival->address));
    redo_write(&store->redo, WRITE_DEATHS_AT_ADDRESS, DB_STRING(rival->address));
}

bool outlast_rivals(Store *store) {
    Database *database = store->database;
    JoinChecks *checks = &store->checks;
    Survey survey = {store};
    db_query(database,
             "SELECT {now}, beat, (SELECT count(*) FROM pg_stat_activity WHERE application_name = label), address,"
             " key_fingerprints FROM @nodes WHERE alive = 1 AND writer <> $1",
             take_if_rival, &survey, DB_INT(store->redo.writer));
    database->wait(database);
    bool watch_begins = !checks->watched_since_ms && survey.rivals.count > 0;
    if (watch_begins)
        checks->watched_since_ms = survey.rivals.items[0].now_ms;
    const Rival *awaited = nullptr;
    list_each (rival, &survey.rivals) {
        if (is_gone(checks, rival))
            continue;
        awaited = rival;
        if (is_running(checks, rival))
            refuse_to_join(database, rival);
    }
    if (awaited && watch_begins)
        log_info("waiting_to_join", "node", awaited->address, "cause",
                 awaited->unshared_key ? "a node with other keys may be running" : "another node has this address");
    bool may_join = !awaited;
    if (may_join) {
        checks->watched_since_ms = 0;
        list_each (rival, &survey.rivals)
            declare_dead(store, rival);
    }
    list_free(&survey.rivals);
    return may_join;
}

/* What the store's own files share. */
#pragma once

#include "store/key_fingerprints.h"
#include "store/redo.h"
#include "store/store.h"

typedef struct {
    JoinSettings settings;
    int64_t salt;             /* the store's, or the one to offer it */
    int64_t watched_since_ms; /* on the database's clock; 0 while no rival is being watched */
    KeyFingerprints fingerprints;
    bool has_fingerprints;
    bool saw_outage; /* an attempt to join has failed */
} JoinChecks;

struct Store {
    Database *database;
    char *address;
    int64_t node; /* 0 before joining and after leaving */
    JoinChecks checks;
    GHashTable *packs_stored; /* hash to when, in seconds */

    Redo redo;
    MatchKeys peer_writers; /* of the other nodes that were last seen alive */
    int64_t repaired_ms;    /* when the last repair that this process knows of was closed */
    bool lost_commits;      /* it could not write them back in the repair that is open */
    bool draining;          /* as last seen; it stays so when the process joins again */
};

/* A pack that no match uses is dropped after the second; a node that stored it within the first need not again. */
constexpr int PACK_FRESH_SECONDS = 600;
constexpr int PACK_UNUSED_SECONDS = 3600;

/* Many times what a live node takes to renew its lease, or to come back after the database has. */
constexpr int WATCH_MS = 2000;

/* Brings the tables up to this program's format. */
[[nodiscard]] bool store_migrate(Store *store);
/* Writes back what the database has lost. `must_wait` tells that other nodes have yet to, and none may join. */
[[nodiscard]] bool store_repair(Store *store, bool *must_wait);
/* Apart from any other transaction, since the first time takes long. */
[[nodiscard]] bool fingerprint_own_keys(Store *store);
/* Within an exclusive transaction: whether this node may join now. It fails the transaction if it never may. */
bool outlast_rivals(Store *store);
/* Starts a transaction that no other node's migration, repair or joining can overlap. */
void begin_exclusive(Database *database);
#define END_CONNECTIONS                                                                                                \
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"                                                           \
    " WHERE datname = current_database() AND pid <> pg_backend_pid() AND application_name "
/* Declares every node dead, and ends its connection. */
void shut_out_all_nodes(Database *database);

/* Starts a transaction that fails unless this node is alive, and that keeps it alive until it ends. */
void begin_fenced(Store *store);
/* How that fails: division_by_zero. */
#define SQLSTATE_FENCED "22012"
/* Drops the logs of dead nodes whose matches all have checkpoints elsewhere. */
void forget_dead_nodes(Store *store);
/* What is kept free for running matches, on a disk of this size. */
int64_t disk_reserve_bytes(int64_t disk_bytes);

/* Each node's log is one run of the table's key, so that adding to it and cutting it each touch one end. */
static inline int64_t log_position(int64_t node, int64_t number) {
    return ((node % ((1 << 23) - 1)) << 40) + number;
}

static inline int64_t log_end(int64_t node) {
    return log_position(node, (int64_t)1 << 40);
}

#define BLOB_OF(buffer) DB_BLOB(buffer_from(&(buffer), 0))
#define copy_column(text, column)                                                                                      \
    g_snprintf(text, sizeof(text), "%.*s", (int)MIN((column).bytes.length, sizeof(text)), (column).bytes.bytes)

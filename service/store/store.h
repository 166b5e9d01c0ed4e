/* Everything that outlives a process. Each call blocks, so all run on the storage thread (store/worker.h).
 * False means that the database failed, and store_error says how; a write may then have taken effect or not.
 * A node's writes fail once it has been declared dead. */
#pragma once

#include "base/names.h"
#include "store/database.h"
#include "store/records.h"

/* Of the tables. A program refuses those of a later format. */
constexpr int STORE_FORMAT = 2;

typedef struct Store Store;

/* Takes the database. `address` is where other nodes reach this one, and is empty on an embedded database. */
Store *store_create(Database *database, const char *address);
void store_destroy(Store *store);
const char *store_error(const Store *store);
/* Whether the last failure was of a kind that trying again cannot mend. */
bool store_error_is_fatal(const Store *store);
/* Makes a name for a process's connections, by which others can end them. The caller frees it. */
char *store_connection_label(const char *address);

/* Nodes */

typedef LIST(int64_t) MatchKeys;

typedef struct {
    int64_t id, silence_ms, data_version, matches, max_matches;
    int64_t process; /* stays the same when it joins again under a new id */
    bool alive, draining;
    /* It is dead, and has matches that this node could claim; or it is this node, and has been handed some. */
    bool has_unhosted;
    char address[280];
} NodeInfo;

typedef LIST(NodeInfo) Nodes;

static inline bool node_is_serving(const NodeInfo *node) {
    return node->alive && !node->draining;
}

/* A key that all nodes must share. The variables name it in messages. */
typedef struct {
    const char *variable, *old_variable;
    const char *current, *old; /* `old` may be nullptr */
} SharedKey;

constexpr int SHARED_KEY_COUNT = 2;

typedef struct {
    int64_t lease_ms;
    SharedKey keys[SHARED_KEY_COUNT]; /* borrowed */
} JoinSettings;

/* On a shared database, a node may not join beside a running one that has its address, or other keys. */
void store_set_join_settings(Store *store, JoinSettings settings);
/* Migrates the tables if need be, enters as a new node and claims the matches of earlier ones at this address.
 * Each of `crashed` is a match that was running when a process crashed.
 * `node` is 0 where it must try again: the store is being repaired, or such a node may be running. */
[[nodiscard]] bool store_join(Store *store, const MatchKeys *crashed, int64_t *node);
[[nodiscard]] bool store_leave(Store *store);
/* Renews this node's lease, unless it has left, publishes its counts, and lists all nodes by id. */
[[nodiscard]] bool store_renew_lease(Store *store, int64_t matches, int64_t max_matches, Nodes *nodes);
/* Only renews it. False also where there is none to renew. */
bool store_keep_lease(Store *store);
[[nodiscard]] bool store_set_draining(Store *store, int64_t node, bool draining, bool *found);
/* Declares dead every node that has been silent for longer than `lease_ms`. */
[[nodiscard]] bool store_expire_leases(Store *store, int64_t lease_ms);
/* Claims one of `shares` parts of the dead nodes' matches. No node claims one that is newer than it can read. */
[[nodiscard]] bool store_claim(Store *store, int64_t share, int64_t shares);

/* Reading matches */

typedef struct {
    int64_t version;
    Buffer bytes;
} Versioned;

/* What a finished match shows without its battle. */
typedef struct {
    int64_t seq;
    Buffer json; /* empty where there is none */
} StoredResult;

typedef struct {
    int64_t key; /* random, and public as the match's instance */
    Id id;
    int64_t node; /* its host, or 0 once it has finished */
    int64_t crashes, setup_hash;
    int64_t epoch;    /* 0, or when the store was last found to have lost some of its history */
    bool handed_over; /* by a live node */
    char pack[65];
    char damage[160];         /* names what is damaged, or is empty */
    int64_t version;          /* of `state` and `tail`; nothing is loaded if it is newer than this program's */
    int64_t number;           /* of the last record that `state` covers */
    Buffer state;             /* empty where it was not loaded */
    LIST(Versioned) receipts; /* from its chunks */
    LIST(Buffer) tail;        /* later records, for log_record_code in this program's version */
    StoredResult result;
} StoredMatch;

void stored_match_free(StoredMatch *match);

typedef struct {
    LIST(StoredMatch *) matches;
    GHashTable *packs; /* hash to GBytes; a damaged pack is absent */
} LoadedMatches;

void loaded_matches_free(LoadedMatches *loaded);

typedef struct {
    Id id;
    int64_t known_key;
    LoadedMatches found; /* no match or one. A finished one comes whole, unless its key is `known_key`. */
} MatchQuery;

[[nodiscard]] bool store_find(Store *store, MatchQuery *queries, size_t count);
/* The matches that this node has claimed and not yet checkpointed. */
[[nodiscard]] bool store_load_claimed(Store *store, LoadedMatches *loaded);

typedef struct {
    int64_t seq, number;
} ChunkCursor;

/* Gives nullptr for a damaged chunk. Returns whether it wants more. */
typedef bool ChunkVisitor(void *context, ChunkCursor place, const LogRecord *chunk);
/* Visits a few of the chunks that come after `after`, in order. */
[[nodiscard]] bool store_read_chunks(Store *store, int64_t key, ChunkCursor after, ChunkVisitor *visit, void *context);
/* Zeroed where there is none. */
[[nodiscard]] bool store_find_last_chunk(Store *store, int64_t key, ChunkCursor *place);

typedef enum { ORIGIN_INTACT, ORIGIN_EXPIRED, ORIGIN_DAMAGED } OriginState;
typedef struct {
    OriginState state;
    int64_t data_version, engine_revision; /* under which the match began */
} Origin;
/* Appends its NewMatch's `origin`. */
[[nodiscard]] bool store_read_origin(Store *store, int64_t key, Buffer *out, Origin *origin);

typedef struct {
    Id id, rules;
    int64_t key, created_ms, ended_ms;
    int64_t node; /* its host, or 0 once it has finished */
    bool damaged;
} ListedMatch;

typedef LIST(ListedMatch) MatchListing;
[[nodiscard]] bool store_list(Store *store, const char *after_id, int64_t count, MatchListing *listing);

typedef struct {
    int64_t id, silence_ms, matches;
    bool alive, draining, own;
    char address[280], version[64]; /* each may be empty */
} ListedNode;

typedef LIST(ListedNode) NodeListing;
/* By id, with the dead ones that are still remembered. */
[[nodiscard]] bool store_list_nodes(Store *store, NodeListing *listing);

/* Writing matches */

typedef struct {
    ChunkCursor place;
    Buffer record, receipts;
} Chunk;

typedef struct {
    int64_t key, number;
    int64_t receipts_seq; /* no chunk before this holds a receipt that still counts */
    Buffer state;
    LIST(Chunk) chunks;
    int64_t restored_number; /* of the checkpoint that a first one follows */
    bool first;              /* since this node claimed the match */
    bool finished;           /* the last */
    StoredResult result;
    Buffer notice; /* for the webhook, or empty */
} Checkpoint;

void checkpoint_free(Checkpoint *checkpoint);

typedef struct {
    const char *id, *rules, *pack_hash;
    Slice pack, origin;
    int64_t setup_hash, engine_revision;
    const Checkpoint *checkpoint;
    int64_t uploads_version; /* under which its pack was chosen, or ANY_UPLOADS_VERSION */
    bool inserted;           /* not where its id is taken, or the uploads have changed */
} NewMatch;

constexpr int ANY_UPLOADS_VERSION = -1;

/* A match that has no tail goes to another node. */
typedef struct {
    int64_t key, node;
} Handover;

/* A note on a live match that its host cannot restore. The match stays as it is, and its next host tries again. */
typedef struct {
    int64_t key;
    char *cause;
} DamageNote;

typedef struct {
    int64_t number;               /* counts this node's commits */
    int64_t cut_from, cut_before; /* the commits whose log rows can go */
    Buffer log;
    LIST(NewMatch *) created; /* borrowed */
    LIST(Checkpoint) checkpoints;
    LIST(Handover) handovers;
    LIST(DamageNote) damaged;
    MatchKeys purged;
} CommitBatch;

void commit_batch_free(CommitBatch *batch);
bool commit_batch_is_empty(const CommitBatch *batch);
/* All of it or none. */
[[nodiscard]] bool store_commit(Store *store, CommitBatch *batch);

/* Uploaded packs */

typedef struct {
    Id name;
    bool changed, damaged, newer;
    Buffer source, text; /* of one that has changed */
} Upload;

typedef struct {
    int64_t version;
    bool changed;
    LIST(Upload) all;
} Uploads;

void uploads_free(Uploads *uploads);
/* Lists them, if any has changed since `uploads->version`. */
[[nodiscard]] bool store_read_uploads(Store *store, Uploads *uploads);
/* An empty `text` removes it. */
[[nodiscard]] bool store_upload(Store *store, const char *name, Slice source, Slice text);

/* Results that the webhook has yet to take */

typedef struct {
    int64_t key, attempts;
    Buffer body; /* empty if damaged */
} Notice;

typedef LIST(Notice) Notices;

/* Claims up to `count` that are due, until this node settles them or dies. */
[[nodiscard]] bool store_claim_notices(Store *store, int64_t count, Notices *notices);
/* A negative `retry_ms` is the end of it. */
[[nodiscard]] bool store_settle_notice(Store *store, int64_t key, int64_t retry_ms);

/* Upkeep */

/* As a budget: one that follows the disk's size, or BASE_HISTORY_BYTES where the disk cannot be seen. */
constexpr int64_t BUDGET_BY_DISK = -1;
constexpr int64_t BASE_HISTORY_BYTES = (int64_t)10 << 30;

/* For the histories of finished matches. */
typedef struct {
    int64_t keep_ms, budget_bytes;
} Retention;

/* The budget that BUDGET_BY_DISK stands for, while histories take `history_bytes`. */
int64_t history_budget_for(DiskUsage usage, int64_t history_bytes);

typedef struct {
    bool more; /* there may be more to drop */
    bool short_of_space;
    int64_t stored_bytes, history_bytes, budget_bytes; /* before the pass */
    int64_t waiting_notices;
    int64_t removed_early;  /* histories that went before their time, to meet the budget */
    int64_t removed_age_ms; /* of the last of those */
} UpkeepReport;

/* Drops some of what is no longer wanted. */
[[nodiscard]] bool store_upkeep(Store *store, Retention retention, UpkeepReport *report);

/* Reads matches back, and checks every seal. */
#include "base/log.h"
#include "store/store_state.h"

#define MATCH_COLUMNS                                                                                                  \
    "SELECT m.key, m.id, m.node, m.crashes, m.setup_hash, m.pack, m.damage, m.logged, c.number, c.data_version, "
#define WITH_CHECKPOINT " FROM @matches m LEFT JOIN @checkpoints c ON c.key = m.key"
#define RECEIPTS                                                                                                       \
    "SELECT h.key, h.number, h.receipts, h.data_version FROM @matches m JOIN @checkpoints c ON c.key = m.key"          \
    " JOIN @chunks h ON h.key = m.key AND h.seq >= c.receipts_seq"
#define CLAIMED " WHERE m.node > 0 AND m.node = $1 AND m.logged <> $1 AND m.damage = ''"

typedef struct {
    LoadedMatches *loaded;
    GHashTable *by_key; /* those that were loaded whole */
    MatchKeys logs;
    int64_t lost_rows;
} Loading;

void stored_match_free(StoredMatch *match) {
    if (!match)
        return;
    list_each (record, &match->tail)
        list_free(record);
    list_free(&match->tail);
    list_free(&match->state);
    list_each (receipts, &match->receipts)
        list_free(&receipts->bytes);
    list_free(&match->receipts);
    list_free(&match->result.json);
    g_free(match);
}

void loaded_matches_free(LoadedMatches *loaded) {
    list_each (match, &loaded->matches)
        stored_match_free(*match);
    list_free(&loaded->matches);
    g_clear_pointer(&loaded->packs, g_hash_table_destroy);
}

static void name_damage(StoredMatch *match, const char *what, int64_t number) {
    if (!*match->damage)
        g_snprintf(match->damage, sizeof match->damage, "%s %" G_GINT64_FORMAT, what, number);
}

static void take_result(StoredMatch *match, Slice sealed) {
    Buffer plain = {};
    Codec codec = {.version = match->version,
                   .failed = !unseal_packed(&plain, (SealKey){match->key, match->version}, sealed)};
    codec.in = buffer_from(&plain, 0);
    codec_natural(&codec, &match->result.seq);
    if (!codec.failed)
        buffer_put_slice(&match->result.json, codec.in);
    list_free(&plain);
}

static void take_match(void *context, const DbValue *columns) {
    Loading *loading = context;
    StoredMatch *match = g_new(StoredMatch, 1);
    *match = (StoredMatch){columns[0].integer,
                           .node = columns[2].integer,
                           .crashes = columns[3].integer,
                           .setup_hash = columns[4].integer,
                           .version = columns[9].integer,
                           .number = columns[8].integer,
                           .epoch = columns[12].integer,
                           .handed_over = columns[2].integer && !columns[7].integer};
    copy_column(match->id, columns[1]);
    copy_column(match->pack, columns[5]);
    copy_column(match->damage, columns[6]);
    list_add(&loading->loaded->matches, match);
    if (columns[8].kind == DB_NULL)
        name_damage(match, "the missing checkpoint of instance", match->key);
    if (columns[10].kind == DB_NULL || *match->damage || match->version > DATA_VERSION)
        return;
    take_result(match, columns[11].bytes);
    if (!unseal_packed(&match->state, (SealKey){match->key ^ match->number, match->version}, columns[10].bytes))
        name_damage(match, "checkpoint", match->number);
    g_hash_table_insert(loading->by_key, &match->key, match);
    bool known = columns[7].integer == 0;
    list_each (node, &loading->logs)
        known |= *node == columns[7].integer;
    if (!known)
        list_add(&loading->logs, columns[7].integer);
}

static void take_receipts(void *context, const DbValue *columns) {
    StoredMatch *match = g_hash_table_lookup(((Loading *)context)->by_key, &columns[0].integer);
    Slice receipts;
    int64_t version = columns[3].integer;
    if (match && unseal(columns[2].bytes, (SealKey){match->key, version}, &receipts))
        buffer_put_slice(&list_push(&match->receipts, (Versioned){version})->bytes, receipts);
    else if (match)
        name_damage(match, "the receipts of chunk", columns[1].integer);
}

static void take_record(void *context, int64_t key, LogRecord record) {
    StoredMatch *match = g_hash_table_lookup(((Loading *)context)->by_key, &key);
    if (!match || record.number <= match->number)
        return;
    int64_t expected = match->number + (int64_t)match->tail.count + 1;
    if (record.number == expected)
        log_record_code(&codec_writer(list_push(&match->tail, (Buffer){})), &record);
    else
        name_damage(match, "log record", expected);
}

/* What several matches share is stored twice. */
static bool unseal_either(Buffer *out, int64_t version, const DbValue copies[2]) {
    return unseal_packed(out, (SealKey){0, version}, copies[0].bytes) ||
           unseal_packed(out, (SealKey){0, version}, copies[1].bytes);
}

static void take_log_row(void *context, const DbValue *columns) {
    Buffer row = {};
    int64_t version = columns[2].integer;
    ((Loading *)context)->lost_rows +=
        !unseal_either(&row, version, columns) || !log_row_visit(buffer_from(&row, 0), version, take_record, context);
    list_free(&row);
}

static void take_pack(void *packs, const DbValue *columns) {
    Buffer text = {};
    if (unseal_either(&text, FIRST_DATA_VERSION, columns + 1))
        g_hash_table_insert(packs, g_strndup(columns[0].bytes.bytes, columns[0].bytes.length),
                            g_bytes_new_take(text.items, text.count));
    else
        list_free(&text);
}

static Loading begin_loading(LoadedMatches *loaded) {
    loaded->packs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    return (Loading){loaded, g_hash_table_new(g_int64_hash, g_int64_equal)};
}

/* What the matches that came whole need besides. */
static void query_packs_and_logs(Database *database, Loading *loading) {
    g_autoptr(GHashTable) asked = g_hash_table_new(g_str_hash, g_str_equal);
    list_each (match, &loading->loaded->matches)
        if ((*match)->state.count > 0 && g_hash_table_add(asked, (*match)->pack))
            db_query(database, "SELECT hash, body, spare FROM @packs WHERE hash = $1", take_pack,
                     loading->loaded->packs, DB_STRING((*match)->pack));
    list_each (node, &loading->logs)
        db_query(database, "SELECT body, spare, data_version FROM @log WHERE place >= $1 AND place < $2 ORDER BY place",
                 take_log_row, loading, DB_INT(log_position(*node, 0)), DB_INT(log_end(*node)));
}

static void end_loading(Loading *loading) {
    if (loading->lost_rows > 0)
        log_error("log_row_damaged", "effect", "the matches in it may lack their last commit");
    g_hash_table_destroy(loading->by_key);
    list_free(&loading->logs);
}

bool store_find(Store *store, MatchQuery *queries, size_t count) {
    Database *database = store->database;
    g_autofree Loading *loadings = g_new(Loading, count);
    for (size_t i = 0; i < count; i++) {
        loadings[i] = begin_loading(&queries[i].found);
        db_query(database,
                 MATCH_COLUMNS
                 "CASE WHEN m.node = 0 AND m.key <> $2 THEN c.state END, c.result, m.epoch" WITH_CHECKPOINT
                 " WHERE m.id = $1",
                 take_match, &loadings[i], DB_STRING(queries[i].id), DB_INT(queries[i].known_key));
    }
    /* For live matches, that one round trip is all. */
    bool succeeded = database->end(database), has_finished = false;
    for (size_t i = 0; succeeded && i < count; i++) {
        if (g_hash_table_size(loadings[i].by_key) == 0)
            continue;
        has_finished = true;
        db_query(database, RECEIPTS " WHERE m.key = $1 ORDER BY h.seq, h.number", take_receipts, &loadings[i],
                 DB_INT(queries[i].found.matches.items[0]->key));
        query_packs_and_logs(database, &loadings[i]);
    }
    if (has_finished)
        succeeded = database->end(database);
    for (size_t i = 0; i < count; i++)
        end_loading(&loadings[i]);
    return succeeded;
}

bool store_load_claimed(Store *store, LoadedMatches *loaded) {
    Database *database = store->database;
    Loading loading = begin_loading(loaded);
    db_query(database, MATCH_COLUMNS "c.state, c.result, m.epoch" WITH_CHECKPOINT CLAIMED, take_match, &loading,
             DB_INT(store->node));
    db_query(database, RECEIPTS CLAIMED " ORDER BY h.key, h.seq, h.number", take_receipts, &loading,
             DB_INT(store->node));
    database->wait(database);
    query_packs_and_logs(database, &loading);
    bool succeeded = database->end(database);
    end_loading(&loading);
    return succeeded;
}

typedef struct {
    int64_t key;
    ChunkVisitor *visit;
    void *context;
    bool satisfied;
} ChunkReader;

static void take_chunk(void *context, const DbValue *columns) {
    ChunkReader *reader = context;
    if (reader->satisfied)
        return;
    ChunkCursor place = {columns[0].integer, columns[1].integer};
    Buffer bytes = {};
    LogRecord chunk = {};
    SealKey key = {reader->key, columns[3].integer};
    Codec codec = {.version = key.version, .failed = !unseal_packed(&bytes, key, columns[2].bytes)};
    codec.in = buffer_from(&bytes, 0);
    log_record_code(&codec, &chunk);
    bool succeeded = codec_complete(&codec) && chunk.seq == place.seq && chunk.number == place.number;
    reader->satisfied = !reader->visit(reader->context, place, succeeded ? &chunk : nullptr);
    list_free(&bytes);
}

bool store_read_chunks(Store *store, int64_t key, ChunkCursor after, ChunkVisitor *visit, void *context) {
    Database *database = store->database;
    ChunkReader reader = {key, visit, context};
    db_query(database,
             "SELECT seq, number, record, data_version FROM @chunks WHERE key = $1 AND (seq, number) > ($2, $3)"
             " ORDER BY seq, number LIMIT 8",
             take_chunk, &reader, DB_INT(key), DB_INT(after.seq), DB_INT(after.number));
    return database->end(database);
}

static void take_place(void *place, const DbValue *columns) {
    *(ChunkCursor *)place = (ChunkCursor){columns[0].integer, columns[1].integer};
}

bool store_find_last_chunk(Store *store, int64_t key, ChunkCursor *place) {
    Database *database = store->database;
    *place = (ChunkCursor){};
    db_query(database, "SELECT seq, number FROM @chunks WHERE key = $1 ORDER BY seq DESC, number DESC LIMIT 1",
             take_place, place, DB_INT(key));
    return database->end(database);
}

typedef struct {
    Buffer *out;
    Origin *origin;
} OriginReader;

static void take_origin(void *context, const DbValue *columns) {
    OriginReader *reader = context;
    bool intact = unseal_packed(reader->out, (SealKey){columns[0].integer, columns[2].integer}, columns[1].bytes);
    *reader->origin = (Origin){intact ? ORIGIN_INTACT : ORIGIN_DAMAGED, columns[2].integer, columns[3].integer};
}

bool store_read_origin(Store *store, int64_t key, Buffer *out, Origin *origin) {
    Database *database = store->database;
    OriginReader reader = {out, origin};
    *origin = (Origin){ORIGIN_EXPIRED};
    db_query(database, "SELECT key, body, data_version, engine_revision FROM @origins WHERE key = $1", take_origin,
             &reader, DB_INT(key));
    return database->end(database);
}

/* New matches, and the commits that carry running ones forward. */
#include "store/store_state.h"

void checkpoint_free(Checkpoint *checkpoint) {
    list_each (chunk, &checkpoint->chunks) {
        list_free(&chunk->record);
        list_free(&chunk->receipts);
    }
    list_free(&checkpoint->chunks);
    list_free(&checkpoint->state);
    list_free(&checkpoint->result.json);
    list_free(&checkpoint->notice);
}

void commit_batch_free(CommitBatch *batch) {
    list_each (checkpoint, &batch->checkpoints)
        checkpoint_free(checkpoint);
    list_each (damage, &batch->damaged)
        g_free(damage->cause);
    list_free(&batch->log);
    list_free(&batch->checkpoints);
    list_free(&batch->damaged);
    list_free(&batch->purged);
}

bool commit_batch_is_empty(const CommitBatch *batch) {
    return batch->log.count + batch->checkpoints.count + batch->damaged.count + batch->purged.count == 0;
}

/* From here on no node hosts the match, and its history counts against the budget. */
static void mark_finished(Database *database, int64_t key) {
    db_run(database,
           "UPDATE @matches SET node = 0, logged = 0, ended = {now}, history_bytes = 1"
           " + (SELECT coalesce(sum(length(record) + length(receipts)), 0) FROM @chunks WHERE key = $1)"
           " + (SELECT coalesce(sum(length(body)), 0) FROM @origins WHERE key = $1) WHERE key = $1",
           DB_INT(key));
}

static void write_result(Database *database, int64_t key, StoredResult result) {
    Buffer plain = {}, sealed = {};
    codec_natural(&codec_writer(&plain), &result.seq);
    buffer_put_slice(&plain, buffer_from(&result.json, 0));
    seal_packed(&sealed, key, buffer_from(&plain, 0));
    db_run(database, "UPDATE @checkpoints SET result = $2 WHERE key = $1", DB_INT(key), BLOB_OF(sealed));
    list_free(&plain);
    list_free(&sealed);
}

static void write_checkpoint(Store *store, const Checkpoint *checkpoint) {
    Database *database = store->database;
    int64_t key = checkpoint->key;
    Buffer sealed = {}, receipts = {};
    seal_packed(&sealed, key ^ checkpoint->number, buffer_from(&checkpoint->state, 0));
    db_run(database,
           "INSERT INTO @checkpoints (key, number, receipts_seq, state, data_version) VALUES ($1, $2, $3, $4, $5)"
           " ON CONFLICT (key) DO UPDATE SET number = excluded.number, receipts_seq = excluded.receipts_seq,"
           " state = excluded.state, data_version = excluded.data_version",
           DB_INT(key), DB_INT(checkpoint->number), DB_INT(checkpoint->receipts_seq), BLOB_OF(sealed),
           DB_INT(DATA_VERSION));
    list_each (chunk, &checkpoint->chunks) {
        sealed.count = receipts.count = 0;
        seal_packed(&sealed, key, buffer_from(&chunk->record, 0));
        seal(&receipts, key, buffer_from(&chunk->receipts, 0));
        db_run(database,
               "INSERT INTO @chunks (key, seq, number, receipts, record, data_version) VALUES ($1, $2, $3, $4, $5, $6)",
               DB_INT(key), DB_INT(chunk->place.seq), DB_INT(chunk->place.number), BLOB_OF(receipts), BLOB_OF(sealed),
               DB_INT(DATA_VERSION));
    }
    if (checkpoint->finished) {
        write_result(database, key, checkpoint->result);
        mark_finished(database, key);
    } else if (checkpoint->first) {
        db_run(database, "UPDATE @matches SET logged = node WHERE key = $1", DB_INT(key));
    }
    if (checkpoint->notice.count > 0) {
        sealed.count = 0;
        seal_json(&sealed, key, buffer_from(&checkpoint->notice, 0));
        db_run(database, "INSERT INTO @notices (key, node, due, attempts, body) VALUES ($1, 0, 0, 0, $2)", DB_INT(key),
               BLOB_OF(sealed));
    }
    list_free(&sealed);
    list_free(&receipts);
}

static bool store_pack(Store *store, const char *hash, Slice text) {
    Database *database = store->database;
    size_t now = (size_t)(g_get_real_time() / G_USEC_PER_SEC);
    if (now - GPOINTER_TO_SIZE(g_hash_table_lookup(store->packs_stored, hash)) < PACK_FRESH_SECONDS)
        return true;
    Buffer sealed = {};
    seal_json(&sealed, 0, text);
    database->begin(database);
    db_run(database,
           "INSERT INTO @packs (hash, stored, body, spare) VALUES ($1, {now}, $2, $2)"
           " ON CONFLICT (hash) DO UPDATE SET stored = excluded.stored, body = excluded.body, spare = excluded.spare",
           DB_STRING(hash), BLOB_OF(sealed));
    list_free(&sealed);
    if (!database->end(database))
        return false;
    if (g_hash_table_size(store->packs_stored) > 2 * LIMIT_UPLOADED_PACKS)
        g_hash_table_remove_all(store->packs_stored);
    g_hash_table_insert(store->packs_stored, g_strdup(hash), GSIZE_TO_POINTER(now));
    return true;
}

bool store_insert(Store *store, const NewMatch *match, bool *inserted) {
    Database *database = store->database;
    int64_t key = match->checkpoint->key, found = 0;
    if (!store_pack(store, match->pack_hash, match->pack))
        return false;
    begin_fenced(store);
    db_query(database,
             "INSERT INTO @matches (key, id, rules, pack, setup_hash, node, logged, created)"
             " VALUES ($1, $2, $3, $4, $5, $6, $6, {now}) ON CONFLICT DO NOTHING RETURNING key",
             db_take_integer, &found, DB_INT(key), DB_STRING(match->id), DB_STRING(match->rules),
             DB_STRING(match->pack_hash), DB_INT(match->setup_hash), DB_INT(store->node));
    database->wait(database);
    *inserted = found != 0;
    if (*inserted) {
        Buffer sealed = {};
        seal_packed(&sealed, key, match->origin);
        db_run(database, "INSERT INTO @origins (key, body, data_version, engine_revision) VALUES ($1, $2, $3, $4)",
               DB_INT(key), BLOB_OF(sealed), DB_INT(DATA_VERSION), DB_INT(match->engine_revision));
        list_free(&sealed);
        write_checkpoint(store, match->checkpoint);
    }
    return database->end(database);
}

bool store_commit(Store *store, const CommitBatch *batch) {
    Database *database = store->database;
    /* A node that has left writes only to purge finished matches, which no node hosts. */
    if (store->node)
        begin_fenced(store);
    else
        database->begin(database);
    if (batch->log.count > 0) {
        Buffer sealed = {};
        seal_packed(&sealed, 0, buffer_from(&batch->log, 0));
        db_run(database, "INSERT INTO @log (place, body, spare, data_version) VALUES ($1, $2, $2, $3)",
               DB_INT(log_position(store->node, batch->number)), BLOB_OF(sealed), DB_INT(DATA_VERSION));
        list_free(&sealed);
    }
    list_each (checkpoint, &batch->checkpoints)
        write_checkpoint(store, checkpoint);
    list_each (damage, &batch->damaged)
        db_run(database, "UPDATE @matches SET damage = $2 WHERE key = $1", DB_INT(damage->key),
               DB_STRING(damage->cause));
    list_each (key, &batch->purged) {
        db_run(database, "DELETE FROM @matches WHERE key = $1", DB_INT(*key));
        db_run(database, "DELETE FROM @checkpoints WHERE key = $1", DB_INT(*key));
        drop_history(database, *key);
    }
    if (batch->cut_before > 0)
        db_run(database, "DELETE FROM @log WHERE place >= $1 AND place < $2",
               DB_INT(log_position(store->node, batch->cut_from)),
               DB_INT(log_position(store->node, batch->cut_before)));
    return database->end(database);
}

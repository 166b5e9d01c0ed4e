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
    list_free(&batch->created);
    list_free(&batch->handovers);
}

bool commit_batch_is_empty(const CommitBatch *batch) {
    return batch->log.count + batch->checkpoints.count + batch->damaged.count + batch->purged.count +
               batch->created.count + batch->handovers.count ==
           0;
}

static void write_result(Redo *redo, int64_t key, StoredResult result) {
    Buffer plain = {}, sealed = {};
    codec_natural(&codec_writer(&plain), &result.seq);
    buffer_put_slice(&plain, buffer_from(&result.json, 0));
    seal_packed(&sealed, key, buffer_from(&plain, 0));
    redo_write(redo, WRITE_RESULT, DB_INT(key), BLOB_OF(sealed));
    list_free(&plain);
    list_free(&sealed);
}

static void write_checkpoint(Store *store, const Checkpoint *checkpoint) {
    Redo *redo = &store->redo;
    int64_t key = checkpoint->key;
    Buffer sealed = {}, receipts = {};
    if (checkpoint->first)
        redo_write(redo, WRITE_EPOCH_AFTER_GAP, DB_INT(key), DB_INT(checkpoint->restored_number));
    seal_packed(&sealed, key ^ checkpoint->number, buffer_from(&checkpoint->state, 0));
    redo_write(redo, WRITE_CHECKPOINT, DB_INT(key), DB_INT(checkpoint->number), DB_INT(checkpoint->receipts_seq),
               BLOB_OF(sealed), DB_INT(DATA_VERSION));
    list_each (chunk, &checkpoint->chunks) {
        sealed.count = receipts.count = 0;
        seal_packed(&sealed, key, buffer_from(&chunk->record, 0));
        seal(&receipts, key, buffer_from(&chunk->receipts, 0));
        redo_write(redo, WRITE_CHUNK, DB_INT(key), DB_INT(chunk->place.seq), DB_INT(chunk->place.number),
                   BLOB_OF(receipts), BLOB_OF(sealed), DB_INT(DATA_VERSION));
    }
    if (checkpoint->finished) {
        write_result(redo, key, checkpoint->result);
        redo_write(redo, WRITE_FINISH, DB_INT(key));
    } else if (checkpoint->first) {
        redo_write(redo, WRITE_HOST, DB_INT(key), DB_INT(store->node));
    }
    if (checkpoint->notice.count > 0) {
        sealed.count = 0;
        seal_json(&sealed, key, buffer_from(&checkpoint->notice, 0));
        redo_write(redo, WRITE_NOTICE, DB_INT(key), BLOB_OF(sealed));
    }
    list_free(&sealed);
    list_free(&receipts);
}

/* After a failure the node joins again, which forgets what this has noted. */
static void write_pack(Store *store, const char *hash, Slice text) {
    size_t now = (size_t)(g_get_real_time() / G_USEC_PER_SEC);
    if (now - GPOINTER_TO_SIZE(g_hash_table_lookup(store->packs_stored, hash)) < PACK_FRESH_SECONDS)
        return;
    Buffer sealed = {};
    seal_json(&sealed, 0, text);
    redo_write(&store->redo, WRITE_PACK, DB_STRING(hash), BLOB_OF(sealed));
    list_free(&sealed);
    if (g_hash_table_size(store->packs_stored) > 2 * LIMIT_UPLOADED_PACKS)
        g_hash_table_remove_all(store->packs_stored);
    g_hash_table_insert(store->packs_stored, g_strdup(hash), GSIZE_TO_POINTER(now));
}

static void note_inserted(void *match, const DbValue *) {
    ((NewMatch *)match)->inserted = true;
}

/* Gives the mark of its row's write, which is recorded without its condition. */
static size_t write_new_match(Store *store, NewMatch *match) {
    int64_t key = match->checkpoint->key;
    DbValue row[] = {DB_INT(key),
                     DB_STRING(match->id),
                     DB_STRING(match->rules),
                     DB_STRING(match->pack_hash),
                     DB_INT(match->setup_hash),
                     DB_INT(store->node),
                     DB_INT(match->uploads_version)};
    store->database->run(store->database,
                         (Statement){WRITE_STATEMENTS[WRITE_MATCH], row, G_N_ELEMENTS(row), note_inserted, match});
    row[G_N_ELEMENTS(row) - 1] = DB_INT(ANY_UPLOADS_VERSION);
    size_t mark = redo_record(&store->redo, WRITE_MATCH, row, G_N_ELEMENTS(row));
    Buffer sealed = {};
    seal_packed(&sealed, key, match->origin);
    redo_write(&store->redo, WRITE_ORIGIN, DB_INT(key), BLOB_OF(sealed), DB_INT(DATA_VERSION),
               DB_INT(match->engine_revision));
    list_free(&sealed);
    write_checkpoint(store, match->checkpoint);
    return mark;
}

static int by_pack(const void *a, const void *b) {
    return strcmp((*(NewMatch *const *)a)->pack_hash, (*(NewMatch *const *)b)->pack_hash);
}

static int by_id(const void *a, const void *b) {
    return strcmp((*(NewMatch *const *)a)->id, (*(NewMatch *const *)b)->id);
}

static int by_key(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void write_log(Store *store, const CommitBatch *batch) {
    if (batch->log.count > 0) {
        Buffer sealed = {};
        seal_packed(&sealed, 0, buffer_from(&batch->log, 0));
        redo_write(&store->redo, WRITE_LOG_ROW, DB_INT(log_position(store->node, batch->number)), BLOB_OF(sealed),
                   DB_INT(DATA_VERSION));
        list_free(&sealed);
    }
    if (batch->cut_before > 0)
        redo_write(&store->redo, WRITE_LOG_CUT, DB_INT(log_position(store->node, batch->cut_from)),
                   DB_INT(log_position(store->node, batch->cut_before)));
}

bool store_commit(Store *store, CommitBatch *batch) {
    Database *database = store->database;
    Redo *redo = &store->redo;
    /* A node that has left writes only to purge finished matches, which no node hosts. */
    if (store->node)
        begin_fenced(store);
    else
        database->begin(database);
    /* Rows that other nodes may want too are locked in one order, so that two commits cannot deadlock. */
    list_sort(&batch->created, by_pack);
    list_each (match, &batch->created)
        write_pack(store, (*match)->pack_hash, (*match)->pack);
    list_sort(&batch->created, by_id);
    LIST(size_t) marks = {};
    list_each (match, &batch->created)
        list_add(&marks, write_new_match(store, *match));
    write_log(store, batch);
    list_each (checkpoint, &batch->checkpoints)
        write_checkpoint(store, checkpoint);
    list_each (handover, &batch->handovers)
        redo_write(redo, WRITE_HANDOVER, DB_INT(handover->key), DB_INT(handover->node));
    list_each (damage, &batch->damaged)
        db_run(database, "UPDATE @matches SET damage = $2 WHERE key = $1", DB_INT(damage->key),
               DB_STRING(damage->cause));
    list_sort(&batch->purged, by_key);
    list_each (key, &batch->purged) {
        redo_write(redo, WRITE_MATCH_REMOVAL, DB_INT(*key));
        redo_write(redo, WRITE_CHECKPOINT_REMOVAL, DB_INT(*key));
        redo_write(redo, WRITE_CHUNKS_REMOVAL, DB_INT(*key));
        redo_write(redo, WRITE_ORIGIN_REMOVAL, DB_INT(*key));
    }
    bool committed = redo_commit(redo);
    for (size_t i = 0; committed && i < marks.count; i++)
        if (!batch->created.items[i]->inserted)
            redo_cancel(redo, marks.items[i]);
    list_free(&marks);
    return committed;
}

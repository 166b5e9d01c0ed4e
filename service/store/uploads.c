/* Packs that the backend has uploaded. One counter moves with every change, so that nodes can tell cheaply. */
#include "store/store_state.h"

void uploads_free(Uploads *uploads) {
    list_each (upload, &uploads->all) {
        list_free(&upload->source);
        list_free(&upload->text);
    }
    list_free(&uploads->all);
}

static void take_upload(void *uploads, const DbValue *columns) {
    Upload *upload = list_push(&((Uploads *)uploads)->all, (Upload){.changed = columns[1].kind != DB_NULL});
    copy_column(upload->name, columns[0]);
    SealKey key = {0, columns[3].integer};
    upload->newer = key.version > DATA_VERSION;
    upload->damaged =
        upload->changed && !upload->newer &&
        !(unseal_packed(&upload->source, key, columns[1].bytes) && unseal_packed(&upload->text, key, columns[2].bytes));
}

bool store_read_uploads(Store *store, Uploads *uploads) {
    Database *database = store->database;
    int64_t known = uploads->version;
    db_query(database, "SELECT value FROM @meta WHERE name = 'uploads'", db_take_integer, &uploads->version);
    database->wait(database);
    uploads->changed = uploads->version != known;
    if (uploads->changed)
        db_query(database,
                 "SELECT name, CASE WHEN version > $1 THEN source END, CASE WHEN version > $1 THEN body END,"
                 " data_version FROM @uploads",
                 take_upload, uploads, DB_INT(known));
    return database->end(database);
}

bool store_upload(Store *store, const char *name, Slice source, Slice text) {
    Database *database = store->database;
    database->begin(database);
    redo_write(&store->redo, WRITE_UPLOAD_COUNTER);
    redo_write(&store->redo, WRITE_UPLOAD_REMOVAL, DB_STRING(name));
    if (text.length > 0) {
        Buffer sealed_source = {}, sealed_text = {};
        seal_packed(&sealed_source, 0, source);
        seal_packed(&sealed_text, 0, text);
        redo_write(&store->redo, WRITE_UPLOAD, DB_STRING(name), BLOB_OF(sealed_source), BLOB_OF(sealed_text),
                   DB_INT(DATA_VERSION));
        list_free(&sealed_source);
        list_free(&sealed_text);
    }
    return redo_commit(&store->redo);
}

/* The embedded driver. */
#include "store/database.h"
#include <errno.h>
#include <sqlite3.h>
#include <sys/statvfs.h>

typedef struct {
    Database database;
    sqlite3 *handle;
    GHashTable *statements;
    char *path;
} Sqlite;

static const char *const SPELLINGS[] = {
    "$",          "?",
    "{key}",      "INTEGER PRIMARY KEY",
    "{name}",     "TEXT",
    "{bytes}",    "BLOB",
    "{free}",     "",
    "{now}",      "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)",
    "{has meta}", "(SELECT count(*) FROM sqlite_schema WHERE name = 'combatd_meta')",
    nullptr,
};

static void fail(Sqlite *self) {
    int cause = (sqlite3_errcode(self->handle) & 0xFF) == SQLITE_IOERR ? sqlite3_system_errno(self->handle) : 0;
    db_fail(&self->database, "%s%s%s", sqlite3_errmsg(self->handle), cause ? ": " : "", cause ? g_strerror(cause) : "");
}

static sqlite3_stmt *prepared(Sqlite *self, const char *sql) {
    sqlite3_stmt *statement = g_hash_table_lookup(self->statements, sql);
    if (statement)
        return statement;
    g_autofree char *spelt = db_spell(sql, SPELLINGS);
    if (sqlite3_prepare_v3(self->handle, spelt, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr) == SQLITE_OK)
        g_hash_table_insert(self->statements, (void *)sql, statement);
    return statement;
}

static void bind(sqlite3_stmt *statement, int place, const DbValue *value) {
    if (value->kind == DB_INTEGER)
        sqlite3_bind_int64(statement, place, value->integer);
    else if (value->kind == DB_TEXT)
        sqlite3_bind_text(statement, place, value->bytes.bytes, (int)value->bytes.length, SQLITE_STATIC);
    else
        sqlite3_bind_blob64(statement, place, value->bytes.bytes, value->bytes.length, SQLITE_STATIC);
}

static DbValue column(sqlite3_stmt *statement, int place) {
    int type = sqlite3_column_type(statement, place);
    if (type == SQLITE_INTEGER)
        return (DbValue){DB_INTEGER, sqlite3_column_int64(statement, place), slice_of("")};
    const char *bytes = sqlite3_column_blob(statement, place);
    return (DbValue){type == SQLITE_NULL ? DB_NULL : DB_BYTES,
                     0,
                     {bytes ? bytes : "", (size_t)sqlite3_column_bytes(statement, place)}};
}

static void run(Database *database, Statement call) {
    Sqlite *self = (Sqlite *)database;
    if (database->failed)
        return;
    sqlite3_stmt *statement = prepared(self, call.sql);
    if (!statement) {
        fail(self);
        return;
    }
    for (size_t i = 0; i < call.count; i++)
        bind(statement, (int)i + 1, &call.values[i]);
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        DbValue columns[DB_COLUMNS];
        for (int i = 0; i < sqlite3_column_count(statement); i++)
            columns[i] = column(statement, i);
        if (call.row)
            call.row(call.context, columns);
    }
    if (status != SQLITE_DONE)
        fail(self);
    sqlite3_reset(statement);
}

static void begin(Database *database) {
    db_run(database, "BEGIN IMMEDIATE");
}

static void wait_for_nothing(Database *) {}

static bool end(Database *database) {
    Sqlite *self = (Sqlite *)database;
    if (!sqlite3_get_autocommit(self->handle))
        db_run(database, "COMMIT");
    bool succeeded = !database->failed;
    database->failed = false;
    if (!sqlite3_get_autocommit(self->handle))
        sqlite3_exec(self->handle, "ROLLBACK", nullptr, nullptr, nullptr);
    /* On a full disk, moving the log into free pages lets its own space be used again. */
    if (!succeeded)
        sqlite3_wal_checkpoint_v2(self->handle, nullptr, SQLITE_CHECKPOINT_RESTART, nullptr, nullptr);
    return succeeded;
}

static void take_usage(void *usage, const DbValue *columns) {
    *(DiskUsage *)usage = (DiskUsage){columns[0].integer, .free_bytes = columns[1].integer};
}

static void measure(Database *database, DiskUsage *usage) {
    db_query(database,
             "SELECT page_count * page_size, freelist_count * page_size"
             " FROM pragma_page_count(), pragma_freelist_count(), pragma_page_size()",
             take_usage, usage);
    struct statvfs disk;
    if (statvfs(((Sqlite *)database)->path, &disk) != 0)
        return;
    usage->disk_bytes = (int64_t)(disk.f_blocks * disk.f_frsize);
    usage->free_bytes += (int64_t)(disk.f_bavail * disk.f_frsize);
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

static void close_database(Database *database) {
    Sqlite *self = (Sqlite *)database;
    g_hash_table_destroy(self->statements);
    sqlite3_close(self->handle);
    g_free(self->path);
    g_free(self);
}

Database *sqlite_open(const char *path, char **error) {
    Sqlite *self = g_new(Sqlite, 1);
    *self = (Sqlite){{begin, run, wait_for_nothing, end, measure, close_database},
                     .statements = g_hash_table_new_full(nullptr, nullptr, nullptr, finalize),
                     .path = g_strdup(path)};
    int status =
        sqlite3_open_v2(path, &self->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    /* A process that was just killed may hold the lock a moment longer. */
    sqlite3_busy_timeout(self->handle, 500);
    if (status == SQLITE_OK)
        status = sqlite3_exec(self->handle,
                              "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;"
                              "PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY;"
                              /* Moving the log into the file holds one commit up, so neither long nor often. */
                              "PRAGMA wal_autocheckpoint = 500; PRAGMA journal_size_limit = 16777216;"
                              "BEGIN EXCLUSIVE; COMMIT",
                              nullptr, nullptr, nullptr);
    if (status == SQLITE_OK)
        return &self->database;
    *error = g_strdup_printf("%s: %s", path,
                             status == SQLITE_BUSY ? "another process is using this data folder"
                                                   : sqlite3_errmsg(self->handle));
    close_database(&self->database);
    return nullptr;
}

sqlite3 *sqlite_handle(Database *database) {
    return ((Sqlite *)database)->handle;
}

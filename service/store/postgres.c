/* The cluster's driver. Statements go out as one pipeline, which the server runs as one transaction up to its sync. */
#include "base/limits.h"
#include "store/database.h"
#include "store/pooler.h"
#include "store/postgres_uri.h"
#include <libpq-fe.h>
#include <poll.h>

constexpr int TYPE_BYTEA = 17;
constexpr int TYPE_INT8 = 20;
constexpr int TYPE_INT4 = 23;
constexpr int TYPE_TEXT = 25;
constexpr int BINARY = 1;
constexpr int RETRY_MICROSECONDS = 100000;

typedef struct {
    DbRow *row;
    void *context;
} Awaited;

typedef struct {
    Database database;
    char *uri;
    PGconn *connection;
    GHashTable *names; /* of prepared statements */
    LIST(Awaited) awaited;
    int64_t retry_at;
} Postgres;

/* A failover begins a new timeline, whose number starts each WAL file's name. A restored dump has new tables. */
static const char IDENTITY[] =
    "hashtextextended(concat((pg_control_system()).system_identifier, ' ',"
    " substr(pg_walfile_name(pg_current_wal_lsn()), 1, 8), ' ', CAST(to_regclass('combatd_meta') AS OID)), 0)";

static const char *const SPELLINGS[] = {
    "{key}",      "BIGINT PRIMARY KEY",
    "{name}",     "TEXT COLLATE \"C\"",
    "{bytes}",    "BYTEA",
    "{free}",     "FOR UPDATE SKIP LOCKED",
    "{now}",      "CAST(date_part('epoch', clock_timestamp()) * 1000 AS BIGINT)",
    "{now us}",   "CAST(date_part('epoch', clock_timestamp()) * 1000000 AS BIGINT)",
    "{has meta}", "num_nonnulls(to_regclass('combatd_meta'))",
    "{identity}", IDENTITY,
    nullptr,
};

static void fail(Postgres *self) {
    db_fail(&self->database, "%s", PQerrorMessage(self->connection));
}

static void disconnect(Postgres *self) {
    g_clear_pointer(&self->connection, PQfinish);
    g_hash_table_remove_all(self->names);
    self->awaited.count = 0;
}

static void ignore_notice(void *, const char *) {}

static void finish_pipeline(Postgres *self);

/* A session's own values outrank the server's, the database's and the role's, and a reload does not change them. */
static void set_up_session(Postgres *self) {
    Database *database = &self->database;
    /* What is acknowledged must be on disk, here and on any synchronous standby. Only remote_apply promises more. */
    db_run(database, "SELECT set_config('synchronous_commit', CASE current_setting('synchronous_commit')"
                     " WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false)");
    /* The row locks do the work, and a stricter level would fail commits that they have put in order. */
    db_run(database, "SELECT set_config('default_transaction_isolation', 'read committed', false)");
    /* This driver keeps its own time limit. */
    db_run(database,
           "SELECT set_config(name, '0', false) FROM pg_settings WHERE name IN ('statement_timeout',"
           " 'lock_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout', 'idle_session_timeout')");
    finish_pipeline(self);
}

static void fail_for_silence(Postgres *self) {
    db_fail(&self->database, "the database did not answer within %d ms", LIMIT_DATABASE_SILENCE_MS);
}

static PGconn *open_connection(void *context) {
    const Postgres *self = context;
    PGconn *connection = PQconnectdbParams(
        (const char *[]){"connect_timeout", "target_session_attrs", "dbname", "application_name", nullptr},
        (const char *[]){"2", "read-write", self->uri, self->database.label, nullptr}, true);
    PQsetNoticeProcessor(connection, ignore_notice, nullptr);
    return connection;
}

static void require_own_session(Postgres *self) {
    SessionKind kind = pooler_probe(self->connection, open_connection, self);
    if (kind == SESSION_SHARED)
        db_fail_for_good(&self->database,
                         "--store: this is a transaction pooler, and a node needs a session of its own; "
                         "connect to PostgreSQL directly, or set the pooler to session mode");
    else if (kind == SESSION_UNANSWERED && *PQerrorMessage(self->connection))
        fail(self);
    else if (kind == SESSION_UNANSWERED)
        fail_for_silence(self);
}

static void connect_now(Postgres *self) {
    if (self->database.pinned || g_get_monotonic_time() < self->retry_at) {
        self->database.failed = true;
        return;
    }
    self->connection = open_connection(self);
    if (PQstatus(self->connection) == CONNECTION_OK)
        require_own_session(self);
    if (self->database.failed || PQstatus(self->connection) != CONNECTION_OK ||
        PQsetnonblocking(self->connection, true) != 0 || !PQenterPipelineMode(self->connection)) {
        fail(self);
        self->retry_at = g_get_monotonic_time() + RETRY_MICROSECONDS;
        return;
    }
    set_up_session(self);
}

static void run(Database *database, Statement call) {
    Postgres *self = (Postgres *)database;
    if (!database->failed && !self->connection)
        connect_now(self);
    if (database->failed)
        return;
    Oid types[DB_COLUMNS];
    const char *values[DB_COLUMNS];
    int lengths[DB_COLUMNS], formats[DB_COLUMNS];
    int64_t integers[DB_COLUMNS];
    for (size_t i = 0; i < call.count; i++) {
        const DbValue *value = &call.values[i];
        bool integer = value->kind == DB_INTEGER;
        integers[i] = GINT64_TO_BE(value->integer);
        types[i] = integer ? TYPE_INT8 : value->kind == DB_TEXT ? TYPE_TEXT : TYPE_BYTEA;
        values[i] = integer ? (const char *)&integers[i] : value->bytes.bytes;
        lengths[i] = (int)(integer ? sizeof *integers : value->bytes.length);
        formats[i] = BINARY;
    }
    char *name = g_hash_table_lookup(self->names, call.sql);
    if (!name) {
        g_autofree char *spelt = db_spell(call.sql, SPELLINGS);
        name = g_strdup_printf("s%u", g_hash_table_size(self->names));
        g_hash_table_insert(self->names, (void *)call.sql, name);
        if (!PQsendPrepare(self->connection, name, spelt, (int)call.count, types))
            fail(self);
        list_add(&self->awaited, (Awaited){});
    }
    if (!PQsendQueryPrepared(self->connection, name, (int)call.count, values, lengths, formats, BINARY))
        fail(self);
    list_add(&self->awaited, (Awaited){call.row, call.context});
}

/* nullptr between statements' results, and after a failure. */
static PGresult *next_result(Postgres *self) {
    while (!self->database.failed) {
        int unsent = PQflush(self->connection);
        if (unsent >= 0 && !PQisBusy(self->connection))
            return PQgetResult(self->connection);
        struct pollfd socket = {PQsocket(self->connection), POLLIN | (unsent ? POLLOUT : 0)};
        if (unsent >= 0 && poll(&socket, 1, LIMIT_DATABASE_SILENCE_MS) == 0)
            fail_for_silence(self);
        else if (unsent < 0 || !PQconsumeInput(self->connection))
            fail(self);
    }
    return nullptr;
}

static DbValue column(const PGresult *result, int row, int place) {
    Slice bytes = {PQgetvalue(result, row, place), (size_t)PQgetlength(result, row, place)};
    Oid type = PQftype(result, place);
    if (PQgetisnull(result, row, place) || (type != TYPE_INT8 && type != TYPE_INT4))
        return (DbValue){PQgetisnull(result, row, place) ? DB_NULL : DB_BYTES, 0, bytes};
    uint64_t value = bytes.bytes[0] & 0x80 ? UINT64_MAX : 0;
    for (size_t i = 0; i < bytes.length; i++)
        value = value << 8 | (unsigned char)bytes.bytes[i];
    return (DbValue){DB_INTEGER, (int64_t)value, slice_of("")};
}

static void take_result(Postgres *self, Awaited awaited) {
    PGresult *result = next_result(self);
    ExecStatusType status = PQresultStatus(result);
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_PIPELINE_SYNC &&
        !self->database.failed) {
        const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
        const char *sqlstate = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        db_fail(&self->database, "%s", message ? message : PQerrorMessage(self->connection));
        g_strlcpy(self->database.sqlstate, sqlstate ? sqlstate : "", sizeof self->database.sqlstate);
    }
    for (int row = 0; awaited.row && row < PQntuples(result); row++) {
        DbValue columns[DB_COLUMNS];
        for (int i = 0; i < PQnfields(result); i++)
            columns[i] = column(result, row, i);
        awaited.row(awaited.context, columns);
    }
    PQclear(result);
}

static void take_awaited(Postgres *self) {
    for (size_t i = 0; i < self->awaited.count && !self->database.failed; i++) {
        take_result(self, self->awaited.items[i]);
        PQclear(next_result(self));
    }
    self->awaited.count = 0;
}

static void begin_implicitly(Database *) {}

static void wait_for_rows(Database *database) {
    Postgres *self = (Postgres *)database;
    if (!database->failed && self->awaited.count > 0 && !PQsendFlushRequest(self->connection))
        fail(self);
    take_awaited(self);
}

/* The server commits what it has been sent since the last time. */
static void finish_pipeline(Postgres *self) {
    if (self->database.failed || !self->connection)
        return;
    if (!PQpipelineSync(self->connection))
        fail(self);
    take_awaited(self);
    take_result(self, (Awaited){});
}

static bool end(Database *database) {
    Postgres *self = (Postgres *)database;
    finish_pipeline(self);
    bool succeeded = !database->failed;
    /* A new connection is the one sure way back to a known state. */
    if (!succeeded)
        disconnect(self);
    database->failed = false;
    return succeeded;
}

/* A client cannot see the server's disks. */
static void measure(Database *database, DiskUsage *usage) {
    db_query(database,
             "SELECT CAST(sum(pg_total_relation_size(oid)) AS BIGINT) FROM pg_class"
             " WHERE relkind = 'r' AND starts_with(relname, '@') AND pg_table_is_visible(oid)",
             db_take_integer, &usage->stored_bytes);
}

static void close_database(Database *database) {
    Postgres *self = (Postgres *)database;
    disconnect(self);
    g_hash_table_destroy(self->names);
    list_free(&self->awaited);
    g_free(self->uri);
    g_free(self);
}

Database *postgres_open(const char *uri, const char *label, char **error) {
    if (!postgres_uri_is_valid(uri)) {
        *error = g_strdup("--store: must be a URI such as postgresql://user:password@host:5432/database, with any / @ "
                          "or % in a name or password written as %2F %40 or %25; PGPASSWORD takes a password as it is");
        return nullptr;
    }
    Postgres *self = g_new(Postgres, 1);
    *self = (Postgres){{begin_implicitly, run, wait_for_rows, end, measure, close_database, .shared = true},
                       g_strdup(uri),
                       .names = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free)};
    g_strlcpy(self->database.label, label, sizeof self->database.label);
    return &self->database;
}

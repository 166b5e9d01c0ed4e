/* What the store needs of a database. The store's SQL is written once; a driver spells out these marks in it:
 *
 *   @name     a table or index      {key}    a 64-bit primary key    {name}  text that sorts by byte
 *   {bytes}   a binary column       {now}    milliseconds since 1970, on the database's clock
 *   {free}    locks the rows that a subquery gives, and skips those that others hold
 *   {has meta}  1 if the first of the tables exists, and otherwise 0
 *   {identity}  of a shared database: a number that changes with a failover or a restore
 *   {now us}    the same as {now}, in microseconds, on a shared database
 *
 * A database has one thread. After a statement fails, the rest do nothing until `end`. */
#pragma once

#include "base/buffer.h"

typedef struct {
    enum { DB_NULL, DB_INTEGER, DB_TEXT, DB_BYTES } kind;
    int64_t integer;
    Slice bytes;
} DbValue;

#define DB_INT(value) ((DbValue){DB_INTEGER, (int64_t)(value)})
#define DB_STRING(text) ((DbValue){DB_TEXT, 0, slice_of(text)})
#define DB_BLOB(slice) ((DbValue){DB_BYTES, 0, slice})

constexpr int DB_COLUMNS = 16;

/* The columns last as long as the call, which may not use the database. */
typedef void DbRow(void *context, const DbValue *columns);

typedef struct {
    const char *sql; /* a constant: drivers remember statements by address */
    const DbValue *values;
    size_t count;
    DbRow *row;
    void *context;
} Statement;

typedef struct {
    int64_t stored_bytes;
    int64_t disk_bytes; /* 0 where the disk cannot be seen */
    int64_t free_bytes; /* on the disk, or within the database and free for it to use again */
} DiskUsage;

typedef struct Database Database;
struct Database {
    /* Starts a transaction that writes. */
    void (*begin)(Database *);
    /* Rows may come as late as the next `wait` or `end`. */
    void (*run)(Database *, Statement);
    void (*wait)(Database *);
    /* Commits if nothing has failed. After false, a transaction may or may not have taken effect. */
    bool (*end)(Database *);
    /* Fills `usage` by the next `wait` or `end`. */
    void (*measure)(Database *, DiskUsage *usage);
    void (*close)(Database *);
    bool shared; /* between nodes */
    /* After a failure, nothing runs until this is cleared. A new connection may reach a server that has lost commits.
     */
    bool pinned;
    bool failed;
    bool fatal;     /* trying again cannot mend the failure */
    char label[64]; /* of its connections, on a shared database */
    char error[400];
    char sqlstate[6]; /* of the same failure, where the server gave one */
};

#define DB_VALUES(...) (DbValue[]){{}, __VA_ARGS__} + 1, sizeof((DbValue[]){{}, __VA_ARGS__}) / sizeof(DbValue) - 1
#define db_query(database, sql, row, context, ...)                                                                     \
    (database)->run(database, (Statement){sql, DB_VALUES(__VA_ARGS__), row, context})
#define db_run(database, sql, ...) db_query(database, sql, nullptr, nullptr, __VA_ARGS__)

/* Keeps the first cause. */
void db_fail(Database *database, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define db_fail_for_good(database, ...) ((database)->fatal |= !(database)->failed, db_fail(database, __VA_ARGS__))
/* `spellings` holds pairs, and ends with nullptr. The caller frees the result. */
char *db_spell(const char *sql, const char *const *spellings);
/* A DbRow that keeps the first column in an int64_t. */
void db_take_integer(void *integer, const DbValue *columns);

/* Each gives nullptr, and a message that the caller frees, where it cannot be used. */
Database *sqlite_open(const char *path, char **error);
/* Of a database that sqlite_open gave. */
struct sqlite3 *sqlite_handle(Database *database);
/* Connects when first used, and again after a failure. `label` names the connection on the server. */
Database *postgres_open(const char *uri, const char *label, char **error);

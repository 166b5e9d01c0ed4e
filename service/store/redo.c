#include "store/redo.h"

#include "base/codec.h"
#include "base/limits.h"

/* With a margin for the time that a failure takes to be noticed. */
constexpr int64_t KEPT_US = (LIMIT_STANDBY_LAG_MS + 3000) * 1000;
constexpr int64_t LONGEST_PAUSE_US = 500000;

static void commit_free(void *commit) {
    list_free(&((RedoCommit *)commit)->writes);
    g_free(commit);
}

void redo_free(Redo *redo) {
    g_queue_clear_full(&redo->kept, commit_free);
    list_free(&redo->writes);
    list_free(&redo->in_doubt);
}

static void write_code(Codec *codec, WriteKind *kind, DbValue *values, size_t *count) {
    codec_integer(codec, kind, 0, WRITE_KIND_COUNT - 1);
    codec_integer(codec, count, 0, DB_COLUMNS);
    for (DbValue *value = values; value < values + *count; value++) {
        if (codec_integer(codec, &value->kind, DB_INTEGER, DB_BYTES) == DB_INTEGER)
            codec_integer(codec, &value->integer, INT64_MIN, INT64_MAX);
        else
            codec_slice(codec, &value->bytes);
    }
}

size_t redo_record(Redo *redo, WriteKind kind, const DbValue *values, size_t count) {
    size_t mark = redo->writes.count;
    if (redo->database->shared)
        write_code(&codec_writer(&redo->writes), &kind, (DbValue *)values, &count);
    return mark;
}

void redo_cancel(Redo *redo, size_t mark) {
    static_assert(2 * WRITE_KIND_COUNT < 128, "a kind is coded in one byte");
    if (redo->database->shared)
        ((RedoCommit *)g_queue_peek_tail(&redo->kept))->writes.items[mark] = WRITE_NOTHING;
}

void redo_write_values(Redo *redo, WriteKind kind, const DbValue *values, size_t count) {
    redo_record(redo, kind, values, count);
    redo->database->run(redo->database, (Statement){WRITE_STATEMENTS[kind], values, count});
}

void redo_age(Redo *redo, int64_t now_us) {
    redo->served_us += CLAMP(now_us - redo->last_seen_us, 0, LONGEST_PAUSE_US);
    redo->last_seen_us = now_us;
    for (RedoCommit *oldest;
         (oldest = g_queue_peek_head(&redo->kept)) && redo->served_us - oldest->served_us > KEPT_US;)
        commit_free(g_queue_pop_head(&redo->kept));
}

static void keep(Redo *redo, Buffer *writes, int64_t stamp_us) {
    RedoCommit commit = {++redo->commits, stamp_us, redo->served_us, *writes};
    *writes = (Buffer){};
    g_queue_push_tail(&redo->kept, g_memdup2(&commit, sizeof commit));
}

bool redo_commit(Redo *redo) {
    Database *database = redo->database;
    if (redo->writes.count == 0)
        return database->end(database);
    int64_t stamp_us = 0;
    db_query(database,
             "INSERT INTO @writers (key, commits, stamp, repair) VALUES ($1, $2, {now us}, 0)"
             " ON CONFLICT (key) DO UPDATE SET commits = excluded.commits, stamp = excluded.stamp RETURNING stamp",
             db_take_integer, &stamp_us, DB_INT(redo->writer), DB_INT(redo->commits + 1));
    if (database->end(database)) {
        redo_age(redo, stamp_us);
        keep(redo, &redo->writes, stamp_us);
        return true;
    }
    /* Only the first failure can have reached the server: the rest find the connection pinned. */
    if (redo->in_doubt.count == 0)
        buffer_put_slice(&redo->in_doubt, buffer_from(&redo->writes, 0));
    list_free(&redo->writes);
    return false;
}

void redo_reconcile(Redo *redo, int64_t stored_commits, int64_t stamp_us) {
    if (stored_commits == redo->commits + 1 && redo->in_doubt.count > 0)
        keep(redo, &redo->in_doubt, stamp_us);
    list_free(&redo->in_doubt);
    if (stored_commits > redo->commits)
        redo_restart(redo, stored_commits);
}

bool redo_reaches(const Redo *redo, int64_t stored_commits) {
    return redo->commits - stored_commits <= (int64_t)redo->kept.length;
}

void redo_restart(Redo *redo, int64_t stored_commits) {
    g_queue_clear_full(&redo->kept, commit_free);
    redo->commits = stored_commits;
}

static bool visit_writes(Database *database, Slice writes) {
    for (Codec codec = codec_reader(writes, DATA_VERSION); codec.in.length > 0;) {
        WriteKind kind = WRITE_NOTHING;
        DbValue values[DB_COLUMNS] = {};
        size_t count = 0;
        write_code(&codec, &kind, values, &count);
        if (codec.failed)
            return false;
        if (database && kind != WRITE_NOTHING)
            database->run(database, (Statement){WRITE_STATEMENTS[kind], values, count});
    }
    return true;
}

bool redo_play(Database *database, Slice writes) {
    return visit_writes(nullptr, writes) && visit_writes(database, writes);
}

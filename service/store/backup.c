#include "store/backup.h"

#include "store/store_state.h"
#include <errno.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Half a mebibyte, which is the most that a commit waits for. */
constexpr int PAGES_A_STEP = 128;

struct Backup {
    /* SQLite opens files by name, and a node in a sandbox may be unable to name this one. So the copy has a file system
     * of its own, whose only file is `file`. */
    sqlite3_vfs file_system;
    char name[40];
    int file, file_errno;
    Database *source;
    sqlite3 *copy;
    sqlite3_backup *progress;
};

typedef struct {
    sqlite3_file base;
    Backup *backup;
} CopyFile;

static Backup *backup_of(sqlite3_file *file) {
    return ((CopyFile *)file)->backup;
}

static int file_failed(sqlite3_file *file) {
    backup_of(file)->file_errno = errno;
    return SQLITE_IOERR;
}

static int file_read(sqlite3_file *file, void *bytes, int length, sqlite3_int64 offset) {
    ssize_t count = pread(backup_of(file)->file, bytes, (size_t)length, offset);
    if (count < 0)
        return file_failed(file);
    memset((char *)bytes + count, 0, (size_t)(length - count));
    return count < length ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
}

static int file_write(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset) {
    for (ssize_t written = 0; written < length;) {
        ssize_t count =
            pwrite(backup_of(file)->file, (const char *)bytes + written, (size_t)(length - written), offset + written);
        if (count < 0)
            return file_failed(file);
        written += count;
    }
    return SQLITE_OK;
}

static int file_truncate(sqlite3_file *file, sqlite3_int64 size) {
    return ftruncate(backup_of(file)->file, size) == 0 ? SQLITE_OK : file_failed(file);
}

static int file_size(sqlite3_file *file, sqlite3_int64 *size) {
    struct stat status;
    if (fstat(backup_of(file)->file, &status) != 0)
        return file_failed(file);
    *size = status.st_size;
    return SQLITE_OK;
}

static int give_zero(sqlite3_file *) {
    return 0;
}

static int do_nothing(sqlite3_file *, int) {
    return SQLITE_OK;
}

static int report_unlocked(sqlite3_file *, int *locked) {
    *locked = false;
    return SQLITE_OK;
}

static int refuse_control(sqlite3_file *, int, void *) {
    return SQLITE_NOTFOUND;
}

static const sqlite3_io_methods FILE_METHODS = {.iVersion = 1,
                                                .xClose = give_zero,
                                                .xRead = file_read,
                                                .xWrite = file_write,
                                                .xTruncate = file_truncate,
                                                .xSync = do_nothing,
                                                .xFileSize = file_size,
                                                .xLock = do_nothing,
                                                .xUnlock = do_nothing,
                                                .xCheckReservedLock = report_unlocked,
                                                .xFileControl = refuse_control,
                                                .xSectorSize = give_zero,
                                                .xDeviceCharacteristics = give_zero};

static int open_file(sqlite3_vfs *file_system, const char *, sqlite3_file *file, int flags, int *granted) {
    bool is_the_copy = flags & SQLITE_OPEN_MAIN_DB;
    *(CopyFile *)file = (CopyFile){{is_the_copy ? &FILE_METHODS : nullptr}, file_system->pAppData};
    if (granted)
        *granted = flags;
    return is_the_copy ? SQLITE_OK : SQLITE_CANTOPEN;
}

static int find_nothing(sqlite3_vfs *, const char *, int, int *found) {
    *found = false;
    return SQLITE_OK;
}

static int delete_nothing(sqlite3_vfs *, const char *, int) {
    return SQLITE_OK;
}

static int keep_name(sqlite3_vfs *, const char *name, int size, char *full) {
    g_strlcpy(full, name, (size_t)size);
    return SQLITE_OK;
}

Backup *backup_create(Store *store, int file) {
    Backup *backup = g_new(Backup, 1);
    *backup = (Backup){*sqlite3_vfs_find(nullptr), .file = file, .source = store->database};
    g_snprintf(backup->name, sizeof backup->name, "backup-%p", (void *)backup);
    sqlite3_vfs *file_system = &backup->file_system;
    file_system->zName = backup->name;
    file_system->pAppData = backup;
    file_system->szOsFile = sizeof(CopyFile);
    file_system->xOpen = open_file;
    file_system->xAccess = find_nothing;
    file_system->xDelete = delete_nothing;
    file_system->xFullPathname = keep_name;
    sqlite3_vfs_register(file_system, false);
    /* A copy that fails is thrown away, so it needs no journal. */
    if (sqlite3_open_v2(DATABASE_FILE, &backup->copy, SQLITE_OPEN_READWRITE, backup->name) == SQLITE_OK &&
        sqlite3_exec(backup->copy, "PRAGMA journal_mode = OFF", nullptr, nullptr, nullptr) == SQLITE_OK)
        backup->progress = sqlite3_backup_init(backup->copy, "main", sqlite_handle(backup->source), "main");
    return backup;
}

void backup_destroy(Backup *backup) {
    sqlite3_backup_finish(backup->progress);
    sqlite3_close(backup->copy);
    sqlite3_vfs_unregister(&backup->file_system);
    close(backup->file);
    g_free(backup);
}

/* The copy may be on the store's own disk, and must not take the space that running matches need. */
static char *check_room(const Backup *backup) {
    Database *database = backup->source;
    struct statvfs disk;
    int64_t page_bytes = 0;
    db_query(database, "PRAGMA page_size", db_take_integer, &page_bytes);
    if (!database->end(database))
        return g_strdup(database->error);
    if (fstatvfs(backup->file, &disk) != 0 || disk.f_blocks == 0)
        return nullptr;
    int64_t lacking_bytes = sqlite3_backup_remaining(backup->progress) * page_bytes +
                            disk_reserve_bytes((int64_t)(disk.f_blocks * disk.f_frsize)) -
                            (int64_t)(disk.f_bavail * disk.f_frsize);
    return lacking_bytes > 0
               ? g_strdup_printf("its disk needs %" G_GINT64_FORMAT " MB more of free space", (lacking_bytes >> 20) + 1)
               : nullptr;
}

char *backup_step(Backup *backup, bool *done) {
    int status = backup->progress ? sqlite3_backup_step(backup->progress, PAGES_A_STEP) : sqlite3_errcode(backup->copy);
    *done = status == SQLITE_DONE;
    if (*done || (backup->progress && status == SQLITE_OK))
        return check_room(backup);
    return g_strdup(backup->file_errno ? g_strerror(backup->file_errno) : sqlite3_errstr(status));
}

char *backup_mark_as_restored(const char *path) {
    char *error = nullptr;
    Database *copy = sqlite_open(path, &error);
    if (!copy)
        return error;
    db_run(copy, "INSERT INTO @meta VALUES ('restored', 1) ON CONFLICT (name) DO UPDATE SET value = 1");
    if (!copy->end(copy))
        error = g_strdup(copy->error);
    copy->close(copy);
    return error;
}

/* Copies a standalone node's store and keys into a new folder, which is itself a data folder. It is filled under
 * another name and renamed last, so it is either complete or absent. */
#include "store/backup.h"
#include "cli/cli.h"
#include "server/backup_socket.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    int node;     /* a connection to it, or -1 where none runs */
    Store *store; /* where none runs */
    char *keys[KEY_COUNT];
} Source;

static void source_clear(Source *source) {
    if (source->node >= 0)
        close(source->node);
    if (source->store)
        store_destroy(source->store);
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++)
        g_free(source->keys[kind]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_clear)

static volatile sig_atomic_t interrupted;

static void on_interrupt(int) {
    interrupted = true;
}

static char *last_error() {
    return g_strdup(g_strerror(errno));
}

/* Of the keys, only the secret is required: players hold tokens that it signed. */
static char *load_keys(Source *source, const char *folder) {
    for (KeyKind kind = 0; kind < KEY_COUNT; kind++) {
        g_autofree char *error = nullptr;
        source->keys[kind] = key_load(kind, KEY_OR_FOLDER, folder, &error);
        if (error && kind == KEY_SECRET)
            return g_steal_pointer(&error);
    }
    return nullptr;
}

static char *open_source(Source *source, const char *folder) {
    g_autofree char *path = g_build_filename(folder, DATABASE_FILE, nullptr), *error = nullptr;
    if (access(path, R_OK | W_OK) != 0)
        return g_strdup_printf("--data: %s: %s%s", path, g_strerror(errno),
                               errno == ENOENT ? "; a cluster is backed up with PostgreSQL's own tools" : "");
    source->node = backup_socket_connect(folder);
    if (source->node >= 0)
        return nullptr;
    Database *database = sqlite_open(path, &error);
    if (!database)
        return g_steal_pointer(&error);
    source->store = store_create(database, "");
    return load_keys(source, folder);
}

static char *copy_database(Source *source, const char *path) {
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return last_error();
    Backup *backup = source->store ? backup_create(source->store, dup(file)) : nullptr;
    char *error = nullptr;
    for (bool done = false; !done && !error && !interrupted;) {
        error = backup ? backup_step(backup, &done) : backup_socket_step(source->node, file, &done, source->keys);
        /* A node's commits would wait behind a mass of unwritten pages. */
        if (!error && (done || !backup) && fdatasync(file) != 0)
            error = last_error();
    }
    g_clear_pointer(&backup, backup_destroy);
    close(file);
    if (interrupted) {
        g_free(error);
        return g_strdup("interrupted");
    }
    return error ? error : backup_mark_as_restored(path);
}

static char *sync_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    char *error = folder < 0 || fsync(folder) != 0 ? last_error() : nullptr;
    if (folder >= 0)
        close(folder);
    return error;
}

static char *fill_folder(Source *source, const char *folder) {
    g_autofree char *path = g_build_filename(folder, DATABASE_FILE, nullptr);
    char *error = copy_database(source, path);
    for (KeyKind kind = 0; kind < KEY_COUNT && !error; kind++) {
        g_autofree char *file = g_build_filename(folder, key_file_name(kind), nullptr);
        g_autoptr(GError) fault = nullptr;
        if (source->keys[kind] && !key_save(file, source->keys[kind], &fault))
            error = g_strdup(fault->message);
    }
    return error ? error : sync_folder(folder);
}

static void remove_folder(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, nullptr);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        unlink(path);
    }
    rmdir(folder);
}

static char *write_backup(Source *source, const char *destination) {
    g_autofree char *partial = g_strconcat(destination, ".partial-XXXXXX", nullptr);
    if (!g_mkdtemp_full(partial, 0700))
        return last_error();
    char *error = fill_folder(source, partial);
    if (!error && rename(partial, destination) != 0)
        error = last_error();
    if (error) {
        remove_folder(partial);
        return error;
    }
    g_autofree char *parent = g_path_get_dirname(destination);
    return sync_folder(parent);
}

static void handle_signals() {
    static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(INTERRUPTS); i++) {
        struct sigaction before;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(INTERRUPTS[i], nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(INTERRUPTS[i], &(struct sigaction){.sa_handler = on_interrupt}, nullptr);
    }
    (void)signal(SIGXFSZ, SIG_IGN);
}

int run_backup(char **arguments) {
    g_autofree char *data = nullptr;
    g_auto(GStrv) operands = options_parse(arguments, (GOptionEntry[]){DATA_OPTION(&data), {}});
    if (!operands)
        return EXIT_USAGE;
    if (g_strv_length(operands) != 1 || !*operands[0])
        return cli_fail_usage("backup", "give one folder to make, which must not exist yet");
    g_autofree char *destination = g_canonicalize_filename(operands[0], nullptr);
    if (lstat(destination, &(struct stat){}) == 0)
        return cli_fail("%s exists already; a backup is a new folder", destination);
    umask(0077);
    g_auto(Source) source = {-1};
    g_autofree char *error = open_source(&source, data ? data : DEFAULT_DATA);
    if (error)
        return cli_fail("%s", error);
    handle_signals();
    error = write_backup(&source, destination);
    return error ? cli_fail("cannot make %s: %s", destination, error) : EXIT_SUCCESS;
}

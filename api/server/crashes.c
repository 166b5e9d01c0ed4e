#include "server/crashes.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static const int FATAL[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

/* A signal handler can reach nothing else. */
static struct {
    const Host *host;
    char folder[PATH_MAX], path[PATH_MAX];
    struct sigaction before[G_N_ELEMENTS(FATAL)];
    char stack[1 << 16];
    stack_t stack_before;
} watch;

static void restore_handlers() {
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL); i++)
        sigaction(FATAL[i], &watch.before[i], nullptr);
}

static void on_crash(int signal_number) {
    uint64_t key = (uint64_t)host_running_key(watch.host);
    if (key) {
        char line[17] = {[16] = '\n'};
        for (int i = 15; i >= 0; i--, key >>= 4)
            line[i] = "0123456789abcdef"[key & 15];
        mkdir(watch.folder, 0700);
        int file = open(watch.path, O_WRONLY | O_CREAT | O_APPEND, 0600);
        if (file >= 0 && write(file, line, sizeof line) > 0)
            fsync(file);
    }
    restore_handlers();
    (void)raise(signal_number);
}

MatchKeys crashes_take(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "crashes", nullptr), *text = nullptr;
    MatchKeys keys = {};
    if (!g_file_get_contents(path, &text, nullptr, nullptr))
        return keys;
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++)
        if (instance_read(*line))
            list_add(&keys, instance_read(*line));
    unlink(path);
    return keys;
}

void crashes_watch(const char *folder, const Host *host) {
    watch.host = host;
    if (!host) {
        restore_handlers();
        sigaltstack(&watch.stack_before, nullptr);
        return;
    }
    g_strlcpy(watch.folder, folder, sizeof watch.folder);
    g_snprintf(watch.path, sizeof watch.path, "%s/crashes", folder);
    sigaltstack(&(stack_t){watch.stack, 0, sizeof watch.stack}, &watch.stack_before);
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL); i++)
        sigaction(FATAL[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK}, &watch.before[i]);
}

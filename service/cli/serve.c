/* Reads the operator's settings, and opens what a node needs. */
#include "base/log.h"
#include "base/version.h"
#include "cli/cli.h"
#include "http/http.h"
#include "server/server.h"
#include "store/backup.h"
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_LISTEN "127.0.0.1:8080"
#define DEFAULT_HISTORY_DAYS 30
#define DEFAULT_IDLE_SECONDS 1800
#define DEFAULT_MAX_MATCHES 20000
#define DEFAULT_PLAYER_RATE 240
#define DEFAULT_LEASE_SECONDS 1
#define SHOWN(name) " (" G_STRINGIFY(DEFAULT_##name) ")"

typedef struct {
    char *listen, *data, *store, *advertise, *webhook, *webhook_ca;
    char *history_mb; /* text, so that no number has to stand for its absence */
    GStrv rules;
    double history_days, idle_seconds, lease_seconds;
    int max_matches, player_rate;

    char *keys[KEY_COUNT];
    Catalog catalog;
    ServerParts parts;
} Startup;

static void startup_clear(Startup *startup) {
    if (startup->parts.webhook)
        webhook_destroy(startup->parts.webhook);
    if (startup->parts.store)
        store_destroy(startup->parts.store);
    catalog_free(&startup->catalog);
    for (int kind = 0; kind < KEY_COUNT; kind++)
        g_free(startup->keys[kind]);
    g_strfreev(startup->rules);
    g_free(startup->listen);
    g_free(startup->data);
    g_free(startup->store);
    g_free(startup->advertise);
    g_free(startup->webhook);
    g_free(startup->webhook_ca);
    g_free(startup->history_mb);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Startup, startup_clear)

static GStrv read_flags(Startup *startup, char **arguments) {
    return options_parse(
        arguments,
        (GOptionEntry[]){
            {"listen", 0, 0, G_OPTION_ARG_STRING, &startup->listen, "Where to serve (" DEFAULT_LISTEN ")", "HOST:PORT"},
            DATA_OPTION(&startup->data),
            RULES_OPTION(&startup->rules),
            {"store", 0, 0, G_OPTION_ARG_STRING, &startup->store, "Join the cluster in this database",
             "postgresql://..."},
            {"advertise", 0, 0, G_OPTION_ARG_STRING, &startup->advertise, "Where other nodes reach this one",
             "HOST:PORT"},
            {"webhook", 0, 0, G_OPTION_ARG_STRING, &startup->webhook, "Post each match's result here", "URL"},
            {"webhook-ca", 0, 0, G_OPTION_ARG_FILENAME, &startup->webhook_ca,
             "Trust these certificate authorities for it (the system's)", "FILE"},
            {"history-days", 0, 0, G_OPTION_ARG_DOUBLE, &startup->history_days,
             "Keep finished histories this long" SHOWN(HISTORY_DAYS), "DAYS"},
            {"history-mb", 0, 0, G_OPTION_ARG_STRING, &startup->history_mb,
             "Keep no more of them than this (half of the disk; in a cluster, 10240)", "MB"},
            {"idle-timeout", 0, 0, G_OPTION_ARG_DOUBLE, &startup->idle_seconds,
             "End a match with no command and no stream for this long" SHOWN(IDLE_SECONDS), "SECONDS"},
            {"max-matches", 0, 0, G_OPTION_ARG_INT, &startup->max_matches,
             "Create no more running matches than this here" SHOWN(MAX_MATCHES), "N"},
            {"player-rate", 0, 0, G_OPTION_ARG_INT, &startup->player_rate,
             "Requests a second for each player" SHOWN(PLAYER_RATE), "N"},
            {"lease", 0, 0, G_OPTION_ARG_DOUBLE, &startup->lease_seconds,
             "Take over from a node that is silent this long" SHOWN(LEASE_SECONDS), "SECONDS"},
            {}});
}

static const char *fault_in_addresses(const Startup *startup, Address *listen) {
    Address advertised;
    if (!address_parse(startup->listen ? startup->listen : DEFAULT_LISTEN, listen))
        return "--listen: must be HOST:PORT";
    if (!startup->store != !startup->advertise)
        return "a cluster's node needs both --store and --advertise";
    if (startup->advertise && (!address_parse(startup->advertise, &advertised) || advertised.port == 0 ||
                               g_strv_contains((const char *[]){"0.0.0.0", "::", nullptr}, advertised.host)))
        return "--advertise: must be the HOST:PORT at which other nodes reach this one, and no other";
    return nullptr;
}

static double number_or_nan(const char *text) {
    char *end;
    double number = g_ascii_strtod(text, &end);
    return end == text || *end ? NAN : number;
}

static Retention retention_of(const Startup *startup) {
    return (Retention){llround(startup->history_days * 86400000),
                       startup->history_mb ? llround(number_or_nan(startup->history_mb) * 1048576) : BUDGET_BY_DISK};
}

static int check_numbers(const Startup *startup) {
    const struct {
        const char *flag;
        double value, min, max;
    } numbers[] = {{"--history-days", startup->history_days, 0, 1e5},
                   {"--history-mb", startup->history_mb ? number_or_nan(startup->history_mb) : 0, 0, 1e10},
                   {"--idle-timeout", startup->idle_seconds, 1, 1e9},
                   {"--max-matches", startup->max_matches, 1, INT_MAX},
                   {"--player-rate", startup->player_rate, 1, INT_MAX},
                   {"--lease", startup->lease_seconds, 0.5, 600}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (!(numbers[i].value >= numbers[i].min && numbers[i].value <= numbers[i].max))
            return cli_fail_usage("serve", "%s: must be from %.15g to %.15g", numbers[i].flag, numbers[i].min,
                                  numbers[i].max);
    return EXIT_SUCCESS;
}

static Database *open_database(const Startup *startup, const char *folder, char **error) {
    if (startup->store) {
        g_autofree char *label = store_connection_label(startup->advertise);
        return postgres_open(startup->store, label, error);
    }
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        *error = g_strdup_printf("--data: cannot make %s: %s", folder, g_strerror(errno));
        return nullptr;
    }
    g_autofree char *path = g_build_filename(folder, DATABASE_FILE, nullptr);
    return sqlite_open(path, error);
}

static SharedKey shared_key(const Startup *startup, KeyKind kind, KeyKind old) {
    return (SharedKey){key_variable(kind), key_variable(old), startup->keys[kind], startup->keys[old]};
}

/* The database comes first, since its lock keeps a second process from making keys of its own. */
static char *open_parts(Startup *startup, Address *listen) {
    ServerParts *parts = &startup->parts;
    char *error = nullptr;
    Database *database = open_database(startup, parts->folder, &error);
    if (database)
        parts->store = store_create(database, startup->advertise ? startup->advertise : "");
    for (KeyKind kind = 0; kind < KEY_COUNT && !error; kind++)
        if (kind != KEY_WEBHOOK || startup->webhook)
            startup->keys[kind] =
                key_load(kind, startup->store ? KEY_FROM_ENVIRONMENT : KEY_OR_NEW, parts->folder, &error);
    if (!error && startup->store)
        store_set_join_settings(parts->store, (JoinSettings){parts->settings.lease_ms,
                                                             {shared_key(startup, KEY_API, KEY_OLD_API),
                                                              shared_key(startup, KEY_SECRET, KEY_OLD_SECRET)}});
    if (!error && startup->webhook)
        parts->webhook = webhook_create(startup->webhook, startup->webhook_ca, startup->keys[KEY_WEBHOOK], &error);
    if (!error)
        parts->listener = listen_on(listen, &error);
    return error;
}

static void announce(const Startup *startup, const Address *listen) {
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_NONE, "http", nullptr, listen->host, listen->port, "", nullptr, nullptr);
    log_info("listening", "url", url, "version", RELEASE_VERSION, "store", startup->store ? "postgresql" : "sqlite");
    /* The link holds the backend key, so it goes only to a person. */
    if (!isatty(STDOUT_FILENO))
        return;
    g_autofree char *key = g_uri_escape_string(startup->keys[KEY_API], nullptr, false);
    printf("\nPlayground: %s/#key=%s\n\n", url, key);
    (void)fflush(stdout);
}

int run_serve(char **arguments) {
    g_auto(Startup) startup = {.history_days = DEFAULT_HISTORY_DAYS,
                               .idle_seconds = DEFAULT_IDLE_SECONDS,
                               .lease_seconds = DEFAULT_LEASE_SECONDS,
                               .max_matches = DEFAULT_MAX_MATCHES,
                               .player_rate = DEFAULT_PLAYER_RATE};
    g_auto(GStrv) operands = read_flags(&startup, arguments);
    if (!operands)
        return EXIT_USAGE;
    Address listen;
    const char *fault = operands[0] ? "serve takes only flags" : fault_in_addresses(&startup, &listen);
    if (fault)
        return cli_fail_usage("serve", "%s", fault);
    if (check_numbers(&startup) != EXIT_SUCCESS)
        return EXIT_USAGE;
    if (!load_packs(&startup.catalog, startup.rules))
        return EXIT_FAILURE;
    umask(0077);
    startup.parts = (ServerParts){-1,
                                  startup.keys,
                                  startup.data ? startup.data : DEFAULT_DATA,
                                  startup.rules,
                                  &startup.catalog,
                                  .settings = {startup.store != nullptr, startup.max_matches, startup.player_rate,
                                               llround(startup.idle_seconds * 1000),
                                               llround(startup.lease_seconds * 1000), retention_of(&startup)}};
    g_autofree char *error = open_parts(&startup, &listen);
    if (!error) {
        announce(&startup, &listen);
        error = server_run(startup.parts);
    }
    return error ? cli_fail("%s", error) : EXIT_SUCCESS;
}

/* Finds the subcommand and reads its flags. */
#include "cli/cli.h"

#include "base/version.h"
#include <locale.h>
#include <stdio.h>

typedef struct {
    const char *name, *operands, *summary;
    int (*run)(char **arguments);
} Subcommand;

static const Subcommand SUBCOMMANDS[] = {
    {"serve", "", "Serve matches over HTTP and WebSocket", run_serve},
    {"check", "PACK...", "Report every fault in pack files or folders", run_check},
    {"import", "FILE...", "Turn Unreal reaction tables and gameplay tag lists into a pack", run_import},
    {"simulate", "SCENARIO", "Play a scenario offline and print its combat log", run_simulate},
    {"replay", "FILE", "Play an exported match again and check its events", run_replay},
    {"token", "", "Mint a player's or a spectator's token", run_token},
    {"backup", "FOLDER", "Copy a standalone node's store and keys, while it runs or not", run_backup},
    {}};

static const Subcommand *find_subcommand(const char *name) {
    const Subcommand *subcommand = SUBCOMMANDS;
    while (subcommand->name && strcmp(subcommand->name, name) != 0)
        subcommand++;
    return subcommand->name ? subcommand : nullptr;
}

int cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "combatd: %s\n", text);
    return EXIT_FAILURE;
}

int cli_fail_usage(const char *subcommand, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* A misplaced argument is quoted, and a URI may hold a password. */
    const char *scheme_end = strstr(text, "://");
    cli_fail("%.*s%s", scheme_end ? (int)(scheme_end - text) : INT_MAX, text, scheme_end ? "://..." : "");
    (void)fprintf(stderr, "See `combatd %s%s--help`.\n", subcommand, *subcommand ? " " : "");
    return EXIT_USAGE;
}

void cli_print_lines(const char *prefix, const Diagnostics *lines) {
    list_each (line, lines)
        (void)fprintf(stderr, "%s%s\n", prefix, *line);
}

static bool is_given(char **arguments, const char *flag) {
    for (; *arguments; arguments++)
        if (g_str_has_prefix(*arguments, flag) && strchr("=", (*arguments)[strlen(flag)]))
            return true;
    return false;
}

static void add_from_environment(GStrvBuilder *all, char **arguments, const GOptionEntry *entry) {
    g_autofree char *flag = g_strconcat("--", entry->long_name, nullptr);
    g_autofree char *upper = g_strdelimit(g_ascii_strup(entry->long_name, -1), "-", '_');
    g_autofree char *variable = g_strconcat("COMBATD_", upper, nullptr);
    const char *value = g_getenv(variable);
    if (!value || !*value || is_given(arguments, flag))
        return;
    if (entry->arg == G_OPTION_ARG_NONE) {
        if (strcmp(value, "0") != 0 && g_ascii_strcasecmp(value, "false") != 0)
            g_strv_builder_add(all, flag);
        return;
    }
    g_auto(GStrv) values = g_strsplit(value, ":", entry->arg == G_OPTION_ARG_FILENAME_ARRAY ? 0 : 1);
    for (char **one = values; *one; one++)
        g_strv_builder_add_many(all, flag, *one, nullptr);
}

GStrv options_parse(char **arguments, const GOptionEntry *entries) {
    const Subcommand *subcommand = find_subcommand(arguments[0]);
    g_autofree char *program = g_strconcat("combatd ", subcommand->name, nullptr);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(subcommand->operands);
    g_option_context_set_summary(context, subcommand->summary);
    g_option_context_set_description(context, "Every flag has a variable: --some-flag is COMBATD_SOME_FLAG.");
    g_option_context_add_main_entries(context, entries, nullptr);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    for (const GOptionEntry *entry = entries; entry->long_name; entry++)
        add_from_environment(builder, arguments, entry);
    g_strv_builder_addv(builder, (const char **)arguments + 1);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    g_autoptr(GError) error = nullptr;
    if (g_option_context_parse_strv(context, &all, &error))
        return g_strdupv(all + 1);
    cli_fail_usage(subcommand->name, "%s", error->message);
    return nullptr;
}

static void print_help(FILE *out) {
    (void)fputs("Usage: combatd COMMAND [OPTION...]\n\n", out);
    for (const Subcommand *subcommand = SUBCOMMANDS; subcommand->name; subcommand++)
        (void)fprintf(out, "  %-10s%s\n", subcommand->name, subcommand->summary);
    (void)fputs("\n`combatd COMMAND --help` lists a command's flags, and `combatd --version` gives the version.\n",
                out);
}

int cli_run(int argc, char **argv) {
    /* GLib converts flags and help by this. Numbers keep the C locale. */
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    const Subcommand *subcommand = find_subcommand(argv[1]);
    int status = EXIT_SUCCESS;
    if (subcommand) {
        status = subcommand->run(argv + 1);
    } else if (strcmp(argv[1], "--version") == 0) {
        printf("combatd %s\n", RELEASE_VERSION);
    } else if (g_strv_contains((const char *[]){"--help", "-h", "help", nullptr}, argv[1])) {
        print_help(stdout);
    } else {
        Suggestion suggestion = {.wanted = argv[1]};
        for (subcommand = SUBCOMMANDS; subcommand->name; subcommand++)
            suggestion_offer(&suggestion, subcommand->name);
        return cli_fail_usage("", "unknown command \"%s\"%s", argv[1], suggestion_text(&suggestion));
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? status : cli_fail("cannot write to standard output");
}

/* The command line: one file a subcommand, and what they share. */
#pragma once

#include "rules/pack.h"

constexpr int EXIT_USAGE = 2;

int cli_run(int argc, char **argv);

/* `arguments` starts with the subcommand's name. */
int run_backup(char **arguments);
int run_check(char **arguments);
int run_import(char **arguments);
int run_replay(char **arguments);
int run_serve(char **arguments);
int run_token(char **arguments);
int run_simulate(char **arguments);

/* Reads flags, and the COMBATD_ variable of each that is not given. Gives the operands, which the caller frees, or
 * nullptr after saying what is wrong. `--help` exits. */
GStrv options_parse(char **arguments, const GOptionEntry *entries);

/* Each writes one line to standard error and returns the exit status. */
int cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
int cli_fail_usage(const char *subcommand, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* To standard error. */
void cli_print_lines(const char *prefix, const Diagnostics *lines);

#define DEFAULT_DATA "data"
#define DATA_OPTION(path)                                                                                              \
    {"data", 0, 0, G_OPTION_ARG_FILENAME, path, "The folder of the store and the keys (" DEFAULT_DATA ")", "DIR"}
#define RULES_OPTION(paths)                                                                                            \
    {"rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, paths, "Add a pack file or a folder of them (repeatable)", "PATH"}
#define JSON_OPTION(flag) {"json", 0, 0, G_OPTION_ARG_NONE, flag, "Print JSON Lines"}
#define EXPLAIN_OPTION(flag)                                                                                           \
    {"explain", 0, 0, G_OPTION_ARG_NONE, flag, "Show the factors of damage, and why rules matched"}

/* Loads the shipped packs and those at `paths`, which may be nullptr. Prints every fault. */
bool load_packs(Catalog *catalog, char *const *paths);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Catalog, catalog_free)

/* Stops soon after `limit` bytes, so that an endless input ends. False after saying why. "-" is standard input. */
bool read_input(const char *path, size_t limit, Buffer *out);
/* nullptr after saying why. */
json_t *read_json_file(const char *path);

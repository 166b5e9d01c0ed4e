/* Plays a scenario offline: once for its combat log, or many times for its statistics. */
#include "cli/cli.h"
#include "cli/combat_log.h"
#include "cli/report.h"
#include "engine/view.h"
#include <stdio.h>
#include <unistd.h>

constexpr int MAX_RUNS = 10000000;
constexpr int PROGRESS_EVERY_US = 100000;

static void log_refusal(void *log, const TimedCommand *refused, const Problem *problem) {
    g_autofree char *text =
        g_strdup_printf("REFUSED commands[%zu] (%s): %s", refused->index, problem_name(problem), problem->detail);
    combat_log_note(log, refused->time_ms, text);
}

static void print_statistics(const Battle *battle) {
    int width = (int)strlen("entity");
    for (size_t slot = 0; slot < battle_slot_count(battle); slot++)
        if (view_is_contestant(battle, slot))
            width = MAX(width, (int)strlen(view_entity(battle, slot).id));
    printf("\n%-*s %12s %10s %10s %10s %6s %7s %8s %10s\n", width, "entity", "health", "dealt", "taken", "healing",
           "kills", "deaths", "assists", "reactions");
    for (size_t slot = 0; slot < battle_slot_count(battle); slot++) {
        if (!view_is_contestant(battle, slot))
            continue;
        EntityView entity = view_entity(battle, slot);
        const Statistics *totals = &entity.statistics;
        printf("%-*s %12.1f %10.1f %10.1f %10.1f %6lld %7lld %8lld %10lld\n", width, entity.id,
               entity.attributes.items[ATTRIBUTE_HEALTH], totals->damage_dealt, totals->damage_taken, totals->healing,
               (long long)totals->kills, (long long)totals->deaths, (long long)totals->assists,
               (long long)totals->reactions);
    }
}

static bool play_once(const Scenario *scenario, bool json, bool explain, Problem *problem) {
    g_auto(CombatLog) log = {.json = json};
    combat_log_set_mode(&log, scenario->rules, scenario->setup.mode);
    Battle *battle =
        scenario_play(scenario, scenario->setup.seed.value,
                      combat_log_observer(&log, explain || scenario->setup.explain.value), log_refusal, problem);
    if (!battle)
        return false;
    if (!json)
        print_statistics(battle);
    battle_destroy(battle);
    return true;
}

static bool play_many(const Scenario *scenario, int runs, bool json, Problem *problem) {
    g_auto(Tally) tally = tally_start(&scenario->setup);
    bool show_progress = isatty(STDERR_FILENO), succeeded = true;
    int64_t next_progress_us = 0;
    for (int run = 0; run < runs && succeeded; run++) {
        if (show_progress && g_get_monotonic_time() >= next_progress_us) {
            (void)fprintf(stderr, "\rrun %d of %d", run + 1, runs);
            next_progress_us = g_get_monotonic_time() + PROGRESS_EVERY_US;
        }
        succeeded = tally_play(&tally, scenario, scenario->setup.seed.value + run, problem);
    }
    if (show_progress)
        (void)fputs("\r\033[K", stderr);
    if (!succeeded)
        return false;
    Buffer report = {};
    (json ? report_write_json : report_write_text)(&report, &tally);
    (void)fwrite(report.items, 1, report.count, stdout);
    list_free(&report);
    return true;
}

/* Leaves `number` as it is where `text` is nullptr. */
static bool read_flag(const char *flag, const char *text, int64_t min, int64_t max, int64_t *number) {
    g_autoptr(GError) error = nullptr;
    if (text && !g_ascii_string_to_signed(text, 10, min, max, number, &error))
        cli_fail_usage("simulate", "%s: %s", flag, error->message);
    return !error;
}

int run_simulate(char **arguments) {
    g_auto(GStrv) rules = nullptr;
    g_autofree char *runs_text = nullptr, *seed_text = nullptr;
    gboolean json = false, explain = false;
    g_auto(GStrv) files = options_parse(
        arguments,
        (GOptionEntry[]){
            RULES_OPTION(&rules),
            JSON_OPTION(&json),
            EXPLAIN_OPTION(&explain),
            {"runs", 0, 0, G_OPTION_ARG_STRING, &runs_text, "Play N seeds, and report win rates and damage", "N"},
            {"seed", 0, 0, G_OPTION_ARG_STRING, &seed_text, "Use this seed in place of the scenario's", "SEED"},
            {}});
    int64_t runs = 0, seed = 0;
    if (!files || !read_flag("--runs", runs_text, 1, MAX_RUNS, &runs) ||
        !read_flag("--seed", seed_text, -(int64_t)LIMIT_SEED, (int64_t)LIMIT_SEED, &seed))
        return EXIT_USAGE;
    if (g_strv_length(files) != 1)
        return cli_fail_usage("simulate", "name one scenario file");
    if (runs && explain)
        return cli_fail_usage("simulate", "--explain is for one run: pick it with --seed, and leave out --runs");
    g_auto(Catalog) catalog = {};
    json_auto_t *document = load_packs(&catalog, rules) ? read_json_file(files[0]) : nullptr;
    if (!document)
        return EXIT_FAILURE;
    g_auto(Scenario) scenario = {};
    Problem problem = {};
    if (!scenario_read(&scenario, document, &catalog, &problem))
        return cli_fail("%s: %s", files[0], problem.detail);
    if (seed_text)
        scenario.setup.seed.value = seed;
    if (runs ? play_many(&scenario, (int)runs, json, &problem) : play_once(&scenario, json, explain, &problem))
        return EXIT_SUCCESS;
    return cli_fail("%s: %s", files[0], problem.detail);
}

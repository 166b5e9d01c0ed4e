/* A scenario is a match's setup, with `commands` that each have a `time`, and `until`. */
#include "cli/cli.h"
#include "cli/combat_log.h"
#include "engine/state.h"
#include "wire/requests.h"

static int play(const Catalog *catalog, json_t *scenario, Observer observer) {
    g_auto(Reading) reading = {0};
    Problem problem = {0};
    json_auto_t *commands = json_incref(json_object_get(scenario, "commands"));
    int64_t until_ms = llround(json_number_value(json_object_get(scenario, "until")) * 1000);
    json_object_del(scenario, "commands");
    json_object_del(scenario, "until");
    Setup setup;
    if (!setup_read(&reading, scenario, &setup, &problem))
        return cli_fail("%s", problem.detail);
    const Pack *pack = catalog_find(catalog, setup.rules, NULL);
    if (!pack)
        return cli_fail("rules: unknown pack \"%s\"", setup.rules);
    Battle *battle = battle_create(pack->rules, &setup, observer, &problem);
    if (!battle)
        return cli_fail("%s", problem.detail);
    size_t index;
    json_t *item;
    json_array_foreach (commands, index, item) {
        battle_advance(battle, llround(json_number_value(json_object_get(item, "time")) * 1000));
        json_object_del(item, "time");
        Command command;
        if (!command_read(&reading, item, ANY_COMMAND, NULL, &command, &problem) ||
            battle_submit(battle, &command, &problem) == OUTCOME_REFUSED)
            cli_fail("commands[%zu]: %s", index, problem.detail);
    }
    battle_advance(battle, until_ms);
    battle_destroy(battle);
    return EXIT_SUCCESS;
}

int run_simulate(char **arguments) {
    g_auto(GStrv) rules = NULL;
    gboolean json = false, explain = false;
    g_auto(GStrv) files = options_parse(
        arguments,
        (GOptionEntry[]){RULES_OPTION(&rules),
                         {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON Lines"},
                         {"explain", 0, 0, G_OPTION_ARG_NONE, &explain, "Show factors and why rules matched"},
                         {0}});
    if (!files)
        return EXIT_USAGE;
    if (g_strv_length(files) != 1)
        return cli_fail_usage("simulate", "name one scenario file");
    g_auto(Catalog) catalog = {0};
    json_auto_t *scenario = load_packs(&catalog, rules) ? read_json_file(files[0]) : NULL;
    g_auto(CombatLog) log = {.json = json};
    return scenario ? play(&catalog, scenario, combat_log_observer(&log, explain)) : EXIT_FAILURE;
}

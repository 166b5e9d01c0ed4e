/* Scenarios, the combat log and the statistics of many runs. */
#include "support/skill_fixture.h"

#include "cli/cli.h"
#include "cli/combat_log.h"
#include "cli/report.h"
#include <glib/gstdio.h>
#include <unistd.h>

#define DUEL "'rules':'arena','entities':[{'id':'a','character':'blademaster'},{'id':'b','character':'blademaster'}]"

/* Gives what the subcommand wrote to standard output and standard error. */
static char *simulate(const char *flags, const char *scenario, int status) {
    g_autofree char *input = nullptr, *output = nullptr, *text = with_double_quotes(scenario);
    close(g_file_open_tmp(nullptr, &input, nullptr));
    assert_true(g_file_set_contents(input, text, -1, nullptr));
    g_autofree char *line = g_strconcat("simulate ", flags, " ", *scenario ? input : "", nullptr);
    g_auto(GStrv) arguments = nullptr;
    assert_true(g_shell_parse_argv(line, nullptr, &arguments, nullptr));
    int file = g_file_open_tmp(nullptr, &output, nullptr), out = dup(STDOUT_FILENO), errors = dup(STDERR_FILENO);
    g_assert(file >= 0 && out >= 0 && errors >= 0);
    (void)fflush(stdout);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    int actual = run_simulate(arguments);
    (void)fflush(stdout);
    dup2(out, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    close(file), close(out), close(errors);
    char *written = nullptr;
    assert_true(g_file_get_contents(output, &written, nullptr, nullptr));
    g_unlink(input), g_unlink(output);
    if (actual != status)
        fail_msg("exit status %d: %s", actual, written);
    return written;
}

static void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("no \"%s\" in:\n%s", part, text);
}

#define EXAMPLE(name) "'" SOURCE_DIR "/docs/examples/" name ".json'"

TEST(the_manual_shows_what_its_example_prints) {
    g_autofree char *log = simulate(EXAMPLE("vaporize"), "", 0), *manual = nullptr, *scenario = nullptr;
    assert_true(g_file_get_contents(SOURCE_DIR "/docs/examples/vaporize.json", &scenario, nullptr, nullptr));
    assert_true(g_file_get_contents(SOURCE_DIR "/docs/simulate.md", &manual, nullptr, nullptr));
    assert_holds(log, "ash deals 225 Element.Fire damage to dummy with NormalSkill (Reaction.Vaporize); 755 left");
    assert_holds(manual, scenario);
    assert_holds(manual, log);
}

TEST(explain_puts_each_factor_under_its_own_formula) {
    g_autofree char *log = simulate("--explain " EXAMPLE("vaporize"), "", 0);
    assert_holds(log, "(Reaction.Vaporize) matches");
    const char *damage = strstr(log, "755 left\n");
    assert_non_null(damage);
    assert_holds(damage, " = 225\n              hit.base = 150\n              hit.multiplier = 1.5\n");
    assert_true(strstr(damage, "  source.crit_chance = 0") < strstr(damage, " = 225\n"));
}

TEST(json_lines_are_the_events_and_follow_the_seed) {
    g_autofree char *first = simulate("--json " EXAMPLE("boss-fight"), "", 0),
                    *same = simulate("--json --seed 1 " EXAMPLE("boss-fight"), "", 0),
                    *other = simulate("--json --seed 2 " EXAMPLE("boss-fight"), "", 0);
    assert_true(strcmp(first, same) == 0 && strcmp(first, other) != 0);
    assert_holds(strrchr(first, '{'), "match_ended");
    json_error_t error = {};
    size_t length = strlen(first);
    for (size_t seq = 1, at = 0; at + 1 < length; seq++, at += (size_t)error.position) {
        json_auto_t *event = json_loadb(first + at, length - at, JSON_DISABLE_EOF_CHECK, &error);
        assert_int_equal(number_in(event, "seq"), seq);
    }
}

TEST(commands_run_by_time_and_players_have_their_limits) {
    g_autofree char *log = simulate("",
                                    "\xEF\xBB\xBF{" DUEL ",'Commands':[{'Time':2,'type':'forfeit','player':'b'},"
                                    "{'time':1,'type':'move','player':'a','position':{'x':25}},"
                                    "{'type':'move','entity':'a','position':{'x':25}}]}",
                                    0);
    assert_holds(log, "   1.000  REFUSED commands[1] (too_fast)");
    assert_holds(log, "   1.000  a is at (25, 0, 0)\n   2.000  b forfeits\n   2.000  b dies\n");
}

TEST(bad_input_names_its_cause) {
    static const char *const CASES[][2] = {
        {"[]", "must be a JSON object"},
        {"{'rules':'arena',", "line 1, column"},
        {"{'rules':'arna'}", "unknown pack \"arna\"; the nearest is \"arena\""},
        {"{" DUEL ",'comands':[]}", "a scenario adds \"commands\" and \"until\""},
        {"{'rules':'arena','entities':[{'tem':'a'}]}", "entities[0].tem: unknown field; the nearest is \"team\"\n"},
        {"{" DUEL ",'until':'soon'}", "until: must be a number"},
        {"{" DUEL ",'mode':'duel'}", "mode: unknown mode"},
        {"{" DUEL ",'commands':{}}", "commands: must be an array"},
        {"{" DUEL ",'commands':[7]}", "commands[0]: must be a JSON object"},
        {"{" DUEL ",'commands':[{'type':'ping'},{'type':'ping','time':-1}]}", "commands[1]: time: must be a number"},
        {"{" DUEL ",'commands':[{'type':'ping','at':1}]}", "a scenario adds \"time\" and \"player\""},
        {"{" DUEL ",'commands':[{'type':'ping','time':2}],'until':1}", "time: is after \"until\""},
        {"{" DUEL ",'commands':[{'type':'advance','seconds':1}]}", "a scenario does not advance"},
        {"{" DUEL ",'commands':[{'type':'end','player':'a'}]}", "only the backend may send end"},
        {"{" DUEL ",'commands':[{'type':'skill','entity':'a','skill':'Dash'}]}", "commands[0]: skill: unknown skill"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *message = simulate(i % 2 ? "--runs 2" : "", CASES[i][0], EXIT_FAILURE);
        assert_holds(message, CASES[i][1]);
    }
    g_autofree char *runs = simulate("--runs 0", "{}", EXIT_USAGE),
                    *both = simulate("--runs 2 --explain", "{}", EXIT_USAGE);
    assert_holds(runs, "--runs");
    assert_holds(both, "--explain is for one run");
}

TEST(runs_count_every_outcome) {
    g_autofree char *text = simulate("--runs 20 --json " EXAMPLE("three-on-three"), "", 0);
    json_auto_t *report = json_loads(text, 0, nullptr);
    json_t *teams = json_object_get(report, "teams"), *best = json_array_get(teams, 0);
    assert_near(number_in(best, "wins") + number_in(json_array_get(teams, 1), "wins") + number_in(report, "draws"), 20);
    assert_true(number_in(best, "low") < number_in(best, "win_rate") &&
                number_in(best, "win_rate") < number_in(best, "high"));
    assert_true(number_in(report, "min_time") < number_in(report, "max_time"));
    g_autofree char *fixed = simulate("--runs 3 " EXAMPLE("vaporize"), "", 0);
    assert_holds(fixed, "unfinished: 3\nrefused commands: 3\n");
    assert_holds(fixed, "blademaster NormalSkill          1.0          225.0   91.8%");
    assert_holds(fixed, "Reaction.Vaporize           1.0          225.0   91.8%");
    assert_null(strchr(fixed, '\r'));
}

/* The bounds are the roots p of (w/n - p)^2 = z^2 p (1 - p) / n. */
TEST(intervals_are_wilsons) {
    assert_near(win_rate_interval(50, 100).low, 0.40383);
    assert_near(win_rate_interval(50, 100).high, 0.59617);
    assert_near(win_rate_interval(0, 10).low, 0);
    assert_near(win_rate_interval(0, 10).high, 0.27753);
}

TEST(every_type_of_event_has_a_sentence) {
    for (int type = 0; type < EVENT_TYPE_COUNT; type++) {
        Buffer line = {};
        Event event;
        memset(&event, 0, sizeof event);
        event.type = type;
        for (const EventField *field = EVENT_SPECS[type].fields; field->name; field++)
            if (strcmp(field->name, "source") == 0 || strcmp(field->name, "target") == 0)
                *(const char **)((char *)&event + field->offset) = "a";
        combat_log_describe(&line, &event, false);
        buffer_append(&line, "", 1);
        assert_true(line.count > 5);
        assert_null(strpbrk(line.items, "{}[]|"));
        list_free(&line);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_shows_what_its_example_prints),
        cmocka_unit_test(explain_puts_each_factor_under_its_own_formula),
        cmocka_unit_test(json_lines_are_the_events_and_follow_the_seed),
        cmocka_unit_test(commands_run_by_time_and_players_have_their_limits),
        cmocka_unit_test(bad_input_names_its_cause),
        cmocka_unit_test(runs_count_every_outcome),
        cmocka_unit_test(intervals_are_wilsons),
        cmocka_unit_test(every_type_of_event_has_a_sentence),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

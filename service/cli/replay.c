/* Plays an exported match again, and compares each event with the one that was stored. */
#include "cli/cli.h"
#include "cli/combat_log.h"
#include "engine/state.h"
#include "match/journal.h"
#include "wire/requests.h"
#include <stdio.h>

typedef struct {
    CombatLog log;
    bool quiet, differs;
    json_t *stored;
    size_t count;
    Buffer text;
} Replay;

/* By value, since a tool that the file has passed through may write 1 as 1.0. */
static bool same_value(json_t *a, json_t *b) {
    if (json_is_number(a) && json_is_number(b))
        return json_number_value(a) == json_number_value(b);
    if (!json_is_object(a) || !json_is_object(b))
        return json_equal(a, b);
    const char *key;
    json_t *value;
    json_object_foreach (a, key, value)
        if (!same_value(value, json_object_get(b, key)))
            return false;
    return json_object_size(a) == json_object_size(b);
}

static void report_difference(Replay *replay, Slice played) {
    Buffer stored = {};
    json_t *event = json_array_get(replay->stored, replay->count);
    if (event)
        put_json(&stored, event, JSON_REAL_PRECISION(15));
    else
        buffer_put(&stored, "nothing");
    (void)fflush(stdout);
    cli_fail("the events differ, first at seq %zu\n  stored:   %.*s\n  replayed: %.*s", replay->count + 1,
             (int)stored.count, stored.items, (int)played.length, played.bytes);
    list_free(&stored);
    replay->differs = true;
}

static void compare_event(void *context, const Event *event) {
    Replay *replay = context;
    if (replay->differs)
        return;
    replay->text.count = 0;
    event_write(&replay->text, event, nullptr);
    json_auto_t *played = json_loadb(replay->text.items, replay->text.count, 0, nullptr);
    json_t *stored = json_array_get(replay->stored, replay->count);
    json_object_del(stored, "factors");
    if (!same_value(played, stored))
        report_difference(replay, buffer_from(&replay->text, 0));
    else if (!replay->quiet)
        combat_log_event(&replay->log, event);
    replay->count++;
}

static void keep_factor(void *replay, int depth, const char *text) {
    factors_add(&((Replay *)replay)->log.factors, depth, text);
}

static void play_commands(Replay *replay, Battle *battle, json_t *file) {
    size_t index;
    json_t *entry;
    json_array_foreach (json_object_get(file, "commands"), index, entry) {
        Problem problem = {};
        if (!replay->differs && !journal_play(battle, entry, &problem) && !replay->differs) {
            g_autofree char *text = g_strdup_printf("commands[%zu] is refused: %s", index, problem.detail);
            report_difference(replay, slice_of(text));
        }
    }
    double seconds = json_number_value(json_object_get(file, "time"));
    if (!replay->differs)
        battle_advance(battle, llround(CLAMP(seconds, 0, LIMIT_COORDINATE) * 1000));
    /* An abort comes from the host, not from a command. */
    json_t *next = json_array_get(replay->stored, replay->count);
    if (!replay->differs && battle->phase != PHASE_ENDED &&
        g_strcmp0(json_string_value(json_object_get(next, "cause")), END_CAUSES[END_ABORTED]) == 0)
        battle_abort(battle, battle->seq, battle->time_ms);
    if (!replay->differs && replay->count < json_array_size(replay->stored))
        report_difference(replay, slice_of("nothing"));
}

static int play(Replay *replay, const Rules *rules, json_t *file, bool explain) {
    g_auto(Reading) reading = {};
    Setup setup;
    Problem problem = {};
    Battle *battle =
        setup_read(&reading, json_object_get(file, "setup"), &setup, &problem)
            ? battle_create(rules, &setup, (Observer){compare_event, explain ? keep_factor : nullptr, replay}, &problem)
            : nullptr;
    if (!battle)
        return cli_fail("setup: %s", problem.detail);
    play_commands(replay, battle, file);
    if (!replay->differs) {
        g_autofree char *verdict = g_strdup_printf("all %zu events are the same", replay->count);
        combat_log_note(&replay->log, battle->time_ms, verdict);
    }
    battle_destroy(battle);
    return replay->differs ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int check_form(json_t *file, const char *path) {
    double format = json_number_value(json_object_get(file, "format"));
    if (format > REPLAY_FORMAT)
        return cli_fail("%s: has format %g, which is newer than this program's %d", path, format, REPLAY_FORMAT);
    if (format == REPLAY_FORMAT && json_is_object(json_object_get(file, "pack")) &&
        json_is_object(json_object_get(file, "setup")) && json_is_array(json_object_get(file, "commands")) &&
        json_is_array(json_object_get(file, "events")))
        return EXIT_SUCCESS;
    return cli_fail("%s: is not a replay: it needs format, pack, setup, commands and events, as GET "
                    "/v1/matches/{id}/replay gives them",
                    path);
}

int run_replay(char **arguments) {
    gboolean json = false, explain = false, quiet = false;
    g_auto(GStrv) files =
        options_parse(arguments, (GOptionEntry[]){JSON_OPTION(&json),
                                                  EXPLAIN_OPTION(&explain),
                                                  {"quiet", 0, 0, G_OPTION_ARG_NONE, &quiet, "Only check the events"},
                                                  {}});
    if (!files)
        return EXIT_USAGE;
    if (g_strv_length(files) != 1)
        return cli_fail_usage("replay", "name one replay file");
    json_auto_t *file = read_json_file(files[0]);
    if (!file || check_form(file, files[0]) != EXIT_SUCCESS)
        return EXIT_FAILURE;
    Faults faults = {};
    Pack *pack = pack_compile(json_object_get(file, "pack"), files[0], nullptr, &faults);
    cli_print_lines("combatd: ", &faults);
    faults_free(&faults);
    Replay replay = {{.json = json}, quiet, .stored = json_object_get(file, "events")};
    int status = pack ? play(&replay, pack->rules, file, explain && !quiet) : EXIT_FAILURE;
    combat_log_free(&replay.log);
    list_free(&replay.text);
    pack_release(pack);
    return status;
}

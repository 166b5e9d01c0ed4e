/* Plays an exported match again, and compares each event with the one that was stored. */
#include "cli/cli.h"
#include "cli/combat_log.h"
#include "engine/battle.h"
#include "engine/revision.h"
#include "match/journal.h"
#include "wire/event_check.h"
#include "wire/requests.h"
#include <stdio.h>

typedef struct {
    CombatLog log;
    EventCheck check;
    bool quiet;
    char *difference; /* the first */
    Buffer text;
} Replay;

static void note_difference(Replay *replay, Slice played) {
    Buffer stored = {};
    json_t *event = event_check_expected(&replay->check);
    if (event)
        put_json(&stored, event, JSON_REAL_PRECISION(15));
    else
        buffer_put(&stored, "nothing");
    replay->difference = g_strdup_printf("first at seq %zu\n  stored:   %.*s\n  replayed: %.*s", replay->check.next + 1,
                                         (int)stored.count, stored.items, (int)played.length, played.bytes);
    list_free(&stored);
}

static void compare_event(void *context, const Event *event) {
    Replay *replay = context;
    if (replay->difference)
        return;
    replay->text.count = 0;
    event_write(&replay->text, event, nullptr);
    json_auto_t *played = json_loadb(replay->text.items, replay->text.count, 0, nullptr);
    EventVerdict verdict = event_check_compare(&replay->check, played);
    Event renumbered = *event;
    renumbered.seq = (int64_t)replay->check.next;
    if (verdict == EVENT_DIFFERS)
        note_difference(replay, buffer_from(&replay->text, 0));
    else if (verdict == EVENT_IS_STORED && !replay->quiet)
        combat_log_event(&replay->log, &renumbered);
}

static void keep_factor(void *replay, int depth, const char *text) {
    factors_add(&((Replay *)replay)->log.factors, depth, text);
}

static void play_commands(Replay *replay, Battle *battle, json_t *file) {
    size_t index;
    json_t *entry;
    json_array_foreach (json_object_get(file, "commands"), index, entry) {
        Problem problem = {};
        if (!replay->difference && !journal_play(battle, entry, &problem) && !replay->difference) {
            g_autofree char *text = g_strdup_printf("commands[%zu] is refused: %s", index, problem.detail);
            note_difference(replay, slice_of(text));
        }
    }
    double seconds = json_number_value(json_object_get(file, "time"));
    if (!replay->difference)
        battle_advance(battle, llround(CLAMP(seconds, 0, LIMIT_COORDINATE) * 1000));
    /* An abort comes from the host, not from a command. */
    json_t *next = event_check_expected(&replay->check);
    if (!replay->difference && !battle_has_ended(battle) &&
        g_strcmp0(json_string_value(json_object_get(next, "cause")), END_CAUSES[END_ABORTED]) == 0)
        battle_abort(battle, battle_seq(battle), battle_time_ms(battle));
    if (!replay->difference && event_check_expected(&replay->check))
        note_difference(replay, slice_of("nothing"));
}

/* A replay that names neither of its versions is from the first release. */
static int64_t version_in(json_t *file, const char *name) {
    return llround(CLAMP(json_number_value(json_object_get(file, name)), 1, INT32_MAX));
}

static int report_difference(Replay *replay, int64_t revision) {
    /* A file from another revision is not at fault, so print the rest of its stored events, which are what really
     * happened. */
    for (; revision != ENGINE_REVISION && !replay->quiet && event_check_expected(&replay->check); replay->check.next++)
        combat_log_stored_event(&replay->log, event_check_expected(&replay->check));
    (void)fflush(stdout);
    if (revision == ENGINE_REVISION)
        return cli_fail("the events differ, %s", replay->difference);
    return cli_fail("the match was played under engine revision %" G_GINT64_FORMAT
                    "; under this program's %d the events would differ, %s",
                    revision, ENGINE_REVISION, replay->difference);
}

static int play(Replay *replay, const Rules *rules, json_t *file, bool explain) {
    g_auto(ParsedJson) parsed = {};
    Setup setup;
    Problem problem = {};
    combat_log_set_mode(&replay->log, rules,
                        json_string_value(json_object_get(json_object_get(file, "setup"), "mode")));
    Battle *battle =
        setup_read(&parsed, json_object_get(file, "setup"), &setup, &problem)
            ? battle_create(rules, &setup, (Observer){compare_event, explain ? keep_factor : nullptr, replay}, &problem)
            : nullptr;
    if (!battle)
        return cli_fail("setup: %s", problem.detail);
    play_commands(replay, battle, file);
    if (!replay->difference) {
        g_autofree char *verdict = g_strdup_printf("all %zu events are the same", replay->check.next);
        combat_log_note(&replay->log, battle_time_ms(battle), verdict);
    }
    battle_destroy(battle);
    return replay->difference ? report_difference(replay, version_in(file, "engine_revision")) : EXIT_SUCCESS;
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
    Diagnostics faults = {};
    Pack *pack = pack_compile_stored(json_object_get(file, "pack"), files[0], &faults);
    cli_print_lines("combatd: ", &faults);
    diagnostics_free(&faults);
    Replay replay = {{.json = json}, {json_object_get(file, "events"), version_in(file, "data_version")}, quiet};
    int status = pack ? play(&replay, pack->rules, file, explain && !quiet) : EXIT_FAILURE;
    combat_log_free(&replay.log);
    list_free(&replay.text);
    g_free(replay.difference);
    pack_release(pack);
    return status;
}

/* Seeded simulation: whatever fails and whenever, nothing that a client was shown is lost or changed. */
#include "base/random.h"
#include "match/journal.h"
#include "support/rig.h"
#include "wire/events.h"
#include "wire/requests.h"

constexpr int MATCHES = 2;
constexpr int STEPS = 160;

static const char *const IDS[MATCHES] = {"real", "manual"};
static const char *const SETUPS[MATCHES] = {
    "{'rules':'arena','entities':[{'id':'a','character':'trainee'},{'id':'b','character':'blademaster','bot':true}]}",
    "{'rules':'arena','clock':'manual','entities':[{'id':'a','character':'trainee'},{'id':'b','character':'blademaster'"
    "}]}"};

/* What clients have been shown of one match. */
typedef struct {
    GHashTable *events;  /* by seq */
    GHashTable *answers; /* by the command's text */
    GPtrArray *sent;
    Stream *stream;
    int64_t streamed, time_ms, created_us;
    bool created, admitting;
    struct Trial *trial;
} Seen;

typedef struct Trial {
    Rig *rig;
    uint64_t seed, random;
    Seen seen[MATCHES];
} Trial;

static struct {
    int64_t events, repeats, unavailable;
} totals;

#define check(seen, condition)                                                                                         \
    if (!(condition))                                                                                                  \
    fail_msg("seed %" G_GUINT64_FORMAT ": " #condition, (seen)->trial->seed)

static unsigned roll(Trial *trial, unsigned sides) {
    return (unsigned)(random_next(&trial->random) % sides);
}

static void see_events(Seen *seen, json_t *events) {
    size_t index;
    json_t *event;
    json_array_foreach (events, index, event) {
        void *seq = GSIZE_TO_POINTER((size_t)number_in(event, "seq"));
        json_t *earlier = g_hash_table_lookup(seen->events, seq);
        check(seen, !earlier || json_equal(earlier, event));
        g_hash_table_insert(seen->events, seq, json_incref(event));
    }
}

static void take_answer(Call *call) {
    Seen *seen = call->owner;
    json_auto_t *answer = call->problem.code ? nullptr : json_loadb(call->answer.items, call->answer.count, 0, nullptr);
    check(seen, call->status != 500 && call->problem.code != PROBLEM_ID_REUSED && (answer || call->problem.code));
    check(seen, call->status != 404 || !seen->created || call->started_us <= seen->created_us);
    totals.unavailable += call->status == 503;
    see_events(seen, json_object_get(answer, "events"));
    if (answer && call->kind == CALL_CREATE && !seen->created) {
        seen->created = true;
        seen->created_us = seen->trial->rig->now_us;
    }
    if (answer && call->kind == CALL_SNAPSHOT) {
        check(seen, llround(number_in(answer, "time") * 1000) >= seen->time_ms);
        seen->time_ms = llround(number_in(answer, "time") * 1000);
    }
    if (answer && call->kind == CALL_COMMAND) {
        char *text = g_strndup(call->body.items, call->body.count);
        json_t *earlier = g_hash_table_lookup(seen->answers, text);
        check(seen, !earlier || json_equal(earlier, answer));
        totals.repeats += earlier != nullptr;
        g_hash_table_insert(seen->answers, text, json_incref(answer));
    }
    call_free(call);
}

static void ignore_wake(Stream *) {}

static void free_stream(Stream *stream) {
    g_free(stream);
}

static void take_admission(Call *call) {
    static const StreamOwner OWNER = {ignore_wake, free_stream};
    Seen *seen = call->owner;
    seen->admitting = false;
    if (!call->problem.code && !seen->trial->rig->powerless)
        stream_open(seen->stream = g_new(Stream, 1), &OWNER, seen->trial->rig->feeds, call);
    call_free(call);
}

static void read_stream(Trial *trial, int match) {
    Seen *seen = &trial->seen[match];
    if (!seen->stream && !seen->admitting) {
        seen->admitting = true;
        rig_send(trial->rig, CALL_ADMIT, IDS[match], seen->streamed, "", take_admission, seen);
    }
    Buffer text = {};
    for (; seen->stream && stream_next(seen->stream, &text); text.count = 0) {
        json_auto_t *message = json_loadb(text.items, text.count, 0, nullptr);
        json_t *events = json_object_get(message, "events");
        check(seen, number_in(json_array_get(events, 0), "seq") == (double)seen->streamed + 1);
        seen->streamed += (int64_t)json_array_size(events);
        see_events(seen, events);
    }
    list_free(&text);
}

static void send_command(Trial *trial, int match) {
    static const char *const COMMANDS[] = {
        "'type':'element','entity':'a','target':'b','element':'Element.Water'",
        "'type':'element','entity':'a','target':'b','element':'Element.Electric'",
        "'type':'element','entity':'b','target':'a','element':'Element.Fire','damage':3.3",
        "'type':'skill','entity':'b','skill':'ComboAttack'",
        "'type':'skill','entity':'b','skill':'SpecialSkill'",
        "'type':'move','entity':'a','position':{'x':0.1234567}",
        "'type':'advance','seconds':0.35"};
    Seen *seen = &trial->seen[match];
    bool again = seen->sent->len > 0 && roll(trial, 3) == 0;
    if (!again)
        g_ptr_array_add(seen->sent, g_strdup_printf("{'id':'c%u',%s}", seen->sent->len,
                                                    COMMANDS[roll(trial, G_N_ELEMENTS(COMMANDS))]));
    const char *text = seen->sent->pdata[again ? roll(trial, seen->sent->len) : seen->sent->len - 1];
    rig_send(trial->rig, CALL_COMMAND, IDS[match], 0, text, take_answer, seen);
}

static void restart(Trial *trial, bool gently) {
    if (gently)
        host_leave(trial->rig->host);
    if (gently)
        rig_settle(trial->rig, 0);
    for (int match = 0; match < MATCHES; match++)
        g_clear_pointer(&trial->seen[match].stream, stream_close);
    rig_crash(trial->rig);
    trial->rig->now_us += 1000 * (int64_t)roll(trial, 100000);
    rig_boot(trial->rig);
    if (roll(trial, 2))
        rig_settle(trial->rig, 0);
}

static void take_step(Trial *trial) {
    Rig *rig = trial->rig;
    int match = (int)roll(trial, MATCHES);
    Seen *seen = &trial->seen[match];
    unsigned choice = roll(trial, 100);
    if (choice < 20 && seen->created)
        send_command(trial, match);
    else if (choice < 20)
        rig_send(rig, CALL_CREATE, IDS[match], 0, SETUPS[match], take_answer, seen);
    else if (choice < 24)
        rig_send(rig, roll(trial, 2) ? CALL_SNAPSHOT : CALL_EVENTS, IDS[match], roll(trial, 20), "", take_answer, seen);
    else if (choice < 30)
        read_stream(trial, match);
    else if (choice < 48)
        rig_work(rig);
    else if (choice < 63)
        rig_run_job(rig);
    else if (choice < 78)
        rig_finish_job(rig);
    else if (choice < 88)
        rig->now_us += 1000 * (int64_t)roll(trial, roll(trial, 8) ? 150 : 3000);
    else if (choice < 96)
        rig_settle(rig, roll(trial, 120));
    else if (choice < 98)
        rig->fault = choice % 2 ? FAULT_ROLL_BACK : FAULT_LOSE_ACKNOWLEDGEMENT;
    else
        restart(trial, roll(trial, 4) == 0);
}

static void compare_replayed(void *context, const Event *event) {
    Buffer text = {};
    event_write(&text, event, nullptr);
    json_auto_t *events = json_array();
    json_array_append_new(events, json_loadb(text.items, text.count, 0, nullptr));
    see_events(context, events);
    list_free(&text);
}

static void check_replay(Trial *trial, int match, size_t count) {
    json_auto_t *file = rig_ask(trial->rig, CALL_REPLAY, IDS[match], 0, "");
    g_auto(ParsedJson) parsed = {};
    Setup setup;
    Problem problem;
    assert_true(setup_read(&parsed, json_object_get(file, "setup"), &setup, &problem));
    Battle *battle = battle_create(catalog_find(trial->rig->catalog, setup.rules, nullptr)->rules, &setup,
                                   (Observer){compare_replayed, nullptr, &trial->seen[match]}, &problem);
    size_t index;
    json_t *entry;
    json_array_foreach (json_object_get(file, "commands"), index, entry)
        check(&trial->seen[match], journal_play(battle, entry, &problem));
    check(&trial->seen[match], battle_seq(battle) == (int64_t)count);
    battle_destroy(battle);
}

static void check_history(Trial *trial, int match) {
    Seen *seen = &trial->seen[match];
    json_auto_t *result = rig_ask(trial->rig, CALL_END, IDS[match], 0, "");
    check(seen, g_strcmp0(text_in(result, "cause"), "deleted") == 0);
    json_auto_t *history = rig_history(trial->rig, IDS[match]);
    totals.events += g_hash_table_size(seen->events);
    see_events(seen, history);
    check(seen, g_hash_table_size(seen->events) == json_array_size(history));
    check(seen, llround(number_in(result, "time") * 1000) >= seen->time_ms);
    for (int i = 0; i < 100 && seen->streamed < (int64_t)json_array_size(history); i++) {
        read_stream(trial, match);
        rig_settle(trial->rig, 100);
    }
    check(seen, seen->streamed == (int64_t)json_array_size(history));
    check_replay(trial, match, json_array_size(history));
}

static void run_trial(uint64_t seed) {
    Trial trial = {rig_start(nullptr, seed), seed, ~seed};
    for (int match = 0; match < MATCHES; match++)
        trial.seen[match] = (Seen){g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)json_decref),
                                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)json_decref),
                                   g_ptr_array_new_with_free_func(g_free), .trial = &trial};
    /* Most trials skip the faults of creating, to reach those of playing sooner. */
    for (int match = 0; match < MATCHES && seed % 4 != 0; match++) {
        rig_send(trial.rig, CALL_CREATE, IDS[match], 0, SETUPS[match], take_answer, &trial.seen[match]);
        rig_settle(trial.rig, 0);
    }
    for (int step = 0; step < STEPS; step++)
        take_step(&trial);
    trial.rig->fault = FAULT_NONE;
    if (roll(&trial, 2))
        restart(&trial, false);
    rig_settle(trial.rig, 0);
    rig_settle(trial.rig, 600);
    assert_null(host_not_ready_reason(trial.rig->host));
    for (int match = 0; match < MATCHES; match++)
        if (trial.seen[match].created)
            check_history(&trial, match);
    restart(&trial, false);
    rig_free(trial.rig);
    for (int match = 0; match < MATCHES; match++) {
        g_hash_table_destroy(trial.seen[match].events);
        g_hash_table_destroy(trial.seen[match].answers);
        g_ptr_array_unref(trial.seen[match].sent);
    }
}

static void nothing_shown_is_lost_or_changed(void **) {
    int64_t seeds = g_getenv("COMBATD_LONG") ? 50000 : 2000;
    for (int64_t seed = 1; seed <= seeds; seed++)
        run_trial((uint64_t)seed);
    print_message("%" G_GINT64_FORMAT " events shown, %" G_GINT64_FORMAT " retries, %" G_GINT64_FORMAT
                  " calls refused by a fault\n",
                  totals.events, totals.repeats, totals.unavailable);
    /* The trials must really have met what they are for. */
    assert_true(totals.events > 20 * seeds && totals.repeats > seeds && totals.unavailable > seeds);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_shown_is_lost_or_changed)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

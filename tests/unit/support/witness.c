#include "support/witness.h"

#include "base/random.h"
#include "match/journal.h"
#include "wire/events.h"
#include "wire/requests.h"

#define check(witness, condition)                                                                                      \
    if (!(condition))                                                                                                  \
    fail_msg("seed %" G_GUINT64_FORMAT ", match %s: " #condition, (witness)->seed, (witness)->id)

WitnessTotals witness_totals;

const char REAL_TIME_SETUP[] =
    "{'rules':'arena','entities':[{'id':'a','character':'trainee'},{'id':'b','character':'blademaster','bot':true}]}";
const char MANUAL_SETUP[] = "{'rules':'arena','clock':'manual','entities':[{'id':'a','character':'trainee'},"
                            "{'id':'b','character':'blademaster'}]}";

void witness_init(Witness *witness, const char *id, const char *setup, uint64_t seed) {
    *witness = (Witness){id,
                         setup,
                         seed,
                         seed ^ g_str_hash(id),
                         .events = g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)json_decref),
                         .answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)json_decref),
                         .sent = g_ptr_array_new_with_free_func(g_free),
                         .streamed = json_array()};
}

void witness_clear(Witness *witness) {
    g_hash_table_destroy(witness->events);
    g_hash_table_destroy(witness->answers);
    g_ptr_array_unref(witness->sent);
    json_decref(witness->streamed);
}

static unsigned roll(Witness *witness, unsigned sides) {
    return (unsigned)(random_next(&witness->random) % sides);
}

/* Gives whether the epoch is the latest. */
static bool see_epoch(Witness *witness, int64_t epoch) {
    if (epoch > witness->epoch) {
        check(witness, witness->may_lose);
        witness_totals.epochs++;
        witness->epoch = epoch;
        witness->time_ms = 0;
        g_hash_table_remove_all(witness->events);
        g_hash_table_remove_all(witness->answers);
    }
    return epoch == witness->epoch;
}

static void see_events(Witness *witness, json_t *events) {
    size_t index;
    json_t *event;
    json_array_foreach (events, index, event) {
        void *seq = GSIZE_TO_POINTER((size_t)number_in(event, "seq"));
        json_t *earlier = g_hash_table_lookup(witness->events, seq);
        check(witness, !earlier || json_equal(earlier, event));
        g_hash_table_insert(witness->events, seq, json_incref(event));
    }
}

static void see_answer(Witness *witness, const Call *call, json_t *answer) {
    see_events(witness, json_object_get(answer, "events"));
    if (call->kind == CALL_SNAPSHOT) {
        int64_t time_ms = llround(number_in(answer, "time") * 1000);
        /* An answer may be overtaken on a link. */
        check(witness, time_ms >= witness->time_ms || call->started_us <= witness->time_seen_us);
        witness->time_ms = MAX(witness->time_ms, time_ms);
        witness->time_seen_us = witness->rig->now_us;
    }
    if (call->kind == CALL_COMMAND) {
        char *text = g_strndup(call->body.items, call->body.count);
        json_t *earlier = g_hash_table_lookup(witness->answers, text);
        check(witness, !earlier || json_equal(earlier, answer));
        witness_totals.repeats += earlier != nullptr;
        g_hash_table_insert(witness->answers, text, json_incref(answer));
    }
}

static void take_answer(Call *call) {
    Witness *witness = call->owner;
    json_auto_t *answer = call->problem.code ? nullptr : json_loadb(call->answer.items, call->answer.count, 0, nullptr);
    bool may_meet_gap = witness->may_lose && g_str_has_prefix(call->problem.detail, "the stored history is damaged");
    check(witness, call->status != 500 || may_meet_gap);
    check(witness, call->problem.code != PROBLEM_ID_REUSED && (answer || call->problem.code));
    check(witness, call->status != 404 || !witness->created || call->started_us <= witness->created_us);
    witness_totals.unavailable += call->status == 503;
    if (answer && call->kind == CALL_CREATE && !witness->created) {
        witness->created = true;
        witness->created_us = witness->rig->now_us;
    }
    if (answer && see_epoch(witness, call->epoch))
        see_answer(witness, call, answer);
    call_free(call);
}

void witness_create(Witness *witness, Rig *rig) {
    if (!witness->rig)
        witness->rig = rig;
    rig_send(rig, CALL_CREATE, witness->id, 0, witness->setup, take_answer, witness);
}

void witness_send_command(Witness *witness, Rig *rig) {
    static const char *const COMMANDS[] = {
        "'type':'element','entity':'a','target':'b','element':'Element.Water'",
        "'type':'element','entity':'a','target':'b','element':'Element.Electric'",
        "'type':'element','entity':'b','target':'a','element':'Element.Fire','damage':3.3",
        "'type':'skill','entity':'b','skill':'ComboAttack'",
        "'type':'skill','entity':'b','skill':'SpecialSkill'",
        "'type':'move','entity':'a','position':{'x':0.1234567}",
        "'type':'advance','seconds':0.35"};
    GPtrArray *sent = witness->sent;
    bool again = sent->len > 0 && roll(witness, 3) == 0;
    if (!again)
        g_ptr_array_add(sent,
                        g_strdup_printf("{'id':'c%u',%s}", sent->len, COMMANDS[roll(witness, G_N_ELEMENTS(COMMANDS))]));
    const char *text = sent->pdata[again ? roll(witness, sent->len) : sent->len - 1];
    rig_send(rig, CALL_COMMAND, witness->id, 0, text, take_answer, witness);
}

void witness_read(Witness *witness, Rig *rig) {
    CallKind kind = roll(witness, 2) ? CALL_SNAPSHOT : CALL_EVENTS;
    rig_send(rig, kind, witness->id, roll(witness, 20), "", take_answer, witness);
}

static void ignore_wake(Stream *) {}

static void free_stream(Stream *stream) {
    g_free(stream);
}

static void take_admission(Call *call) {
    static const StreamOwner OWNER = {ignore_wake, free_stream};
    Witness *witness = call->owner;
    witness->admitting = false;
    if (!call->problem.code && !witness->rig->powerless)
        stream_open(witness->stream = g_new(Stream, 1), &OWNER, witness->rig->feeds, call);
    call_free(call);
}

static void resume(Witness *witness, Rig *rig) {
    Call *call = call_new(CALL_ADMIT, rig->backend, witness->id, take_admission, witness);
    call->after_seq = witness->streamed_seq;
    call->after_epoch = witness->streamed_epoch;
    witness->admitting = true;
    witness->rig = rig;
    host_call(rig->host, call);
}

static void see_message(Witness *witness, json_t *message) {
    json_t *snapshot = json_object_get(message, "snapshot"), *events = json_object_get(message, "events");
    if (snapshot) {
        check(witness, witness->may_lose);
        witness->streamed_seq = json_integer_value(json_object_get(snapshot, "seq"));
        witness->streamed_epoch = json_integer_value(json_object_get(snapshot, "epoch"));
        json_array_clear(witness->streamed);
        return;
    }
    check(witness, number_in(json_array_get(events, 0), "seq") == (double)witness->streamed_seq + 1);
    witness->streamed_seq += (int64_t)json_array_size(events);
    json_array_extend(witness->streamed, events);
    if (see_epoch(witness, witness->stream->epoch))
        see_events(witness, events);
}

void witness_read_stream(Witness *witness, Rig *rig) {
    if (witness->stream && stream_close_code(witness->stream))
        witness_hang_up(witness, witness->rig);
    if (!witness->stream && !witness->admitting)
        resume(witness, rig);
    Buffer text = {};
    for (; witness->stream && stream_next(witness->stream, &text); text.count = 0) {
        json_auto_t *message = json_loadb(text.items, text.count, 0, nullptr);
        see_message(witness, message);
    }
    list_free(&text);
}

void witness_hang_up(Witness *witness, const Rig *rig) {
    if (witness->rig == rig)
        g_clear_pointer(&witness->stream, stream_close);
}

static void compare_replayed(void *witness, const Event *event) {
    Buffer text = {};
    event_write(&text, event, nullptr);
    json_auto_t *events = json_array();
    json_array_append_new(events, json_loadb(text.items, text.count, 0, nullptr));
    see_events(witness, events);
    list_free(&text);
}

static void check_replay(Witness *witness, Rig *rig, int64_t last_seq) {
    json_auto_t *file = rig_ask(rig, CALL_REPLAY, witness->id, 0, "");
    g_auto(ParsedJson) parsed = {};
    Setup setup;
    Problem problem;
    check(witness, setup_read(&parsed, json_object_get(file, "setup"), &setup, &problem));
    Battle *battle = battle_create(catalog_find(rig->catalog, setup.rules, nullptr)->rules, &setup,
                                   (Observer){compare_replayed, nullptr, witness}, &problem);
    size_t index;
    json_t *entry;
    json_array_foreach (json_object_get(file, "commands"), index, entry)
        check(witness, journal_play(battle, entry, &problem));
    check(witness, battle_seq(battle) == last_seq);
    battle_destroy(battle);
}

static void check_stream(Witness *witness, Rig *rig, json_t *history) {
    int64_t last_seq = (int64_t)json_array_size(history);
    for (int i = 0; i < 30 && (i < 3 || witness->streamed_seq != last_seq); i++) {
        witness_read_stream(witness, rig);
        rig_settle(rig, 100);
    }
    check(witness, witness->streamed_seq == last_seq);
    size_t index;
    json_t *event;
    json_array_foreach (witness->streamed, index, event)
        check(witness, json_equal(event, json_array_get(history, (size_t)number_in(event, "seq") - 1)));
}

/* A former host that died with the database may have taken a stretch of history with it. */
static bool has_gap(Witness *witness, Rig *rig) {
    for (int64_t after = 0;;) {
        json_auto_t *page = rig_ask(rig, CALL_EVENTS, witness->id, after, "");
        json_t *events = json_object_get(page, "events");
        if (json_array_size(events) == 0)
            return g_strcmp0(text_in(page, "code"), "damaged") == 0;
        see_events(witness, events);
        after += (int64_t)json_array_size(events);
    }
}

void witness_verify(Witness *witness, Rig *rig) {
    json_auto_t *result = rig_ask(rig, CALL_END, witness->id, 0, "");
    check(witness, g_strcmp0(text_in(result, "cause"), "deleted") == 0);
    json_auto_t *snapshot = rig_ask(rig, CALL_SNAPSHOT, witness->id, 0, "");
    check(witness, see_epoch(witness, json_integer_value(json_object_get(snapshot, "epoch"))));
    if (witness->may_lose && has_gap(witness, rig)) {
        witness_totals.gaps++;
        return;
    }
    json_auto_t *history = rig_history(rig, witness->id);
    witness_totals.events += g_hash_table_size(witness->events);
    see_events(witness, history);
    check(witness, g_hash_table_size(witness->events) == json_array_size(history));
    check(witness, llround(number_in(result, "time") * 1000) >= witness->time_ms);
    check_stream(witness, rig, history);
    check_replay(witness, rig, (int64_t)json_array_size(history));
}

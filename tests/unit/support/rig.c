#include "support/rig.h"

#include "base/log.h"
#include "base/random.h"
#include "cli/cli.h"
#include "wire/requests.h"

static void begin(Database *database) {
    Rig *rig = (Rig *)database;
    rig->writing = true;
    rig->real->pinned = database->pinned;
    rig->real->begin(rig->real);
}

static void run(Database *database, Statement statement) {
    Database *real = ((Rig *)database)->real;
    if (database->failed || ((Rig *)database)->powerless)
        db_fail(real, "%s", database->error);
    real->pinned = database->pinned;
    real->run(real, statement);
    if (real->failed)
        db_fail(database, "%s", real->error);
}

static void pass(Database *) {}

static bool end(Database *database) {
    Rig *rig = (Rig *)database;
    Fault fault = rig->writing ? rig->fault : FAULT_NONE;
    if (fault == FAULT_ROLL_BACK || database->failed)
        db_fail(rig->real, "%s", fault ? "a test's fault" : database->error);
    bool sound = rig->real->end(rig->real);
    /* An acknowledgement is lost with its connection. */
    if (fault == FAULT_LOSE_ACKNOWLEDGEMENT && sound) {
        db_fail(rig->real, "a test's fault");
        rig->real->end(rig->real);
    }
    g_strlcpy(database->error, rig->real->error, sizeof database->error);
    if (fault)
        rig->fault = FAULT_NONE;
    rig->writing = database->failed = false;
    return sound && !fault;
}

static void measure_nothing(Database *, DiskUsage *) {}

static int64_t read_clock(void *rig) {
    return ((Rig *)rig)->now_us += ((Rig *)rig)->tick_us;
}

static int64_t read_wall_clock(void *context) {
    const Rig *rig = context;
    return rig->wall_origin_ms + rig->now_us / 1000;
}

static uint64_t draw(void *rig) {
    return random_next(&((Rig *)rig)->random);
}

static void submit(void *context, Job *job) {
    Rig *rig = context;
    g_queue_push_tail(job->computes && rig->holds_computations ? &rig->held : &rig->waiting, job);
}

void rig_release_computations(Rig *rig) {
    rig->holds_computations = false;
    while (rig->held.length > 0)
        g_queue_push_tail(&rig->waiting, g_queue_pop_head(&rig->held));
}

static void mint_blank(void *, const Caller *, int64_t, Buffer *out) {
    put_string(out, "");
}

static Catalog *shipped_packs() {
    static Catalog catalog;
    if (catalog.layers[LAYER_SHIPPED].count == 0)
        assert_true(load_packs(&catalog, nullptr));
    return &catalog;
}

static void settle_alone(Rig *rig, int64_t duration_ms) {
    rig->now_us += duration_ms * 1000;
    for (int quiet = 0; quiet < 3; rig_finish_job(rig)) {
        rig_work(rig);
        quiet = rig->waiting.length + rig->finished.length > 0 ? 0 : quiet + 1;
        rig_run_job(rig);
    }
}

Rig *rig_assemble(Catalog *catalog, uint64_t seed, Database *real) {
    log_silence(true);
    Rig *rig = g_new(Rig, 1);
    *rig = (Rig){{begin, run, pass, end, measure_nothing, pass, .shared = real->shared},
                 real,
                 .catalog = catalog ? catalog : shipped_packs(),
                 .settings = {real->shared, 1000, 240, 1800000, 1000, {86400000, 1 << 30}},
                 .backend = caller_new(&(Caller){ROLE_BACKEND}, "key"),
                 .now_us = 1000000,
                 .wall_origin_ms = 1800000000000,
                 .random = seed,
                 .address = "",
                 .ports = {{rig, read_clock, draw, submit, read_wall_clock}, mint_blank},
                 .settle = settle_alone};
    return rig;
}

Rig *rig_start(Catalog *catalog, uint64_t seed) {
    Rig *rig = rig_assemble(catalog, seed, sqlite_open(":memory:", nullptr));
    rig_boot(rig);
    rig_settle(rig, 0);
    return rig;
}

void rig_boot(Rig *rig) {
    rig->powerless = false;
    rig->store = store_create(&rig->database, rig->address);
    store_set_join_settings(rig->store, (JoinSettings){rig->settings.lease_ms});
    rig->host = host_create(rig->ports, rig->settings, rig->catalog);
    rig->feeds = feeds_create(rig->host);
}

void rig_crash(Rig *rig) {
    rig->powerless = true;
    host_halt(rig->host);
    rig_release_computations(rig);
    while (rig->waiting.length + rig->finished.length > 0) {
        rig_run_job(rig);
        rig_finish_job(rig);
    }
    host_destroy(rig->host);
    feeds_destroy(rig->feeds);
    store_destroy(rig->store);
}

void rig_free(Rig *rig) {
    if (!rig->powerless)
        rig_crash(rig);
    rig->real->close(rig->real);
    caller_release(rig->backend);
    g_free(rig);
}

void rig_work(Rig *rig) {
    host_begin_turn(rig->host);
    host_work(rig->host);
    feeds_work(rig->feeds);
    host_end_turn(rig->host);
}

void rig_run_job(Rig *rig) {
    /* As on the storage thread, an urgent job may overtake the others. */
    GList *link = rig->waiting.head;
    for (GList *other = draw(rig) % 2 ? link : nullptr; other && !((Job *)link->data)->urgent; other = other->next)
        if (((Job *)other->data)->urgent)
            link = other;
    if (!link)
        return;
    job_run(link->data, rig->store);
    g_queue_push_tail(&rig->finished, link->data);
    g_queue_delete_link(&rig->waiting, link);
}

void rig_finish_job(Rig *rig) {
    Job *job = g_queue_pop_head(&rig->finished);
    if (job)
        job->done(job);
}

void rig_settle(Rig *rig, int64_t duration_ms) {
    rig->settle(rig, duration_ms);
}

void rig_send(Rig *rig, CallKind kind, const char *id, int64_t after_seq, const char *body, void (*done)(Call *),
              void *owner) {
    Call *call = call_new(kind, rig->backend, id, done, owner);
    g_autofree char *text = with_double_quotes(body);
    call->after_seq = after_seq;
    g_strlcpy(call->pack_name, id, sizeof call->pack_name);
    g_strlcpy(call->node_name, id, sizeof call->node_name);
    buffer_put(&call->body, text);
    host_call(rig->host, call);
}

typedef struct {
    Rig *rig;
    Buffer text;
    json_t *answer;
} Question;

static void keep_answer(Call *call) {
    Question *question = call->owner;
    buffer_put_slice(&question->text, buffer_from(&call->answer, 0));
    if (call->bookmark.count > 0) {
        Call *next = call_new(CALL_NEXT_PIECE, call->caller, call->match_id, keep_answer, question);
        buffer_put_slice(&next->body, buffer_from(&call->bookmark, 0));
        host_call(question->rig->host, next);
    } else {
        question->answer = call->problem.code ? json_pack("{ssss}", "code", problem_name(&call->problem), "detail",
                                                          call->problem.detail)
                                              : json_loadb(question->text.items, question->text.count, 0, nullptr);
        assert_non_null(question->answer);
    }
    call_free(call);
}

json_t *rig_ask(Rig *rig, CallKind kind, const char *id, int64_t after_seq, const char *body) {
    Question question = {rig};
    rig_send(rig, kind, id, after_seq, body, keep_answer, &question);
    for (int waited_ms = 0; waited_ms < 10000 && !question.answer; waited_ms++)
        rig_settle(rig, waited_ms > 0);
    list_free(&question.text);
    assert_non_null(question.answer);
    return question.answer;
}

json_t *rig_history(Rig *rig, const char *id) {
    json_t *events = json_array();
    for (size_t count = SIZE_MAX; count != json_array_size(events);) {
        count = json_array_size(events);
        json_auto_t *page = rig_ask(rig, CALL_EVENTS, id, (int64_t)count, "");
        if (!json_object_get(page, "events"))
            fail_msg("%s", text_in(page, "detail"));
        json_array_extend(events, json_object_get(page, "events"));
    }
    return events;
}

void rig_do(Rig *rig, CallKind kind, const char *id, const char *body) {
    json_auto_t *answer = rig_ask(rig, kind, id, 0, body);
    if (text_in(answer, "code"))
        fail_msg("%s", text_in(answer, "detail"));
}

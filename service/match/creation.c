/* New matches. */
#include "engine/revision.h"
#include "match/state.h"
#include "wire/snapshot.h"
#include <xxhash.h>

bool create_request_read(CreateRequest *request, Call *call) {
    if (!parsed_json_load(&request->parsed, buffer_from(&call->body, 0), &call->problem) ||
        !setup_read(&request->parsed, request->parsed.json, &request->setup, &call->problem))
        return false;
    Buffer text = {};
    setup_write(&text, &request->setup);
    request->hash = (int64_t)XXH3_64bits(text.items, text.count);
    list_free(&text);
    return true;
}

void create_request_clear(CreateRequest *request) {
    parsed_json_free(&request->parsed);
}

void serve_repeated_create(HostedMatch *match, Call *call) {
    g_auto(CreateRequest) request = {};
    if (!create_request_read(&request, call))
        return;
    if (request.hash == match->setup_hash)
        put_all_tokens(match, &call->answer);
    else
        refuse(&call->problem, PROBLEM_MATCH_EXISTS, "id: \"%s\" was created with another body", match->id);
}

typedef struct {
    HostedMatch *match;
    Call *call;
    MatchCreated *done;
    void *context;
    Buffer origin;
    Checkpoint checkpoint;
    NewMatch row;
} Insertion;

static void finish_insertion(void *context, bool committed) {
    g_autofree Insertion *insertion = context;
    HostedMatch *match = insertion->match;
    checkpoint_free(&insertion->checkpoint);
    list_free(&insertion->origin);
    if (!committed || !insertion->row.inserted) {
        hosted_match_destroy(match, nullptr);
        insertion->done(insertion->context, committed ? MATCH_NOT_INSERTED : MATCH_STORE_FAILED, nullptr);
        return;
    }
    match_log_start_new(match->log);
    match_start_clock(match);
    match->scheduler->runtime->metrics.created++;
    insertion->call->status = 201;
    put_all_tokens(match, &insertion->call->answer);
    insertion->done(insertion->context, MATCH_CREATED, match);
}

bool hosted_match_create(Scheduler *scheduler, Call *call, CreateRequest *request, const Pack *pack, MatchCreated *done,
                         void *context) {
    Runtime *runtime = scheduler->runtime;
    Setup *setup = &request->setup;
    HostedMatch *match =
        match_allocate(scheduler, call->match_id, (int64_t)(runtime_random(runtime) % INT64_MAX) + 1, pack);
    match->setup_hash = request->hash;
    match->explain = setup->explain.value;
    if (!setup->seed.given)
        setup->seed = (MaybeInteger){true, (int64_t)(runtime_random(runtime) >> 11)};
    if (!(match->battle = battle_create(pack->rules, setup, match_observer(match), &call->problem))) {
        hosted_match_destroy(match, nullptr);
        return false;
    }
    g_free(factors_take(&match->factors));
    Insertion *insertion = g_new(Insertion, 1);
    *insertion = (Insertion){match, call, done, context, .checkpoint = match_log_first_checkpoint(match->log)};
    put_key(&insertion->origin, "setup");
    setup_write(&insertion->origin, setup);
    put_key(&insertion->origin, "snapshot");
    snapshot_write(&insertion->origin, match->battle, 0);
    insertion->row = (NewMatch){match->id,
                                pack->rules->name,
                                pack->hash,
                                buffer_from(&pack->text, 0),
                                buffer_from(&insertion->origin, 0),
                                match->setup_hash,
                                ENGINE_REVISION,
                                &insertion->checkpoint,
                                request->uploads_version};
    group_commit_insert(scheduler->commit, &insertion->row, finish_insertion, insertion);
    return true;
}

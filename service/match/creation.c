/* New matches. */
#include "match/hosting.h"
#include "wire/requests.h"
#include "wire/snapshot.h"
#include <xxhash.h>

static bool read_setup(Reading *reading, Call *call, Setup *setup, int64_t *hash) {
    if (!reading_open(reading, buffer_from(&call->body, 0), &call->problem) ||
        !setup_read(reading, reading->json, setup, &call->problem))
        return false;
    Buffer text = {};
    setup_write(&text, setup);
    *hash = (int64_t)XXH3_64bits(text.items, text.count);
    list_free(&text);
    return true;
}

void serve_create_again(Game *game, Call *call) {
    g_auto(Reading) reading = {};
    Setup setup;
    int64_t hash;
    if (!read_setup(&reading, call, &setup, &hash))
        return;
    if (hash == game->setup_hash)
        put_all_tokens(game, &call->answer);
    else
        refuse(&call->problem, PROBLEM_MATCH_EXISTS, "id: \"%s\" was created with another body", game->match->id);
}

typedef struct {
    HostJob job;
    Game *game;
    Call *call;
    Buffer origin;
    Checkpoint checkpoint;
    bool inserted;
} Creation;

static bool run_creation(Job *job, Store *store) {
    Creation *creation = (Creation *)job;
    const Pack *pack = creation->game->pack;
    NewMatch match = {creation->call->name,
                      pack->rules->name,
                      pack->hash,
                      buffer_from(&pack->text, 0),
                      buffer_from(&creation->origin, 0),
                      creation->game->setup_hash,
                      ENGINE_REVISION,
                      &creation->checkpoint};
    return store_insert(store, &match, &creation->inserted);
}

static void finish_creation(HostJob *job, bool current) {
    Creation *creation = (Creation *)job;
    Host *host = job->host;
    Game *game = creation->game;
    Match *match = game->match;
    Call *call = creation->call;
    host->creating--;
    if (current && creation->inserted) {
        game->released_seq = game->settled_seq = game->checkpointed_seq;
        game_begin(game);
        game->retired = game->closed;
        host->metrics.created++;
        call->status = 201;
        put_all_tokens(game, &call->answer);
        answer_now(host, call);
    } else {
        game_free(game);
        if (current) /* another node was first */
            list_add(&match->waiting, call);
        else
            answer_unavailable(host, call);
    }
    if (current) {
        match->busy = false;
        route_waiting(host, match);
    }
    checkpoint_free(&creation->checkpoint);
    list_free(&creation->origin);
}

/* New matches are the first work to be shed, so that running ones go on. */
static bool has_room(const Host *host, Problem *problem) {
    if (host->short_of_space)
        return refuse(problem, PROBLEM_STORAGE_FULL, "the data folder's disk is nearly full");
    if (host->metrics.matches + host->creating >= host->settings.max_matches)
        return refuse(problem, PROBLEM_OVERLOADED, "this node is at its limit of %" G_GINT64_FORMAT " matches",
                      host->settings.max_matches);
    if (host->strained_sweeps >= 2)
        return refuse(problem, PROBLEM_OVERLOADED, "most commands are waiting past the limit of %d ms",
                      LIMIT_COMMAND_WAIT_MS);
    return next_wake_ms(host) > host->now_ms - LIMIT_LAG_MS ||
           refuse(problem, PROBLEM_OVERLOADED, "running matches are past the limit of %d ms behind", LIMIT_LAG_MS);
}

static Pack *find_pack(Host *host, const char *name, Problem *problem) {
    if (!upload_is_readable(host, name, problem))
        return nullptr;
    Pack *pack = catalog_find(host->catalog, name, nullptr);
    if (pack)
        return pack_share(host, pack);
    Suggestion suggestion = {.wanted = name};
    catalog_offer(host->catalog, &suggestion);
    refuse(problem, PROBLEM_UNKNOWN_NAME, "rules: unknown pack \"%s\"%s", name, suggestion_text(&suggestion));
    return nullptr;
}

static Game *make_game(Host *host, Match *match, Call *call, Buffer *origin) {
    g_auto(Reading) reading = {};
    Setup setup;
    int64_t hash;
    Pack *pack;
    if (!read_setup(&reading, call, &setup, &hash) || !has_room(host, &call->problem) ||
        !(pack = find_pack(host, setup.rules, &call->problem)))
        return nullptr;
    Game *game = game_new(host, match, (int64_t)(host->ports.random(host->ports.context) % INT64_MAX) + 1, pack);
    game->setup_hash = hash;
    game->explain = setup.explain.value;
    if (!setup.seed.given)
        setup.seed = (MaybeInteger){true, (int64_t)(host->ports.random(host->ports.context) >> 11)};
    if (!(game->battle = battle_create(pack->rules, &setup, game_observer(game), &call->problem))) {
        game_free(game);
        return nullptr;
    }
    g_free(factors_take(&game->factors));
    put_key(origin, "setup");
    setup_write(origin, &setup);
    put_key(origin, "snapshot");
    snapshot_write(origin, game->battle);
    return game;
}

void match_create(Host *host, Match *match, Call *call) {
    Buffer origin = {};
    Game *game = make_game(host, match, call, &origin);
    if (!game) {
        answer_now(host, call);
        return;
    }
    Creation *creation = g_new(Creation, 1);
    *creation = (Creation){.game = game, .call = call, .origin = origin, .checkpoint = checkpoint_make(game)};
    match->busy = true;
    host->creating++;
    host_submit(host, &creation->job, run_creation, finish_creation, JOB_VITAL);
}

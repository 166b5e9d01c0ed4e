/* A battle in memory, and the clock that drives it. */
#include "match/hosting.h"
#include "match/journal.h"

constexpr int WAKING_BUDGET_MS = 10;
constexpr int FOLLOWERS_LAG_MS = 50;

Game *game_new(Host *host, Match *match, int64_t key, Pack *pack) {
    Game *game = g_new(Game, 1);
    *game = (Game){.host = host, .match = match, .key = key, .pack = pack};
    return game;
}

static void observe_event(void *context, const Event *event) {
    Game *game = context;
    g_autofree char *factors = game->explain ? factors_take(&game->factors) : nullptr;
    event_write(&game->history.text, event, event->type == EVENT_DAMAGE ? factors : nullptr);
    history_close_event(&game->history);
}

static void observe_factor(void *context, int depth, const char *text) {
    factors_add(&((Game *)context)->factors, depth, text);
}

Observer game_observer(Game *game) {
    return (Observer){observe_event, game->explain ? observe_factor : nullptr, game};
}

/* A wake that comes too early does no harm, so one is only ever moved forward. */
static void schedule_wake(Game *game) {
    int64_t due_ms = battle_next_due(game->battle);
    Agenda *wakes = &game->host->wakes;
    if (!battle_has_manual_clock(game->battle) && due_ms != NEVER &&
        game->origin_ms + due_ms < agenda_due_ms(wakes, &game->wake))
        agenda_set(wakes, &game->wake, game->origin_ms + due_ms);
}

void game_begin(Game *game) {
    game->origin_ms = game->host->now_ms - battle_time_ms(game->battle);
    game->played_ms = game->host->now_ms;
    game->logged_seq = game->released_seq;
    game->logged_ms = battle_time_ms(game->battle);
    game->match->game = game;
    game->begun = true;
    game->host->metrics.matches += !game->closed;
    schedule_wake(game);
}

void game_free(Game *game) {
    game->host->metrics.matches -= game->begun && !game->closed;
    agenda_set(&game->host->wakes, &game->wake, NEVER);
    gate_forget(game);
    battle_destroy(game->battle);
    pack_give_back(game->host, game->pack);
    g_free(factors_take(&game->factors));
    senders_free(&game->senders);
    history_reset(&game->history, 0);
    list_free(&game->followers);
    list_free(&game->result);
    list_free(&game->entries);
    list_free(&game->receipts);
    g_free(game);
}

static void after_rules(Game *game) {
    game->host->running_key = 0;
    /* Factors that explain no event must not reach a later one, which after a restore would lack them. */
    if (game->explain)
        g_free(factors_take(&game->factors));
    schedule_wake(game);
}

void game_catch_up(Game *game) {
    if (battle_has_manual_clock(game->battle) || game->host->now_ms - game->origin_ms <= battle_time_ms(game->battle))
        return;
    game->host->running_key = game->key;
    battle_advance(game->battle, game->host->now_ms - game->origin_ms);
    after_rules(game);
}

Outcome game_submit(Game *game, const Command *command, Problem *problem) {
    game->host->running_key = game->key;
    Outcome outcome = battle_submit(game->battle, command, problem);
    after_rules(game);
    return outcome;
}

void game_end(Game *game, const char *cause) {
    Command command = {COMMAND_END, .cause = cause};
    game_catch_up(game);
    if (!battle_has_ended(game->battle)) {
        journal_write(&game->entries, battle_time_ms(game->battle), &command);
        game_submit(game, &command, &(Problem){});
    }
    gate_touch(game);
}

int64_t next_wake_ms(const Host *host) {
    return host->state == HOST_UP ? agenda_next_ms(&host->wakes) : NEVER;
}

void wake_games(Host *host) {
    for (int64_t start_ms = host->now_ms; next_wake_ms(host) <= start_ms;) {
        Game *game = (Game *)agenda_take(&host->wakes, start_ms);
        game_catch_up(game);
        schedule_wake(game);
        if (battle_seq(game->battle) > game->logged_seq)
            gate_touch(game);
        if (host_now_ms(host) - start_ms >= WAKING_BUDGET_MS)
            return;
    }
}

void trim_history(Game *game) {
    if (game->host->now_ms - game->trim_ms < FOLLOWERS_LAG_MS)
        return;
    history_trim(&game->history, game->trim_seq);
    game->trim_seq = game->settled_seq;
    game->trim_ms = game->host->now_ms;
}

void sweep_game(Game *game) {
    Host *host = game->host;
    trim_history(game);
    history_shrink(&game->history);
    if (game->entries.count + game->receipts.count == 0) {
        list_free(&game->entries);
        list_free(&game->receipts);
    }
    if (game->followers.count > 0)
        game->played_ms = host->now_ms;
    serve_followers(game, true);
    if (host->state == HOST_UP && !battle_has_ended(game->battle) &&
        host->now_ms - game->played_ms >= host->settings.idle_ms)
        game_end(game, END_CAUSES[END_IDLE]);
}

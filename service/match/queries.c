/* Answers a call on a match that is in memory. */
#include "match/hosting.h"
#include "wire/fields.h"
#include "wire/snapshot.h"

constexpr int FOLLOW_MS = 10000;
constexpr int SPECTATOR_ALLOWANCES = 20;

static void write_result(const Game *game, Buffer *out) {
    buffer_put(out, "{");
    put_identity(out, game->match->id, game->key);
    put_member(out, "rules", string, game->pack->rules->name);
    put_member(out, "mode", string, battle_mode_name(game->battle));
    result_write_members(out, game->battle);
    buffer_put(out, "}");
}

void put_result(Game *game, Buffer *out) {
    if (game->result.count == 0)
        write_result(game, &game->result);
    buffer_put_slice(out, buffer_from(&game->result, 0));
}

static void answer_follower(Game *game, Call *call) {
    call->over = game->retired && call->number >= game->released_seq;
    call->age_ms = game->host->now_ms - game->released_ms;
    buffer_put(&call->answer, "{");
    excerpt_events(&game->history, call, call->number, game->released_seq, LIMIT_PAGE_BYTES);
    if (call->excerpt)
        excerpt_read(game->host, call);
    else
        answer_now(game->host, call);
}

void serve_followers(Game *game, bool overdue_too) {
    size_t kept = 0;
    list_each (follower, &game->followers) {
        Call *call = *follower;
        if (call->number < game->released_seq || call->brief ||
            (overdue_too && game->host->now_ms >= call->deadline_ms))
            answer_follower(game, call);
        else
            game->followers.items[kept++] = call;
    }
    game->followers.count = kept;
}

/* Released events are stored already, so a follower need not pass the gate. */
static void follow(Game *game, Call *call) {
    game->played_ms = game->host->now_ms;
    game->host->metrics.follows += call->forwarded;
    call->deadline_ms = game->host->now_ms + FOLLOW_MS;
    list_add(&game->followers, call);
    serve_followers(game, false);
}

typedef struct {
    const char *target;
    Buffer reactions;
    char first[LIMIT_TAG_LENGTH + 1];
    double multiplier;
} Preview;

static void observe_preview(void *context, const Event *event) {
    Preview *preview = context;
    if (event->type != EVENT_REACTION || strcmp(event->target, preview->target) != 0)
        return;
    if (!*preview->first)
        g_strlcpy(preview->first, event->reaction, sizeof preview->first);
    preview->multiplier *= event->multiplier;
    put_separator(&preview->reactions);
    buffer_put(&preview->reactions, "{");
    event_write_members(&preview->reactions, event);
    buffer_put(&preview->reactions, "}");
}

static void serve_preview(Game *game, Call *call) {
    static const Field FIELDS[] = {
        {"target", FIELD_ID, offsetof(Command, target), ANY_VARIANT, ANY_VARIANT},
        {"element", FIELD_TAG, offsetof(Command, element), ANY_VARIANT, ANY_VARIANT},
        {"entity", FIELD_ID, offsetof(Command, entity), ANY_VARIANT},
        {"amount", FIELD_NUMBER, offsetof(Command, amount), ANY_VARIANT, 0, 1e-6, LIMIT_COORDINATE},
        {}};
    g_auto(Reading) reading = {};
    Command command = {COMMAND_ELEMENT};
    if (!reading_open(&reading, buffer_from(&call->body, 0), &call->problem) ||
        !record_read(&reading, reading.json, FIELDS, ANY_VARIANT, &command, &call->problem))
        return;
    if (!command.entity)
        command.entity = call->caller->role == ROLE_PLAYER ? call->caller->entity : command.target;
    Preview preview = {command.target, .multiplier = 1};
    game->host->running_key = game->key;
    if (battle_preview(game->battle, &command, (Observer){observe_preview, nullptr, &preview}, &call->problem)) {
        Buffer *out = &call->answer;
        buffer_put(out, "{");
        put_member(out, "reaction", string, *preview.first ? preview.first : nullptr);
        put_member(out, "damage_multiplier", number, preview.multiplier);
        buffer_put(out, ",\"reactions\":[");
        buffer_put_slice(out, buffer_from(&preview.reactions, 0));
        buffer_put(out, "]}");
    }
    game->host->running_key = 0;
    list_free(&preview.reactions);
}

/* In commands. What takes in the whole match costs by its size. */
static double cost_of(const Game *game, CallKind kind) {
    double size = 1 + (double)battle_slot_count(game->battle) / 16;
    return kind == CALL_PREVIEW                           ? 4 * size
           : kind == CALL_SNAPSHOT || kind == CALL_RESULT ? size
           : kind == CALL_EVENTS                          ? 2
                                                          : 1;
}

static Sender *admit(Game *game, Call *call) {
    const Caller *caller = call->caller;
    if (!caller_knows_instance(caller, game->key, &call->problem))
        return nullptr;
    Sender *sender = senders_get(&game->senders, caller);
    double rate = (double)game->host->settings.player_rate * (caller->role == ROLE_PLAYER ? 1 : SPECTATOR_ALLOWANCES);
    if (caller->role == ROLE_BACKEND || sender_spend(sender, cost_of(game, call->kind), rate, game->host->now_ms))
        return sender;
    refuse(&call->problem, PROBLEM_RATE_LIMITED, "the limit of %.0f requests a second is reached", rate);
    return nullptr;
}

static void answer(Game *game, Sender *sender, Call *call) {
    switch (call->kind) {
    case CALL_COMMAND:
        serve_command(game, sender, call);
        break;
    case CALL_WELCOME:
        snapshot_write_messages(&call->answer, game->battle);
        break;
    case CALL_SNAPSHOT:
        snapshot_write(&call->answer, game->battle);
        break;
    case CALL_EVENTS:
        buffer_put(&call->answer, "{");
        excerpt_events(&game->history, call, call->number, battle_seq(game->battle),
                       call->brief ? MESSAGE_EVENT_BYTES : LIMIT_PAGE_BYTES);
        break;
    case CALL_END:
        game_end(game, END_CAUSES[END_DELETED]);
        put_result(game, &call->answer);
        break;
    case CALL_RESULT:
        if (battle_has_ended(game->battle))
            put_result(game, &call->answer);
        else
            refuse(&call->problem, PROBLEM_RUNNING, "the match has not ended");
        break;
    case CALL_PREVIEW:
        serve_preview(game, call);
        break;
    case CALL_CREATE:
        serve_create_again(game, call);
        break;
    case CALL_TOKENS:
        serve_tokens(game, call);
        break;
    case CALL_REPLAY:
        gate_ask_checkpoint(game);
        excerpt_replay(game, call);
        break;
    default:
        break;
    }
}

void serve(Game *game, Call *call) {
    Host *host = game->host;
    Sender *sender = admit(game, call);
    call->key = game->key;
    if (!sender) {
        answer_now(host, call);
    } else if (call->kind == CALL_FOLLOW) {
        follow(game, call);
    } else if (call->kind == CALL_PURGE) {
        match_purge(host, game->match, game->key, call);
    } else {
        /* Time that an answer shows must be stored, and these show none. */
        if (call->kind != CALL_ADMIT && call->kind != CALL_EVENTS) {
            game_catch_up(game);
            gate_touch(game);
        }
        call->seq = battle_seq(game->battle);
        answer(game, sender, call);
        gate_hold(host, call);
    }
}

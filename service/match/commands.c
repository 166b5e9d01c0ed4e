/* A command's way through a match: read, checked against earlier ids, run, journalled and answered. */
#include "match/hosting.h"
#include "match/journal.h"
#include "wire/requests.h"
#include <xxhash.h>

static void write_answer(Game *game, Call *call, const Command *command, const Receipt *receipt) {
    Buffer *out = &call->answer;
    call->seq = receipt->seq;
    call->quiet = command->type == COMMAND_MOVE && !command->id;
    if (!call->brief) {
        buffer_put(out, "{\"command\":");
        put_string(out, command->id);
    }
    if (receipt->outcome == OUTCOME_QUEUED)
        put_member(out, "queued", bool, true);
    if (receipt->outcome == OUTCOME_PARTIAL)
        put_member(out, "partial", bool, true);
    if (command->type == COMMAND_PING || command->type == COMMAND_ADVANCE)
        put_member(out, "time", seconds, receipt->time_ms);
    if (command->type == COMMAND_ADD) {
        put_key(out, "tokens");
        buffer_put(out, "{");
        put_player_token(game, command->entity, DEFAULT_TOKEN_SECONDS, out);
        buffer_put(out, "}");
    }
    if (!call->brief)
        excerpt_events(&game->history, call, receipt->seq - receipt->events, receipt->seq, SIZE_MAX);
}

static void run(Game *game, Sender *sender, Call *call, const Command *command) {
    const Battle *battle = game->battle;
    size_t journalled = game->entries.count;
    Receipt receipt = {command->id ? XXH3_64bits(command->id, strlen(command->id)) : 0};
    Slice text = journal_write(&game->entries, battle_time_ms(battle), command);
    receipt.body = command->id ? XXH3_64bits(text.bytes, text.length) : 0;
    const Receipt *earlier = command->id ? sender_find(sender, receipt.id, battle_time_ms(battle)) : nullptr;
    int64_t seq_before = battle_seq(battle);
    if (!earlier)
        receipt.outcome = game_submit(game, command, &call->problem);
    else if (earlier->body == receipt.body)
        write_answer(game, call, command, earlier);
    else
        refuse(&call->problem, PROBLEM_ID_REUSED, "id: \"%s\" was used for another command", command->id);
    if (receipt.outcome == OUTCOME_REFUSED || command->type == COMMAND_PING)
        game->entries.count = journalled;
    if (receipt.outcome == OUTCOME_REFUSED)
        return;
    receipt.time_ms = battle_time_ms(battle);
    receipt.seq = battle_seq(battle);
    receipt.events = (uint32_t)(battle_seq(battle) - seq_before);
    /* A ping changes nothing, and is asked again for a new time. */
    if (command->id && command->type != COMMAND_PING)
        sender_remember(sender, receipt, &game->receipts);
    write_answer(game, call, command, &receipt);
}

void serve_command(Game *game, Sender *sender, Call *call) {
    g_auto(Reading) reading = {};
    Command command;
    const char *player = call->caller->role == ROLE_PLAYER ? call->caller->entity : nullptr;
    game->played_ms = game->host->now_ms;
    if (!reading_open(&reading, buffer_from(&call->body, 0), &call->problem) ||
        !command_read(&reading, reading.json, (int)call->number, player, &command, &call->problem))
        return;
    if (command.id)
        g_strlcpy(call->command, command.id, sizeof call->command);
    run(game, sender, call, &command);
}

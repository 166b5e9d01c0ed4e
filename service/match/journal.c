#include "match/journal.h"

#include "wire/requests.h"

Slice journal_write(Buffer *out, int64_t time_ms, const Command *command) {
    put_separator(out);
    buffer_put(out, "{\"time\":");
    put_seconds(out, time_ms);
    if (command->player)
        put_member(out, "player", string, command->player);
    buffer_put(out, ",\"command\":");
    size_t start = out->count;
    command_write(out, command);
    buffer_put(out, "}");
    return (Slice){out->items + start, out->count - start - 1};
}

typedef struct {
    MaybeInteger time_ms;
    json_t *command, *player;
} Entry;

bool journal_play(Battle *battle, json_t *json, Problem *problem) {
    static const Field FIELDS[] = {
        {"time", FIELD_TIME, offsetof(Entry, time_ms), .required = true, .min = 0, .max = LIMIT_COORDINATE},
        {"command", FIELD_JSON, offsetof(Entry, command), .required = true},
        {"player", FIELD_JSON, offsetof(Entry, player)},
        {}};
    g_auto(ParsedJson) parsed = {};
    Entry entry = {};
    Command command;
    /* The player is read literally, since an entity may be named None. */
    const char *player = json_string_value(json_object_get(json, "player"));
    if (!fields_read(&parsed, json, FIELDS, &entry, problem) ||
        !command_read(&parsed, entry.command, ANY_COMMAND, player, &command, problem))
        return false;
    battle_advance(battle, entry.time_ms.value);
    return battle_submit(battle, &command, problem) != OUTCOME_REFUSED;
}

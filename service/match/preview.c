/* What an element would cause now, worked out on a copy of the battle. */
#include "match/state.h"

typedef struct {
    const char *target;
    Buffer reactions;
    char first[LIMIT_TAG_LENGTH + 1];
    double multiplier;
} Preview;

static void observe_preview(void *context, const Event *event) {
    Preview *preview = context;
    if (event->type != EVENT_REACTION || strcmp(event->reaction.target, preview->target) != 0)
        return;
    if (!*preview->first)
        g_strlcpy(preview->first, event->reaction.reaction, sizeof preview->first);
    preview->multiplier *= event->reaction.multiplier;
    put_separator(&preview->reactions);
    buffer_put(&preview->reactions, "{");
    event_write_fields(&preview->reactions, event);
    buffer_put(&preview->reactions, "}");
}

void serve_preview(HostedMatch *match, Call *call) {
    static const Field FIELDS[] = {
        {"target", FIELD_ID, offsetof(Command, target), .required = true},
        {"element", FIELD_TAG, offsetof(Command, element), .required = true},
        {"entity", FIELD_ID, offsetof(Command, entity)},
        {"amount", FIELD_NUMBER, offsetof(Command, amount), .min = 1e-6, .max = LIMIT_COORDINATE},
        {}};
    g_auto(ParsedJson) parsed = {};
    Command command = {COMMAND_ELEMENT};
    if (!parsed_json_load(&parsed, buffer_from(&call->body, 0), &call->problem) ||
        !fields_read(&parsed, parsed.json, FIELDS, &command, &call->problem))
        return;
    if (!command.entity)
        command.entity = call->caller->role == ROLE_PLAYER ? call->caller->entity : command.target;
    Preview preview = {command.target, .multiplier = 1};
    if (battle_preview(match->battle, &command, (Observer){observe_preview, nullptr, &preview}, &call->problem)) {
        Buffer *out = &call->answer;
        buffer_put(out, "{");
        put_member(out, "reaction", string, *preview.first ? preview.first : nullptr);
        put_member(out, "damage_multiplier", number, preview.multiplier);
        buffer_put(out, ",\"reactions\":[");
        buffer_put_slice(out, buffer_from(&preview.reactions, 0));
        buffer_put(out, "]}");
    }
    list_free(&preview.reactions);
}

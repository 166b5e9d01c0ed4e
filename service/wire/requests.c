#include "wire/requests.h"

#include "base/names.h"

/* Settles `*type`, which is the path's type or ANY_COMMAND, by the command's own `type`. */
static bool read_type(json_t *object, int *type, Problem *problem) {
    const char *name = json_string_value(find_field(object, "type"));
    if (!name || !*name || strcmp(name, "None") == 0)
        return *type != ANY_COMMAND ||
               refuse(problem, PROBLEM_INVALID_FIELD, "type: is required, as a string such as \"skill\"");
    int named = 0;
    while (COMMAND_TYPES[named] && !key_matches(name, COMMAND_TYPES[named]))
        named++;
    if (named == COMMAND_TYPE_COUNT) {
        Suggestion suggestion = {.wanted = name};
        for (const char *const *known = COMMAND_TYPES; *known; known++)
            suggestion_offer(&suggestion, *known);
        return refuse(problem, PROBLEM_UNKNOWN_NAME, "type: unknown command \"%.64s\"%s", name,
                      suggestion_text(&suggestion));
    }
    if (*type != ANY_COMMAND && *type != named)
        return refuse(problem, PROBLEM_INVALID_FIELD, "type: must be \"%s\" at this path", COMMAND_TYPES[*type]);
    *type = named;
    return true;
}

bool command_read(ParsedJson *parsed, json_t *object, int type, const char *player, Command *command,
                  Problem *problem) {
    TypedCommand typed = {};
    if (!read_type(object, &type, problem))
        return false;
    g_assert(type >= 0 && type < COMMAND_TYPE_COUNT);
    const CommandSpec *spec = &COMMAND_SPECS[type];
    if (player && !spec->for_players)
        return refuse(problem, PROBLEM_FORBIDDEN, "type: only the backend may send %s", COMMAND_TYPES[type]);
    if (!fields_read_variant(parsed, object, spec->fields, COMMAND_FIELD_NAMES, &typed, problem))
        return false;
    *command = typed.command;
    command->type = type;
    command->player = player;
    if (player && command->entity && strcmp(command->entity, player) != 0)
        return refuse(problem, PROBLEM_FORBIDDEN, "entity: this token plays %s, not %s", player, command->entity);
    if (player)
        command->entity = player;
    if (!command->entity && spec->needs_entity)
        return refuse(problem, PROBLEM_INVALID_FIELD, "entity: is required");
    return true;
}

void command_write(Buffer *out, const Command *command) {
    buffer_put(out, "{");
    fields_write(out, COMMAND_SPECS[command->type].fields, &(TypedCommand){COMMAND_TYPES[command->type], *command});
    buffer_put(out, "}");
}

const char *command_id_in(json_t *object) {
    const char *id = json_string_value(find_field(object, "id"));
    return id && is_id(id) && strcmp(id, "None") != 0 ? id : nullptr;
}

bool setup_read(ParsedJson *parsed, json_t *object, Setup *setup, Problem *problem) {
    *setup = (Setup){};
    return fields_read(parsed, object, SETUP_FIELDS, setup, problem);
}

void setup_write(Buffer *out, const Setup *setup) {
    buffer_put(out, "{");
    fields_write(out, SETUP_FIELDS, setup);
    buffer_put(out, "}");
}

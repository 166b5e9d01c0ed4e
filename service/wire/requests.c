#include "wire/requests.h"

#include "base/names.h"

const char *const COMMAND_TYPES[COMMAND_TYPE_COUNT + 1] = {
    [COMMAND_SKILL] = "skill",     [COMMAND_ELEMENT] = "element", [COMMAND_MOVE] = "move",
    [COMMAND_FORFEIT] = "forfeit", [COMMAND_PING] = "ping",       [COMMAND_ADVANCE] = "advance",
    [COMMAND_EFFECT] = "effect",   [COMMAND_CLEANSE] = "cleanse", [COMMAND_HIT] = "hit",
    [COMMAND_REVIVE] = "revive",   [COMMAND_ADD] = "add",         [COMMAND_REMOVE] = "remove",
    [COMMAND_BOT] = "bot",         [COMMAND_END] = "end"};

#define IN(type) (1U << COMMAND_##type)
#define AT(member) offsetof(TypedCommand, command.member)
constexpr double SMALLEST = 1e-6;

enum {
    OF_AN_ENTITY =
        IN(SKILL) | IN(ELEMENT) | IN(MOVE) | IN(FORFEIT) | IN(HIT) | IN(REVIVE) | IN(ADD) | IN(REMOVE) | IN(BOT),
    AT_A_TARGET = IN(ELEMENT) | IN(EFFECT) | IN(CLEANSE),
};

constexpr unsigned FOR_PLAYERS = IN(SKILL) | IN(ELEMENT) | IN(MOVE) | IN(FORFEIT) | IN(PING);

typedef struct {
    const char *type;
    Command command;
} TypedCommand;

static const Field COMMAND_FIELDS[] = {
    {"type", FIELD_CHOICE, offsetof(TypedCommand, type), ANY_VARIANT, .choices = COMMAND_TYPES},
    {"id", FIELD_ID, AT(id), ANY_VARIANT},
    {"entity", FIELD_ID, AT(entity), OF_AN_ENTITY | IN(EFFECT) | IN(PING)},
    {"target", FIELD_ID, AT(target), AT_A_TARGET | IN(SKILL), AT_A_TARGET},
    {"element", FIELD_TAG, AT(element), IN(ELEMENT), IN(ELEMENT)},
    {"skill", FIELD_ID, AT(skill), IN(SKILL), IN(SKILL)},
    {"position", FIELD_POINT, AT(position), IN(MOVE) | IN(ADD)},
    {"facing", FIELD_DIRECTION, AT(facing), IN(MOVE) | IN(ADD)},
    {"airborne", FIELD_BOOL, AT(airborne), IN(MOVE)},
    {"aim", FIELD_DIRECTION, AT(aim), IN(SKILL)},
    {"point", FIELD_POINT, AT(point), IN(SKILL)},
    {"seen", FIELD_DURATION, AT(seen_ms), IN(SKILL) | IN(ELEMENT), 0, 0, LIMIT_COORDINATE},
    {"amount", FIELD_NUMBER, AT(amount), IN(ELEMENT), 0, SMALLEST, LIMIT_COORDINATE},
    {"duration", FIELD_DURATION, AT(duration_ms), IN(ELEMENT) | IN(EFFECT), 0, 0, LIMIT_DURATION_SECONDS},
    {"damage", FIELD_NUMBER, AT(damage), IN(ELEMENT), 0, 0, LIMIT_NUMBER},
    {"tags", FIELD_TAGS, AT(tags), IN(ELEMENT), 0, 0, LIMIT_HIT_TAGS},
    {"icd", FIELD_TEXT, AT(icd), IN(ELEMENT)},
    {"icd_tag", FIELD_TEXT, AT(icd_tag), IN(ELEMENT)},
    {"seconds", FIELD_TIME, AT(seconds_ms), IN(ADVANCE), IN(ADVANCE), 0, LIMIT_ADVANCE_SECONDS},
    {"effect", FIELD_TAG, AT(effect), IN(EFFECT), IN(EFFECT)},
    {"magnitude", FIELD_NUMBER, AT(magnitude), IN(EFFECT), 0, -LIMIT_NUMBER, LIMIT_NUMBER},
    {"stacks", FIELD_INTEGER, AT(stacks), IN(EFFECT) | IN(CLEANSE), 0, 1, LIMIT_STACKS},
    {"tag", FIELD_TAG, AT(tag), IN(CLEANSE), IN(CLEANSE)},
    {"cast", FIELD_INTEGER, AT(cast), IN(HIT), IN(HIT), 1, LIMIT_SEED},
    {"hit", FIELD_INTEGER, AT(hit), IN(HIT), 0, 0, LIMIT_LIST_LENGTH},
    {"targets", FIELD_IDS, AT(targets), IN(HIT), IN(HIT), 0, LIMIT_ENTITIES},
    {"health", FIELD_NUMBER, AT(health), IN(REVIVE), 0, SMALLEST, LIMIT_NUMBER},
    {"character", FIELD_ID, AT(character), IN(ADD), IN(ADD)},
    {"team", FIELD_ID, AT(team), IN(ADD)},
    {"bot", FIELD_BOOL, AT(bot), IN(ADD) | IN(BOT), IN(BOT)},
    {"attributes", FIELD_NUMBERS, AT(attributes), IN(ADD)},
    {"winner", FIELD_ID, AT(winner), IN(END)},
    {"cause", FIELD_CHOICE, AT(cause), IN(END), .choices = (const char *const[]){"deleted", "idle", nullptr}},
    {}};

static bool read_type(json_t *object, int *type, Problem *problem) {
    const char *name = json_string_value(find_member(object, "type"));
    if (!name || !*name || strcmp(name, "None") == 0)
        return *type != ANY_COMMAND ||
               refuse(problem, PROBLEM_INVALID_FIELD, "type: is required, as a string such as \"skill\"");
    int named = 0;
    while (COMMAND_TYPES[named] && !names_field(name, COMMAND_TYPES[named]))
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

bool command_read(Reading *reading, json_t *object, int type, const char *player, Command *command, Problem *problem) {
    TypedCommand typed = {};
    if (!read_type(object, &type, problem))
        return false;
    if (player && !(FOR_PLAYERS & 1U << type))
        return refuse(problem, PROBLEM_FORBIDDEN, "type: only the backend may send %s", COMMAND_TYPES[type]);
    if (!record_read(reading, object, COMMAND_FIELDS, 1U << type, &typed, problem))
        return false;
    *command = typed.command;
    command->type = type;
    command->player = player;
    if (player && command->entity && strcmp(command->entity, player) != 0)
        return refuse(problem, PROBLEM_FORBIDDEN, "entity: this token plays %s, not %s", player, command->entity);
    if (player)
        command->entity = player;
    if (!command->entity && (OF_AN_ENTITY & 1U << type))
        return refuse(problem, PROBLEM_INVALID_FIELD, "entity: is required");
    return true;
}

void command_write(Buffer *out, const Command *command) {
    buffer_put(out, "{");
    record_write(out, COMMAND_FIELDS, 1U << command->type, &(TypedCommand){COMMAND_TYPES[command->type], *command});
    buffer_put(out, "}");
}

const char *command_id_in(json_t *object) {
    const char *id = json_string_value(find_member(object, "id"));
    return id && is_id(id) && strcmp(id, "None") != 0 ? id : nullptr;
}

static const Field ENTITY_FIELDS[] = {
    {"id", FIELD_ID, offsetof(EntitySetup, id), ANY_VARIANT, ANY_VARIANT},
    {"character", FIELD_ID, offsetof(EntitySetup, character), ANY_VARIANT, ANY_VARIANT},
    {"team", FIELD_ID, offsetof(EntitySetup, team), ANY_VARIANT},
    {"bot", FIELD_BOOL, offsetof(EntitySetup, bot), ANY_VARIANT},
    {"position", FIELD_POINT, offsetof(EntitySetup, position), ANY_VARIANT},
    {"facing", FIELD_DIRECTION, offsetof(EntitySetup, facing), ANY_VARIANT},
    {"attributes", FIELD_NUMBERS, offsetof(EntitySetup, attributes), ANY_VARIANT},
    {}};

static const Field SETUP_FIELDS[] = {
    {"rules", FIELD_ID, offsetof(Setup, rules), ANY_VARIANT, ANY_VARIANT},
    {"mode", FIELD_ID, offsetof(Setup, mode), ANY_VARIANT},
    {"clock", FIELD_CHOICE, offsetof(Setup, clock), ANY_VARIANT,
     .choices = (const char *const[]){"real_time", "manual", nullptr}},
    {"seed", FIELD_INTEGER, offsetof(Setup, seed), ANY_VARIANT, 0, -LIMIT_SEED, LIMIT_SEED},
    {"explain", FIELD_BOOL, offsetof(Setup, explain), ANY_VARIANT},
    {"entities", FIELD_RECORDS, offsetof(Setup, entities), ANY_VARIANT, 0, 0, LIMIT_ENTITIES, .fields = ENTITY_FIELDS,
     .record_size = sizeof(EntitySetup)},
    {}};

bool setup_read(Reading *reading, json_t *object, Setup *setup, Problem *problem) {
    *setup = (Setup){};
    return record_read(reading, object, SETUP_FIELDS, ANY_VARIANT, setup, problem);
}

void setup_write(Buffer *out, const Setup *setup) {
    buffer_put(out, "{");
    record_write(out, SETUP_FIELDS, ANY_VARIANT, setup);
    buffer_put(out, "}");
}

#include "cli/scenario.h"

#include "wire/requests.h"

/* How long a scenario with no `until` may keep running after its last command. */
constexpr int EXTRA_TIME_MS = 60 * 1000;
constexpr int EXTRA_TIME_WITH_MODE_MS = 3600 * 1000;

typedef struct {
    json_t *commands;
    MaybeInteger until_ms;
} Script;

static const Field SCRIPT_FIELDS[] = {
    {"commands", FIELD_JSON, offsetof(Script, commands)},
    {"until", FIELD_TIME, offsetof(Script, until_ms), .min = 0, .max = LIMIT_DURATION_SECONDS},
    {}};

typedef struct {
    MaybeInteger time_ms;
    const char *player;
} Envelope;

static const Field ENVELOPE_FIELDS[] = {
    {"time", FIELD_TIME, offsetof(Envelope, time_ms), .min = 0, .max = LIMIT_DURATION_SECONDS},
    {"player", FIELD_ID, offsetof(Envelope, player)},
    {}};

static bool is_among(const char *key, const Field *fields) {
    while (fields->name && !key_matches(key, fields->name))
        fields++;
    return fields->name != nullptr;
}

/* Reads the members that a scenario adds to a request, and gives the request without them, or nullptr. */
static json_t *read_additions(Scenario *scenario, json_t *object, const Field *fields, void *record, Problem *problem) {
    if (!json_is_object(object)) {
        refuse(problem, PROBLEM_INVALID_FIELD, "must be a JSON object");
        return nullptr;
    }
    json_t *additions = json_object(), *request = json_object(), *value;
    json_array_append_new(scenario->parsed.json, additions);
    json_array_append_new(scenario->parsed.json, request);
    const char *key;
    json_object_foreach (object, key, value)
        json_object_set(is_among(key, fields) ? additions : request, key, value);
    return fields_read(&scenario->parsed, additions, fields, record, problem) ? request : nullptr;
}

/* The request's own reader does not know the additions, and so cannot suggest them. */
static bool refuse_request(Problem *problem, const Field *additions) {
    Problem inner = *problem;
    bool nested = inner.detail[strcspn(inner.detail, ".:")] == '.';
    return inner.code == PROBLEM_UNKNOWN_FIELD && !nested &&
           refuse(problem, inner.code, "%s (a scenario adds \"%s\" and \"%s\")", inner.detail, additions[0].name,
                  additions[1].name);
}

static bool refuse_command(Problem *problem, size_t index) {
    Problem inner = *problem;
    return refuse(problem, inner.code, "commands[%zu]: %s", index, inner.detail);
}

static bool read_command(Scenario *scenario, json_t *object, TimedCommand *timed, Problem *problem) {
    Envelope envelope = {};
    json_t *request = read_additions(scenario, object, ENVELOPE_FIELDS, &envelope, problem);
    if (!request)
        return false;
    if (!command_read(&scenario->parsed, request, ANY_COMMAND, envelope.player, &timed->command, problem))
        return refuse_request(problem, ENVELOPE_FIELDS);
    if (timed->command.type == COMMAND_ADVANCE)
        return refuse(problem, PROBLEM_INVALID_FIELD, "type: a scenario does not advance; give commands a \"time\"");
    if (envelope.time_ms.given)
        timed->time_ms = envelope.time_ms.value;
    return !scenario->until_ms.given || timed->time_ms <= scenario->until_ms.value ||
           refuse(problem, PROBLEM_INVALID_FIELD, "time: is after \"until\"");
}

static int by_time(const void *a, const void *b) {
    const TimedCommand *first = a, *second = b;
    return (first->time_ms != second->time_ms ? first->time_ms < second->time_ms : first->index < second->index) ? -1
                                                                                                                 : 1;
}

static bool read_commands(Scenario *scenario, json_t *commands, Problem *problem) {
    if (commands && !json_is_array(commands))
        return refuse(problem, PROBLEM_INVALID_FIELD, "commands: must be an array");
    TimedCommand timed = {};
    json_t *object;
    json_array_foreach (commands, timed.index, object) {
        if (!read_command(scenario, object, &timed, problem))
            return refuse_command(problem, timed.index);
        list_add(&scenario->commands, timed);
    }
    if (scenario->commands.count > 0)
        qsort(scenario->commands.items, scenario->commands.count, sizeof timed, by_time);
    return true;
}

bool scenario_read(Scenario *scenario, json_t *document, const Catalog *catalog, Problem *problem) {
    scenario->parsed.json = json_array();
    Script script = {};
    json_t *request = read_additions(scenario, document, SCRIPT_FIELDS, &script, problem);
    if (!request)
        return false;
    if (!setup_read(&scenario->parsed, request, &scenario->setup, problem))
        return refuse_request(problem, SCRIPT_FIELDS);
    const Pack *pack = catalog_find(catalog, scenario->setup.rules, nullptr);
    if (!pack) {
        Suggestion suggestion = {.wanted = scenario->setup.rules};
        catalog_offer_names(catalog, &suggestion);
        return refuse(problem, PROBLEM_UNKNOWN_NAME, "rules: unknown pack \"%s\"%s (--rules adds your own)",
                      suggestion.wanted, suggestion_text(&suggestion));
    }
    scenario->rules = pack->rules;
    scenario->until_ms = script.until_ms;
    return read_commands(scenario, script.commands, problem);
}

void scenario_free(Scenario *scenario) {
    parsed_json_free(&scenario->parsed);
    list_free(&scenario->commands);
}

Battle *scenario_play(const Scenario *scenario, int64_t seed, Observer observer, RefusalHandler *on_refusal,
                      Problem *problem) {
    Setup setup = scenario->setup;
    setup.seed = (MaybeInteger){true, seed};
    Battle *battle = battle_create(scenario->rules, &setup, observer, problem);
    if (!battle)
        return nullptr;
    list_each (timed, &scenario->commands) {
        battle_advance(battle, timed->time_ms);
        *problem = (Problem){};
        if (battle_submit(battle, &timed->command, problem) != OUTCOME_REFUSED)
            continue;
        if (problem_status(problem) == problem_status(&(Problem){PROBLEM_INVALID_FIELD})) {
            refuse_command(problem, timed->index);
            battle_destroy(battle);
            return nullptr;
        }
        on_refusal(observer.context, timed, problem);
    }
    if (scenario->until_ms.given) {
        battle_advance(battle, scenario->until_ms.value);
        return battle;
    }
    int64_t last_ms = battle_time_ms(battle) + (setup.mode ? EXTRA_TIME_WITH_MODE_MS : EXTRA_TIME_MS);
    while (battle_next_due(battle) <= last_ms)
        battle_advance(battle, battle_next_due(battle));
    return battle;
}

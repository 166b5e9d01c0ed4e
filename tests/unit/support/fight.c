#include "support/fight.h"

#include "cli/cli.h"
#include "wire/events.h"
#include "wire/requests.h"
#include "wire/snapshot.h"

char *with_double_quotes(const char *text) {
    return g_strdelimit(g_strdup(text), "'", '"');
}

static json_t *parse_and_free(Buffer *text) {
    json_t *json = json_loadb(text->items, text->count, JSON_REJECT_DUPLICATES, nullptr);
    assert_non_null(json);
    list_free(text);
    return json;
}

static void keep_event(void *fight, const Event *event) {
    Buffer text = {};
    event_write(&text, event, nullptr);
    json_array_append_new(((Fight *)fight)->events, parse_and_free(&text));
}

Fight *fight_start(const char *pack, const char *setup_text) {
    Fight *fight = g_new0(Fight, 1);
    fight->events = json_array();
    assert_true(load_packs(&fight->catalog, nullptr));
    if (pack) {
        g_autofree char *text = with_double_quotes(pack);
        Diagnostics faults = {};
        if (!catalog_load(&fight->catalog, LAYER_FILES, &(PackSource){"test", slice_of(text)}, 1, &faults))
            fail_msg("%s", faults.items[0]);
    }
    g_autofree char *text = with_double_quotes(setup_text);
    g_auto(ParsedJson) parsed = {};
    Setup setup = {};
    if (!parsed_json_load(&parsed, slice_of(text), &fight->problem) ||
        !setup_read(&parsed, parsed.json, &setup, &fight->problem))
        fail_msg("%s", fight->problem.detail);
    const Pack *found = catalog_find(&fight->catalog, setup.rules, nullptr);
    assert_non_null(found);
    fight->battle = battle_create(found->rules, &setup, (Observer){keep_event, nullptr, fight}, &fight->problem);
    if (!fight->battle)
        fail_msg("%s", fight->problem.detail);
    return fight;
}

void fight_free(Fight *fight) {
    battle_destroy(fight->battle);
    catalog_free(&fight->catalog);
    json_decref(fight->events);
    json_decref(fight->snapshot);
    g_free(fight);
}

const char *fight_send(Fight *fight, const char *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdelimit(g_strdup_vprintf(format, arguments), "'", '"');
    va_end(arguments);
    g_auto(ParsedJson) parsed = {};
    Command command;
    fight->problem = (Problem){};
    if (parsed_json_load(&parsed, slice_of(text), &fight->problem) &&
        command_read(&parsed, parsed.json, ANY_COMMAND, player, &command, &fight->problem) &&
        battle_submit(fight->battle, &command, &fight->problem) == OUTCOME_QUEUED)
        return "queued";
    return problem_name(&fight->problem);
}

void fight_wait(Fight *fight, double seconds) {
    battle_advance(fight->battle, battle_time_ms(fight->battle) + llround(seconds * 1000));
}

void fight_restore(Fight *fight, Observer observer) {
    Buffer saved = {};
    battle_save(fight->battle, &saved);
    Battle *restored = battle_restore(view_battle(fight->battle).rules, buffer_from(&saved, 0), DATA_VERSION, observer);
    assert_non_null(restored);
    list_free(&saved);
    battle_destroy(fight->battle);
    fight->battle = restored;
}

static bool matches(json_t *event, json_t *pattern) {
    const char *key;
    json_t *wanted;
    json_object_foreach (pattern, key, wanted) {
        json_t *actual = json_object_get(event, key);
        if (json_is_number(wanted) && json_is_number(actual)
                ? fabs(json_number_value(wanted) - json_number_value(actual)) > 1e-6
                : !json_equal(wanted, actual))
            return false;
    }
    return true;
}

static size_t find(const Fight *fight, const char *pattern, json_t **last) {
    g_autofree char *text = with_double_quotes(pattern);
    json_auto_t *wanted = json_loads(text, 0, nullptr);
    assert_non_null(wanted);
    size_t index, count = 0;
    json_t *event;
    json_array_foreach (fight->events, index, event) {
        if (!matches(event, wanted))
            continue;
        *last = event;
        count++;
    }
    return count;
}

size_t fight_count(const Fight *fight, const char *pattern) {
    json_t *last;
    return find(fight, pattern, &last);
}

json_t *fight_last(const Fight *fight, const char *pattern) {
    json_t *last = nullptr;
    if (find(fight, pattern, &last) == 0)
        fail_msg("no event matches %s in %s", pattern, json_dumps(fight->events, JSON_COMPACT));
    return last;
}

json_t *fight_entity(Fight *fight, const char *id) {
    Buffer text = {};
    snapshot_write(&text, fight->battle, 0);
    json_decref(fight->snapshot);
    fight->snapshot = parse_and_free(&text);
    size_t index;
    json_t *entity;
    json_array_foreach (json_object_get(fight->snapshot, "entities"), index, entity)
        if (strcmp(json_string_value(json_object_get(entity, "id")), id) == 0)
            return entity;
    fail_msg("no entity %s", id);
    return nullptr;
}

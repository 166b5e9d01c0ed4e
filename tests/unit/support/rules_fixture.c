#include "support/rules_fixture.h"

#include "cli/cli.h"

static json_t *parsed(const char *members) {
    g_autofree char *text = g_strdelimit(g_strdup_printf("{%s}", members), "'", '"');
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        fail_msg("%s at %d of %s", error.text, error.position, text);
    return json;
}

char *fixture_pack(const char *members) {
    json_auto_t *pack = parsed(members);
    json_auto_t *usual = parsed("'elements':[{'tag':'Fire'},{'tag':'Fire.Blue'},{'tag':'Water'},{'tag':'Ice'}],"
                                "'element_defaults':{'duration':10},"
                                "'characters':{'unit':{'attributes':{'max_health':1000,'attack':100}}}");
    if (!json_object_get(pack, "extends"))
        json_object_update_missing(pack, usual);
    json_object_set_new(pack, "name", json_string("trial"));
    Buffer text = {};
    put_json(&text, pack, 0);
    char *copy = g_strndup(text.items, text.count);
    list_free(&text);
    return copy;
}

Fight *rules_fixture_of(const char *character, const char *members) {
    g_autofree char *pack = fixture_pack(members);
    g_autofree char *setup = g_strdup_printf("{'rules':'trial','seed':1,'entities':[{'id':'a','character':'%s'},"
                                             "{'id':'b','character':'%s','team':'blue','position':{'x':10}},"
                                             "{'id':'c','character':'%s','team':'blue','position':{'x':12}}]}",
                                             character, character, character);
    return fight_start(pack, setup);
}

char *fixture_faults(const char *members) {
    g_auto(Catalog) catalog = {};
    assert_true(!strstr(members, "'extends'") || load_packs(&catalog, nullptr));
    g_autofree char *text = fixture_pack(members);
    Diagnostics faults = {};
    pack_release(pack_parse((PackSource){"trial.json", slice_of(text)}, &catalog, &faults));
    list_add(&faults, nullptr);
    char *lines = g_strdelimit(g_strjoinv("\n", faults.items), "\"", '\'');
    diagnostics_free(&faults);
    return lines;
}

void assert_fault(const char *members, const char *wanted) {
    g_autofree char *faults = fixture_faults(members);
    if (!strstr(faults, wanted))
        fail_msg("%.300s\ngave: %.1000s\nand not: %s", members, faults, wanted);
}

double hit_with(Fight *fight, const char *element, double amount, double damage) {
    size_t first = json_array_size(fight->events);
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'%s','amount':%g,'damage':%g}", element,
             amount, damage);
    for (json_t *event; (event = json_array_get(fight->events, first)); first++)
        if (strcmp(json_string_value(json_object_get(event, "type")), "damage") == 0)
            return number_in(event, "amount");
    return 0;
}

void give(Fight *fight, const char *source, const char *effect) {
    fight_do(fight, "{'type':'effect','entity':'%s','target':'b','effect':'%s'}", source, effect);
}

double gauge_on(Fight *fight, const char *id, const char *element) {
    json_t *gauges = json_object_get(fight_entity(fight, id), "elements"), *gauge;
    size_t index;
    json_array_foreach (gauges, index, gauge)
        if (strcmp(json_string_value(json_object_get(gauge, "element")), element) == 0)
            return number_in(gauge, "amount");
    return 0;
}

double attribute_on(Fight *fight, const char *id, const char *attribute) {
    json_t *entity = fight_entity(fight, id), *value = json_object_get(entity, attribute);
    value = value ? value : json_object_get(json_object_get(entity, "attributes"), attribute);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

size_t listed_on(Fight *fight, const char *id, const char *list) {
    return json_array_size(json_object_get(fight_entity(fight, id), list));
}

char *repeated(const char *before, const char *head, const char *tail, int count, const char *after) {
    GString *text = g_string_new(before);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s%d%s", i ? "," : "", head, i, tail);
    return g_string_free(g_string_append(text, after), false);
}

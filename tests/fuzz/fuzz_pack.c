/* Any text gives either faults or a pack. A pack compiles again from the text that a match keeps, and a battle that
 * uses all of it gives only finite numbers and can be saved. */
#include "base/random.h"
#include "cli/cli.h"
#include "engine/view.h"
#include "wire/event_specs.h"

constexpr int MAX_USED = 8;
constexpr int STEP_MS = 300;

static void check_event(G_GNUC_UNUSED void *context, const Event *event) {
    for (const EventField *field = EVENT_SPECS[event->type].fields; field->name; field++)
        g_assert(field->kind != EVENT_VALUE_NUMBER || isfinite(*(const double *)event_value(event, field)));
}

static void check_factor(G_GNUC_UNUSED void *context, int depth, const char *text) {
    g_assert(depth >= 0 && *text);
}

static void send(Battle *battle, Command command, size_t turn) {
    Problem problem;
    command.entity = turn % 3 ? "a" : "b";
    command.target = turn % 3 ? "b" : "a";
    battle_submit(battle, &command, &problem);
    battle_advance(battle, battle_time_ms(battle) + STEP_MS);
}

static void use_everything(Battle *battle) {
    const Rules *rules = view_battle(battle).rules;
    for (size_t i = 0; i < MIN(rules->effects.count, MAX_USED); i++)
        send(battle, (Command){COMMAND_EFFECT, .effect = tag_name(rules, rules->effects.items[i].tag)}, i);
    for (size_t i = 0; i < 2 * MIN(rules->elements.count, MAX_USED); i++) {
        TagId element = element_tag(rules, (int)(i * (1 + i / MAX_USED) % rules->elements.count));
        send(battle, (Command){COMMAND_ELEMENT, .element = tag_name(rules, element), .damage = {true, 10}}, i);
    }
    const Names *skills = &rules->characters.items[0].skill_names;
    for (size_t i = 0; i < MIN(skills->list.count, MAX_USED); i++)
        send(battle, (Command){COMMAND_SKILL, .skill = skills->list.items[i]}, 1);
    battle_advance(battle, battle_time_ms(battle) + 10 * STEP_MS);
}

static void play(const Rules *rules, bool explains) {
    const Character *characters = rules->characters.items;
    EntitySetup entities[] = {{"a", characters[0].name}, {"b", characters[rules->characters.count > 1].name}};
    Setup setup = {.mode = rules->modes.count ? rules->modes.items[0].name : nullptr, .entities = {entities, 2}};
    Observer observer = {check_event, explains ? check_factor : nullptr};
    Problem problem;
    Battle *battle = battle_create(rules, &setup, observer, &problem);
    g_assert(battle);
    use_everything(battle);
    Buffer saved = {};
    battle_save(battle, &saved);
    Battle *restored = battle_restore(rules, buffer_from(&saved, 0), DATA_VERSION, observer);
    g_assert(restored);
    battle_destroy(restored);
    battle_destroy(battle);
    list_free(&saved);
}

typedef struct {
    json_t *object;
    const char *key;
} JsonMember;

static void collect(json_t *json, GArray *members) {
    const char *key;
    size_t index;
    json_t *inner;
    json_object_foreach (json, key, inner) {
        g_array_append_vals(members, &(JsonMember){json, key}, 1);
        collect(inner, members);
    }
    json_array_foreach (json, index, inner)
        collect(inner, members);
}

/* Changes one member: it goes, takes an extreme number or another's value, or gains a neighbour from elsewhere. */
static void mutate_member(const GArray *members, uint64_t random) {
    static const double EXTREMES[] = {0, 1e-9, 1e-3, 0.01, 1, -1, 256, 1000, 86400, 1e9, 1e12, -1e12};
    JsonMember to = g_array_index(members, JsonMember, random_next(&random) % members->len);
    JsonMember from = g_array_index(members, JsonMember, random_next(&random) % members->len);
    g_autofree char *key = g_strdup(random_next(&random) % 2 ? to.key : from.key);
    json_auto_t *value = json_deep_copy(json_object_get(from.object, from.key));
    if (json_is_number(json_object_get(to.object, key)) && random_next(&random) % 2)
        json_object_set_new(to.object, key, json_real(EXTREMES[random_next(&random) % G_N_ELEMENTS(EXTREMES)]));
    else if (random_next(&random) % 8)
        json_object_set(to.object, key, value);
    else
        json_object_del(to.object, key);
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* Changed bytes seldom stay JSON, and so seldom reach the engine. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    json_auto_t *document = seed % 4 ? json_loadb((const char *)data, size, 0, nullptr) : nullptr;
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(JsonMember));
    collect(document, members);
    if (members->len == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    mutate_member(members, seed);
    size = json_dumpb(document, (char *)data, max_size, JSON_COMPACT);
    return MIN(size, max_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Catalog shipped;
    if (!shipped.layers[LAYER_SHIPPED].count)
        g_assert(load_packs(&shipped, nullptr));
    Diagnostics faults = {};
    Pack *pack = pack_parse((PackSource){"fuzzed", {(const char *)data, size}}, &shipped, &faults);
    g_assert(!pack == (faults.count > 0));
    list_each (fault, &faults)
        g_assert(g_utf8_validate(*fault, -1, nullptr) && !strchr(*fault, '\n'));
    if (pack) {
        Pack *again = pack_parse((PackSource){"kept", buffer_from(&pack->text, 0)}, nullptr, &faults);
        g_assert(again && strcmp(again->hash, pack->hash) == 0);
        if (again->rules->characters.count > 0)
            play(again->rules, size % 8 == 0);
        pack_release(again);
    }
    pack_release(pack);
    diagnostics_free(&faults);
    return 0;
}

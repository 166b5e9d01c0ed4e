/* The input's first line is a named formula, `f(x, y)`, and the rest a row's damage bonus. Either they have faults, or
 * the damage is within bounds, and the same whether or not it is explained. */
#include "engine/battle.h"
#include "rules/pack.h"

static const char PACK[] =
    "{\"name\":\"fuzzed\",\"attributes\":{\"res\":{\"per_element\":true}},\"constants\":{\"k\":-2},"
    "\"tables\":{\"curve\":[[0,1],[2,5],[3,-1]]},\"elements\":[{\"tag\":\"Fire\",\"decay\":0.1}],"
    "\"effects\":{\"Mark\":{\"duration\":1}},\"characters\":{\"c\":{\"effects\":\"Mark\",\"innate\":{\"Fire\":2}}}}";

static void keep_damage(void *damage, const Event *event) {
    if (event->type == EVENT_DAMAGE)
        *(double *)damage = event->damage.amount;
}

static void check_factor(G_GNUC_UNUSED void *context, int depth, const char *text) {
    g_assert(depth >= 0 && *text);
}

static double damage_under(const Rules *rules, bool explains) {
    double damage = 0;
    Problem problem;
    EntitySetup entities[] = {{"a", "c"}, {"b", "c", .position = {true, {3, 4, 0}}}};
    Battle *battle = battle_create(rules, &(Setup){.entities = {entities, 2}},
                                   (Observer){keep_damage, explains ? check_factor : nullptr, &damage}, &problem);
    Command hit = {COMMAND_ELEMENT, .entity = "a", .target = "b", .element = "Fire", .damage = {true, 1}};
    g_assert(battle_submit(battle, &hit, &problem) == OUTCOME_DONE);
    battle_destroy(battle);
    return damage;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 2);
    if (g_strv_length(lines) < 2)
        return 0;
    json_auto_t *document = json_loads(PACK, 0, nullptr);
    json_object_set_new(document, "formulas", json_pack("{ss}", "f(x, y)", lines[0]));
    json_object_set_new(
        document, "reactions",
        json_pack("{ssssssss}", "existing", "Fire", "applied", "Fire", "reaction", "Flare", "damage_bonus", lines[1]));
    Diagnostics faults = {};
    Pack *pack = pack_compile(document, "fuzzed", nullptr, nullptr, &faults);
    g_assert(!pack == (faults.count > 0));
    if (pack) {
        double damage = damage_under(pack->rules, false);
        g_assert(damage >= 0 && damage <= LIMIT_NUMBER && damage == damage_under(pack->rules, true));
    }
    pack_release(pack);
    diagnostics_free(&faults);
    return 0;
}

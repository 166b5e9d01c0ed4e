/* CPU time to compile packs of growing size: valid ones, children that change every row, and ones full of faults. Then
 * the time for each event while bots play the shipped packs, in a small match and a large one. */
#include "base/random.h"
#include "cli/cli.h"
#include "engine/view.h"
#include <stdio.h>
#include <time.h>

constexpr int ROUNDS = 5;

/* For each list or object of the pack: how it opens, an entry in which # stands for its number, and how it closes. */
static const char *const PARTS[][3] = {
    {"'formulas':{", "'power#(x)':'x * source.attack / (100 + target.attack) + #'", "}"},
    {"'reactions':[",
     "{'existing':'Fire','applied':'Water','reaction':'Reaction.R#','damage_bonus':'power#(consumed)','effect':'Effect."
     "E#'}",
     "]"},
    {"'effects':{",
     "'Effect.E#':{'duration':3,'period':1,'blocked_by':'Water','modifiers':{'attribute':'attack','add':1},"
     "'on_tick':{'hit':{'shape':{'type':'sphere','radius':2},'element':'Fire','damage':'power#(2)'}}}",
     "}"},
    {"'characters':{",
     "'c#':{'attributes':{'attack':#},'skills':{'Slash':{'duration':1,'cooldown':2,"
     "'hits':{'at':0.5,'effect':'Effect.E#','shape':{'type':'cone','range':3,'angle':90}}}}}",
     "}"},
};

static GString *generate(const char *heading, int count) {
    GString *text = g_string_new("{");
    g_string_append(text, heading);
    for (size_t part = 0; part < G_N_ELEMENTS(PARTS); part++) {
        g_string_append_printf(text, ",%s", PARTS[part][0]);
        for (int i = 0; i < count; i++) {
            g_autofree char *number = g_strdup_printf("%d", i);
            g_autoptr(GString) entry = g_string_new(PARTS[part][1]);
            g_string_replace(entry, "#", number, 0);
            g_string_append_printf(text, "%s%s", i ? "," : "", entry->str);
        }
        g_string_append(text, PARTS[part][2]);
    }
    g_strdelimit(g_string_append(text, "}")->str, "'", '"');
    return text;
}

/* The fastest of a few rounds. A valid pack joins the catalog. */
static void measure(Catalog *catalog, const char *kind, const GString *text, bool valid) {
    double best_ms = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        Diagnostics faults = {};
        clock_t began = clock();
        Pack *pack = pack_parse((PackSource){kind, {text->str, text->len}}, catalog, &faults);
        best_ms = fmin(best_ms, (double)(clock() - began) * 1000 / CLOCKS_PER_SEC);
        if (valid != (pack != nullptr))
            g_error("%s", pack ? "a faulty pack compiled" : faults.items[0]);
        if (pack)
            catalog_put(catalog, LAYER_FILES, pack);
        diagnostics_free(&faults);
    }
    printf("%-6s %9zu %8.1f %9.1f\n", kind, text->len, best_ms, best_ms * 1e6 / (double)text->len);
}

typedef struct {
    const char *pack, *mode, *characters[3];
} Game;

static void count_event(void *events, const Event *event) {
    if (event->type == EVENT_RULE_FAULT)
        g_error("a rule fault");
    ++*(int64_t *)events;
}

/* Each team is scattered over its half of the ground. */
static void play(const Rules *rules, Game game, size_t team_size, uint64_t seed, int64_t *events) {
    constexpr int PLAYED_MS = 60000;
    static Id ids[LIMIT_ENTITIES];
    static EntitySetup entities[LIMIT_ENTITIES];
    Setup setup = {.mode = game.mode, .seed = {true, (int64_t)seed}, .entities = {entities, 2 * team_size}};
    for (size_t i = 0; i < setup.entities.count; i++) {
        bool blue = i < team_size;
        g_snprintf(ids[i], sizeof ids[i], "p%zu", i);
        entities[i] = (EntitySetup){ids[i], game.characters[i % G_N_ELEMENTS(game.characters)], blue ? "blue" : "red",
                                    .bot = {true, true}, .position.given = true};
        entities[i].position.value.x = (blue ? -14 : 14) * random_fraction(&seed);
        entities[i].position.value.y = 20 * random_fraction(&seed) - 10;
    }
    Problem problem;
    Battle *battle = battle_create(rules, &setup, (Observer){count_event, nullptr, events}, &problem);
    if (!battle)
        g_error("%s", problem.detail);
    battle_advance(battle, PLAYED_MS);
    if (battle_has_ended(battle) && view_battle(battle).end_cause == END_RUNAWAY)
        g_error("a match of %s ran away", game.pack);
    battle_destroy(battle);
}

/* The fastest of a few rounds. */
static void measure_play(const Catalog *catalog, Game game, size_t team_size) {
    const Rules *rules = catalog_find(catalog, game.pack, nullptr)->rules;
    double best_ns = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        int64_t events = 0;
        clock_t began = clock();
        for (uint64_t seed = 0; events < 50000; seed++)
            play(rules, game, team_size, seed, &events);
        best_ns = fmin(best_ns, (double)(clock() - began) * 1e9 / CLOCKS_PER_SEC / (double)events);
    }
    printf("%-7s %8zu %11.0f\n", game.pack, 2 * team_size, best_ns);
}

int main() {
    static const Game GAMES[] = {{"souls", "duel", {"sellsword", "cutthroat", "fen_drake"}},
                                 {"moba", "lane", {"duelist", "jailer", "augur"}},
                                 {"tactics", "skirmish", {"knight", "alchemist", "stormcaller"}}};
    /* About the size of a shipped pack, ten times that, and near the limits on rows and tags. */
    static const int COUNTS[] = {40, 400, 2000};
    g_auto(Catalog) catalog = {};
    puts("pack       bytes       ms ns a byte");
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++) {
        g_autoptr(GString) parent = generate("'name':'parent','elements':[{'tag':'Fire'},{'tag':'Water'}]", COUNTS[i]);
        g_autoptr(GString) child = generate("'name':'child','extends':'parent'", COUNTS[i]);
        measure(&catalog, "valid", parent, true);
        measure(&catalog, "child", child, true);
        g_string_replace(parent, "\"effect\":\"Effect", "\"effect\":\"Efect", 0);
        measure(&catalog, "faulty", parent, false);
    }
    if (!load_packs(&catalog, nullptr))
        return EXIT_FAILURE;
    puts("\npack    entities ns an event");
    for (size_t i = 0; i < G_N_ELEMENTS(GAMES); i++) {
        measure_play(&catalog, GAMES[i], 5);
        measure_play(&catalog, GAMES[i], 50);
    }
    return EXIT_SUCCESS;
}

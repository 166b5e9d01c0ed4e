/* How the engine's cost grows with a match, on the arena pack. Every event is written as JSON, as the server does.
 * Each figure is the least CPU time of several rounds. */
#include "base/random.h"
#include "cli/cli.h"
#include "engine/view.h"
#include "wire/events.h"
#include "wire/snapshot.h"
#include <stdio.h>
#include <time.h>

constexpr int ROUNDS = 5;
constexpr int MOVE_EVERY_MS = 50;

static const char *const HEROES[] = {"blademaster", "tidecaller", "stormbow", "frostwarden"};
static const Rules *rules;
static Id ids[LIMIT_ENTITIES];
static Buffer text;
static int64_t hits;

static void write_event(void *, const Event *event) {
    hits += event->type == EVENT_DAMAGE;
    text.count = 0;
    event_write(&text, event, nullptr);
}

static const Observer WRITER = {write_event};

static double cpu_ns() {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

typedef struct {
    int red, blue;
    const char *red_character, *blue_character; /* nullptr for all the heroes */
    bool bots;
} Sides;

/* Each team is scattered over its half of the arena. No one dies, so that the match keeps its size. */
static Battle *start(Sides sides, uint64_t seed) {
    static NamedNumber huge_health = {"max_health", 1e9};
    static EntitySetup entities[LIMIT_ENTITIES];
    Setup setup = {.seed = {true, (int64_t)seed}, .entities = {entities, (size_t)(sides.red + sides.blue)}};
    for (int i = 0; i < sides.red + sides.blue; i++) {
        bool red = i < sides.red;
        const char *character = red ? sides.red_character : sides.blue_character;
        entities[i] = (EntitySetup){ids[i],
                                    character ? character : HEROES[(seed + (uint64_t)i) % G_N_ELEMENTS(HEROES)],
                                    red ? "red" : "blue",
                                    {true, sides.bots},
                                    .attributes = {&huge_health, 1}};
    }
    list_each (entity, &setup.entities) {
        entity->position.value.x = (*entity->team == 'r' ? -28 : 28) * random_fraction(&seed);
        entity->position.value.y = 56 * random_fraction(&seed) - 28;
    }
    Problem problem;
    Battle *battle = battle_create(rules, &setup, WRITER, &problem);
    if (!battle)
        g_error("%s", problem.detail);
    return battle;
}

static void submit(Battle *battle, Command command) {
    Problem problem;
    if (battle_submit(battle, &command, &problem) == OUTCOME_REFUSED)
        g_error("%s", problem.detail);
}

static void finish(Battle *battle) {
    if (battle_has_ended(battle))
        g_error("the match ended as %s", END_CAUSES[view_battle(battle).end_cause]);
    battle_destroy(battle);
}

/* Whole bot fights of 30 s, with all their walking, thinking and flying. */
static double time_hits(Sides sides) {
    sides.bots = true;
    hits = 0;
    double began = cpu_ns();
    for (uint64_t seed = 0; hits < 40000; seed++) {
        Battle *battle = start(sides, seed);
        battle_advance(battle, 30000);
        finish(battle);
    }
    return (cpu_ns() - began) / (double)hits;
}

static double time_moves(Sides sides) {
    Battle *battle = start(sides, 1);
    /* After a first search, moves also keep the broad phase's grid up to date. */
    submit(battle, (Command){COMMAND_SKILL, .entity = ids[0], .skill = "WaterBolt"});
    int moves = 0;
    double began = cpu_ns();
    for (int tick = 1; moves < 200000; tick++) {
        battle_advance(battle, battle_time_ms(battle) + MOVE_EVERY_MS);
        for (int i = 0; i < sides.red + sides.blue; i++, moves++) {
            Vec3 step = {tick / 5 % 2 ? 0.2 : -0.2, 0, 0};
            submit(battle, (Command){COMMAND_MOVE, ids[i], .entity = ids[i], .facing = {true, step},
                                     .position = {true, vec_add(view_entity(battle, (size_t)i).position, step)}});
        }
    }
    double cost = (cpu_ns() - began) / moves;
    finish(battle);
    return cost;
}

/* Everyone shoots away from the other team, so that each arrow flies its whole range through its own side's crowd. */
static double time_projectiles(Sides sides) {
    sides.red_character = sides.blue_character = "stormbow";
    Battle *battle = start(sides, 1);
    int arrows = 0;
    double began = cpu_ns();
    while (arrows < 12000) {
        for (int i = 0; i < sides.red + sides.blue; i++, arrows++)
            submit(battle, (Command){COMMAND_SKILL, .entity = ids[i], .skill = "Arrow",
                                     .aim = {true, {i < sides.red ? -1 : 1, 0.5, 0}}});
        battle_advance(battle, battle_time_ms(battle) + 1000);
    }
    double cost = (cpu_ns() - began) / arrows;
    finish(battle);
    return cost;
}

/* For each entity, in the middle of a fight. */
static double time_state(Sides sides, void (*work)(const Battle *, Slice saved)) {
    sides.bots = true;
    Battle *battle = start(sides, 1);
    battle_advance(battle, 10000);
    Buffer saved = {};
    battle_save(battle, &saved);
    size_t entities = 0;
    double began = cpu_ns();
    for (; entities < 20000; entities += battle_slot_count(battle)) {
        text.count = 0;
        work(battle, buffer_from(&saved, 0));
    }
    double cost = (cpu_ns() - began) / (double)entities;
    list_free(&saved);
    finish(battle);
    return cost;
}

static void snapshot(const Battle *battle, Slice) {
    snapshot_write_messages(&text, battle, 0);
}

static void save(const Battle *battle, Slice) {
    battle_save(battle, &text);
}

static void restore(const Battle *battle, Slice saved) {
    finish(battle_restore(view_battle(battle).rules, saved, DATA_VERSION, WRITER));
}

static double time_snapshots(Sides sides) {
    return time_state(sides, snapshot);
}

static double time_saves(Sides sides) {
    return time_state(sides, save);
}

static double time_restores(Sides sides) {
    return time_state(sides, restore);
}

static void report(const char *unit, double (*measure)(Sides), const Sides *sizes) {
    double usual_ns = 0;
    for (; sizes->red; sizes++) {
        double least_ns = INFINITY;
        for (int round = 0; round < ROUNDS; round++)
            least_ns = fmin(least_ns, measure(*sizes));
        usual_ns = usual_ns > 0 ? usual_ns : least_ns;
        printf("%-22s %3d v %3d %-9s %8.0f ns  x%.2f\n", unit, sizes->red, sizes->blue,
               sizes->blue_character ? sizes->blue_character : "heroes", least_ns, least_ns / usual_ns);
    }
}

int main() {
    static const Sides FIGHTS[] = {
        {3, 3}, {30, 30}, {100, 100}, {190, 10, nullptr, "colossus"}, {199, 1, nullptr, "colossus"}, {300, 300}, {}};
    static const Sides SIZES[] = {{3, 3}, {30, 30}, {100, 100}, {300, 300}, {}};
    g_auto(Catalog) catalog = {};
    if (!load_packs(&catalog, nullptr))
        return EXIT_FAILURE;
    rules = catalog_find(&catalog, "arena", nullptr)->rules;
    for (int i = 0; i < LIMIT_ENTITIES; i++)
        g_snprintf(ids[i], sizeof ids[i], "p%d", i);
    report("a hit", time_hits, FIGHTS);
    report("a move", time_moves, SIZES);
    report("a projectile", time_projectiles, SIZES);
    report("an entity's snapshot", time_snapshots, SIZES);
    report("an entity's save", time_saves, SIZES);
    report("an entity's restore", time_restores, SIZES);
    list_free(&text);
    return EXIT_SUCCESS;
}

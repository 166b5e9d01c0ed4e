/* Properties of every battle, tested on seeded ones. COMBATD_LONG=1 tests many more. */
#include "support/skill_fixture.h"

#include "base/random.h"
#include "cli/cli.h"
#include "support/determinism.h"
#include "support/pack_generator.h"

static Catalog catalog;

static int scaled(int quick, int thorough) {
    return g_strcmp0(g_getenv("COMBATD_LONG"), "1") == 0 ? thorough : quick;
}

static const Rules *rules_named(const char *name) {
    return catalog_find(&catalog, name, nullptr)->rules;
}

/* With no `pack`, one is generated. */
static uint64_t check_seed(const char *pack, uint64_t seed, EventChecker *checker) {
    uint8_t bytes[4000];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_next(&seed);
    Generator generator = {bytes, sizeof bytes};
    Pack *generated = pack ? nullptr : generate_pack(&generator);
    uint64_t hash = check_determinism(&generator, generated ? generated->rules : rules_named(pack), checker);
    pack_release(generated);
    return hash;
}

/* Adds to `counts` the events of each type, and gives their sum. */
static int64_t check_seed_and_count(const char *pack, int seed, int64_t counts[EVENT_TYPE_COUNT]) {
    g_auto(EventChecker) checker = {};
    check_seed(pack, (uint64_t)seed, &checker);
    for (int type = 0; type < EVENT_TYPE_COUNT; type++)
        counts[type] += checker.counts[type];
    return checker.seq;
}

TEST(restores_refusals_and_the_size_of_time_steps_change_nothing) {
    int64_t counts[EVENT_TYPE_COUNT] = {}, events_in_generated_packs = 0;
    for (int seed = 0; seed < scaled(60, 3000); seed++)
        check_seed_and_count(seed % 3 ? "arena" : "gauge", seed, counts);
    for (int seed = 0; seed < scaled(6, 500); seed++)
        check_seed_and_count("tactics", seed, counts);
    for (int seed = 0; seed < scaled(6, 500); seed++)
        check_seed_and_count("souls", seed, counts);
    for (int seed = 0; seed < scaled(6, 500); seed++)
        check_seed_and_count("moba", seed, counts);
    assert_int_equal(counts[EVENT_RULE_FAULT], 0);
    for (int seed = 0; seed < scaled(40, 3000); seed++)
        events_in_generated_packs += check_seed_and_count(nullptr, seed, counts);
    assert_true(events_in_generated_packs > 10000);
    for (int type = 0; type < EVENT_TYPE_COUNT; type++)
        if (counts[type] == 0 && type != EVENT_RULE_FAULT)
            fail_msg("no seeded battle emits %s: add its cause to support/generator.h or support/pack_generator.h",
                     event_type_name(type));
}

/* Three heroes against three, or four against the boss, with the seed choosing heroes, places and mode. */
static Battle *bot_match(uint64_t seed, EventChecker *checker) {
    static const char *const HEROES[] = {"blademaster", "tidecaller", "stormbow", "frostwarden"};
    static const char *const MODES[] = {"elimination", "elimination", "elimination", "deathmatch", "boss"};
    EntitySetup entities[6];
    Setup setup = {.mode = MODES[seed % G_N_ELEMENTS(MODES)], .seed = {true, (int64_t)seed}, .entities = {entities, 6}};
    bool raid = strcmp(setup.mode, "boss") == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
        entities[i] = (EntitySetup){ENTITY_IDS[i], HEROES[random_next(&seed) % G_N_ELEMENTS(HEROES)],
                                    i < (raid ? 4 : 3) ? "red" : "blue", .bot = {true, true}};
        entities[i].position.value.x = 58 * random_fraction(&seed) - 29;
        entities[i].position.value.y = 58 * random_fraction(&seed) - 29;
    }
    if (raid)
        entities[--setup.entities.count - 1].character = "colossus";
    Problem problem;
    return battle_create(rules_named("arena"), &setup, checker_observer(checker), &problem);
}

static void check_statistics(const Battle *battle) {
    double dealt = 0, taken = 0;
    int64_t kills = 0, deaths = 0, team_kills = 0;
    list_each (entity, &battle->entities) {
        if ((*entity)->owner)
            continue;
        dealt += (*entity)->statistics.damage_dealt;
        taken += (*entity)->statistics.damage_taken;
        kills += (*entity)->statistics.kills;
        deaths += (*entity)->statistics.deaths;
    }
    list_each (team, &battle->teams)
        team_kills += team->kills;
    assert_true(deaths > 0 && kills == deaths && team_kills == kills);
    /* Adds take damage too, and have no place in the result. */
    assert_true(strcmp(mode_of(battle)->name, "boss") == 0 ? dealt >= taken - 1e-3 : fabs(dealt - taken) < 1e-3);
}

TEST(bot_matches_break_no_invariant) {
    for (int seed = 0; seed < scaled(100, 1000); seed++) {
        g_auto(EventChecker) checker = {};
        Battle *battle = bot_match((uint64_t)seed, &checker);
        for (checker_compare(&checker, battle); battle->phase != PHASE_ENDED; checker_compare(&checker, battle)) {
            battle_advance(battle, battle->time_ms + 250);
            list_each (entity, &battle->entities)
                assert_true(fabs(position_of(battle, *entity).x) <= 30 && fabs(position_of(battle, *entity).y) <= 30);
        }
        assert_int_equal(checker.counts[EVENT_RULE_FAULT], 0);
        if (strcmp(mode_of(battle)->name, "deathmatch") == 0)
            assert_true(battle->end_cause <= END_TIME_LIMIT);
        else
            assert_true(battle->end_cause <= END_DRAW && battle->time_ms < 240000);
        check_statistics(battle);
        battle_destroy(battle);
    }
}

TEST(a_bot_match_can_be_restarted_at_every_instant) {
    for (int seed = 3; seed < scaled(6, 100); seed++) {
        g_auto(EventChecker) whole = {}, broken = {};
        Battle *battle = bot_match((uint64_t)seed, &whole), *replica = bot_match((uint64_t)seed, &broken);
        battle_advance(battle, 1000000);
        while (replica->phase != PHASE_ENDED) {
            battle_advance(replica, battle_next_due(replica));
            replica = saved_and_restored(replica);
        }
        assert_int_equal(whole.hash, broken.hash);
        assert_int_equal(state_hash(battle), state_hash(replica));
        battle_destroy(battle);
        battle_destroy(replica);
    }
}

static void ignore_event(void *, const Event *) {}

TEST(damaged_saves_are_refused_or_valid) {
    g_auto(EventChecker) checker = {};
    Battle *battle = bot_match(4, &checker);
    battle_advance(battle, 20000);
    Buffer saved = {};
    battle_save(battle, &saved);
    size_t refused = 0;
    for (size_t at = 0; at < saved.count; at++) {
        assert_null(battle_restore(battle->rules, (Slice){saved.items, at}, DATA_VERSION, battle->observer));
        saved.items[at] ^= 0x42;
        Battle *damaged = battle_restore(battle->rules, buffer_from(&saved, 0), DATA_VERSION, (Observer){ignore_event});
        saved.items[at] ^= 0x42;
        refused += !damaged;
        if (damaged)
            battle_advance(damaged, damaged->time_ms + 300);
        battle_destroy(damaged);
    }
    assert_in_range(refused, 1, saved.count - 1);
    list_free(&saved);
    battle_destroy(battle);
}

/* Every compiler and machine must give these. They change with the engine's behaviour, its saved form and `arena`. */
TEST(states_and_events_have_their_golden_hashes) {
    uint64_t events = 0, states = 0;
    for (uint64_t seed = 0; seed < 5; seed++) {
        g_auto(EventChecker) bots = {}, generated = {};
        Battle *battle = bot_match(seed, &bots);
        battle_advance(battle, 1000000);
        states = 31 * states + (state_hash(battle) ^ check_seed("arena", seed, &generated));
        events = 31 * events + (bots.hash ^ generated.hash);
        battle_destroy(battle);
    }
    g_autofree char *hashes =
        g_strdup_printf("%016llx %016llx", (unsigned long long)events, (unsigned long long)states);
    assert_string_equal(hashes, "e33151db9e625ee4 90b572c814bc454f");
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(restores_refusals_and_the_size_of_time_steps_change_nothing),
                                       cmocka_unit_test(bot_matches_break_no_invariant),
                                       cmocka_unit_test(a_bot_match_can_be_restarted_at_every_instant),
                                       cmocka_unit_test(damaged_saves_are_refused_or_valid),
                                       cmocka_unit_test(states_and_events_have_their_golden_hashes)};
    int failures = load_packs(&catalog, nullptr) ? cmocka_run_group_tests(tests, nullptr, nullptr) : 1;
    catalog_free(&catalog);
    return failures;
}

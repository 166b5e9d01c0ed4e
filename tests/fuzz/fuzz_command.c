/* The text of commands and setups. What is read must be written as text that reads back to the same, and must be safe
 * to give to a battle. */
#include "cli/cli.h"
#include "support/event_checker.h"
#include "wire/requests.h"

static const Rules *rules;

static void check_refusal(const Problem *problem) {
    require(problem_status(problem) >= 400 && problem_status(problem) < 500 && *problem->detail);
}

/* Gives the hash of the state and events that the command leads to. */
static uint64_t play(const Command *command) {
    const char *character = rules->characters.items[0].name;
    EntitySetup entities[] = {{.id = "a", .character = character}, {.id = "b", .character = character}};
    g_auto(EventChecker) checker = {};
    Problem problem = {};
    Battle *battle = battle_create(rules, &(Setup){.clock = "manual", .entities = {entities, G_N_ELEMENTS(entities)}},
                                   checker_observer(&checker), &problem);
    checker_compare(&checker, battle);
    if (battle_submit(battle, command, &problem) == OUTCOME_REFUSED)
        check_refusal(&problem);
    battle_advance(battle, battle_time_ms(battle) + 2000);
    checker_compare(&checker, battle);
    uint64_t hash = state_hash(battle) ^ checker.hash;
    battle_destroy(battle);
    return hash;
}

static void try_command(Reading *reading, const char *player) {
    Command command, again;
    Problem problem = {};
    if (!command_read(reading, reading->json, ANY_COMMAND, player, &command, &problem)) {
        check_refusal(&problem);
        return;
    }
    Buffer first = {}, second = {};
    g_auto(Reading) rereading = {};
    command_write(&first, &command);
    require(reading_open(&rereading, buffer_from(&first, 0), &problem));
    require(command_read(&rereading, rereading.json, ANY_COMMAND, player, &again, &problem));
    command_write(&second, &again);
    require(slice_equal(buffer_from(&first, 0), buffer_from(&second, 0)));
    require(play(&command) == play(&again));
    list_free(&first);
    list_free(&second);
}

static uint64_t create(const Setup *setup) {
    g_auto(EventChecker) checker = {};
    Problem problem = {};
    Battle *battle = battle_create(rules, setup, checker_observer(&checker), &problem);
    if (!battle) {
        check_refusal(&problem);
        require(checker.seq == 0);
        return 0;
    }
    checker_compare(&checker, battle);
    battle_advance(battle, 5000);
    checker_compare(&checker, battle);
    uint64_t hash = state_hash(battle) ^ checker.hash;
    battle_destroy(saved_and_restored(battle));
    return hash;
}

static void try_setup(Reading *reading) {
    Setup setup, again;
    Problem problem = {};
    if (!setup_read(reading, reading->json, &setup, &problem)) {
        check_refusal(&problem);
        return;
    }
    Buffer first = {}, second = {};
    g_auto(Reading) rereading = {};
    setup_write(&first, &setup);
    require(reading_open(&rereading, buffer_from(&first, 0), &problem));
    require(setup_read(&rereading, rereading.json, &again, &problem));
    setup_write(&second, &again);
    require(slice_equal(buffer_from(&first, 0), buffer_from(&second, 0)));
    require(create(&setup) == create(&again));
    list_free(&first);
    list_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Catalog catalog;
    if (!rules) {
        require(load_packs(&catalog, nullptr));
        rules = catalog_find(&catalog, "arena", nullptr)->rules;
    }
    g_auto(Reading) reading = {};
    Problem problem = {};
    if (!reading_open(&reading, (Slice){(const char *)bytes, length}, &problem)) {
        check_refusal(&problem);
        return 0;
    }
    try_command(&reading, nullptr);
    try_command(&reading, "a");
    try_setup(&reading);
    return 0;
}

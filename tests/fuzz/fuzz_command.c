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

static void try_command(ParsedJson *parsed, const char *player) {
    Command command, again;
    Problem problem = {};
    if (!command_read(parsed, parsed->json, ANY_COMMAND, player, &command, &problem)) {
        check_refusal(&problem);
        return;
    }
    Buffer first = {}, second = {};
    g_auto(ParsedJson) reparsed = {};
    command_write(&first, &command);
    require(parsed_json_load(&reparsed, buffer_from(&first, 0), &problem));
    require(command_read(&reparsed, reparsed.json, ANY_COMMAND, player, &again, &problem));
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

static void try_setup(ParsedJson *parsed) {
    Setup setup, again;
    Problem problem = {};
    if (!setup_read(parsed, parsed->json, &setup, &problem)) {
        check_refusal(&problem);
        return;
    }
    Buffer first = {}, second = {};
    g_auto(ParsedJson) reparsed = {};
    setup_write(&first, &setup);
    require(parsed_json_load(&reparsed, buffer_from(&first, 0), &problem));
    require(setup_read(&reparsed, reparsed.json, &again, &problem));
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
    g_auto(ParsedJson) parsed = {};
    Problem problem = {};
    if (!parsed_json_load(&parsed, (Slice){(const char *)bytes, length}, &problem)) {
        check_refusal(&problem);
        return 0;
    }
    try_command(&parsed, nullptr);
    try_command(&parsed, "a");
    try_setup(&parsed);
    return 0;
}

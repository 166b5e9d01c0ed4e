/* Element applications a CPU-second on the gauge pack. Only commands count, not the hits that they set off, and the
 * time includes every tick, burst and expiry. Usage: bench_engine [APPLICATIONS A ROUND] */
#include "base/random.h"
#include "cli/cli.h"
#include "engine/battle.h"
#include <stdio.h>
#include <time.h>

constexpr int BATTLES = 200;
constexpr int PARTY = 4;
constexpr int COMMANDS = 4099;
constexpr int ROUNDS = 9;

static const char *const IDS[] = {"a1", "a2", "a3", "a4", "t1", "t2", "t3"};
static const char *const ELEMENTS[] = {"Element.Fire", "Element.Water", "Element.Electric", "Element.Ice",
                                       "Element.Wind", "Element.Earth", "Element.Nature"};

typedef struct {
    long long events, reactions, faults;
} EventCounts;

static void count_event(void *context, const Event *event) {
    EventCounts *counts = context;
    counts->events++;
    counts->reactions += event->type == EVENT_REACTION;
    counts->faults += event->type == EVENT_RULE_FAULT;
}

/* The party stands 8 m from the targets, which are 2 m apart and so in reach of each other's bursts. */
static Battle *start(const Rules *rules, size_t targets, EventCounts *counts) {
    NamedNumber build[] = {{"em", 200}, {"crit_rate", 0.5}, {"max_health", LIMIT_NUMBER}};
    EntitySetup entities[G_N_ELEMENTS(IDS)];
    for (size_t i = 0; i < PARTY + targets; i++)
        entities[i] = (EntitySetup){IDS[i], "subject", i < PARTY ? "party" : "targets",
                                    .position = {true, {i < PARTY ? 0 : 8, 2.0 * (double)(i % PARTY), 0}},
                                    .attributes = {build, G_N_ELEMENTS(build)}};
    Problem problem;
    Battle *battle = battle_create(rules, &(Setup){.entities = {entities, PARTY + targets}},
                                   (Observer){count_event, nullptr, counts}, &problem);
    if (!battle)
        g_error("%s", problem.detail);
    return battle;
}

/* Every hit deals damage and, having no internal cooldown, applies its element. */
static Command random_hit(uint64_t *random, size_t targets) {
    static const double GAUGES[] = {1, 1, 1, 2, 4};
    Command command = {COMMAND_ELEMENT, .damage = {true, 1000}, .amount.given = true};
    command.entity = IDS[random_next(random) % PARTY];
    command.target = IDS[PARTY + random_next(random) % targets];
    command.element = ELEMENTS[random_next(random) % G_N_ELEMENTS(ELEMENTS)];
    command.amount.value = GAUGES[random_next(random) % G_N_ELEMENTS(GAUGES)];
    return command;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* `count` battles take turns, as on a server. `pace` is applications a second of match time in each, at random gaps. */
static void measure(const Rules *rules, size_t count, size_t targets, unsigned pace, long long round_length) {
    uint64_t random = 1;
    g_autofree Command *commands = g_new(Command, COMMANDS);
    for (size_t i = 0; i < COMMANDS; i++)
        commands[i] = random_hit(&random, targets);
    EventCounts counts = {};
    Battle *battles[BATTLES];
    int64_t times_ms[BATTLES] = {};
    for (size_t i = 0; i < count; i++)
        battles[i] = start(rules, targets, &counts);
    double rates[ROUNDS];
    long long sent = 0;
    for (int round = 0; round < ROUNDS; round++) {
        clock_t began = clock();
        for (long long end = sent + round_length; sent < end; sent++) {
            Problem problem;
            size_t turn = (size_t)sent % count;
            Battle *battle = battles[turn];
            battle_advance(battle, times_ms[turn] += (int64_t)(random_fraction(&random) * 2000 / pace));
            if (battle_submit(battle, &commands[sent % COMMANDS], &problem) != OUTCOME_DONE)
                g_error("%s", problem.detail);
        }
        rates[round] = (double)round_length * CLOCKS_PER_SEC / (double)(clock() - began);
    }
    if (counts.faults)
        g_error("%lld rule faults", counts.faults);
    qsort(rates, ROUNDS, sizeof *rates, ascending);
    printf("%7zu %7zu %4u %9.0f %9.0f %9.0f %9.2f %6.1f\n", count, targets, pace, rates[ROUNDS / 2], rates[0],
           rates[ROUNDS - 1], (double)counts.reactions / (double)sent, (double)counts.events / (double)sent);
    for (size_t i = 0; i < count; i++)
        battle_destroy(battles[i]);
}

int main(int argc, char **argv) {
    gint64 round_length = 200000;
    if (argc > 2 || (argc == 2 && !g_ascii_string_to_signed(argv[1], 10, 1000, 10000000, &round_length, nullptr)))
        return cli_fail("usage: bench_engine [APPLICATIONS A ROUND], from 1000 to 10000000");
    g_auto(Catalog) catalog = {};
    if (!load_packs(&catalog, nullptr))
        return EXIT_FAILURE;
    const Rules *rules = catalog_find(&catalog, "gauge", nullptr)->rules;
    puts("battles targets pace    median   slowest   fastest reactions events");
    /* 50 is the pace of 10,000 commands a second over 200 matches. At 5, ticks and expiries are much of the work. */
    for (size_t count = 1; count <= BATTLES; count *= BATTLES) {
        for (unsigned pace = 50; pace >= 5; pace /= 10) {
            measure(rules, count, 1, pace, round_length);
            measure(rules, count, G_N_ELEMENTS(IDS) - PARTY, pace, round_length);
        }
    }
    return EXIT_SUCCESS;
}

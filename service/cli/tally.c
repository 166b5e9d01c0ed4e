#include "cli/tally.h"

#include "engine/view.h"

static void row_free(void *row) {
    g_free(((TallyRow *)row)->name);
    g_free(row);
}

static GHashTable *rows_new() {
    return g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, row_free);
}

static TallyRow *row_named(GHashTable *rows, const char *name) {
    TallyRow *row = g_hash_table_lookup(rows, name);
    if (!row) {
        row = g_new0(TallyRow, 1);
        row->name = g_strdup(name);
        g_hash_table_insert(rows, row->name, row);
    }
    return row;
}

Tally tally_start(const Setup *setup) {
    return (Tally){setup,
                   .shortest_ms = NEVER,
                   .wins = rows_new(),
                   .skills = rows_new(),
                   .reactions = rows_new(),
                   .characters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
}

void tally_free(Tally *tally) {
    g_hash_table_destroy(tally->wins);
    g_hash_table_destroy(tally->skills);
    g_hash_table_destroy(tally->reactions);
    g_hash_table_destroy(tally->characters);
}

static void count_damage(Tally *tally, const DamageEvent *event) {
    const char *character = event->source ? g_hash_table_lookup(tally->characters, event->source) : nullptr;
    char name[LIMIT_ID_LENGTH + LIMIT_TAG_LENGTH + 2];
    if (event->skill && character)
        g_snprintf(name, sizeof name, "%s %s", character, event->skill);
    else
        g_strlcpy(name, event->cause ? event->cause : "(other)", sizeof name);
    double damage = event->amount + event->absorbed;
    TallyRow *skill = row_named(tally->skills, name);
    skill->count++;
    skill->damage += damage;
    const char *credited = event->reaction ? event->reaction : event->cause;
    TallyRow *reaction = credited ? g_hash_table_lookup(tally->reactions, credited) : nullptr;
    if (reaction)
        reaction->damage += damage;
}

static void count_event(void *context, const Event *event) {
    Tally *tally = context;
    if (event->type == EVENT_DAMAGE)
        count_damage(tally, &event->damage);
    else if (event->type == EVENT_REACTION)
        row_named(tally->reactions, event->reaction.reaction)->count++;
    else if (event->type == EVENT_ENTITY_ADDED)
        g_hash_table_insert(tally->characters, g_strdup(event->entity_added.target),
                            (char *)event->entity_added.character);
    else if (event->type == EVENT_RULE_FAULT)
        tally->faults++;
}

static void count_refusal(void *tally, const TimedCommand *, const Problem *) {
    ((Tally *)tally)->refusals++;
}

bool tally_play(Tally *tally, const Scenario *scenario, int64_t seed, Problem *problem) {
    g_hash_table_remove_all(tally->characters);
    list_each (entity, &tally->setup->entities)
        g_hash_table_insert(tally->characters, g_strdup(entity->id), (char *)entity->character);
    Battle *battle = scenario_play(scenario, seed, (Observer){count_event, nullptr, tally}, count_refusal, problem);
    if (!battle)
        return false;
    tally->runs++;
    BattleView view = view_battle(battle);
    tally->unfinished += view.phase != PHASE_ENDED;
    tally->draws += view.phase == PHASE_ENDED && !view.winner;
    for (size_t i = 0; i < view.team_count; i++) {
        TeamView team = view_team(battle, i);
        if (team.contends)
            row_named(tally->wins, team.name)->count += team.won;
    }
    tally->total_ms += battle_time_ms(battle);
    tally->shortest_ms = MIN(tally->shortest_ms, battle_time_ms(battle));
    tally->longest_ms = MAX(tally->longest_ms, battle_time_ms(battle));
    battle_destroy(battle);
    return true;
}

#include "engine/modes/modes.h"

#include "engine/bots/bots.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/entity.h"

/* Victory is checked after each death or removal, and also this often, for conditions that depend on anything else. */
constexpr int VICTORY_CHECK_INTERVAL_MS = 1000;

const char *const END_CAUSES[END_COUNT + 1] = {
    [END_VICTORY] = "victory", [END_DRAW] = "draw",       [END_TIME_LIMIT] = "time_limit", [END_DELETED] = "deleted",
    [END_IDLE] = "idle",       [END_RUNAWAY] = "runaway", [END_ABORTED] = "aborted"};

void battle_end(Battle *battle, int winner, EndCause cause) {
    battle->phase = PHASE_ENDED;
    battle->winner = winner;
    battle->end_cause = cause;
    chain_emit_fault(battle);
    event_emit(battle, MATCH_ENDED_EVENT(.winner = winner < 0 ? nullptr : battle->teams.items[winner].name,
                                         .cause = END_CAUSES[cause]));
}

static int64_t deadline_ms(const Mode *mode) {
    return mode->time_limit_ms == NEVER ? NEVER : mode->countdown_ms + mode->time_limit_ms;
}

void mode_begin(Battle *battle) {
    battle->phase = mode_of(battle) ? PHASE_COUNTDOWN : PHASE_RUNNING;
    if (mode_of(battle))
        timer_add(battle, TIMER_MODE, 0, mode_of(battle)->countdown_ms);
}

void mode_tick(Battle *battle) {
    const Mode *mode = mode_of(battle);
    if (battle->phase == PHASE_COUNTDOWN) {
        battle->phase = PHASE_RUNNING;
        event_emit(battle, MATCH_STARTED_EVENT(.duration_ms = mode->time_limit_ms == NEVER ? 0 : mode->time_limit_ms));
        list_each (entity, &battle->entities)
            if (entity_is_alive(*entity))
                bot_set(battle, *entity, (*entity)->bot);
    }
    battle->victory_check_due = true;
    if (battle->time_ms < deadline_ms(mode))
        timer_add(battle, TIMER_MODE, 0, MIN(battle->time_ms + VICTORY_CHECK_INTERVAL_MS, deadline_ms(mode)));
}

/* Links each team's players, so that checking many teams takes one pass over the entities. */
static void link_team_players(Battle *battle) {
    list_each (team, &battle->teams)
        team->players = nullptr;
    for (size_t slot = battle->entities.count; slot-- > 0;) {
        Entity *entity = battle->entities.items[slot];
        if (!entity_is_present(entity) || !entity_is_contestant(battle, entity) || entity->forfeited)
            continue;
        entity->next_player = battle->teams.items[entity->team].players;
        battle->teams.items[entity->team].players = entity;
    }
}

double mode_team_value(Battle *battle, int team, FormulaOperation operation, TagId tag) {
    if (operation == OP_TEAM_KILLS || operation == OP_TEAM_DEATHS)
        return (double)(operation == OP_TEAM_KILLS ? battle->teams.items[team].kills
                                                   : battle->teams.items[team].deaths);
    double value = 0;
    size_t count = 0;
    for (const Entity *entity = battle->teams.items[team].players; entity; entity = entity->next_player, count++) {
        if (!entity_is_alive(entity))
            continue;
        if (operation == OP_TEAM_HEALTH)
            value += entity->attributes[ATTRIBUTE_HEALTH] / entity->attributes[ATTRIBUTE_MAX_HEALTH];
        else
            value += operation == OP_TEAM_ALIVE || entity->tag_counts[tag] > 0;
    }
    budget_charge(battle, count);
    return value;
}

/* `leader` is the ranked team with the highest score, or -1 for a tie. */
typedef struct {
    int count, leader;
    double score;
} Ranking;

static void rank(Ranking *ranking, int team, double score) {
    if (ranking->count++ == 0 || score > ranking->score) {
        ranking->leader = team;
        ranking->score = score;
    } else if (score == ranking->score) {
        ranking->leader = -1;
    }
}

void mode_check_victory(Battle *battle) {
    const Mode *mode = mode_of(battle);
    if (!mode || battle->teams.count == 0)
        return;
    int contending = 0;
    list_each (team, &battle->teams)
        contending += team->contends;
    link_team_players(battle);
    Ranking standing = {.leader = -1}, winning = {.leader = -1};
    for (int team = 0; team < (int)battle->teams.count; team++) {
        if (!battle->teams.items[team].players || formula_evaluate_for_team(battle, &mode->lose, team) != 0)
            continue;
        double score = formula_evaluate_for_team(battle, &mode->score, team);
        rank(&standing, team, score);
        if (formula_evaluate_for_team(battle, &mode->win, team) != 0)
            rank(&winning, team, score);
    }
    bool last_standing = standing.count <= 1 && standing.count < contending;
    int winner = winning.count > 0 ? winning.leader : standing.leader;
    if (winning.count > 0 || last_standing)
        battle_end(battle, winner, winner < 0 ? END_DRAW : END_VICTORY);
    else if (battle->time_ms >= deadline_ms(mode))
        battle_end(battle, winner, END_TIME_LIMIT);
    chain_emit_fault(battle);
}

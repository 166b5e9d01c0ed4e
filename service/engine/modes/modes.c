#include "engine/modes/modes.h"

#include "engine/bots/bots.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/entity.h"
#include "engine/modes/rounds.h"
#include "engine/modes/schedule.h"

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

static int64_t deadline_ms(const Battle *battle) {
    int64_t limit_ms = mode_of(battle)->time_limit_ms;
    return limit_ms == NEVER ? NEVER : battle->round.starts_ms + limit_ms;
}

void mode_begin(Battle *battle) {
    battle->phase = mode_of(battle) ? PHASE_COUNTDOWN : PHASE_RUNNING;
    battle->round = (Round){1, mode_of(battle) ? mode_of(battle)->countdown_ms : 0};
    if (mode_of(battle))
        timer_add(battle, TIMER_MODE, 0, battle->round.starts_ms);
}

/* Gives the time of the next entry of the schedule or check for victory. */
static int64_t run_by_time(Battle *battle) {
    int64_t scheduled_ms = schedule_run(battle),
            check_ms = battle->time_ms + VICTORY_CHECK_INTERVAL_MS -
                       (battle->time_ms - battle->round.starts_ms) % VICTORY_CHECK_INTERVAL_MS;
    return MIN(scheduled_ms, check_ms);
}

void mode_tick(Battle *battle) {
    if (battle->round.paused) {
        round_reset(battle);
        timer_add(battle, TIMER_MODE, 0, MAX(battle->round.starts_ms, battle->time_ms));
        return;
    }
    if (battle->phase == PHASE_COUNTDOWN) {
        round_start(battle);
        list_each (entity, &battle->entities)
            if (entity_is_alive(*entity))
                bot_set(battle, *entity, (*entity)->bot);
    }
    battle->victory_check_due = true;
    /* With turns, the schedule and the checks go by those, so that a match which waits for days costs nothing. */
    int64_t next_ms = battle->turns.rules ? NEVER : run_by_time(battle);
    next_ms = MIN(next_ms, deadline_ms(battle));
    if (battle->time_ms < deadline_ms(battle) && next_ms != NEVER)
        timer_add(battle, TIMER_MODE, 0, next_ms);
}

void mode_link_players(Battle *battle) {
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
    if (operation == OP_TEAM_ROUNDS)
        return battle->teams.items[team].rounds_won;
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
    mode_link_players(battle);
    int contending = 0, playing = 0;
    list_each (team, &battle->teams) {
        contending += team->contends;
        playing += team->players != nullptr;
    }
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
        round_end(battle, winner, winner < 0 ? END_DRAW : END_VICTORY, playing <= 1 && playing < contending);
    else if (battle->time_ms >= deadline_ms(battle))
        round_end(battle, winner, END_TIME_LIMIT, false);
    chain_emit_fault(battle);
}

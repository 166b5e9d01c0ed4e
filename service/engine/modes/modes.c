/* How a match starts and who wins it. */
#include "engine/engine.h"

/* Conditions are judged after each death or departure, and this often for those that depend on anything else. */
constexpr int JUDGE_EVERY_MS = 1000;

const char *const END_CAUSES[END_COUNT + 1] = {
    [END_VICTORY] = "victory", [END_DRAW] = "draw",       [END_TIME_LIMIT] = "time_limit", [END_DELETED] = "deleted",
    [END_IDLE] = "idle",       [END_RUNAWAY] = "runaway", [END_ABORTED] = "aborted"};

void battle_end(Battle *battle, int winner, EndCause cause) {
    battle->phase = PHASE_ENDED;
    battle->winner = winner;
    battle->end_cause = cause;
    tell_fault(battle);
    emit(battle, &(Event){EVENT_MATCH_ENDED, .winner = winner < 0 ? nullptr : battle->teams.items[winner].name,
                          .cause = END_CAUSES[cause]});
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
        emit(battle,
             &(Event){EVENT_MATCH_STARTED, .duration_ms = mode->time_limit_ms == NEVER ? 0 : mode->time_limit_ms});
        list_each (entity, &battle->entities)
            if (is_alive(*entity))
                bot_set(battle, *entity, (*entity)->bot);
    }
    battle->to_judge = true;
    if (battle->time_ms < deadline_ms(mode))
        timer_add(battle, TIMER_MODE, 0, MIN(battle->time_ms + JUDGE_EVERY_MS, deadline_ms(mode)));
}

/* Lists each team's players, so that judging many teams takes one pass over the entities. */
static void muster(Battle *battle) {
    list_each (team, &battle->teams)
        team->players = nullptr;
    for (size_t slot = battle->entities.count; slot-- > 0;) {
        Entity *entity = battle->entities.items[slot];
        if (!is_present(entity) || entity->owner || entity->forfeited)
            continue;
        entity->teammate = battle->teams.items[entity->team].players;
        battle->teams.items[entity->team].players = entity;
    }
}

double team_value(Battle *battle, int team, Operation operation, TagId tag) {
    if (operation == OP_TEAM_KILLS || operation == OP_TEAM_DEATHS)
        return (double)(operation == OP_TEAM_KILLS ? battle->teams.items[team].kills
                                                   : battle->teams.items[team].deaths);
    double value = 0;
    size_t count = 0;
    for (const Entity *entity = battle->teams.items[team].players; entity; entity = entity->teammate, count++) {
        if (!is_alive(entity))
            continue;
        if (operation == OP_TEAM_HEALTH)
            value += entity->attributes[ATTRIBUTE_HEALTH] / entity->attributes[ATTRIBUTE_MAX_HEALTH];
        else
            value += operation == OP_TEAM_ALIVE || entity->tag_counts[tag] > 0;
    }
    charge(battle, count);
    return value;
}

/* The team with the highest score among those offered; none where that is shared. */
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

void mode_judge(Battle *battle) {
    const Mode *mode = mode_of(battle);
    if (!mode || battle->teams.count == 0)
        return;
    muster(battle);
    Ranking standing = {.leader = -1}, winning = {.leader = -1};
    for (int team = 0; team < (int)battle->teams.count; team++) {
        if (!battle->teams.items[team].players || evaluate_for_team(battle, &mode->lose, team) != 0)
            continue;
        double score = evaluate_for_team(battle, &mode->score, team);
        rank(&standing, team, score);
        if (evaluate_for_team(battle, &mode->win, team) != 0)
            rank(&winning, team, score);
    }
    bool last_standing = standing.count == 0 || (standing.count == 1 && battle->teams.count > 1);
    int winner = winning.count > 0 ? winning.leader : standing.leader;
    if (winning.count > 0 || last_standing)
        battle_end(battle, winner, winner < 0 ? END_DRAW : END_VICTORY);
    else if (battle->time_ms >= deadline_ms(mode))
        battle_end(battle, winner, END_TIME_LIMIT);
    tell_fault(battle);
}

#include "engine/modes/rounds.h"

#include "engine/bots/bots.h"
#include "engine/combat/delayed_actions.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/entity.h"
#include "engine/entities/lifecycle.h"
#include "engine/modes/modes.h"
#include "engine/modes/schedule.h"
#include "engine/modes/variables.h"
#include "engine/turns/turns.h"
#include "engine/world/volumes.h"

void round_start(Battle *battle) {
    const Mode *mode = mode_of(battle);
    int64_t duration_ms = mode->time_limit_ms == NEVER ? 0 : mode->time_limit_ms;
    battle->phase = PHASE_RUNNING;
    if (battle->round.starts_ms == mode->countdown_ms) {
        event_emit(battle, MATCH_STARTED_EVENT(.duration_ms = duration_ms));
    } else {
        battle->round.number++;
        turns_init(battle);
        list_each (team, &battle->teams)
            team->kills = team->deaths = 0;
    }
    if (mode->rounds.wins)
        event_emit(battle, ROUND_STARTED_EVENT(.round = battle->round.number, .duration_ms = duration_ms));
}

/* -1 for a tie. */
static int team_with_most_rounds(const Battle *battle) {
    int leader = -1, most = 0;
    list_each (team, &battle->teams) {
        if (team->rounds_won >= most)
            leader = team->rounds_won > most ? (int)(team - battle->teams.items) : -1;
        most = MAX(most, team->rounds_won);
    }
    return leader;
}

static void begin_pause(Battle *battle, int64_t until_start_ms) {
    battle->phase = PHASE_COUNTDOWN;
    battle->round.paused = true;
    battle->round.starts_ms = battle->time_ms + until_start_ms;
    timers_cancel(battle, TIMER_MODE, nullptr);
    timer_add(battle, TIMER_MODE, 0, battle->time_ms + mode_of(battle)->rounds.pause_ms);
    list_each (entity, &battle->entities)
        if (entity_is_alive(*entity) && (*entity)->bot)
            bot_set(battle, *entity, true);
    chain_finish(battle);
}

void round_end(Battle *battle, int winner, EndCause cause, bool walkover) {
    const Mode *mode = mode_of(battle);
    if (!mode->rounds.wins) {
        battle_end(battle, winner, cause);
        return;
    }
    Team *team = winner < 0 ? nullptr : &battle->teams.items[winner];
    if (team)
        team->rounds_won++;
    bool last =
        walkover || (team && team->rounds_won >= mode->rounds.wins) || battle->round.number >= mode->rounds.limit;
    int64_t until_start_ms = last ? 0 : mode->rounds.pause_ms + mode->countdown_ms;
    event_emit(battle, ROUND_ENDED_EVENT(.round = battle->round.number, .winner = team ? team->name : nullptr,
                                         .cause = END_CAUSES[cause], .next_ms = until_start_ms));
    if (!last) {
        begin_pause(battle, until_start_ms);
        return;
    }
    winner = walkover ? winner : team_with_most_rounds(battle);
    battle_end(battle, winner, winner < 0 ? END_DRAW : END_VICTORY);
}

void round_reset(Battle *battle) {
    LIST(Entity *) returning = {};
    battle->round.paused = false;
    list_each (entity, &battle->entities)
        if (entity_is_present(*entity) && !(*entity)->forfeited && !(*entity)->owner)
            list_add(&returning, *entity);
    list_each (entity, &battle->entities)
        if (entity_is_present(*entity) && !(*entity)->forfeited && !(*entity)->leader)
            entity_remove(battle, *entity, "reset");
    /* Nothing of the last round reaches the next, not even what those removals have set off. */
    chain_drop_queue(battle);
    timers_cancel(battle, TIMER_ACTION, delayed_action_cancel);
    timers_cancel(battle, TIMER_VOLUME, volume_cancel);
    for (size_t slot = 0; slot < battle->volumes.slots.count; slot++)
        if (volume_counts_turns(battle, battle->volumes.slots.items[slot]))
            volume_cancel(battle, (int)slot);
    variables_reset(battle);
    for (int joins_party = 0; joins_party <= 1; joins_party++)
        list_each (entity, &returning)
            if (((*entity)->leader != 0) == joins_party)
                entity_restart(battle, *entity, mode_of(battle)->rounds.kept_attributes);
    list_each (entity, &returning)
        entity_start_life(battle, *entity);
    list_free(&returning);
    chain_finish(battle);
    mode_action_run(battle, mode_of(battle)->rounds.between);
}

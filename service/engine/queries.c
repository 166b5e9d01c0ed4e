/* The queries of battle.h. */
#include "engine/battle.h"

#include "engine/entities/entity.h"

int64_t battle_time_ms(const Battle *battle) {
    return battle->time_ms;
}

int64_t battle_seq(const Battle *battle) {
    return battle->seq;
}

bool battle_has_ended(const Battle *battle) {
    return battle->phase == PHASE_ENDED;
}

bool battle_has_manual_clock(const Battle *battle) {
    return battle->manual_clock;
}

const char *battle_mode_name(const Battle *battle) {
    return mode_of(battle) ? mode_of(battle)->name : nullptr;
}

int64_t battle_turn_wait_ms(const Battle *battle) {
    const TurnRules *turns = battle->turns.rules;
    return !turns ? 0 : turns->idle_ms + (turns->time_limit_ms == NEVER ? 0 : turns->time_limit_ms);
}

size_t battle_slot_count(const Battle *battle) {
    return battle->entities.count;
}

static bool is_player(const Entity *entity) {
    return entity_is_present(entity) && !entity->owner && !entity->leader;
}

const char *battle_player_at(const Battle *battle, size_t slot) {
    const Entity *entity = battle->entities.items[slot];
    return is_player(entity) ? entity->id : nullptr;
}

bool battle_has_player(const Battle *battle, const char *id) {
    return is_player(g_hash_table_lookup(battle->by_id, id));
}

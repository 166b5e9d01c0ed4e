#include "engine/entities/spawns.h"

#include "engine/combat/delayed_actions.h"
#include "engine/combat/triggers.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/formula_fields.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/deadlines.h"
#include "engine/entities/entity.h"
#include "engine/entities/lifecycle.h"
#include "engine/world/broad_phase.h"
#include "engine/world/movement.h"
#include "engine/world/shapes.h"
#include "engine/world/volumes.h"

void spawns_free(Spawns *spawns) {
    list_free(&spawns->to_release);
    list_free(&spawns->name);
}

/* Evicts the oldest such spawn if the character is at its limit. Returns a vacant slot, if there is one. */
static Entity *make_room(Battle *battle, int character, int team, Handle owner, int limit) {
    bool per_owner = battle->rules->characters.items[character].spawn_limit_per == SPAWNS_PER_OWNER;
    Entity *vacant = nullptr, *oldest = nullptr;
    int count = 0;
    list_each (slot, &battle->entities) {
        Entity *entity = *slot;
        if (entity->life == LIFE_VACANT && !vacant)
            vacant = entity;
        if (entity->life != LIFE_ALIVE || !entity->owner || entity->character != character || entity->team != team ||
            (per_owner && entity->owner != owner))
            continue;
        count++;
        if (!oldest || entity->serial < oldest->serial)
            oldest = entity;
    }
    budget_charge(battle, battle->entities.count);
    if (oldest && limit && count >= limit)
        entity_expire(battle, oldest, "evicted");
    return vacant;
}

static void name_spawned(Battle *battle, Entity *entity, const char *character) {
    Buffer *name = &battle->spawns.name;
    do {
        name->count = 0;
        buffer_append(name, character, strnlen(character, LIMIT_ID_LENGTH - 20));
        buffer_put(name, ":");
        put_integer(name, ++battle->last_instance);
        memcpy(entity->id, name->items, name->count);
        entity->id[name->count] = '\0';
    } while (g_hash_table_contains(battle->by_id, entity->id));
}

Entity *entity_spawn(Battle *battle, const Action *action, const Context *context) {
    Entity *source = entity_of(battle, context->source), *owner = entity_owner_or_self(battle, source);
    const Character *character = &battle->rules->characters.items[action->subject];
    bool for_match = action->team || context->source == HANDLE_MATCH;
    if (!for_match && (!owner || (owner->life == LIFE_REMOVED && owner->owner != HANDLE_MATCH) ||
                       owner->team != context_team(context, source)))
        return nullptr;
    Vec3 place = action_position(battle, action, context);
    int team = for_match ? team_find_or_add(battle, action->team ? action->team : NEUTRAL_TEAM) : owner->team;
    /* What one of the match's own entities spawns after it has gone passes to the match. */
    Handle owned_by = for_match || owner->life == LIFE_REMOVED ? HANDLE_MATCH : owner->handle;
    Entity *entity = make_room(battle, action->subject, team, owned_by,
                               field_of(battle, character, spawn_limit, context_of(source, source)));
    if (team < 0 || (!entity && battle->entities.count - battle->roster_count >= LIMIT_SPAWNED)) {
        chain_report_fault(battle, "too_many_entities", action->place);
        return nullptr;
    }
    Entity *carrier = action->attached ? entity_of(battle, context->target) : nullptr;
    if (action->attached && !entity_is_alive(carrier))
        return nullptr;
    if (!entity)
        entity = entity_allocate(battle);
    entity->handle += HANDLE_GENERATION;
    entity->owner = owned_by;
    entity->team = team;
    entity->bot = character->bot.think_ms > 0;
    entity->statistics = (Statistics){};
    name_spawned(battle, entity, character->name);
    Vec3 facing = source ? source->facing : (Vec3){1, 0, 0};
    Vec3 position = vec_add(place, offset_to_world(battle, action->offset, facing));
    entity_init(battle, entity, action->subject, clamp_to_bounds(battle, position), facing, (NamedNumbers){});
    loadout_issue(battle, entity, (LoadoutNames){});
    if (carrier)
        attachment_begin(battle, entity, carrier, action->offset);
    entity_emit_added(battle, entity);
    if (carrier && carrier->motion.end_ms > battle->time_ms)
        attachments_follow(battle, carrier);
    entity_start_life(battle, entity);
    return entity;
}

void entity_expire(Battle *battle, Entity *entity, const char *cause) {
    if (entity->life == LIFE_REMOVED) {
        entity->expires_ms = NEVER;
        if (entity->owner)
            spawns_queue_release(battle, entity);
        return;
    }
    Context context = context_of(entity, entity);
    context.depth = battle->action_depth;
    triggers_fire(battle, ON_EXPIRE, entity, entity, &context, TAG_NONE);
    entity_remove(battle, entity, cause);
}

void spawns_queue_release(Battle *battle, Entity *entity) {
    list_add(&battle->spawns.to_release, entity);
}

/* When the last delayed action, volume or timed effect from `source` ends, or -1 if it has none. */
static int64_t last_reference_ms(Battle *battle, Handle source) {
    int64_t last_ms = -1;
    PendingTimers timers = timers_pending(&battle->timers);
    size_t examined = timers.count;
    list_each (timer, &timers) {
        if (timer->kind == TIMER_ACTION && delayed_action_context(&battle->delayed, timer->slot)->source == source)
            last_ms = MAX(last_ms, timer->due_ms);
        if (timer->kind == TIMER_VOLUME && volume_source(battle, timer->slot) == source)
            last_ms = MAX(last_ms, volume_end_ms(battle, timer->slot));
        if (timer->kind != TIMER_ENTITY)
            continue;
        const Entity *holder = battle->entities.items[timer->slot];
        examined += holder->effects.count + holder->waiting_effects.count;
        list_each (waiting, &holder->waiting_effects)
            if (waiting->source == source && waiting->ends_ms != NEVER)
                last_ms = MAX(last_ms, waiting->ends_ms);
        list_each (active, &holder->effects)
            if (active->source == source && active->ends_ms != NEVER)
                last_ms = MAX(last_ms, active->ends_ms);
    }
    budget_charge(battle, examined);
    return last_ms;
}

/* With turns, things end by different clocks, so there is no telling when the last will. */
static bool is_referenced(Battle *battle, Handle source) {
    bool found = false;
    size_t examined = battle->delayed.slots.count + battle->volumes.slots.count;
    list_each (pending, &battle->delayed.slots)
        found |= pending->action >= 0 && pending->context.source == source;
    list_each (volume, &battle->volumes.slots)
        found |= (*volume)->instance && (*volume)->context.source == source;
    list_each (holder, &battle->entities) {
        examined += (*holder)->effects.count + 1;
        list_each (active, &(*holder)->effects)
            found |= active->source == source && active->ends_ms != NEVER;
    }
    budget_charge(battle, examined);
    return found;
}

/* When to look again whether a removed entity's slot can be released, on its own clock; or NEVER to release it now. */
static int64_t retry_release_ms(Battle *battle, const Entity *entity) {
    if (battle->turns.rules)
        return is_referenced(battle, entity->handle) ? entity->turn.clock_ms + TURN_MS : NEVER;
    int64_t last_ms = last_reference_ms(battle, entity->handle);
    return last_ms >= battle->time_ms ? last_ms + 1 : NEVER;
}

void spawns_release_slots(Battle *battle) {
    list_each (slot, &battle->spawns.to_release) {
        Entity *entity = *slot;
        entity->expires_ms = retry_release_ms(battle, entity);
        if (entity->expires_ms != NEVER) {
            entity_schedule(battle, entity);
            continue;
        }
        g_hash_table_remove(battle->by_id, entity->id);
        timer_set_entity(battle, entity, NEVER);
        entity->life = LIFE_VACANT;
        broad_phase_update(battle, entity);
    }
    battle->spawns.to_release.count = 0;
}

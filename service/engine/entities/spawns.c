/* Entities that rules spawn. They belong to an owner, and their slots are used again. */
#include "engine/engine.h"

/* Makes room under the character's limit for its team, and returns a vacant slot if there is one. */
static Entity *make_room(Battle *battle, int character, int team) {
    Entity *vacant = nullptr, *oldest = nullptr;
    int count = 0, limit = battle->rules->characters.items[character].spawn_limit;
    list_each (slot, &battle->entities) {
        Entity *entity = *slot;
        if (entity->life == LIFE_VACANT && !vacant)
            vacant = entity;
        if (entity->life != LIFE_ALIVE || !entity->owner || entity->character != character || entity->team != team)
            continue;
        count++;
        if (!oldest || entity->serial < oldest->serial)
            oldest = entity;
    }
    charge(battle, battle->entities.count);
    if (oldest && limit && count >= limit)
        entity_expire(battle, oldest, "evicted");
    return vacant;
}

static void name_spawned(Battle *battle, Entity *entity, const char *character) {
    Buffer *name = &battle->scratch;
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
    Entity *source = entity_of(battle, context->source), *owner = entity_master(battle, source);
    const Entity *target = entity_of(battle, context->target);
    const Character *character = &battle->rules->characters.items[action->subject];
    if (!owner || owner->life == LIFE_GONE)
        return nullptr;
    Entity *entity = make_room(battle, action->subject, owner->team);
    if (!entity && battle->entities.count - battle->roster_count >= LIMIT_SPAWNED) {
        report_fault(battle, "too_many_entities", action->place);
        return nullptr;
    }
    if (!entity)
        entity = entity_allocate(battle);
    entity->handle += HANDLE_GENERATION;
    entity->owner = owner->handle;
    entity->team = owner->team;
    entity->bot = character->bot.think_ms > 0;
    entity->statistics = (Statistics){};
    name_spawned(battle, entity, character->name);
    Vec3 position = vec_add(target ? position_of(battle, target) : context->target_seen,
                            turned(battle, action->offset, source->facing));
    entity_embody(battle, entity, action->subject, within_bounds(battle, position), source->facing, (NamedNumbers){});
    entity_announce(battle, entity);
    entity_begin_life(battle, entity);
    return entity;
}

void entity_expire(Battle *battle, Entity *entity, const char *cause) {
    if (entity->life == LIFE_GONE) {
        entity->expires_ms = NEVER;
        if (entity->owner)
            list_add(&battle->departed, entity);
        return;
    }
    Context context = context_of(entity, entity);
    context.depth = battle->depth;
    fire(battle, ON_EXPIRE, entity, entity, &context, TAG_NONE);
    entity_remove(battle, entity, cause);
}

/* When the last thing ends that `source` set going, or -1. */
static int64_t last_work_ms(Battle *battle, Handle source) {
    int64_t last_ms = -1;
    size_t looked_at = battle->timers.count;
    list_each (timer, &battle->timers) {
        if (timer->kind == TIMER_ACTION && battle->delayed.items[timer->subject].context.source == source)
            last_ms = MAX(last_ms, timer->due_ms);
        if (timer->kind == TIMER_VOLUME && battle->volumes.items[timer->subject]->context.source == source)
            last_ms = MAX(last_ms, volume_end_ms(battle, battle->volumes.items[timer->subject]));
        if (timer->kind != TIMER_ENTITY)
            continue;
        const Entity *bearer = battle->entities.items[timer->subject];
        looked_at += bearer->effects.count;
        list_each (active, &bearer->effects)
            if (active->source == source && active->ends_ms != NEVER)
                last_ms = MAX(last_ms, active->ends_ms);
    }
    charge(battle, looked_at);
    return last_ms;
}

/* A slot stays readable while a projectile, a delayed action or a timed effect still needs its team and attributes. */
void entities_release_departed(Battle *battle) {
    list_each (slot, &battle->departed) {
        Entity *entity = *slot;
        int64_t last_ms = last_work_ms(battle, entity->handle);
        if (last_ms >= battle->time_ms) {
            entity->expires_ms = last_ms + 1;
            timer_set_entity(battle, entity, entity->expires_ms);
            continue;
        }
        g_hash_table_remove(battle->by_id, entity->id);
        timer_set_entity(battle, entity, NEVER);
        entity->life = LIFE_VACANT;
        space_update(battle, entity);
    }
    battle->departed.count = 0;
}

#include "engine/entities/attachments.h"

#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/entities/entity.h"
#include "engine/entities/lifecycle.h"
#include "engine/world/movement.h"
#include "engine/world/shapes.h"

void attachment_link(Battle *battle, Entity *entity, Entity *carrier, Vec3 offset) {
    entity->attachment.carrier = carrier->handle;
    entity->attachment.offset = offset;
    auto carried = &carrier->attachment.carried;
    list_add(carried, entity);
    size_t at = carried->count - 1;
    for (; at > 0 && slot_of(carried->items[at - 1]->handle) > slot_of(entity->handle); at--)
        carried->items[at] = carried->items[at - 1];
    carried->items[at] = entity;
    chain_mark_dirty(battle, entity);
}

void attachment_begin(Battle *battle, Entity *entity, Entity *carrier, Vec3 offset) {
    attachment_link(battle, entity, carrier, offset);
    entity->spawn_facing = entity->facing = carrier->facing;
    entity->spawn_position = entity->motion.from = entity->motion.to =
        vec_add(position_of(battle, carrier), offset_to_world(battle, offset, carrier->facing));
    broad_phase_update(battle, entity);
}

void attachment_unlink(Battle *battle, Entity *entity) {
    Entity *carrier = entity_of(battle, entity->attachment.carrier);
    if (!carrier)
        return;
    auto carried = &carrier->attachment.carried;
    for (size_t at = carried->count; at-- > 0;)
        if (carried->items[at] == entity)
            list_remove(carried, at, 1);
    entity->attachment.carrier = 0;
    chain_mark_dirty(battle, entity);
}

void attachments_rebuild(Battle *battle) {
    list_each (entity, &battle->entities) {
        Entity *carrier = entity_of(battle, (*entity)->attachment.carrier);
        if (carrier)
            list_add(&carrier->attachment.carried, *entity);
    }
}

/* A part is younger than its carrier, and a party's member is carried by one on the field, so there is no cycle. */
bool attachment_is_valid(const Battle *battle, const Entity *entity) {
    const Entity *carrier = entity_of(battle, entity->attachment.carrier);
    if (!entity->attachment.carrier)
        return true;
    if (!entity_is_present(entity) || !entity_is_present(carrier))
        return false;
    return entity->owner ? carrier->serial < entity->serial : !carrier->owner && !carrier->attachment.carrier;
}

static bool is_same_motion(const Motion *a, const Motion *b) {
    return a->kind == b->kind && a->start_ms == b->start_ms && a->end_ms == b->end_ms &&
           vec_distance(a->from, b->from) == 0 && vec_distance(a->to, b->to) == 0;
}

static void follow(Battle *battle, Entity *entity, const Entity *carrier) {
    const Motion *lead = &carrier->motion;
    Vec3 offset = offset_to_world(battle, entity->attachment.offset, carrier->facing);
    int64_t duration_ms = MAX(lead->end_ms - battle->time_ms, 0);
    entity->facing = carrier->facing;
    /* Starting the same motion again from midway would round differently. */
    if (entity_is_off_field(entity) && is_same_motion(&entity->motion, lead))
        return;
    move_set_motion(battle, entity, MOTION_STILL, vec_add(position_of(battle, carrier), offset), 0);
    if (duration_ms)
        move_set_motion(battle, entity, lead->kind, vec_add(lead->to, offset), duration_ms);
    /* Clients know that a party stands in one place, which spares them an event for each member. */
    if (!entity_is_off_field(entity))
        event_emit(battle,
                   MOVED_EVENT(.target = entity->id, .position = &entity->motion.from, .facing = &entity->facing,
                               .destination = duration_ms ? &entity->motion.to : nullptr, .duration_ms = duration_ms));
}

void attachments_follow(Battle *battle, Entity *carrier) {
    list_each (entity, &carrier->attachment.carried) {
        budget_charge(battle, OPERATIONS_PER_STEP);
        follow(battle, *entity, carrier);
        attachments_follow(battle, *entity);
    }
}

void attachments_remove_parts(Battle *battle, Entity *carrier) {
    auto carried = &carrier->attachment.carried;
    for (size_t at = carried->count; at-- > 0;)
        if (at < carried->count && carried->items[at]->owner)
            entity_remove(battle, carried->items[at], "despawned");
}

void attachment_pass_damage(Battle *battle, const Context *context, const Entity *part, Entity *carrier, double lost,
                            DamageEvent damage) {
    const Formula *share = &character_of(battle, part)->passes;
    if (!share->root || !entity_is_alive(carrier) || !budget_take_step(battle, context, share->place))
        return;
    Context passed = *context;
    passed.target = part->handle;
    double amount = lost * formula_value(battle, share, &passed);
    if (amount <= 0)
        return;
    amount = MIN(amount, LIMIT_NUMBER);
    passed.target = carrier->handle;
    passed.depth++;
    damage.absorbed = 0;
    damage.part = part->id;
    threat_add(battle, &passed, carrier, amount);
    health_lose(battle, &passed, carrier, amount, &damage);
}

/* Narrows a search to the entities that may be near a place.
 *
 * Each level axis is cut into strips, which repeat after STRIP_COUNT. A strip has a bit for each entity whose recent
 * or planned path crosses it, so a search looks at 64 entities at a time and time passing changes nothing. The bits
 * follow from the saved state alone, and so does the work that a search is charged for. */
#include "engine/engine.h"

/* Looking at this many costs less than keeping the strips. */
constexpr int FEW_ENTITIES = 16;

typedef struct {
    double low[2], high[2];
} Area;

static void cover(const Battle *battle, Area *area, Vec3 point) {
    const double level[] = {point.x, battle->rules->up.z != 0 ? point.y : point.z};
    for (int axis = 0; axis < 2; axis++) {
        area->low[axis] = MIN(area->low[axis], level[axis]);
        area->high[axis] = MAX(area->high[axis], level[axis]);
    }
}

static Area area_between(const Battle *battle, Vec3 from, Vec3 to) {
    Area area = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    cover(battle, &area, from);
    cover(battle, &area, to);
    return area;
}

static uint64_t strips_crossed(const Battle *battle, const Area *area, int axis, double margin) {
    margin += 2 * EPSILON;
    double first = floor((area->low[axis] - margin) / battle->strip_width),
           count = floor((area->high[axis] + margin) / battle->strip_width) - first + 1;
    if (!(count >= 1 && count < STRIP_COUNT && fabs(first) < LIMIT_NUMBER))
        return UINT64_MAX;
    uint64_t run = ((uint64_t)1 << (int)count) - 1, shift = (uint64_t)(int64_t)first % STRIP_COUNT;
    return run << shift | run >> ((STRIP_COUNT - shift) % STRIP_COUNT);
}

static void mark(Battle *battle, Entity *entity) {
    size_t slot = slot_of(entity->handle);
    while (battle->strips.count <= slot / 64)
        list_add(&battle->strips, (Strips){});
    Strips *strips = &battle->strips.items[slot / 64];
    uint64_t bit = (uint64_t)1 << slot % 64;
    bool used = entity->life != LIFE_VACANT;
    strips->used = used ? strips->used | bit : strips->used & ~bit;
    battle->teams.items[entity->marked_team].slots[slot / 64] &= ~bit;
    entity->marked_team = entity->team;
    if (used && !character_of(battle, entity)->object)
        battle->teams.items[entity->team].slots[slot / 64] |= bit;
    Area area = area_between(battle, entity->motion.from, entity->motion.to);
    list_each (motion, &entity->trail) {
        cover(battle, &area, motion->from);
        cover(battle, &area, motion->to);
    }
    for (int axis = 0; axis < 2; axis++) {
        uint64_t crossed = used ? strips_crossed(battle, &area, axis, entity->attributes[ATTRIBUTE_RADIUS]) : 0;
        for (uint64_t changed = crossed ^ entity->strips[axis]; changed; changed &= changed - 1)
            strips->slots[axis][__builtin_ctzll(changed)] ^= bit;
        entity->strips[axis] = crossed;
    }
}

void space_update(Battle *battle, Entity *entity) {
    if (battle->strip_width > 0)
        mark(battle, entity);
}

/* Packs choose their own unit of length, so the width comes from their shapes. */
static double usual_width(const Rules *rules) {
    double reciprocals = 0, count = 0;
    list_each (action, &rules->actions) {
        double extent = shape_extent(&(*action)->reach.shape);
        if ((*action)->reach.shape.type == SHAPE_TARGET || extent < EPSILON)
            continue;
        reciprocals += 1 / extent;
        count++;
    }
    return count > 0 ? count / reciprocals : 1;
}

static uint64_t slots_in(const Strips *strips, int axis, uint64_t crossed) {
    uint64_t slots = 0;
    for (; crossed; crossed &= crossed - 1)
        slots |= strips->slots[axis][__builtin_ctzll(crossed)];
    return slots;
}

void space_find(Battle *battle, Vec3 from, Vec3 to, double reach, int spared_team) {
    Entity **found = list_reserve(&battle->nearby, battle->entities.count);
    size_t count = 0;
    if (battle->entities.count <= FEW_ENTITIES) {
        list_each (entity, &battle->entities)
            found[count++] = *entity;
        battle->nearby.count = count;
        return;
    }
    if (battle->strip_width == 0) {
        battle->strip_width = usual_width(battle->rules);
        list_each (entity, &battle->entities)
            mark(battle, *entity);
    }
    Area area = area_between(battle, from, to);
    uint64_t along = strips_crossed(battle, &area, 0, reach), across = strips_crossed(battle, &area, 1, reach);
    for (size_t block = 0; block < battle->strips.count; block++) {
        const Strips *strips = &battle->strips.items[block];
        uint64_t slots = strips->used & ~(spared_team < 0 ? 0 : battle->teams.items[spared_team].slots[block]);
        if (slots)
            slots &= slots_in(strips, 0, along) & slots_in(strips, 1, across);
        for (; slots; slots &= slots - 1)
            found[count++] = battle->entities.items[block * 64 + (size_t)__builtin_ctzll(slots)];
    }
    battle->nearby.count = count;
    charge(battle, count);
}

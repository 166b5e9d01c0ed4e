/* An implicit grid of bit sets. Each horizontal axis is cut into cells, which wrap around after CELL_COUNT. A cell has
 * a bit for each entity whose recent or planned path crosses it. A query therefore tests 64 entities at a time, and the
 * grid needs no update as time passes. The bits depend only on saved state, so a restored battle is charged the same
 * steps for a query as the original. */
#include "engine/world/broad_phase.h"

#include "engine/core/budget.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/world/shapes.h"

/* With this few, testing every entity costs less than keeping the grid. */
constexpr int FEW_ENTITIES = 16;
constexpr int CELL_COUNT = 64;

/* Where one entity's bits are set, so that they can be cleared. */
typedef struct {
    uint64_t cells[2];
    int team;
} GridEntry;

/* The grid for 64 consecutive entity slots. */
struct GridBlock {
    uint64_t used, slots[2][CELL_COUNT];
    GridEntry entries[64];
};

/* A bit for the slot of each of a team's members that is not an object. */
struct TeamMask {
    uint64_t slots[(LIMIT_ENTITIES + LIMIT_SPAWNED + 63) / 64];
};

typedef struct {
    double low[2], high[2];
} Bounds;

void broad_phase_free(BroadPhase *grid) {
    list_free(&grid->blocks);
    list_free(&grid->teams);
    list_free(&grid->results);
}

static void bounds_include(const Battle *battle, Bounds *bounds, Vec3 point) {
    const double horizontal[] = {point.x, battle->rules->up.z != 0 ? point.y : point.z};
    for (int axis = 0; axis < 2; axis++) {
        bounds->low[axis] = MIN(bounds->low[axis], horizontal[axis]);
        bounds->high[axis] = MAX(bounds->high[axis], horizontal[axis]);
    }
}

static Bounds bounds_between(const Battle *battle, Vec3 from, Vec3 to) {
    Bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    bounds_include(battle, &bounds, from);
    bounds_include(battle, &bounds, to);
    return bounds;
}

static uint64_t cells_crossed(const BroadPhase *grid, const Bounds *bounds, int axis, double margin) {
    margin += 2 * EPSILON;
    double first = floor((bounds->low[axis] - margin) / grid->cell_width),
           count = floor((bounds->high[axis] + margin) / grid->cell_width) - first + 1;
    if (!(count >= 1 && count < CELL_COUNT && fabs(first) < LIMIT_NUMBER))
        return UINT64_MAX;
    uint64_t run = ((uint64_t)1 << (int)count) - 1, shift = (uint64_t)(int64_t)first % CELL_COUNT;
    return run << shift | run >> ((CELL_COUNT - shift) % CELL_COUNT);
}

static void update_bits(Battle *battle, const Entity *entity) {
    BroadPhase *grid = &battle->broad_phase;
    size_t slot = slot_of(entity->handle);
    while (grid->blocks.count <= slot / 64)
        list_add(&grid->blocks, (GridBlock){});
    while (grid->teams.count < battle->teams.count)
        list_add(&grid->teams, (TeamMask){});
    GridBlock *block = &grid->blocks.items[slot / 64];
    GridEntry *entry = &block->entries[slot % 64];
    uint64_t bit = (uint64_t)1 << slot % 64;
    bool used = entity->life != LIFE_VACANT;
    block->used = used ? block->used | bit : block->used & ~bit;
    grid->teams.items[entry->team].slots[slot / 64] &= ~bit;
    entry->team = entity->team;
    if (used && !character_of(battle, entity)->object)
        grid->teams.items[entity->team].slots[slot / 64] |= bit;
    Bounds bounds = bounds_between(battle, entity->motion.from, entity->motion.to);
    list_each (motion, &entity->motion_history) {
        bounds_include(battle, &bounds, motion->from);
        bounds_include(battle, &bounds, motion->to);
    }
    for (int axis = 0; axis < 2; axis++) {
        uint64_t crossed = used ? cells_crossed(grid, &bounds, axis, entity->attributes[ATTRIBUTE_RADIUS]) : 0;
        for (uint64_t changed = crossed ^ entry->cells[axis]; changed; changed &= changed - 1)
            block->slots[axis][__builtin_ctzll(changed)] ^= bit;
        entry->cells[axis] = crossed;
    }
}

void broad_phase_update(Battle *battle, const Entity *entity) {
    if (battle->broad_phase.cell_width > 0)
        update_bits(battle, entity);
}

/* Packs choose their own unit of length, so the width is the harmonic mean of their shapes' extents. */
static double choose_cell_width(const Rules *rules) {
    double reciprocals = 0, count = 0;
    list_each (action, &rules->actions) {
        double extent = shape_extent(&(*action)->targeting.shape);
        if ((*action)->targeting.shape.type == SHAPE_TARGET || extent < EPSILON)
            continue;
        reciprocals += 1 / extent;
        count++;
    }
    return count > 0 ? count / reciprocals : 1;
}

static uint64_t slots_in(const GridBlock *block, int axis, uint64_t cells) {
    uint64_t slots = 0;
    for (; cells; cells &= cells - 1)
        slots |= block->slots[axis][__builtin_ctzll(cells)];
    return slots;
}

EntitySpan broad_phase_query(Battle *battle, Vec3 from, Vec3 to, double reach, int ignored_team) {
    if (battle->entities.count <= FEW_ENTITIES)
        return (EntitySpan){battle->entities.items, battle->entities.count};
    BroadPhase *grid = &battle->broad_phase;
    if (grid->cell_width == 0) {
        grid->cell_width = choose_cell_width(battle->rules);
        list_each (entity, &battle->entities)
            update_bits(battle, *entity);
    }
    EntitySpan found = {list_reserve(&grid->results, battle->entities.count), 0};
    Bounds bounds = bounds_between(battle, from, to);
    uint64_t columns = cells_crossed(grid, &bounds, 0, reach), rows = cells_crossed(grid, &bounds, 1, reach);
    for (size_t i = 0; i < grid->blocks.count; i++) {
        const GridBlock *block = &grid->blocks.items[i];
        uint64_t slots = block->used & ~(ignored_team < 0 ? 0 : grid->teams.items[ignored_team].slots[i]);
        if (slots)
            slots &= slots_in(block, 0, columns) & slots_in(block, 1, rows);
        for (; slots; slots &= slots - 1)
            found.items[found.count++] = battle->entities.items[i * 64 + (size_t)__builtin_ctzll(slots)];
    }
    budget_charge(battle, found.count);
    return found;
}

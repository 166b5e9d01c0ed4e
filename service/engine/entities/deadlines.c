/* All that an entity waits for, which shares its one timer. */
#include "engine/engine.h"

/* In the order in which they run at one instant: an effect's last tick comes before anything runs out. */
typedef enum {
    DUE_CAST,
    DUE_TICK,
    DUE_EFFECT_END,
    DUE_GAUGE_END,
    DUE_EXPIRY,
    DUE_RESPAWN,
    DUE_QUEUED,
    DUE_THOUGHT
} DeadlineKind;

typedef struct {
    int64_t due_ms;
    DeadlineKind kind;
    size_t index;
} Deadline;

static void consider(Deadline *first, int64_t due_ms, DeadlineKind kind, size_t index) {
    if (due_ms < first->due_ms)
        *first = (Deadline){due_ms, kind, index};
}

static Deadline first_deadline(const Battle *battle, const Entity *entity) {
    Deadline first = {entity->cast.id ? cast_due(battle, entity) : NEVER, DUE_CAST, 0};
    for (size_t i = 0; i < entity->effects.count; i++)
        consider(&first, entity->effects.items[i].next_tick_ms, DUE_TICK, i);
    for (size_t i = 0; i < entity->effects.count; i++)
        consider(&first, entity->effects.items[i].ends_ms, DUE_EFFECT_END, i);
    int element;
    elements_each (element, entity->attached)
        consider(&first, entity->gauges[element].ends_ms, DUE_GAUGE_END, (size_t)element);
    consider(&first, entity->expires_ms, DUE_EXPIRY, 0);
    consider(&first, entity->respawn_ms, DUE_RESPAWN, 0);
    consider(&first, entity->queued.due_ms, DUE_QUEUED, 0);
    consider(&first, entity->think_ms, DUE_THOUGHT, 0);
    return first;
}

void entity_schedule(Battle *battle, Entity *entity) {
    int64_t due_ms = first_deadline(battle, entity).due_ms;
    timer_set_entity(battle, entity, MAX(due_ms, battle->time_ms));
}

void entity_wake(Battle *battle, Entity *entity) {
    Deadline deadline = first_deadline(battle, entity);
    unsettle(battle, entity);
    switch (deadline.kind) {
    case DUE_CAST:
        if (entity->cast.id)
            cast_run_due(battle, entity);
        break;
    case DUE_TICK:
        effect_tick(battle, entity, deadline.index);
        break;
    case DUE_EFFECT_END:
        effect_expire(battle, entity, deadline.index);
        break;
    case DUE_GAUGE_END:
        gauge_expire(battle, entity, (int)deadline.index);
        break;
    case DUE_EXPIRY:
        entity_expire(battle, entity, "expired");
        break;
    case DUE_RESPAWN:
        respawn(battle, entity);
        break;
    case DUE_QUEUED:
        press_start_queued(battle, entity);
        break;
    case DUE_THOUGHT:
        bot_think(battle, entity);
        break;
    }
}

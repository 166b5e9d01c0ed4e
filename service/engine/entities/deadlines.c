#include "engine/entities/deadlines.h"

#include "engine/bots/bots.h"
#include "engine/combat/effects.h"
#include "engine/combat/gauges.h"
#include "engine/combat/health.h"
#include "engine/core/chain.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/entity.h"
#include "engine/entities/spawns.h"
#include "engine/skills/casts.h"
#include "engine/skills/skill_input.h"

/* Deadlines in the same millisecond run in this order, so an effect's last tick comes before anything expires. */
typedef enum {
    DUE_CAST,
    DUE_TICK,
    DUE_EFFECT_END,
    DUE_GAUGE_END,
    DUE_EXPIRY,
    DUE_RESPAWN,
    DUE_QUEUED_INPUT,
    DUE_FORCED,
    DUE_BOT_THINK
} DeadlineKind;

typedef struct {
    int64_t due_ms;
    DeadlineKind kind;
    size_t index;
} EntityDeadline;

static void keep_earlier(EntityDeadline *first, int64_t due_ms, DeadlineKind kind, size_t index) {
    if (due_ms < first->due_ms)
        *first = (EntityDeadline){due_ms, kind, index};
}

/* Of those that go by the entity's own clock. */
[[gnu::always_inline]] static inline EntityDeadline first_lasting_deadline(const Entity *entity) {
    EntityDeadline first = {NEVER};
    for (size_t i = 0; i < entity->effects.count; i++)
        keep_earlier(&first, entity->effects.items[i].next_tick_ms, DUE_TICK, i);
    for (size_t i = 0; i < entity->effects.count; i++)
        keep_earlier(&first, entity->effects.items[i].ends_ms, DUE_EFFECT_END, i);
    int element;
    elements_each (element, entity->attached)
        keep_earlier(&first, entity->gauges[element].ends_ms, DUE_GAUGE_END, (size_t)element);
    keep_earlier(&first, entity->expires_ms, DUE_EXPIRY, 0);
    keep_earlier(&first, entity->respawn_ms, DUE_RESPAWN, 0);
    return first;
}

/* Inlined, because entity_schedule wants only the time, which is far less work. */
[[gnu::always_inline]] static inline EntityDeadline first_deadline(const Battle *battle, const Entity *entity) {
    EntityDeadline first = {entity->cast.id ? cast_due_ms(battle, entity) : NEVER, DUE_CAST, 0},
                   lasting = first_lasting_deadline(entity);
    /* A clock that counts turns stands still between them. */
    if (battle->turns.rules)
        lasting.due_ms = lasting.due_ms <= entity->turn.clock_ms ? battle->time_ms : NEVER;
    keep_earlier(&first, lasting.due_ms, lasting.kind, lasting.index);
    keep_earlier(&first, entity->queued.due_ms, DUE_QUEUED_INPUT, 0);
    if (entity->forced.instance)
        keep_earlier(&first, entity->forced.due_ms, DUE_FORCED, 0);
    keep_earlier(&first, entity->think_ms, DUE_BOT_THINK, 0);
    return first;
}

void entity_schedule(Battle *battle, Entity *entity) {
    int64_t due_ms = first_deadline(battle, entity).due_ms;
    timer_set_entity(battle, entity, MAX(due_ms, battle->time_ms));
}

void entity_run_deadline(Battle *battle, Entity *entity) {
    EntityDeadline deadline = first_deadline(battle, entity);
    chain_mark_dirty(battle, entity);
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
        entity_respawn(battle, entity);
        break;
    case DUE_QUEUED_INPUT:
        skill_input_start_queued(battle, entity);
        break;
    case DUE_FORCED:
        forces_decide(battle, entity);
        break;
    case DUE_BOT_THINK:
        bot_think(battle, entity);
        break;
    }
}

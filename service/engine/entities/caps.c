#include "engine/entities/caps.h"

#include "engine/core/budget.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"

/* Not inlined, so that cap_starting_base can be: it runs for every attribute of every spawn. */
[[gnu::noinline]] void cap_carry(Battle *battle, const Entity *entity, int attribute, double excess, double share) {
    list_add(&battle->cap_carries, (CapCarry){entity->handle, attribute, excess, share});
}

/* The newest counts, since a new life replaces what the last one left. */
static CapCarry *find_carry(Battle *battle, const Entity *entity, int attribute) {
    CapCarries *carries = &battle->cap_carries;
    size_t at = carries->count;
    while (at > 0 && (carries->items[at - 1].entity != entity->handle || carries->items[at - 1].attribute != attribute))
        at--;
    budget_charge(battle, (carries->count - at) / OPERATIONS_PER_ITEM);
    return at > 0 ? &carries->items[at - 1] : list_push(carries, (CapCarry){entity->handle, attribute});
}

double cap_starting_base(Battle *battle, const Entity *entity, int attribute) {
    double wanted = entity->initial[attribute], base = attribute_clamp(battle, entity->attributes, attribute, wanted);
    bool full = wanted >= LIMIT_NUMBER;
    if (battle->rules->attributes.items[attribute].max_attribute >= 0)
        cap_carry(battle, entity, attribute, full ? 0 : MAX(wanted - base, 0), full);
    return base;
}

void cap_follow_max(Battle *battle, Entity *entity, int attribute, double old_max) {
    if (attribute == ATTRIBUTE_HEALTH && !entity_is_alive(entity))
        return;
    CapCarry *carry = find_carry(battle, entity, attribute);
    double max = entity->attributes[battle->rules->attributes.items[attribute].max_attribute];
    double base = entity->base[attribute], returned = MIN(carry->excess, MAX(max - old_max, 0));
    double wanted = carry->share > 0 && base == carry->share * old_max ? carry->share * max : base + returned;
    entity->base[attribute] = attribute_clamp(battle, entity->attributes, attribute, wanted);
    carry->excess += MAX(wanted - entity->base[attribute], 0) - returned;
}

#include "engine/combat/health.h"

#include "engine/combat/interception.h"
#include "engine/combat/triggers.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formula_fields.h"
#include "engine/core/units.h"
#include "engine/entities/attributes.h"
#include "engine/entities/caps.h"
#include "engine/entities/entity.h"
#include "engine/entities/lifecycle.h"
#include "engine/entities/parties.h"
#include "engine/skills/casts.h"
#include "engine/world/movement.h"

/* What an entity is left with when its death is cancelled. */
constexpr double SURVIVING_HEALTH = 1;

static void set_health(Battle *battle, Entity *entity, double health) {
    entity->base[ATTRIBUTE_HEALTH] = entity->attributes[ATTRIBUTE_HEALTH] = health;
    chain_mark_dirty(battle, entity);
}

void threat_add(Battle *battle, const Context *context, Entity *target, double threat) {
    Entity *actor = entity_of(battle, context->source), *source = entity_owner_or_self(battle, actor);
    if (!source || context_team(context, actor) == target->team)
        return;
    Attacker *found = nullptr;
    list_each (attacker, &target->attackers) {
        if (attacker->source == source->handle) {
            found = attacker;
            break;
        }
    }
    if (!found) {
        /* The match's own entities come and go without end, so their entries must not pile up. */
        for (size_t i = source->owner ? target->attackers.count : 0; i-- > 0;)
            if (!entity_of(battle, target->attackers.items[i].source))
                list_remove(&target->attackers, i, 1);
        found = list_push(&target->attackers, (Attacker){.source = source->handle});
    }
    if (!is_past_life(context, source->handle))
        found->threat = CLAMP(found->threat + threat, 0, LIMIT_NUMBER);
    found->last_hit_ms = entity_clock_ms(battle, target);
}

double health_lose(Battle *battle, const Context *context, Entity *target, double amount, DamageEvent *damage) {
    Entity *source = entity_of(battle, context->source);
    double before = target->attributes[ATTRIBUTE_HEALTH], left = before - amount < EPSILON ? 0 : before - amount;
    /* A hardened build would otherwise clear it for every hit. */
    __attribute__((uninitialized)) Interceptor ward;
    bool warded = left == 0 && interception_find_death_ward(battle, context, target, &ward);
    if (warded) {
        left = MIN(before, SURVIVING_HEALTH);
        amount = before - left;
    }
    Entity *carrier = target->owner ? entity_of(battle, target->attachment.carrier) : nullptr;
    set_health(battle, target, left);
    double lost = MIN(amount, before), dealt = lost + damage->absorbed;
    target->statistics.damage_taken += dealt;
    if (source && context_team(context, source) != target->team)
        entity_owner_or_self(battle, source)->statistics.damage_dealt += dealt;
    damage->source = source ? source->id : nullptr;
    damage->target = target->id;
    damage->amount = amount;
    damage->health = left;
    event_emit(battle, &(Event){.type = EVENT_DAMAGE, .damage = *damage});
    if (left > 0) {
        triggers_fire_health_below(battle, target, context, before);
        triggers_fire_change(battle, target, context, ATTRIBUTE_HEALTH, before);
    } else {
        entity_die(battle, context, target);
    }
    if (warded)
        interceptor_run(battle, &ward);
    if (carrier)
        attachment_pass_damage(battle, context, target, carrier, lost, *damage);
    return lost;
}

/* What the `before_heal` triggers leave of it. */
static double intercept_heal(Battle *battle, const Context *context, Entity *target, double amount) {
    Interception interception = {ON_BEFORE_HEAL, ON_BEFORE_HEAL_TAKEN, context, target, context->cause};
    if (amount <= 0 || !may_intercept(battle, &interception))
        return amount;
    int effect = battle->rules->tags.items[context->cause].effect;
    interception.effect = effect < 0 ? nullptr : &battle->rules->effects.items[effect];
    return interception_allows(battle, &interception)
               ? interception_rescale(battle, &interception, STAGE_AMOUNT, amount)
               : 0;
}

void health_gain(Battle *battle, const Context *context, Entity *target, double amount) {
    amount = intercept_heal(battle, context, target, amount);
    Entity *source = entity_of(battle, context->source);
    double before = target->attributes[ATTRIBUTE_HEALTH],
           after = MIN(before + amount, target->attributes[ATTRIBUTE_MAX_HEALTH]);
    if (after <= before || !entity_is_alive(target))
        return;
    set_health(battle, target, after);
    if (source)
        entity_owner_or_self(battle, source)->statistics.healing += after - before;
    event_emit(battle,
               HEALED_EVENT(.source = source ? source->id : nullptr, .target = target->id, .amount = after - before,
                            .health = after, .cause = tag_name(battle->rules, context->cause)));
    triggers_fire_change(battle, target, context, ATTRIBUTE_HEALTH, before);
}

static void credit_kill(Battle *battle, const Context *context, Entity *killer, int team, Entity *victim) {
    victim->statistics.deaths++;
    battle->teams.items[victim->team].deaths++;
    if (team >= 0 && team != victim->team) {
        if (killer)
            killer->statistics.kills++;
        battle->teams.items[team].kills += battle->teams.items[team].contends;
    }
    int64_t window_ms = mode_of(battle) ? mode_of(battle)->assist_ms : battle->rules->default_assist_ms;
    list_each (attacker, &victim->attackers) {
        Entity *assistant = entity_of(battle, attacker->source);
        if (!assistant || !entity_is_contestant(battle, assistant) || assistant == killer ||
            entity_clock_ms(battle, victim) - attacker->last_hit_ms > window_ms)
            continue;
        assistant->statistics.assists++;
        event_emit(battle, ASSIST_EVENT(.source = assistant->id, .target = victim->id));
        triggers_fire(battle, ON_ASSIST, assistant, victim, context, TAG_NONE);
    }
}

void entity_die(Battle *battle, const Context *context, Entity *entity) {
    Entity *source = entity_of(battle, context->source);
    set_health(battle, entity, 0);
    triggers_fire(battle, ON_DEATH, entity, source, context, TAG_NONE);
    if (source != entity)
        triggers_fire(battle, ON_KILL, source, entity, context, TAG_NONE);
    entity->life = LIFE_DEAD;
    int64_t respawn_ms = mode_of(battle) && !entity->owner && !entity->forfeited
                             ? field_of(battle, mode_of(battle), respawn_ms, context_of(entity, entity))
                             : NEVER;
    int team = context_team(context, source);
    bool former_team = team >= 0 && (!source || source->team != team);
    event_emit(battle, DIED_EVENT(.source = source ? source->id : nullptr, .target = entity->id,
                                  .respawn_ms = respawn_ms == NEVER ? 0 : respawn_ms,
                                  .team = former_team ? battle->teams.items[team].name : nullptr,
                                  .unscored = entity_is_unscored(battle, entity)));
    if (entity->owner) {
        entity_remove(battle, entity, "died");
        return;
    }
    if (entity_is_contestant(battle, entity))
        credit_kill(battle, context, entity_owner_or_self(battle, source), team, entity);
    entity_clear_status(battle, entity, "died");
    entity->respawn_ms = entity_clock_after(battle, entity, respawn_ms);
}

/* `share` is 0 where `health` does not depend on the maximum. */
static void revive(Battle *battle, Entity *entity, const Entity *source, double health, double share) {
    if (entity->life != LIFE_DEAD || entity->forfeited)
        return;
    cast_interrupt(battle, entity, "died");
    life_begin_next(battle, entity, source);
    entity->life = LIFE_ALIVE;
    entity->respawn_ms = NEVER;
    set_health(battle, entity, CLAMP(health, EPSILON, entity->attributes[ATTRIBUTE_MAX_HEALTH]));
    cap_carry(battle, entity, ATTRIBUTE_HEALTH, MAX(health - entity->attributes[ATTRIBUTE_HEALTH], 0), share);
    event_emit(battle, REVIVED_EVENT(.source = source ? source->id : nullptr, .target = entity->id,
                                     .health = entity->attributes[ATTRIBUTE_HEALTH]));
    entity_start_next_life(battle, entity);
}

void entity_revive(Battle *battle, Entity *entity, const Entity *source, double fraction) {
    double share = MIN(fraction, 1);
    if (share > 0)
        revive(battle, entity, source, share * entity->attributes[ATTRIBUTE_MAX_HEALTH], share);
}

void entity_revive_with_health(Battle *battle, Entity *entity, double health) {
    revive(battle, entity, nullptr, health, 0);
}

void entity_respawn(Battle *battle, Entity *entity) {
    party_relieve_dead(battle, entity);
    entity->facing = entity->spawn_facing;
    move_to(battle, entity, MOTION_STILL, entity->spawn_position, 0);
    for (int attribute = ATTRIBUTE_HEALTH + 1; attribute < (int)battle->rules->attributes.count; attribute++) {
        if (battle->rules->attributes.items[attribute].kept)
            continue;
        entity->base[attribute] = cap_starting_base(battle, entity, attribute);
        attribute_refresh(battle, entity, attribute);
    }
    entity_revive(battle, entity, nullptr, 1);
}

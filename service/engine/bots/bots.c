#include "engine/bots/bots.h"

#include "base/random.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/skills/cooldowns.h"
#include "engine/skills/skill_input.h"
#include "engine/world/movement.h"

/* A walk is replanned only when its destination has moved by this share of the distance left, which keeps events few.
 */
constexpr double REPLAN_SHARE = 0.25;
/* Bots stop at this share of their range, so that a target's small step does not make them walk again. */
constexpr double RANGE_MARGIN = 0.8;

void bot_set(Battle *battle, Entity *entity, bool bot) {
    entity->bot = bot;
    entity->think_ms = NEVER;
    if (bot && entity_is_alive(entity) && battle->phase == PHASE_RUNNING) {
        /* 0.5 to 1.5 times the character's interval, so that bots differ from seed to seed. */
        double wait_ms = (double)character_of(battle, entity)->bot.think_ms * (0.5 + random_fraction(&battle->random));
        entity->think_ms = battle->time_ms + (int64_t)wait_ms;
    }
    if (!bot && entity_is_moving(battle, entity, MOTION_WALK))
        move_stop(battle, entity);
    chain_mark_dirty(battle, entity);
}

static bool is_eligible(const Battle *battle, const Entity *entity, const Entity *other, BotTarget pick) {
    bool wants_ally = pick == PICK_WEAKEST_ALLY || pick == PICK_DEAD_ALLY;
    return (other->team == entity->team) == wants_ally &&
           other->life == (pick == PICK_DEAD_ALLY ? LIFE_DEAD : LIFE_ALIVE) && !other->forfeited &&
           !character_of(battle, other)->object;
}

static Entity *most_threatening(const Battle *battle, const Entity *entity) {
    Entity *chosen = nullptr;
    double highest = 0;
    list_each (attacker, &entity->attackers) {
        Entity *other = attacker->threat > highest ? entity_of(battle, attacker->source) : nullptr;
        if (other && is_eligible(battle, entity, other, PICK_THREAT)) {
            chosen = other;
            highest = attacker->threat;
        }
    }
    return chosen;
}

static Entity *pick_target(Battle *battle, Entity *entity, BotTarget pick) {
    Entity *chosen = pick == PICK_SELF ? entity : pick == PICK_THREAT ? most_threatening(battle, entity) : nullptr;
    if (chosen)
        return chosen;
    Vec3 from = position_of(battle, entity);
    double lowest = 0;
    budget_charge(battle, battle->entities.count);
    list_each (slot, &battle->entities) {
        Entity *other = *slot;
        if (!is_eligible(battle, entity, other, pick))
            continue;
        double score;
        if (pick == PICK_RANDOM) {
            score = random_fraction(&battle->random);
        } else if (pick == PICK_WEAKEST || pick == PICK_WEAKEST_ALLY) {
            score = other->attributes[ATTRIBUTE_HEALTH] / other->attributes[ATTRIBUTE_MAX_HEALTH];
        } else {
            Vec3 to = vec_sub(position_of(battle, other), from);
            score = vec_dot(to, to);
        }
        if (!chosen || score < lowest) {
            chosen = other;
            lowest = score;
        }
    }
    return chosen;
}

/* Within one decision, each kind of target is picked once. */
typedef struct {
    Entity *targets[BOT_TARGET_COUNT];
    bool picked[BOT_TARGET_COUNT];
} TargetCache;

static Entity *target_for(Battle *battle, Entity *entity, TargetCache *cache, BotTarget pick) {
    if (!cache->picked[pick])
        cache->targets[pick] = pick_target(battle, entity, pick);
    cache->picked[pick] = true;
    return cache->targets[pick];
}

static bool try_priority(Battle *battle, Entity *entity, TargetCache *cache, const BotPriority *priority) {
    /* During a cast, a bot only continues its combo. */
    if (entity->cast.id
            ? priority->skill != entity->combo.skill || entity->combo.to_ms < battle->time_ms
            : entity->combo.to_ms < battle->time_ms &&
                  cooldown_wait_ms(battle, entity, &character_of(battle, entity)->skills.items[priority->skill],
                                   nullptr) > 0)
        return false;
    Entity *target = target_for(battle, entity, cache, priority->target);
    if (!target || distance_to_body(battle, entity, target, 0) > priority->range)
        return false;
    Context context = context_of(entity, target);
    return formula_is_true(battle, &priority->when, &context) &&
           skill_input_submit(battle, entity, (SkillInput){.skill = priority->skill, .target = target->handle}, nullptr,
                              nullptr) != OUTCOME_REFUSED;
}

static void approach(Battle *battle, Entity *entity, const Entity *target, double range) {
    double speed = entity->attributes[ATTRIBUTE_SPEED];
    if (!target || speed < EPSILON || entity->immobile || entity_is_moving(battle, entity, MOTION_DASH) ||
        entity_is_moving(battle, entity, MOTION_PUSH))
        return;
    double gap = distance_to_body(battle, entity, target, 0), distance = gap - RANGE_MARGIN * range;
    if (gap <= range) {
        move_stop(battle, entity);
        return;
    }
    Vec3 from = position_of(battle, entity),
         direction = vec_unit(vec_flat(vec_sub(position_of(battle, target), from), battle->rules->up), (Vec3){});
    distance = MIN(distance, speed * LIMIT_DURATION_SECONDS);
    Vec3 destination = vec_along(from, direction, distance);
    if (vec_is_zero(direction) || (entity_is_moving(battle, entity, MOTION_WALK) &&
                                   vec_distance(destination, entity->motion.to) < REPLAN_SHARE * distance))
        return;
    entity->facing = direction;
    move_to(battle, entity, MOTION_WALK, destination, 1 + seconds_to_ms(distance / speed));
}

void bot_think(Battle *battle, Entity *entity) {
    const Bot *bot = &character_of(battle, entity)->bot;
    TargetCache cache = {};
    bot_set(battle, entity, true);
    if (entity->queued.due_ms != NEVER)
        return;
    list_each (priority, &bot->priorities)
        if (try_priority(battle, entity, &cache, priority))
            return;
    if (!entity->cast.id && bot->keep_range < LIMIT_NUMBER)
        approach(battle, entity, target_for(battle, entity, &cache, bot->approach), bot->keep_range);
}

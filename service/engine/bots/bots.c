#include "engine/bots/bots.h"

#include "base/random.h"
#include "engine/bots/bot_goals.h"
#include "engine/bots/bot_skills.h"
#include "engine/bots/bot_targets.h"
#include "engine/core/chain.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/entities/entity.h"
#include "engine/entities/parties.h"
#include "engine/turns/turns.h"
#include "engine/world/movement.h"
#include "engine/world/walking.h"

void bot_set(Battle *battle, Entity *entity, bool bot) {
    entity->bot = bot;
    entity->think_ms = NEVER;
    if (bot && entity_is_alive(entity) && !entity_is_off_field(entity) && battle->phase == PHASE_RUNNING &&
        turn_allows(battle, entity)) {
        /* 0.5 to 1.5 times the character's interval, so that bots differ from seed to seed. */
        double wait_ms = (double)character_of(battle, entity)->bot.think_ms * (0.5 + random_fraction(&battle->random));
        entity->think_ms = battle->time_ms + (int64_t)wait_ms;
    }
    if (!bot && entity_is_moving(battle, entity, MOTION_WALK))
        move_stop(battle, entity);
    chain_mark_dirty(battle, entity);
}

static void walk(Decision *decision) {
    const Bot *bot = decision->bot;
    if (bot_follow_goal(decision, true))
        return;
    const Entity *target = bot->walks ? bot_target_to_approach(decision) : nullptr;
    if (target)
        walk_towards(decision->battle, decision->entity, position_of(decision->battle, target),
                     target->attributes[ATTRIBUTE_RADIUS],
                     field_of(decision->battle, bot, keep_range, context_of(decision->entity, target)));
    else
        bot_follow_goal(decision, false);
}

/* Gives whether it set off. */
static bool walk_in_turn(Decision *decision) {
    double walked = decision->entity->turn.walked;
    if (!decision->entity->cast.id)
        walk(decision);
    return decision->entity->turn.walked > walked;
}

/* It lets each thing play out before the next, and ends its turn once it has nothing to do. */
static void decide_in_turn(Decision *decision) {
    Battle *battle = decision->battle;
    Entity *entity = decision->entity;
    bool ready = turn_is_ready(battle, entity);
    if (entity->forced.instance || (!ready && entity->combo.to_ms < battle->time_ms))
        return;
    if (entity->turn.decisions < LIMIT_TURN_BOT_DECISIONS &&
        (bot_use_skills(decision) || (ready && walk_in_turn(decision))))
        turn_count_decision(battle, entity);
    else if (ready)
        turn_finish(battle, entity, TURN_DONE);
}

static bool try_switch(const Decision *decision) {
    Battle *battle = decision->battle;
    Entity *entity = decision->entity;
    if (!decision->bot->switch_to.root || entity->cast.id)
        return false;
    Members members = party_members(battle, entity);
    for (size_t i = 0; i < members.count; i++) {
        Context context = context_of(entity, members.items[i]);
        if (members.items[i] != entity && formula_is_true(battle, &decision->bot->switch_to, &context) &&
            party_request_switch(battle, entity, members.items[i], nullptr))
            return true;
    }
    return false;
}

void bot_think(Battle *battle, Entity *entity) {
    Decision decision = {battle, entity, &character_of(battle, entity)->bot, forces_target(battle, entity)};
    bot_set(battle, entity, true);
    if (entity->queued.due_ms != NEVER || try_switch(&decision))
        return;
    if (battle->turns.rules)
        decide_in_turn(&decision);
    else if (!bot_use_skills(&decision) && !entity->cast.id && !entity->forced.instance)
        walk(&decision);
}

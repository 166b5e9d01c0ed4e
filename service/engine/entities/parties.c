#include "engine/entities/parties.h"

#include "engine/bots/bots.h"
#include "engine/combat/triggers.h"
#include "engine/commands/lookups.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"
#include "engine/skills/cast_endings.h"
#include "engine/turns/turns.h"
#include "engine/world/air_time.h"
#include "engine/world/move_validation.h"
#include "engine/world/movement.h"

Entity *party_on_field(const Battle *battle, Entity *entity) {
    return entity_is_off_field(entity) ? battle->entities.items[slot_of(entity->attachment.carrier)] : entity;
}

Members party_members(const Battle *battle, Entity *entity) {
    Entity *active = party_on_field(battle, entity);
    Members members = {};
    list_each (other, &active->attachment.carried)
        if (entity_is_off_field(*other))
            members.items[members.count++] = *other;
    size_t at = members.count++;
    for (; at > 0 && slot_of(members.items[at - 1]->handle) > slot_of(active->handle); at--)
        members.items[at] = members.items[at - 1];
    members.items[at] = active;
    return members;
}

Entity *party_exposed(const Battle *battle, Entity *actor, Entity *target) {
    Entity *active = target ? party_on_field(battle, target) : nullptr;
    return active != target && actor && party_on_field(battle, actor) == active ? target : active;
}

bool party_check_setup(const Battle *battle, const EntitySetup *setup, const char *path, Problem *problem) {
    g_autofree char *field = g_strconcat(path, "party", nullptr);
    Entity *leader;
    if (!lookup_entity(battle, field, setup->party, &leader, problem))
        return false;
    if (leader->owner || leader->leader)
        return refuse(problem, PROBLEM_INVALID_FIELD, "%s: %s cannot lead a party, since it %s", field, leader->id,
                      leader->owner ? "was spawned" : "has joined another's");
    if (leader->forfeited)
        return refuse(problem, PROBLEM_DEAD, "%s: %s has forfeited", field, leader->id);
    const char *team = battle->teams.items[leader->team].name;
    if (setup->team && strcmp(setup->team, team) != 0)
        return refuse(problem, PROBLEM_INVALID_FIELD, "%steam: must be that of its party, %s", path, team);
    return party_members(battle, leader).count < LIMIT_PARTY ||
           refuse(problem, PROBLEM_LIMIT, "%s: a party may have at most %d members", field, LIMIT_PARTY);
}

void party_join(Battle *battle, Entity *entity) {
    Entity *leader = entity_of(battle, entity->leader);
    if (!leader)
        return;
    Entity *active = party_on_field(battle, leader);
    entity->spawn_position = leader->spawn_position;
    entity->spawn_facing = leader->spawn_facing;
    entity->motion = active->motion;
    entity->facing = active->facing;
    attachment_link(battle, entity, active, (Vec3){});
    broad_phase_update(battle, entity);
}

static Handle leader_of(const Entity *entity) {
    return entity->leader ? entity->leader : entity->handle;
}

bool party_is_valid(const Battle *battle, const Entity *entity) {
    size_t count = 1;
    list_each (other, &entity->attachment.carried) {
        count += entity_is_off_field(*other);
        if (entity_is_off_field(*other) && leader_of(*other) != leader_of(entity))
            return false;
    }
    if (!entity_is_present(entity) || !entity->leader)
        return count <= LIMIT_PARTY;
    const Entity *leader = entity_of(battle, entity->leader);
    return count <= LIMIT_PARTY && !entity->owner && entity_is_present(leader) && !leader->owner && !leader->leader;
}

/* A switch gives a player no more ground to cover, and no more time in the air. */
static void hand_over_movement(Battle *battle, Entity *outgoing, Entity *incoming) {
    incoming->move_allowance = outgoing->move_allowance;
    incoming->move_allowance_ms = battle->time_ms;
    incoming->immobile = false;
    incoming->airborne = outgoing->airborne;
    incoming->in_air_since_ms = outgoing->in_air_since_ms;
    incoming->floor_height = outgoing->floor_height;
    outgoing->airborne = false;
    outgoing->in_air_since_ms = NEVER;
    air_time_report(battle, incoming, incoming->in_air_since_ms != NEVER);
}

static void exchange(Battle *battle, Entity *outgoing, Entity *incoming, int64_t ready_ms) {
    Members members = party_members(battle, outgoing);
    if (entity_is_alive(outgoing)) {
        cast_interrupt(battle, outgoing, "switched");
        turn_finish(battle, outgoing, TURN_ACTION);
    }
    move_stop(battle, outgoing);
    move_allowance_update(battle, outgoing);
    attachments_follow(battle, outgoing);
    for (size_t i = 0; i < members.count; i++) {
        Entity *member = members.items[i];
        attachment_unlink(battle, member);
        if (member != incoming && entity_is_present(member))
            attachment_link(battle, member, incoming, (Vec3){});
    }
    hand_over_movement(battle, outgoing, incoming);
    incoming->switch_ready_ms = ready_ms;
    outgoing->switch_ready_ms = 0;
    event_emit(battle, SWITCHED_EVENT(.source = outgoing->id, .target = incoming->id,
                                      .cooldown_ms = MAX(ready_ms - battle->time_ms, 0)));
    event_emit(battle, MOVED_EVENT(.target = incoming->id, .position = &incoming->motion.to,
                                   .facing = &incoming->facing, .airborne = &incoming->airborne));
    effects_hand_over(battle, outgoing, incoming);
    bot_set(battle, outgoing, outgoing->bot);
    bot_set(battle, incoming, incoming->bot);
    Context context = context_of(outgoing, incoming);
    context.depth = battle->action_depth;
    triggers_fire(battle, ON_SWITCH_OUT, outgoing, incoming, &context, TAG_NONE);
    triggers_fire(battle, ON_SWITCH_IN, incoming, outgoing, &context, TAG_NONE);
}

void party_switch(Battle *battle, Entity *incoming) {
    Entity *outgoing = party_on_field(battle, incoming);
    if (outgoing != incoming)
        exchange(battle, outgoing, incoming, outgoing->switch_ready_ms);
}

static bool check_can_leave(const Battle *battle, const Entity *entity, Problem *problem) {
    TagId tag = entity_matching_tag(entity, character_of(battle, entity)->blocked_by);
    if (tag || (tag = forces_controlling_tag(battle, entity)))
        return refuse(problem, PROBLEM_BLOCKED, "entity: %s cannot switch while it has %s", entity->id,
                      tag_name(battle->rules, tag));
    if (entity->switch_ready_ms > battle->time_ms)
        return refuse(problem, PROBLEM_COOLDOWN, "entity: %s cannot switch for another %.3f s", entity->id,
                      ms_to_seconds(entity->switch_ready_ms - battle->time_ms));
    if (entity->cast.id && !cast_can_be_cancelled(battle, entity))
        return refuse(problem, PROBLEM_LOCKED, "entity: %s is using %s", entity->id, cast_skill(battle, entity)->name);
    return (!entity_is_moving(battle, entity, MOTION_DASH) && !entity_is_moving(battle, entity, MOTION_PUSH)) ||
           refuse(problem, PROBLEM_LOCKED, "entity: %s is in a dash or a push", entity->id);
}

bool party_request_switch(Battle *battle, Entity *outgoing, Entity *incoming, Problem *problem) {
    if (outgoing == incoming || party_on_field(battle, incoming) != outgoing)
        return refuse(problem, PROBLEM_BAD_TARGET, "target: %s is %s", incoming->id,
                      outgoing == incoming ? "on the field already" : "not in the party");
    if (!entity_is_alive(incoming))
        return refuse(problem, PROBLEM_DEAD, "target: %s is dead", incoming->id);
    if (!turn_check(battle, outgoing, problem) || !check_can_leave(battle, outgoing, problem))
        return false;
    Context context = context_of(outgoing, incoming);
    double cooldown = battle->turns.rules ? 0 : formula_value(battle, &battle->rules->switch_cooldown, &context);
    turn_finish(battle, outgoing, TURN_DONE);
    exchange(battle, outgoing, incoming, battle->time_ms + seconds_to_ms(cooldown));
    return true;
}

void party_relieve_dead(Battle *battle, Entity *entity) {
    if (!entity_is_alive(party_on_field(battle, entity)))
        party_switch(battle, entity);
}

void party_replace(Battle *battle, Entity *entity) {
    if (entity_is_off_field(entity) || entity->attachment.carried.count == 0)
        return;
    Members members = party_members(battle, entity);
    size_t own = 0;
    while (members.items[own] != entity)
        own++;
    for (size_t step = 1; step < members.count; step++) {
        Entity *next = members.items[(own + step) % members.count];
        if (entity_is_alive(next) && !next->forfeited) {
            party_switch(battle, next);
            return;
        }
    }
    if (!entity_is_present(entity))
        party_switch(battle, members.items[(own + 1) % members.count]);
}

#include "engine/view.h"

#include "engine/combat/effects.h"
#include "engine/combat/gauges.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"
#include "engine/entities/parties.h"
#include "engine/modes/variables.h"
#include "engine/skills/casts.h"
#include "engine/skills/cooldowns.h"
#include "engine/world/movement.h"
#include "engine/world/volumes.h"

BattleView view_battle(const Battle *battle) {
    return (BattleView){.rules = battle->rules,
                        .mode = mode_of(battle),
                        .phase = battle->phase,
                        .end_cause = battle->end_cause,
                        .winner = battle->winner < 0 ? nullptr : battle->teams.items[battle->winner].name,
                        .round = battle->round.number,
                        .starts_ms = battle->round.starts_ms,
                        .variables = variables_at(battle, NO_TEAM),
                        .team_count = battle->teams.count,
                        .cycle = battle->turns.cycle};
}

TeamView view_team(const Battle *battle, size_t team) {
    const Team *state = &battle->teams.items[team];
    return (TeamView){state->name,
                      state->kills,
                      state->deaths,
                      (int)team == battle->winner,
                      state->contends,
                      state->rounds_won,
                      variables_at(battle, (int)team)};
}

bool view_is_present(const Battle *battle, size_t slot) {
    return entity_is_present(battle->entities.items[slot]);
}

bool view_is_contestant(const Battle *battle, size_t slot) {
    return entity_is_contestant(battle, battle->entities.items[slot]);
}

static int64_t as_match_time(const Battle *battle, const Entity *entity, int64_t due_ms) {
    return due_ms == NEVER ? NEVER : due_ms - entity_clock_ms(battle, entity) + battle->time_ms;
}

EntityView view_entity(const Battle *battle, size_t slot) {
    const Entity *entity = battle->entities.items[slot];
    return (EntityView){.id = entity->id,
                        .team = battle->teams.items[entity->team].name,
                        .owner = id_of(battle, entity->owner),
                        .character = character_of(battle, entity),
                        .alive = entity_is_alive(entity),
                        .bot = entity->bot,
                        .forfeited = entity->forfeited,
                        .airborne = entity->airborne,
                        .position = position_of(battle, entity),
                        .facing = party_on_field(battle, battle->entities.items[slot])->facing,
                        .destination = entity->motion.to,
                        .arrival_ms = entity->motion.end_ms,
                        .respawn_ms = as_match_time(battle, entity, entity->respawn_ms),
                        .expires_ms = as_match_time(battle, entity, entity->expires_ms),
                        .attributes = {entity->attributes, attribute_visible_count(battle, entity)},
                        .carrier = entity->owner ? id_of(battle, entity->attachment.carrier) : nullptr,
                        .party = id_of(battle, entity->leader),
                        .off_field = entity_is_off_field(entity),
                        .has_loadout = entity->loadout.count > 0,
                        .switch_ready_ms = entity->switch_ready_ms,
                        .statistics = entity->statistics,
                        .place = entity->turn.place,
                        .acting = entity->turn.stage != TURN_WAITING,
                        .turn_ends_ms = battle->turns.limit_ms};
}

const char *view_loadout_next(const Battle *battle, size_t slot, LoadoutKind kind, size_t *cursor) {
    const Entity *entity = battle->entities.items[slot];
    while (*cursor < entity->loadout.count) {
        LoadoutEntry entry = entity->loadout.items[(*cursor)++];
        if (entry.kind == kind)
            return loadout_entry_name(battle, entity, entry);
    }
    return nullptr;
}

bool view_has_tag(const Battle *battle, size_t slot, TagId tag) {
    return battle->entities.items[slot]->tag_counts[tag] > 0;
}

CastView view_cast(const Battle *battle, size_t slot) {
    const Entity *entity = battle->entities.items[slot];
    const Cast *cast = &entity->cast;
    if (!cast->id)
        return (CastView){};
    return (CastView){.id = cast->id,
                      .skill = cast_skill(battle, entity),
                      .step = cast->input.step,
                      .start_ms = cast->start_ms,
                      .duration_ms = cast_step(battle, entity)->duration_ms,
                      .target = id_of(battle, cast->input.target),
                      .holding = cast_is_holding(battle, entity),
                      .held_ms = cast_is_holding(battle, entity) ? 0 : cast->input.hold_ms.value,
                      .point = cast->point};
}

CooldownView view_cooldown(const Battle *battle, size_t slot, const Skill *skill) {
    const Entity *entity = battle->entities.items[slot];
    const Cooldown *cooldown = &entity->cooldowns[skill->cooldown_slot];
    int charges;
    int64_t wait_ms = cooldown_wait_ms(battle, entity, skill, &charges);
    return (CooldownView){charges, wait_ms, cooldown->period_ms, as_match_time(battle, entity, cooldown->full_ms)};
}

void view_elements(const Battle *battle, size_t slot, EventVisitor *visit, void *context) {
    const Entity *entity = battle->entities.items[slot];
    int element;
    elements_each (element, entity->attached) {
        if (!battle->rules->elements.items[element].hidden)
            visit(context, ELEMENT_APPLIED_EVENT(.gauge = gauge_fields(battle, entity, element)));
    }
}

void view_effects(const Battle *battle, size_t slot, EventVisitor *visit, void *context) {
    const Entity *entity = battle->entities.items[slot];
    list_each (active, &entity->effects)
        visit(context, EFFECT_APPLIED_EVENT(.state = effect_fields(battle, entity, active)));
}

void view_cues(const Battle *battle, size_t slot, EventVisitor *visit, void *context) {
    const Entity *entity = battle->entities.items[slot];
    list_each (active, &entity->effects) {
        TagId cue = battle->rules->effects.items[active->effect].cue;
        if (cue)
            visit(context, CUE_EVENT(.source = id_of(battle, active->source), .target = entity->id,
                                     .cue = tag_name(battle->rules, cue), .magnitude = active->magnitude,
                                     .instance = active->instance));
    }
}

void view_volumes(const Battle *battle, EventVisitor *visit, void *context) {
    volumes_describe(battle, visit, context);
}

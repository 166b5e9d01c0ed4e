#include "engine/entities/lifecycle.h"

#include "engine/bots/bots.h"
#include "engine/combat/effects.h"
#include "engine/combat/gauges.h"
#include "engine/combat/triggers.h"
#include "engine/commands/lookups.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/entities/attributes.h"
#include "engine/entities/caps.h"
#include "engine/entities/entity.h"
#include "engine/entities/parties.h"
#include "engine/entities/spawns.h"
#include "engine/entities/tags.h"
#include "engine/modes/variables.h"
#include "engine/skills/casts.h"
#include "engine/skills/cooldowns.h"
#include "engine/world/broad_phase.h"
#include "engine/world/move_validation.h"
#include "engine/world/movement.h"

Entity *entity_allocate(Battle *battle) {
    const Rules *rules = battle->rules;
    Entity *entity = g_new0(Entity, 1);
    entity->life = LIFE_VACANT;
    entity->timer_index = -1;
    entity->handle = battle->entities.count + 1;
    entity->attributes = g_new0(double, 3 * rules->attributes.count);
    entity->base = entity->attributes + rules->attributes.count;
    entity->initial = entity->base + rules->attributes.count;
    entity->gauges = g_new0(Gauge, MAX(rules->elements.count, 1));
    entity->tag_counts = g_new0(uint32_t, rules->tags.count);
    list_add(&battle->entities, entity);
    return entity;
}

void entity_free(Entity *entity) {
    list_free(&entity->motion_history);
    list_free(&entity->effects);
    list_free(&entity->waiting_effects);
    list_free(&entity->counter_windows);
    list_free(&entity->attackers);
    list_free(&entity->loadout);
    list_free(&entity->issued_loadout);
    list_free(&entity->attachment.carried);
    list_free(&entity->marks);
    list_free(&entity->cast.reported);
    g_free(entity->attributes);
    g_free(entity->gauges);
    g_free(entity->tag_counts);
    g_free(entity->cooldowns);
    cast_timing_free(entity->timing);
    g_free(entity);
}

void entity_set_character(Battle *battle, Entity *entity, int character) {
    const Rules *rules = battle->rules;
    entity->character = character;
    g_free(entity->cooldowns);
    entity->cooldowns = g_new0(Cooldown, character_of(battle, entity)->cooldown_names.list.count);
    memset(entity->gauges, 0, rules->elements.count * sizeof *entity->gauges);
    memset(entity->tag_counts, 0, rules->tags.count * sizeof *entity->tag_counts);
    entity_count_tags(battle, entity, character_of(battle, entity)->tags, 1);
}

static bool is_overridden(const Battle *battle, NamedNumbers overrides, int attribute) {
    list_each (override, &overrides)
        if (names_find(&battle->rules->attribute_names, override->name) == attribute)
            return true;
    return false;
}

/* Each formula sees the starting values so far. */
static void evaluate_starting_formulas(Battle *battle, Entity *entity, NamedNumbers overrides) {
    Context context = context_of(entity, entity);
    double *values = entity->initial;
    list_each (setting, &character_of(battle, entity)->attribute_formulas) {
        if (is_overridden(battle, overrides, setting->attribute))
            continue;
        budget_charge(battle, battle->rules->attributes.count);
        for (size_t i = 0; i < battle->rules->attributes.count; i++)
            entity->attributes[i] = entity->base[i] = attribute_clamp(battle, values, (int)i, values[i]);
        const Attribute *attribute = &battle->rules->attributes.items[setting->attribute];
        double value = formula_value(battle, &setting->formula, &context),
               min = setting->attribute == ATTRIBUTE_HEALTH ? MIN_STARTING_HEALTH : attribute->min;
        values[setting->attribute] = CLAMP(value, min, attribute->max);
    }
}

static void set_attributes(Battle *battle, Entity *entity, NamedNumbers overrides) {
    const Rules *rules = battle->rules;
    double *values = entity->initial;
    for (size_t i = 0; i < rules->attributes.count; i++)
        values[i] = rules->attributes.items[i].starts_full ? LIMIT_NUMBER : rules->attributes.items[i].initial;
    list_each (setting, &character_of(battle, entity)->attributes)
        values[setting->index] = setting->value;
    list_each (override, &overrides)
        values[names_find(&rules->attribute_names, override->name)] = override->value;
    evaluate_starting_formulas(battle, entity, overrides);
    memcpy(entity->attributes, values, rules->attributes.count * sizeof *values);
    for (size_t i = 0; i < rules->attributes.count; i++)
        entity->attributes[i] = entity->base[i] = cap_starting_base(battle, entity, (int)i);
}

static int64_t lifetime_ms_of(Battle *battle, const Entity *entity) {
    return field_of(battle, character_of(battle, entity), lifetime_ms, context_of(entity, entity));
}

void entity_init(Battle *battle, Entity *entity, int character, Vec3 position, Vec3 facing, NamedNumbers attributes) {
    entity_set_character(battle, entity, character);
    entity->life = LIFE_ALIVE;
    entity->turn = (EntityTurn){};
    entity->switch_ready_ms = 0;
    entity->serial = ++battle->last_serial;
    entity->forfeited = entity->airborne = false;
    entity->motion = (Motion){MOTION_STILL, position, position, battle->time_ms, battle->time_ms};
    entity->motion_history.count = entity->marks.count = entity->counter_windows.count = 0;
    entity->spawn_position = position;
    entity->spawn_facing = entity->facing = facing;
    entity->combo.to_ms = -1;
    entity->forced = (ForcedControl){};
    entity->in_air_since_ms = entity->queued.due_ms = entity->think_ms = entity->respawn_ms = NEVER;
    set_attributes(battle, entity, attributes);
    entity->expires_ms = entity->owner ? entity_clock_after(battle, entity, lifetime_ms_of(battle, entity)) : NEVER;
    entity->immobile = entity->followed = false;
    if (entity->owner)
        entity->last_life = (LastLife){};
    g_hash_table_insert(battle->by_id, entity->id, entity);
    broad_phase_update(battle, entity);
}

void entity_emit_added(Battle *battle, const Entity *entity) {
    event_emit(battle,
               ENTITY_ADDED_EVENT(.target = entity->id, .source = id_of(battle, entity->owner),
                                  .character = character_of(battle, entity)->name,
                                  .team = battle->teams.items[entity->team].name, .position = &entity->spawn_position,
                                  .facing = &entity->facing, .health = entity->attributes[ATTRIBUTE_HEALTH],
                                  .max_health = entity->attributes[ATTRIBUTE_MAX_HEALTH], .bot = entity->bot,
                                  .duration_ms = entity_clock_left_ms(battle, entity, entity->expires_ms),
                                  .unscored = entity_is_unscored(battle, entity),
                                  .carrier = entity->owner ? id_of(battle, entity->attachment.carrier) : nullptr,
                                  .party = id_of(battle, entity->leader)));
    loadout_announce(battle, entity);
    for (size_t i = ATTRIBUTE_MAX_HEALTH + 1; i < attribute_visible_count(battle, entity); i++)
        if (entity->attributes[i] != 0)
            event_emit(battle, ATTRIBUTE_CHANGED_EVENT(.target = entity->id,
                                                       .attribute = battle->rules->attributes.items[i].name,
                                                       .value = entity->attributes[i]));
}

static void start_life(Battle *battle, Entity *entity, bool first) {
    const Character *character = character_of(battle, entity);
    Context context = context_of(entity, entity);
    context.depth = battle->action_depth;
    party_relieve_dead(battle, entity);
    move_allowance_reset(battle, entity);
    list_each (innate, &character->innate)
        gauge_attach(battle, &context, entity,
                     (GaugeAttachment){innate->index, innate->value, innate->value, 0, NEVER});
    list_each (effect, &character->effects)
        if (first || !battle->rules->effects.items[*effect].kept)
            effect_apply(battle, &context, entity, (EffectApplication){.effect = *effect, .stacks = 1});
    loadout_start_life(battle, &context, entity, first);
    triggers_fire(battle, ON_SPAWN, entity, entity_owner_or_self(battle, entity), &context, TAG_NONE);
    bot_set(battle, entity, entity->bot);
}

void entity_start_life(Battle *battle, Entity *entity) {
    start_life(battle, entity, true);
}

void entity_start_next_life(Battle *battle, Entity *entity) {
    start_life(battle, entity, false);
}

static LoadoutNames loadout_of(const EntitySetup *setup) {
    return (LoadoutNames){setup->effects, setup->tags, setup->skills};
}

static const char *team_name_of(const Rules *rules, const EntitySetup *setup) {
    const Character *character = &rules->characters.items[names_find(&rules->character_names, setup->character)];
    return setup->team ? setup->team : character->neutral ? NEUTRAL_TEAM : setup->id;
}

bool entity_check_setup(const Battle *battle, const EntitySetup *setup, const char *path, Problem *problem) {
    const Rules *rules = battle->rules;
    char field[160];
    int character = names_find(&rules->character_names, setup->character);
    if (character < 0) {
        g_snprintf(field, sizeof field, "%scharacter", path);
        return lookup_refuse_unknown(problem, field, "character", setup->character, &rules->character_names);
    }
    if (setup->bot.value && !rules->characters.items[character].bot.think_ms)
        return refuse(problem, PROBLEM_INVALID_FIELD, "%sbot: the pack gives %s no bot", path, setup->character);
    list_each (given, &setup->attributes) {
        int index = names_find(&rules->attribute_names, given->name);
        if (index < 0) {
            g_snprintf(field, sizeof field, "%sattributes.%s", path, given->name);
            return lookup_refuse_unknown(problem, field, "attribute", given->name, &rules->attribute_names);
        }
        const Attribute *attribute = &rules->attributes.items[index];
        double min = index == ATTRIBUTE_HEALTH ? MIN_STARTING_HEALTH : attribute->min;
        if (given->value < min || given->value > attribute->max)
            return refuse(problem, PROBLEM_INVALID_FIELD, "%sattributes.%s: must be from %.15g to %.15g", path,
                          given->name, min, attribute->max);
    }
    if (!loadout_check(battle, &rules->characters.items[character], nullptr, loadout_of(setup), path, problem) ||
        (setup->party && !party_check_setup(battle, setup, path, problem)))
        return false;
    if (battle->roster_count >= LIMIT_ENTITIES && !g_hash_table_contains(battle->by_id, setup->id))
        return refuse(problem, PROBLEM_LIMIT, "a match may have at most %d entities, including removed ones",
                      LIMIT_ENTITIES);
    if (battle->teams.count >= LIMIT_ENTITIES && !setup->party && team_find(battle, team_name_of(rules, setup)) < 0)
        return refuse(problem, PROBLEM_LIMIT, "a match may have at most %d teams", LIMIT_ENTITIES);
    return true;
}

int team_find(const Battle *battle, const char *name) {
    list_each (team, &battle->teams)
        if (strcmp(team->name, name) == 0)
            return (int)(team - battle->teams.items);
    return -1;
}

int team_find_or_add(Battle *battle, const char *name) {
    int team = team_find(battle, name);
    if (team >= 0 || battle->teams.count >= LIMIT_ENTITIES)
        return team;
    g_strlcpy(list_push(&battle->teams, (Team){})->name, name, sizeof(Id));
    variables_grow(battle);
    return (int)battle->teams.count - 1;
}

Entity *entity_add(Battle *battle, const EntitySetup *setup, bool announce) {
    Entity *entity = g_hash_table_lookup(battle->by_id, setup->id);
    if (!entity) {
        entity = entity_allocate(battle);
        g_strlcpy(entity->id, setup->id, sizeof entity->id);
        battle->roster_count++;
    } else {
        life_begin_next(battle, entity, nullptr);
    }
    int character = names_find(&battle->rules->character_names, setup->character);
    const Entity *leader = setup->party ? g_hash_table_lookup(battle->by_id, setup->party) : nullptr;
    entity->team = leader ? leader->team : team_find_or_add(battle, team_name_of(battle->rules, setup));
    entity->leader = handle_of(leader);
    entity->bot = leader && !setup->bot.given ? leader->bot && battle->rules->characters.items[character].bot.think_ms
                                              : setup->bot.value;
    entity_init(battle, entity, character, setup->position.value, vec_unit(setup->facing.value, (Vec3){1, 0, 0}),
                setup->attributes);
    loadout_issue(battle, entity, loadout_of(setup));
    party_join(battle, entity);
    Team *team = &battle->teams.items[entity->team];
    bool founds_team = !team->contends && entity_is_contestant(battle, entity);
    team->contends |= founds_team;
    if (announce)
        entity_emit_added(battle, entity);
    if (announce && founds_team)
        variables_announce(battle, entity->team);
    return entity;
}

void entity_restart(Battle *battle, Entity *entity, Indices kept) {
    size_t count = battle->rules->attributes.count;
    NamedNumber *first = g_new(NamedNumber, count);
    for (size_t i = 0; i < count; i++)
        first[i] = (NamedNumber){battle->rules->attributes.items[i].name, entity->initial[i]};
    g_autofree double *initial = g_memdup2(entity->initial, count * sizeof *initial);
    list_each (attribute, &kept)
        first[*attribute].value = entity->base[*attribute];
    life_begin_next(battle, entity, nullptr);
    entity_init(battle, entity, entity->character, entity->spawn_position, entity->spawn_facing,
                (NamedNumbers){first, count});
    /* A respawn still goes back to the first values. */
    memcpy(entity->initial, initial, count * sizeof *initial);
    g_free(first);
    loadout_reset(battle, entity);
    party_join(battle, entity);
    entity_emit_added(battle, entity);
}

void entity_clear_status(Battle *battle, Entity *entity, const char *cause) {
    Context context = context_of(entity, entity);
    attachments_remove_parts(battle, entity);
    if (!entity_is_present(entity))
        attachment_unlink(battle, entity);
    /* Hits that are due in the same millisecond all land, even if their caster has just been killed by another. */
    if (entity->life != LIFE_DEAD || !cast_has_action_due(battle, entity))
        cast_interrupt(battle, entity, cause);
    move_stop(battle, entity);
    life_note_end(battle, entity);
    for (size_t i = entity->effects.count; i-- > 0;)
        if (!entity_can_bear(entity, effect_rule(battle, &entity->effects.items[i])))
            effect_remove(battle, entity, i, cause);
    gauges_remove(battle, &context, entity, entity->attached, cause);
    entity->attackers.count = 0;
    entity->think_ms = entity->expires_ms = entity->respawn_ms = NEVER;
    battle->victory_check_due |= !entity->owner;
    party_replace(battle, entity);
    chain_mark_dirty(battle, entity);
}

static void remove_one(Battle *battle, Entity *entity, const char *cause) {
    entity->life = LIFE_REMOVED;
    entity_clear_status(battle, entity, "removed");
    event_emit(battle, ENTITY_REMOVED_EVENT(.target = entity->id, .cause = cause));
    if (entity->owner)
        spawns_queue_release(battle, entity);
    if (!entity_can_own(entity))
        return;
    budget_charge(battle, entity->owner ? battle->entities.count : 0);
    list_each (other, &battle->entities)
        if ((*other)->owner == entity->handle && entity_is_present(*other))
            entity_remove(battle, *other, "despawned");
}

void entity_remove(Battle *battle, Entity *entity, const char *cause) {
    if (entity->owner || entity->leader) {
        remove_one(battle, entity, cause);
        return;
    }
    /* A party leaves with its leader. The one on the field goes last, so that no other takes its place. */
    Entity *active = party_on_field(battle, entity);
    Members members = party_members(battle, entity);
    for (size_t i = 0; i < members.count; i++)
        if (members.items[i] != active)
            remove_one(battle, members.items[i], cause);
    remove_one(battle, active, cause);
}

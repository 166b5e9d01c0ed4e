/* How entities come and go. */
#include "engine/engine.h"

Entity *entity_allocate(Battle *battle) {
    const Rules *rules = battle->rules;
    Entity *entity = g_new0(Entity, 1);
    entity->life = LIFE_VACANT;
    entity->timer = -1;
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
    list_free(&entity->trail);
    list_free(&entity->effects);
    list_free(&entity->windows);
    list_free(&entity->attackers);
    list_free(&entity->cast.reported);
    g_free(entity->attributes);
    g_free(entity->gauges);
    g_free(entity->tag_counts);
    g_free(entity->cooldowns);
    g_free(entity);
}

void entity_set_character(Battle *battle, Entity *entity, int character) {
    const Rules *rules = battle->rules;
    entity->character = character;
    g_free(entity->cooldowns);
    entity->cooldowns = g_new0(Cooldown, character_of(battle, entity)->cooldown_names.list.count);
    memset(entity->gauges, 0, rules->elements.count * sizeof *entity->gauges);
    memset(entity->tag_counts, 0, rules->tags.count * sizeof *entity->tag_counts);
    count_tags(battle, entity, character_of(battle, entity)->tags, 1);
}

Entity *entity_master(const Battle *battle, Entity *entity) {
    Entity *owner = entity && entity->owner ? entity_of(battle, entity->owner) : nullptr;
    return owner ? owner : entity;
}

Relation relation_of(const Entity *source, const Entity *target) {
    return source == target ? RELATION_SELF : source && source->team == target->team ? RELATION_ALLY : RELATION_ENEMY;
}

static void set_attributes(const Battle *battle, Entity *entity, NamedNumbers overrides) {
    const Rules *rules = battle->rules;
    double *values = entity->initial;
    for (size_t i = 0; i < rules->attributes.count; i++)
        values[i] = rules->attributes.items[i].starts_full ? LIMIT_NUMBER : rules->attributes.items[i].initial;
    list_each (setting, &character_of(battle, entity)->attributes)
        values[setting->index] = setting->value;
    list_each (override, &overrides)
        values[names_find(&rules->attribute_names, override->name)] = override->value;
    for (size_t i = 0; i < rules->attributes.count; i++)
        entity->attributes[i] = entity->base[i] = values[i] = attribute_bounded(battle, values, (int)i, values[i]);
}

void entity_embody(Battle *battle, Entity *entity, int character, Vec3 position, Vec3 facing, NamedNumbers attributes) {
    entity_set_character(battle, entity, character);
    set_attributes(battle, entity, attributes);
    entity->life = LIFE_ALIVE;
    entity->serial = ++battle->last_serial;
    entity->forfeited = entity->airborne = false;
    entity->motion = (Motion){MOTION_STILL, position, position, battle->time_ms, battle->time_ms};
    entity->trail.count = entity->windows.count = 0;
    entity->home = position;
    entity->home_facing = entity->facing = facing;
    entity->combo.to_ms = -1;
    entity->aloft_since_ms = entity->queued.due_ms = entity->think_ms = entity->respawn_ms = NEVER;
    entity->expires_ms = entity->owner ? later(battle, character_of(battle, entity)->lifetime_ms) : NEVER;
    entity->held = false;
    g_hash_table_insert(battle->by_id, entity->id, entity);
    space_update(battle, entity);
}

void entity_announce(Battle *battle, const Entity *entity) {
    emit(battle,
         &(Event){EVENT_ENTITY_ADDED, .target = entity->id, .source = id_of(battle, entity->owner),
                  .character = character_of(battle, entity)->name, .team = battle->teams.items[entity->team].name,
                  .position = &entity->home, .facing = &entity->facing, .health = entity->attributes[ATTRIBUTE_HEALTH],
                  .max_health = entity->attributes[ATTRIBUTE_MAX_HEALTH], .bot = entity->bot ? &entity->bot : nullptr,
                  .duration_ms = time_left_ms(battle, entity->expires_ms)});
    for (size_t i = ATTRIBUTE_MAX_HEALTH + 1; i < shown_attributes(battle, entity); i++)
        if (entity->attributes[i] != 0)
            emit(battle,
                 &(Event){EVENT_ATTRIBUTE_CHANGED, .target = entity->id,
                          .attribute = battle->rules->attributes.items[i].name, .value = entity->attributes[i]});
}

void entity_begin_life(Battle *battle, Entity *entity) {
    const Character *character = character_of(battle, entity);
    Context context = context_of(entity, entity);
    context.depth = battle->depth;
    stride_reset(battle, entity);
    list_each (innate, &character->innate)
        gauge_attach(battle, &context, entity, (Attachment){innate->index, innate->value, innate->value, 0, NEVER});
    list_each (effect, &character->effects)
        effect_apply(battle, &context, entity, (Application){.effect = *effect, .stacks = 1});
    fire(battle, ON_SPAWN, entity, entity_master(battle, entity), &context, TAG_NONE);
    bot_set(battle, entity, entity->bot);
}

bool entity_check(const Battle *battle, const EntitySetup *setup, const char *path, Problem *problem) {
    const Rules *rules = battle->rules;
    char field[160];
    int character = names_find(&rules->character_names, setup->character);
    g_snprintf(field, sizeof field, "%scharacter", path);
    if (character < 0)
        return refuse_unknown(problem, field, "character", setup->character, &rules->character_names);
    if (setup->bot.value && !rules->characters.items[character].bot.think_ms)
        return refuse(problem, PROBLEM_INVALID_FIELD, "%sbot: the pack gives %s no bot", path, setup->character);
    list_each (given, &setup->attributes) {
        int index = names_find(&rules->attribute_names, given->name);
        g_snprintf(field, sizeof field, "%sattributes.%s", path, given->name);
        if (index < 0)
            return refuse_unknown(problem, field, "attribute", given->name, &rules->attribute_names);
        const Attribute *attribute = &rules->attributes.items[index];
        double min = index == ATTRIBUTE_HEALTH ? LEAST_STARTING_HEALTH : attribute->min;
        if (given->value < min || given->value > attribute->max)
            return refuse(problem, PROBLEM_INVALID_FIELD, "%s: must be from %.15g to %.15g", field, min,
                          attribute->max);
    }
    if (battle->roster_count >= LIMIT_ENTITIES && !g_hash_table_contains(battle->by_id, setup->id))
        return refuse(problem, PROBLEM_LIMIT, "a match may have %d entities in all, those removed included",
                      LIMIT_ENTITIES);
    if (battle->teams.count >= LIMIT_ENTITIES && team_find(battle, setup->team ? setup->team : setup->id) < 0)
        return refuse(problem, PROBLEM_LIMIT, "a match may have %d teams in all", LIMIT_ENTITIES);
    return true;
}

int team_find(const Battle *battle, const char *name) {
    list_each (team, &battle->teams)
        if (strcmp(team->name, name) == 0)
            return (int)(team - battle->teams.items);
    return -1;
}

Entity *entity_join(Battle *battle, const EntitySetup *setup, bool announce) {
    Entity *entity = g_hash_table_lookup(battle->by_id, setup->id);
    if (!entity) {
        entity = entity_allocate(battle);
        g_strlcpy(entity->id, setup->id, sizeof entity->id);
        battle->roster_count++;
    }
    const char *team = setup->team ? setup->team : setup->id;
    if ((entity->team = team_find(battle, team)) < 0) {
        entity->team = (int)battle->teams.count;
        g_strlcpy(list_push(&battle->teams, (Team){})->name, team, sizeof(Id));
    }
    entity->bot = setup->bot.value;
    entity_embody(battle, entity, names_find(&battle->rules->character_names, setup->character), setup->position.value,
                  vec_unit(setup->facing.value, (Vec3){1, 0, 0}), setup->attributes);
    if (announce)
        entity_announce(battle, entity);
    return entity;
}

void entity_remove(Battle *battle, Entity *entity, const char *cause) {
    entity->life = LIFE_GONE;
    strip(battle, entity, "removed");
    emit(battle, &(Event){EVENT_ENTITY_REMOVED, .target = entity->id, .cause = cause});
    if (entity->owner) {
        list_add(&battle->departed, entity);
        return;
    }
    list_each (other, &battle->entities)
        if ((*other)->owner == entity->handle && is_present(*other))
            entity_remove(battle, *other, "despawned");
}

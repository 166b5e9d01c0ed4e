#include "wire/snapshot.h"

#include "engine/state.h"
#include "wire/events.h"

/* Leaves room in a message for what surrounds a part's list. */
constexpr int PART_BYTES = LIMIT_MESSAGE_BYTES - 1000;

static void open_member(Buffer *out, const char *name, const char *bracket) {
    put_key(out, name);
    buffer_put(out, bracket);
}

static void open_item(Buffer *out) {
    put_separator(out);
    buffer_put(out, "{");
}

static void put_item(Buffer *out, Event event) {
    open_item(out);
    event_write_members(out, &event);
    buffer_put(out, "}");
}

static void put_wait(Buffer *out, const char *name, const Battle *battle, int64_t due_ms) {
    if (due_ms != NEVER && due_ms > battle->time_ms)
        put_member(out, name, seconds, due_ms - battle->time_ms);
}

static void write_cast(Buffer *out, const Battle *battle, const Entity *entity) {
    const Skill *skill = cast_skill(battle, entity);
    open_member(out, "cast", "{");
    put_member(out, "cast", integer, entity->cast.id);
    put_member(out, "skill", string, skill->name);
    put_member(out, "animation", string, cast_step(battle, entity)->animation);
    put_member(out, "time", seconds, entity->cast.start_ms);
    put_member(out, "duration", seconds, cast_step(battle, entity)->duration_ms);
    if (skill->is_combo)
        put_member(out, "combo_step", integer, entity->cast.press.step + 1);
    if (id_of(battle, entity->cast.press.target))
        put_member(out, "target", string, id_of(battle, entity->cast.press.target));
    if (skill->uses_point)
        put_member(out, "point", vector, entity->cast.point);
    buffer_put(out, "}");
}

static void write_body(Buffer *out, const Battle *battle, const Entity *entity) {
    put_member(out, "character", string, character_of(battle, entity)->name);
    put_member(out, "team", string, battle->teams.items[entity->team].name);
    put_member(out, "health", number, entity->attributes[ATTRIBUTE_HEALTH]);
    put_member(out, "max_health", number, entity->attributes[ATTRIBUTE_MAX_HEALTH]);
    put_member(out, "alive", bool, entity->life == LIFE_ALIVE);
    put_member(out, "bot", bool, entity->bot);
    put_member(out, "position", vector, position_of(battle, entity));
    put_member(out, "facing", vector, entity->facing);
    put_member(out, "airborne", bool, entity->airborne);
    if (entity->motion.end_ms > battle->time_ms)
        put_member(out, "destination", vector, entity->motion.to);
    put_wait(out, "arrival", battle, entity->motion.end_ms);
    put_wait(out, "respawn", battle, entity->respawn_ms);
    put_wait(out, "lifetime", battle, entity->expires_ms);
    if (entity->owner)
        put_member(out, "owner", string, id_of(battle, entity->owner));
    if (entity->forfeited)
        put_member(out, "forfeited", bool, true);
    if (entity->cast.id)
        write_cast(out, battle, entity);
    open_member(out, "elements", "[");
    for (int element = 0; element < (int)battle->rules->elements.count; element++)
        if ((entity->attached & element_bit(element)) && !battle->rules->elements.items[element].hidden)
            put_item(out, gauge_event(battle, entity, element));
    buffer_put(out, "]");
}

static void write_attributes(Buffer *out, const Battle *battle, const Entity *entity) {
    open_member(out, "attributes", "{");
    for (size_t i = ATTRIBUTE_MAX_HEALTH; i < shown_attributes(battle, entity); i++) {
        const char *name = battle->rules->attributes.items[i].name;
        /* Additions for one element are many, and mostly zero. */
        if (entity->attributes[i] != 0 || !strchr(name, ':'))
            put_member(out, name, number, entity->attributes[i]);
    }
    buffer_put(out, "}");
}

static void write_effects(Buffer *out, const Battle *battle, const Entity *entity) {
    open_member(out, "effects", "[");
    list_each (active, &entity->effects)
        put_item(out, effect_event(battle, entity, active));
    buffer_put(out, "]");
}

static void write_cues(Buffer *out, const Battle *battle, const Entity *entity) {
    open_member(out, "cues", "[");
    list_each (active, &entity->effects) {
        Event effect = effect_event(battle, entity, active);
        if (effect.cue)
            put_item(out, (Event){EVENT_CUE, .source = effect.source, .target = entity->id, .cue = effect.cue,
                                  .magnitude = effect.magnitude, .instance = effect.instance});
    }
    buffer_put(out, "]");
}

static void write_tags(Buffer *out, const Battle *battle, const Entity *entity) {
    open_member(out, "tags", "[");
    for (size_t tag = 1; tag < battle->rules->tags.count; tag++) {
        if (!entity->tag_counts[tag] || !battle->rules->tags.items[tag].granted)
            continue;
        put_separator(out);
        put_string(out, battle->rules->tags.items[tag].name);
    }
    buffer_put(out, "]");
}

static void write_cooldowns(Buffer *out, const Battle *battle, const Entity *entity) {
    open_member(out, "cooldowns", "[");
    list_each (skill, &character_of(battle, entity)->skills) {
        int charges;
        int64_t wait_ms = cooldown_wait_ms(battle, entity, skill, &charges);
        if (charges == skill->charges)
            continue;
        open_item(out);
        put_member(out, "skill", string, skill->name);
        put_member(out, "remaining", seconds, wait_ms);
        put_member(out, "charges", integer, charges);
        put_member(out, "max_charges", integer, skill->charges);
        put_member(out, "cooldown", seconds, entity->cooldowns[skill->cooldown_slot].period_ms);
        put_wait(out, "full", battle, entity->cooldowns[skill->cooldown_slot].full_ms);
        buffer_put(out, "}");
    }
    buffer_put(out, "]");
}

/* The pack's limits keep each of these within one message. */
static void (*const SECTIONS[])(Buffer *, const Battle *, const Entity *) = {
    write_body, write_attributes, write_effects, write_cues, write_tags, write_cooldowns};

static void write_entity(Buffer *out, const Battle *battle, const Entity *entity, size_t first, size_t end) {
    buffer_put(out, "{");
    put_member(out, "id", string, entity->id);
    for (size_t section = first; section < end; section++)
        SECTIONS[section](out, battle, entity);
    buffer_put(out, "}");
}

typedef enum { LIST_ENTITIES, LIST_TEAMS, LIST_PROJECTILES, LIST_ZONES, LIST_COUNT } ListKind;

typedef struct {
    Buffer *out;
    const Battle *battle;
    bool in_messages;
    Buffer lists[LIST_COUNT], item;
    size_t bytes;
} Writer;

static void write_part(Writer *writer, bool more) {
    static const char *const LISTS[] = {"entities", "teams", "projectiles", "zones"};
    static const char *const PHASES[] = {"countdown", "running", "ended"};
    Buffer *out = writer->out;
    const Battle *battle = writer->battle;
    const Mode *mode = mode_of(battle);
    buffer_put(out, writer->in_messages ? "{\"snapshot\":{" : "{");
    put_member(out, "seq", integer, battle->seq);
    put_member(out, "time", seconds, battle->time_ms);
    put_member(out, "rules", string, battle->rules->name);
    put_member(out, "mode", string, mode ? mode->name : nullptr);
    put_member(out, "clock", string, battle->manual_clock ? "manual" : "real_time");
    put_member(out, "phase", string, PHASES[battle->phase]);
    if (mode)
        put_member(out, "starts", seconds, mode->countdown_ms);
    if (mode && mode->time_limit_ms != NEVER)
        put_member(out, "ends", seconds, mode->countdown_ms + mode->time_limit_ms);
    if (battle->phase == PHASE_ENDED)
        put_member(out, "winner", string, battle->winner < 0 ? nullptr : battle->teams.items[battle->winner].name);
    for (int list = 0; list < LIST_COUNT; list++) {
        open_member(out, LISTS[list], "[");
        buffer_put_slice(out, buffer_from(&writer->lists[list], 0));
        buffer_put(out, "]");
        list_free(&writer->lists[list]);
    }
    buffer_put(out, more ? ",\"more\":true},\"more\":true" : "}");
    if (writer->in_messages)
        buffer_put(out, "}\n");
    writer->bytes = 0;
}

static void add_item(Writer *writer, ListKind list) {
    if (writer->in_messages && writer->bytes + writer->item.count > PART_BYTES)
        write_part(writer, true);
    put_separator(&writer->lists[list]);
    buffer_put_slice(&writer->lists[list], buffer_from(&writer->item, 0));
    writer->bytes += writer->item.count + 1;
    writer->item.count = 0;
}

static void add_entity(Writer *writer, const Entity *entity) {
    write_entity(&writer->item, writer->battle, entity, 0, G_N_ELEMENTS(SECTIONS));
    if (!writer->in_messages || writer->item.count <= PART_BYTES) {
        add_item(writer, LIST_ENTITIES);
        return;
    }
    writer->item.count = 0;
    for (size_t section = 0; section < G_N_ELEMENTS(SECTIONS); section++) {
        write_entity(&writer->item, writer->battle, entity, section, section + 1);
        add_item(writer, LIST_ENTITIES);
    }
}

static void write_snapshot(Writer writer) {
    const Battle *battle = writer.battle;
    list_each (entity, &battle->entities)
        if (is_present(*entity))
            add_entity(&writer, *entity);
    list_each (team, &battle->teams) {
        open_item(&writer.item);
        put_member(&writer.item, "name", string, team->name);
        put_member(&writer.item, "kills", integer, team->kills);
        put_member(&writer.item, "deaths", integer, team->deaths);
        buffer_put(&writer.item, "}");
        add_item(&writer, LIST_TEAMS);
    }
    list_each (volume, &battle->volumes) {
        if (!(*volume)->instance)
            continue;
        DeliveryType type = battle->rules->actions.items[(*volume)->action]->reach.delivery.type;
        if (type == DELIVER_SWEEP)
            continue;
        Vec3 size;
        Event event = volume_event(battle, *volume, &size);
        Vec3 position = vec_along((*volume)->position, (*volume)->direction,
                                  event.speed * (double)(battle->time_ms - (*volume)->last_ms) / 1000);
        event.position = &position;
        put_item(&writer.item, event);
        add_item(&writer, type == DELIVER_PROJECTILE ? LIST_PROJECTILES : LIST_ZONES);
    }
    write_part(&writer, false);
    list_free(&writer.item);
}

void snapshot_write(Buffer *out, const Battle *battle) {
    write_snapshot((Writer){out, battle, false});
}

void snapshot_write_messages(Buffer *out, const Battle *battle) {
    write_snapshot((Writer){out, battle, true});
}

void result_write_members(Buffer *out, const Battle *battle) {
    put_member(out, "winner", string, battle->winner < 0 ? nullptr : battle->teams.items[battle->winner].name);
    put_member(out, "cause", string, END_CAUSES[battle->end_cause]);
    put_member(out, "time", seconds, battle->time_ms);
    open_member(out, "entities", "[");
    list_each (slot, &battle->entities) {
        const Entity *entity = *slot;
        if (entity->owner)
            continue;
        open_item(out);
        put_member(out, "id", string, entity->id);
        put_member(out, "character", string, character_of(battle, entity)->name);
        put_member(out, "team", string, battle->teams.items[entity->team].name);
        put_member(out, "alive", bool, entity->life == LIFE_ALIVE);
        put_member(out, "forfeited", bool, entity->forfeited);
        put_member(out, "damage_dealt", number, entity->statistics.damage_dealt);
        put_member(out, "damage_taken", number, entity->statistics.damage_taken);
        put_member(out, "healing", number, entity->statistics.healing);
        put_member(out, "kills", integer, entity->statistics.kills);
        put_member(out, "deaths", integer, entity->statistics.deaths);
        put_member(out, "assists", integer, entity->statistics.assists);
        put_member(out, "reactions", integer, entity->statistics.reactions);
        buffer_put(out, "}");
    }
    buffer_put(out, "]");
}

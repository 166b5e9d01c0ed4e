#include "wire/snapshot.h"

#include "engine/view.h"
#include "wire/events.h"

/* Leaves room in a message for what surrounds a part's list. */
constexpr int PART_BYTES = LIMIT_MESSAGE_BYTES - 1000;
/* Each part also has the match's variables, which take at most this much each. */
constexpr int VARIABLE_BYTES = LIMIT_ID_LENGTH + 32;

static void open_member(Buffer *out, const char *name, const char *bracket) {
    put_key(out, name);
    buffer_put(out, bracket);
}

static void open_item(Buffer *out) {
    put_separator(out);
    buffer_put(out, "{");
}

static void put_event(void *out, const Event *event) {
    open_item(out);
    event_write_fields(out, event);
    buffer_put(out, "}");
}

static void put_time_left(Buffer *out, const char *name, const Battle *battle, int64_t due_ms) {
    if (due_ms != NEVER && due_ms > battle_time_ms(battle))
        put_member(out, name, seconds, due_ms - battle_time_ms(battle));
}

static void write_variables(Buffer *out, Variables variables, const double *values) {
    if (variables.count == 0)
        return;
    open_member(out, "variables", "{");
    for (size_t i = 0; i < variables.count; i++)
        put_member(out, variables.items[i].name, number, values[i]);
    buffer_put(out, "}");
}

static bool has_rounds(BattleView view) {
    return view.mode && view.mode->rounds.wins;
}

static void write_team(Buffer *out, BattleView view, TeamView team) {
    open_item(out);
    put_member(out, "name", string, team.name);
    put_member(out, "kills", integer, team.kills);
    put_member(out, "deaths", integer, team.deaths);
    if (has_rounds(view))
        put_member(out, "rounds", integer, team.rounds_won);
    write_variables(out, view.rules->team_variables, team.variables);
    buffer_put(out, "}");
}

static void write_cast(Buffer *out, CastView cast) {
    if (!cast.id)
        return;
    const SkillStep *step = &cast.skill->steps.items[cast.step];
    open_member(out, "cast", "{");
    put_member(out, "cast", integer, cast.id);
    put_member(out, "skill", string, cast.skill->name);
    put_member(out, "animation", string, step->animation);
    put_member(out, "time", seconds, cast.start_ms);
    put_member(out, "duration", seconds, cast.duration_ms);
    if (cast.skill->is_combo)
        put_member(out, "combo_step", integer, cast.step + 1);
    if (cast.target)
        put_member(out, "target", string, cast.target);
    if (cast.skill->uses_point)
        put_member(out, "point", vector, cast.point);
    if (cast.holding)
        put_member(out, "holding", bool, true);
    if (cast.held_ms)
        put_member(out, "held", seconds, cast.held_ms);
    buffer_put(out, "}");
}

typedef struct {
    const Battle *battle;
    const Rules *rules;
    size_t slot;
    EntityView view;
} SnapshotEntity;

static void write_body(Buffer *out, const SnapshotEntity *entity) {
    const Battle *battle = entity->battle;
    const EntityView *view = &entity->view;
    put_member(out, "character", string, view->character->name);
    put_member(out, "team", string, view->team);
    put_member(out, "health", number, view->attributes.items[ATTRIBUTE_HEALTH]);
    put_member(out, "max_health", number, view->attributes.items[ATTRIBUTE_MAX_HEALTH]);
    put_member(out, "alive", bool, view->alive);
    put_member(out, "bot", bool, view->bot);
    put_member(out, "position", vector, view->position);
    put_member(out, "facing", vector, view->facing);
    put_member(out, "airborne", bool, view->airborne);
    if (view->arrival_ms > battle_time_ms(battle))
        put_member(out, "destination", vector, view->destination);
    put_time_left(out, "arrival", battle, view->arrival_ms);
    put_time_left(out, "respawn", battle, view->respawn_ms);
    put_time_left(out, "lifetime", battle, view->expires_ms);
    if (view->owner)
        put_member(out, "owner", string, view->owner);
    if (view->carrier)
        put_member(out, "carrier", string, view->carrier);
    if (view->party)
        put_member(out, "party", string, view->party);
    if (view->off_field)
        put_member(out, "off_field", bool, true);
    put_time_left(out, "switch_cooldown", battle, view->switch_ready_ms);
    if (view->forfeited)
        put_member(out, "forfeited", bool, true);
    if (view->place)
        put_member(out, "place", integer, view->place);
    if (view->acting) {
        put_member(out, "acting", bool, true);
        put_time_left(out, "turn_left", battle, view->turn_ends_ms);
    }
    write_cast(out, view_cast(battle, entity->slot));
    open_member(out, "elements", "[");
    view_elements(battle, entity->slot, put_event, out);
    buffer_put(out, "]");
}

static void write_attributes(Buffer *out, const SnapshotEntity *entity) {
    open_member(out, "attributes", "{");
    for (size_t i = ATTRIBUTE_MAX_HEALTH; i < entity->view.attributes.count; i++) {
        const char *name = entity->rules->attributes.items[i].name;
        double value = entity->view.attributes.items[i];
        /* Per-element attributes are numerous and mostly zero, so those that are zero are left out. */
        if (value != 0 || !strchr(name, ':'))
            put_member(out, name, number, value);
    }
    buffer_put(out, "}");
}

static void write_effects(Buffer *out, const SnapshotEntity *entity) {
    open_member(out, "effects", "[");
    view_effects(entity->battle, entity->slot, put_event, out);
    buffer_put(out, "]");
}

static void write_cues(Buffer *out, const SnapshotEntity *entity) {
    open_member(out, "cues", "[");
    view_cues(entity->battle, entity->slot, put_event, out);
    buffer_put(out, "]");
}

static void write_tags(Buffer *out, const SnapshotEntity *entity) {
    const Rules *rules = entity->rules;
    open_member(out, "tags", "[");
    for (size_t tag = 1; tag < rules->tags.count; tag++) {
        if (!view_has_tag(entity->battle, entity->slot, (TagId)tag) || !rules->tags.items[tag].granted)
            continue;
        put_separator(out);
        put_string(out, rules->tags.items[tag].name);
    }
    buffer_put(out, "]");
}

static void write_cooldowns(Buffer *out, const SnapshotEntity *entity) {
    open_member(out, "cooldowns", "[");
    list_each (skill, &entity->view.character->skills) {
        CooldownView cooldown = view_cooldown(entity->battle, entity->slot, skill);
        if (cooldown.charges == skill->charges)
            continue;
        open_item(out);
        put_member(out, "skill", string, skill->name);
        put_member(out, "remaining", seconds, cooldown.wait_ms);
        put_member(out, "charges", integer, cooldown.charges);
        put_member(out, "max_charges", integer, skill->charges);
        put_member(out, "cooldown", seconds, cooldown.period_ms);
        put_time_left(out, "full", entity->battle, cooldown.full_ms);
        buffer_put(out, "}");
    }
    buffer_put(out, "]");
}

static void write_loadout(Buffer *out, const SnapshotEntity *entity) {
    static const char *const LISTS[] = {
        [LOADOUT_EFFECT] = "effects", [LOADOUT_TAG] = "tags", [LOADOUT_UNLEARNED] = "unlearned"};
    if (!entity->view.has_loadout)
        return;
    open_member(out, "loadout", "{");
    for (size_t kind = 0; kind < G_N_ELEMENTS(LISTS); kind++) {
        open_member(out, LISTS[kind], "[");
        size_t cursor = 0;
        for (const char *name; (name = view_loadout_next(entity->battle, entity->slot, (LoadoutKind)kind, &cursor));) {
            put_separator(out);
            put_string(out, name);
        }
        buffer_put(out, "]");
    }
    buffer_put(out, "}");
}

/* An entity that is too large for one message is split into these. The pack's limits keep each within a message. */
static void (*const SECTIONS[])(Buffer *, const SnapshotEntity *) = {
    write_body, write_attributes, write_effects, write_cues, write_tags, write_cooldowns, write_loadout};

static void write_entity(Buffer *out, const SnapshotEntity *entity, size_t first, size_t end) {
    buffer_put(out, "{");
    put_member(out, "id", string, entity->view.id);
    for (size_t section = first; section < end; section++)
        SECTIONS[section](out, entity);
    buffer_put(out, "}");
}

typedef enum { LIST_ENTITIES, LIST_TEAMS, LIST_PROJECTILES, LIST_ZONES, LIST_COUNT } ListKind;

typedef struct {
    Buffer *out;
    const Battle *battle;
    int64_t epoch;
    bool in_messages;
    Buffer lists[LIST_COUNT], item;
    size_t bytes;
    size_t room; /* for the lists of one part */
} SnapshotWriter;

static void write_part(SnapshotWriter *writer, bool more) {
    static const char *const LISTS[] = {"entities", "teams", "projectiles", "zones"};
    static const char *const PHASES[] = {"countdown", "running", "ended"};
    Buffer *out = writer->out;
    const Battle *battle = writer->battle;
    BattleView view = view_battle(battle);
    const Mode *mode = view.mode;
    buffer_put(out, writer->in_messages ? "{\"snapshot\":{" : "{");
    put_member(out, "seq", integer, battle_seq(battle));
    put_member(out, "epoch", integer, writer->epoch);
    put_member(out, "time", seconds, battle_time_ms(battle));
    put_member(out, "rules", string, view.rules->name);
    put_member(out, "mode", string, mode ? mode->name : nullptr);
    put_member(out, "clock", string, battle_has_manual_clock(battle) ? "manual" : "real_time");
    put_member(out, "phase", string, PHASES[view.phase]);
    if (mode)
        put_member(out, "starts", seconds, view.starts_ms);
    if (mode && mode->time_limit_ms != NEVER)
        put_member(out, "ends", seconds, view.starts_ms + mode->time_limit_ms);
    if (has_rounds(view))
        put_member(out, "round", integer, view.round);
    write_variables(out, view.rules->match_variables, view.variables);
    if (mode && mode->turns)
        put_member(out, "cycle", integer, view.cycle);
    if (view.phase == PHASE_ENDED)
        put_member(out, "winner", string, view.winner);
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

static void add_item(SnapshotWriter *writer, ListKind list) {
    if (writer->in_messages && writer->bytes + writer->item.count > writer->room)
        write_part(writer, true);
    put_separator(&writer->lists[list]);
    buffer_put_slice(&writer->lists[list], buffer_from(&writer->item, 0));
    writer->bytes += writer->item.count + 1;
    writer->item.count = 0;
}

static void add_entity(SnapshotWriter *writer, const SnapshotEntity *entity) {
    write_entity(&writer->item, entity, 0, G_N_ELEMENTS(SECTIONS));
    if (!writer->in_messages || writer->item.count <= writer->room) {
        add_item(writer, LIST_ENTITIES);
        return;
    }
    writer->item.count = 0;
    for (size_t section = 0; section < G_N_ELEMENTS(SECTIONS); section++) {
        write_entity(&writer->item, entity, section, section + 1);
        add_item(writer, LIST_ENTITIES);
    }
}

static void add_team(SnapshotWriter *writer, TeamView team) {
    write_team(&writer->item, view_battle(writer->battle), team);
    add_item(writer, LIST_TEAMS);
}

static void add_volume(void *context, const Event *event) {
    SnapshotWriter *writer = context;
    put_event(&writer->item, event);
    add_item(writer, event->type == EVENT_PROJECTILE_LAUNCHED ? LIST_PROJECTILES : LIST_ZONES);
}

static void write_snapshot(SnapshotWriter writer) {
    const Battle *battle = writer.battle;
    BattleView view = view_battle(battle);
    writer.room = PART_BYTES - view.rules->match_variables.count * VARIABLE_BYTES;
    for (size_t slot = 0; slot < battle_slot_count(battle); slot++)
        if (view_is_present(battle, slot))
            add_entity(&writer, &(SnapshotEntity){battle, view.rules, slot, view_entity(battle, slot)});
    for (size_t team = 0; team < view.team_count; team++)
        if (view_team(battle, team).contends)
            add_team(&writer, view_team(battle, team));
    view_volumes(battle, add_volume, &writer);
    write_part(&writer, false);
    list_free(&writer.item);
}

void snapshot_write(Buffer *out, const Battle *battle, int64_t epoch) {
    write_snapshot((SnapshotWriter){out, battle, epoch, false});
}

void snapshot_write_messages(Buffer *out, const Battle *battle, int64_t epoch) {
    write_snapshot((SnapshotWriter){out, battle, epoch, true});
}

void result_write_members(Buffer *out, const Battle *battle) {
    BattleView view = view_battle(battle);
    put_member(out, "winner", string, view.winner);
    put_member(out, "cause", string, END_CAUSES[view.end_cause]);
    put_member(out, "time", seconds, battle_time_ms(battle));
    write_variables(out, view.rules->match_variables, view.variables);
    if (has_rounds(view) || view.rules->team_variables.count > 0) {
        open_member(out, "teams", "[");
        for (size_t team = 0; team < view.team_count; team++)
            if (view_team(battle, team).contends)
                write_team(out, view, view_team(battle, team));
        buffer_put(out, "]");
    }
    open_member(out, "entities", "[");
    for (size_t slot = 0; slot < battle_slot_count(battle); slot++) {
        if (!view_is_contestant(battle, slot))
            continue;
        EntityView entity = view_entity(battle, slot);
        open_item(out);
        put_member(out, "id", string, entity.id);
        put_member(out, "character", string, entity.character->name);
        put_member(out, "team", string, entity.team);
        put_member(out, "alive", bool, entity.alive);
        put_member(out, "forfeited", bool, entity.forfeited);
        put_member(out, "damage_dealt", number, entity.statistics.damage_dealt);
        put_member(out, "damage_taken", number, entity.statistics.damage_taken);
        put_member(out, "healing", number, entity.statistics.healing);
        put_member(out, "kills", integer, entity.statistics.kills);
        put_member(out, "deaths", integer, entity.statistics.deaths);
        put_member(out, "assists", integer, entity.statistics.assists);
        put_member(out, "reactions", integer, entity.statistics.reactions);
        buffer_put(out, "}");
    }
    buffer_put(out, "]");
}

#include "engine/entities/loadouts.h"

#include "engine/commands/lookups.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"
#include "engine/skills/recasts.h"
#include "engine/skills/skill_queries.h"

static const LoadoutEntry *find(const Loadout *loadout, LoadoutEntry wanted) {
    list_each (entry, loadout)
        if (entry->kind == wanted.kind && entry->index == wanted.index)
            return entry;
    return nullptr;
}

/* Skills take no room, since the character bounds them. */
static size_t room_in(const Loadout *loadout) {
    size_t used = 0;
    list_each (entry, loadout)
        used += entry->kind != LOADOUT_UNLEARNED;
    return LIMIT_LOADOUT - MIN(used, LIMIT_LOADOUT);
}

/* False where that changes nothing. */
static bool edit(Loadout *loadout, LoadoutEntry entry, bool adds) {
    const LoadoutEntry *found = find(loadout, entry);
    if (adds ? found && entry.kind != LOADOUT_EFFECT : !found)
        return false;
    if (adds)
        list_add(loadout, entry);
    else
        list_remove(loadout, (size_t)(found - loadout->items), 1);
    return true;
}

static LoadoutEntry skill_entry(const Character *character, const Skill *skill) {
    return (LoadoutEntry){LOADOUT_UNLEARNED,
                          skill->recast.effect < 0 ? (int)(skill - character->skills.items) : skill->recast.of};
}

static LoadoutEntry entry_named(const Battle *battle, const Entity *entity, LoadoutKind kind, const char *name) {
    const Character *character = character_of(battle, entity);
    if (kind == LOADOUT_UNLEARNED)
        return skill_entry(character, &character->skills.items[names_find(&character->skill_names, name)]);
    TagId tag = rules_find_tag(battle->rules, name);
    return (LoadoutEntry){kind, kind == LOADOUT_TAG ? tag : battle->rules->tags.items[tag].effect};
}

const char *loadout_entry_name(const Battle *battle, const Entity *entity, LoadoutEntry entry) {
    const Rules *rules = battle->rules;
    if (entry.kind == LOADOUT_UNLEARNED)
        return character_of(battle, entity)->skills.items[entry.index].name;
    return tag_name(rules, entry.kind == LOADOUT_TAG ? (TagId)entry.index : rules->effects.items[entry.index].tag);
}

bool loadout_knows(const Battle *battle, const Entity *entity, const Skill *skill) {
    return !find(&entity->loadout, skill_entry(character_of(battle, entity), skill));
}

bool loadout_knows_any(Battle *battle, const Entity *entity, int query) {
    list_each (skill, &character_of(battle, entity)->skills) {
        budget_charge(battle, OPERATIONS_PER_ITEM + entity->loadout.count);
        if (skill_matches(battle, skill, query) && loadout_knows(battle, entity, skill))
            return true;
    }
    return false;
}

bool loadout_check(const Battle *battle, const Character *character, const Entity *entity, LoadoutNames names,
                   const char *path, Problem *problem) {
    const Rules *rules = battle->rules;
    if (names.effects.count + names.tags.count + names.skills.count == 0)
        return true;
    char field[64];
    g_snprintf(field, sizeof field, "%seffects", path);
    list_each (name, &names.effects)
        if (!lookup_tag(rules, field, *name, EFFECT_TAG, problem))
            return false;
    g_snprintf(field, sizeof field, "%stags", path);
    list_each (name, &names.tags) {
        const Tag *tag = &rules->tags.items[lookup_tag(rules, field, *name, ANY_TAG, problem)];
        if (tag == &rules->tags.items[TAG_NONE])
            return false;
        if (tag->effect >= 0 || tag->element >= 0)
            return refuse(problem, PROBLEM_INVALID_FIELD, "%s: %s is an %s, not a plain tag", field, tag->name,
                          tag->effect >= 0 ? "effect" : "element");
    }
    g_snprintf(field, sizeof field, "%sskills", path);
    list_each (name, &names.skills)
        if (names_find(&character->skill_names, *name) < 0)
            return lookup_refuse_unknown(problem, field, "skill", *name, &character->skill_names);
    size_t room = entity ? MIN(room_in(&entity->loadout), room_in(&entity->issued_loadout)) : LIMIT_LOADOUT;
    return names.effects.count + names.tags.count <= room ||
           refuse(problem, PROBLEM_LIMIT, "%seffects: a loadout may have at most %d effects and tags", path,
                  LIMIT_LOADOUT);
}

void loadout_count_tags(const Battle *battle, Entity *entity) {
    list_each (entry, &entity->loadout)
        if (entry->kind == LOADOUT_TAG)
            entity_count_tag(battle, entity, (TagId)entry->index, 1);
}

void loadout_reset(Battle *battle, Entity *entity) {
    entity->loadout.count = 0;
    list_each (entry, &entity->issued_loadout)
        list_add(&entity->loadout, *entry);
    loadout_count_tags(battle, entity);
}

static void emit_change(Battle *battle, const Entity *entity, LoadoutEntry entry, bool added) {
    const char *name = loadout_entry_name(battle, entity, entry);
    event_emit(battle,
               LOADOUT_CHANGED_EVENT(.target = entity->id, .effect = entry.kind == LOADOUT_EFFECT ? name : nullptr,
                                     .tag = entry.kind == LOADOUT_TAG ? name : nullptr,
                                     .skill = entry.kind == LOADOUT_UNLEARNED ? name : nullptr,
                                     .lost = added == (entry.kind == LOADOUT_UNLEARNED)));
}

void loadout_announce(Battle *battle, const Entity *entity) {
    budget_charge(battle, entity->loadout.count * OPERATIONS_PER_STEP);
    list_each (entry, &entity->loadout)
        emit_change(battle, entity, *entry, true);
}

static void apply(Battle *battle, const Context *cause, Entity *entity, int effect) {
    Context context = context_of(entity, entity);
    context.depth = cause->depth;
    effect_apply(battle, &context, entity, (EffectApplication){.effect = effect, .stacks = 1});
}

void loadout_start_life(Battle *battle, const Context *context, Entity *entity, bool first) {
    for (size_t i = 0; i < entity->loadout.count; i++) {
        LoadoutEntry entry = entity->loadout.items[i];
        if (entry.kind == LOADOUT_EFFECT && (first || !battle->rules->effects.items[entry.index].kept))
            apply(battle, context, entity, entry.index);
    }
}

/* Leaves a stack for each copy that is still equipped. What another has applied does not count, unless it is shared. */
static void take_effect(Battle *battle, Entity *entity, int effect) {
    bool shared = battle->rules->effects.items[effect].stack_by == STACK_BY_TARGET;
    int spare = 0;
    list_each (entry, &entity->loadout)
        spare -= entry->kind == LOADOUT_EFFECT && entry->index == effect;
    for (size_t i = 0; i < entity->effects.count; i++) {
        const ActiveEffect *active = &entity->effects.items[i];
        if (active->effect == effect && (shared || active->source == entity->handle) && (spare += active->stacks) > 0) {
            effect_lose_stacks(battle, entity, i, 1, "removed");
            return;
        }
    }
}

/* A cast that has begun goes on, so that a skill can forget itself. */
static void change(Battle *battle, const Context *context, Entity *entity, LoadoutEntry entry, bool adds) {
    budget_charge(battle, entity->loadout.count);
    if (!edit(&entity->loadout, entry, adds))
        return;
    emit_change(battle, entity, entry, adds);
    chain_mark_dirty(battle, entity);
    if (entry.kind == LOADOUT_TAG)
        entity_count_tag(battle, entity, (TagId)entry.index, adds ? 1 : -1);
    else if (entry.kind == LOADOUT_EFFECT && adds)
        apply(battle, context, entity, entry.index);
    else if (entry.kind == LOADOUT_EFFECT)
        take_effect(battle, entity, entry.index);
    else if (adds)
        toggle_turn_off(battle, entity, &character_of(battle, entity)->skills.items[entry.index]);
}

/* With no `context`, only the issued loadout changes. */
static void change_named(Battle *battle, const Context *context, Entity *entity, LoadoutNames names, bool gains) {
    const Strings lists[] = {
        [LOADOUT_EFFECT] = names.effects, [LOADOUT_TAG] = names.tags, [LOADOUT_UNLEARNED] = names.skills};
    /* Tags come first, since an effect may require them. */
    static const LoadoutKind ORDER[] = {LOADOUT_TAG, LOADOUT_EFFECT, LOADOUT_UNLEARNED};
    for (const LoadoutKind *kind = ORDER; kind < ORDER + G_N_ELEMENTS(ORDER); kind++) {
        list_each (name, &lists[*kind]) {
            LoadoutEntry entry = entry_named(battle, entity, *kind, *name);
            bool adds = gains != (*kind == LOADOUT_UNLEARNED);
            edit(&entity->issued_loadout, entry, adds);
            if (context)
                change(battle, context, entity, entry, adds);
        }
    }
}

void loadout_issue(Battle *battle, Entity *entity, LoadoutNames names) {
    const Character *character = character_of(battle, entity);
    entity->issued_loadout.count = 0;
    list_each (skill, &character->skills)
        if (skill->recast.effect < 0 && (names.skills.count > 0 || !skill->known))
            list_add(&entity->issued_loadout, skill_entry(character, skill));
    change_named(battle, nullptr, entity, names, true);
    loadout_reset(battle, entity);
}

void loadout_change(Battle *battle, Entity *entity, LoadoutNames names, bool gains) {
    Context context = context_of(entity, entity);
    change_named(battle, &context, entity, names, gains);
}

void loadout_perform(Battle *battle, const Action *action, const Context *context, Entity *entity) {
    const Character *character = character_of(battle, entity);
    if (action->type == ACTION_LEARN || action->type == ACTION_FORGET) {
        list_each (skill, &character->skills)
            if (skill_matches_any(battle, skill, action->skills))
                change(battle, context, entity, skill_entry(character, skill), action->type == ACTION_FORGET);
    } else if (action->type == ACTION_EQUIP && room_in(&entity->loadout) == 0) {
        chain_report_fault(battle, "too_many_effects", action->place);
    } else {
        change(battle, context, entity, (LoadoutEntry){LOADOUT_EFFECT, action->subject}, action->type == ACTION_EQUIP);
    }
}

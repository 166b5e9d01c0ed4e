/* A character's skill table, with each skill's timeline. */
#include "rules/sections/sections.h"

#include "rules/actions/actions.h"
#include "rules/actions/targeting.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"
#include "rules/formulas/inspection.h"

constexpr int64_t LIMIT_DURATION_MS = (int64_t)LIMIT_DURATION_SECONDS * 1000;

typedef LIST(TimelineEntry) Timeline;

#define as_window(value, step, member)                                                                                 \
    read_window(value, step, FIELD_SLOT(SkillStep, member.from_ms), FIELD_SLOT(SkillStep, member.to_ms))

static TimeWindow read_window(PackValue value, SkillStep *step, FieldSlot from_slot, FieldSlot to_slot) {
    TimeWindow none = {0, -1};
    if (!value.json)
        return none;
    if (json_array_size(value.json) != 2) {
        report_fault(value, "must be a pair of times, [from, to]");
        return none;
    }
    size_t formulas = step->fields.count;
    TimeWindow window = {.from_ms =
                             as_time(allow_formula(value_item(value, 0), &step->fields, from_slot, SCOPE_RANDOM))};
    double from = step->fields.count > formulas ? 0 : (double)window.from_ms / 1000;
    PackValue end = allow_formula(value_item(value, 1), &step->fields, to_slot, SCOPE_RANDOM);
    window.to_ms = llround(as_number_within(end, from, end.spec->max, from) * 1000);
    return window;
}

static void read_timeline_entries(Timeline *timeline, PackValue list, SkillStep *step, bool hits) {
    size_t count = value_item_count(list);
    int64_t duration_ms = step->duration_ms;
    if (hits)
        span_allocate(list.compiler, &step->hits, count);
    for (size_t i = 0; i < count; i++) {
        PackObject object = object_open(value_item(list, i));
        PackValue at = object_get(&object, &TIMING_KEYS.at);
        PackObject repeat = object_open(object_get(&object, &TIMING_KEYS.repeat));
        TimelineRule rule = {};
        rule.at_ms = as_exact_time(record_field(at, &rule, at_ms, SCOPE_RANDOM));
        rule.every_ms =
            as_exact_time(record_field(object_get(&repeat, &REPEAT_KEYS.every), &rule, every_ms, SCOPE_RANDOM));
        rule.times =
            as_integer_or(record_field(object_get(&repeat, &REPEAT_KEYS.times), &rule, times, SCOPE_RANDOM), 1);
        object_close(&repeat);
        step->varies |= rule.fields.count > 0;
        int64_t last_ms = llround(rule.at_ms + (rule.times - 1) * rule.every_ms);
        if (duration_ms >= 0 && last_ms > duration_ms && rule.fields.count == 0)
            report_fault(at, "%.15g s is after the skill's duration of %.15g s", (double)last_ms / 1000,
                         (double)duration_ms / 1000);
        const Action *action = hits ? read_timeline_hit(&object) : read_action(&object, SCOPE_RANDOM, true);
        object_close(&object);
        if (hits)
            step->hits.items[i] = action;
        if (action->targeting.delivery.type == DELIVER_REPORTED) {
            if (at.json || repeat.value.json)
                report_fault(at.json ? at : repeat.value, "a reported hit lands once, when it is reported");
            continue;
        }
        rule.action = action;
        step->timeline_rules.items[step->timeline_rules.count++] = rule;
        for (int time = 0; time < (rule.fields.count ? 1 : rule.times) && compiler_count_work(list, 1); time++)
            list_add(timeline, (TimelineEntry){llround(rule.at_ms + time * rule.every_ms), action});
    }
}

int timeline_entry_compare(const void *a, const void *b) {
    const TimelineEntry *first = a, *second = b;
    return first->at_ms != second->at_ms ? (first->at_ms < second->at_ms ? -1 : 1)
                                         : first->action->index - second->action->index;
}

typedef enum { PART_SKILL, PART_COMBO, PART_HOLD } StepPart;

static void read_step(SkillStep *step, PackObject *object, const char *skill_name, PackValue speed, StepPart part) {
    PackValue name = object_get(object, &STEP_KEYS.animation);
    const char *animation = as_text(name);
    step->animation = animation ? animation : skill_name;
    if (strlen(step->animation) > (size_t)name.spec->max)
        report_fault(name, "must be at most %g bytes", name.spec->max);
    bool is_hold = part == PART_HOLD;
    step->speed = is_hold ? 1 : as_number(record_field(speed, step, speed, SCOPE_RANDOM));
    PackValue duration = (is_hold ? object_get : object_require)(object, &STEP_KEYS.duration);
    step->duration_ms =
        as_time_or(record_field(duration, step, duration_ms, SCOPE_RANDOM), is_hold ? LIMIT_DURATION_MS : -1);
    step->combo_window =
        as_window(part == PART_COMBO ? object_get(object, &COMBO_STEP_KEYS.window) : (PackValue){}, step, combo_window);
    PackValue cancel = object_get(object, &STEP_KEYS.cancel);
    step->cancel_window =
        is_hold && !cancel.json ? (TimeWindow){0, LIMIT_DURATION_MS} : as_window(cancel, step, cancel_window);
    step->varies = step->fields.count > 0 || step->speed != 1;
    Timeline timeline = {};
    PackValue actions = object_get(object, &STEP_KEYS.actions), hits = object_get(object, &STEP_KEYS.hits);
    /* A lone entry is no array. */
    size_t most_rules = json_array_size(actions.json) + json_array_size(hits.json) + 2;
    step->timeline_rules.items = compiler_allocate(name.compiler, most_rules, sizeof(TimelineRule));
    read_timeline_entries(&timeline, actions, step, false);
    read_timeline_entries(&timeline, hits, step, true);
    if (timeline.count > 0)
        qsort(timeline.items, timeline.count, sizeof(TimelineEntry), timeline_entry_compare);
    g_ptr_array_add(name.compiler->rules->allocations, timeline.items);
    step->timeline.items = timeline.items;
    step->timeline.count = timeline.count;
}

static void read_held_steps(Skill *skill, PackObject *object, PackValue value, PackValue speed) {
    Compiler *compiler = value.compiler;
    skill->is_held = true;
    span_allocate(compiler, &skill->steps, STEP_HOLD + 1);
    SkillStep *step = &skill->steps.items[STEP_HOLD];
    PackObject hold = object_open(value);
    PackValue min = object_get(&hold, &HOLD_KEYS.min);
    step->min_hold_ms = as_time(record_field(min, step, min_hold_ms, SCOPE_RANDOM));
    compiler->added_scope = SCOPE_HOLD;
    read_step(&skill->steps.items[STEP_RELEASE], object, skill->name, speed, PART_SKILL);
    read_step(step, &hold, skill->name, speed, PART_HOLD);
    compiler->added_scope = 0;
    skill->holds_until_released = !json_object_get(hold.value.json, STEP_KEYS.duration.name);
    if (!step->varies && step->min_hold_ms > step->duration_ms)
        report_fault(min, "is after the hold's duration of %.15g s", (double)step->duration_ms / 1000);
    step->grants = as_granted_tags(object_get(&hold, &HOLD_KEYS.grants));
    object_close(&hold);
}

static void read_steps(Skill *skill, PackObject *object) {
    PackValue combo = object_get(object, &SKILL_KEYS.combo), hold = object_get(object, &SKILL_KEYS.hold),
              speed = object_get(object, &SKILL_KEYS.speed);
    if (hold.json && !combo.json) {
        read_held_steps(skill, object, hold, speed);
        return;
    }
    if (hold.json)
        report_fault(hold, "a combo cannot be held");
    skill->is_combo = combo.json != nullptr;
    span_allocate(combo.compiler, &skill->steps, skill->is_combo ? value_item_count(combo) : 1);
    if (!skill->is_combo) {
        read_step(skill->steps.items, object, skill->name, speed, PART_SKILL);
        return;
    }
    if (skill->steps.count < (size_t)combo.spec->min)
        report_fault(combo, "must have at least one step");
    for (size_t i = 0; i < skill->steps.count; i++) {
        PackObject step = object_open(value_item(combo, i));
        read_step(&skill->steps.items[i], &step, skill->name, speed, PART_COMBO);
        if (i + 1 < skill->steps.count && step.value.json &&
            !json_object_get(step.value.json, COMBO_STEP_KEYS.window.name))
            report_fault(step.value, "\"window\" is missing, so no press can reach the next step");
        object_close(&step);
    }
}

static void read_cooldown(Character *character, Skill *skill, PackObject *object) {
    skill->cooldown = as_formula(object_get(object, &SKILL_KEYS.cooldown), SCOPE_NO_TARGET);
    skill->charges = as_integer(object_get(object, &SKILL_KEYS.charges));
    skill->cooldown_tag = as_tag(object_get(object, &SKILL_KEYS.cooldown_tag), TAG_OF_COOLDOWN);
    const char *shared = tag_name(object->value.compiler->rules, skill->cooldown_tag);
    const char *name = shared ? shared : skill->name;
    skill->cooldown_slot = names_find(&character->cooldown_names, name);
    if (skill->cooldown_slot < 0)
        skill->cooldown_slot = names_add(&character->cooldown_names, name);
}

static int as_lasting_effect(PackValue value) {
    const Rules *rules = value.compiler->rules;
    int effect = as_effect(value);
    if (effect >= 0 && rules->effects.items[effect].duration_policy == EFFECT_INSTANT)
        report_fault(value, "%s is instant: give it a duration", json_string_value(value.json));
    return effect;
}

static void read_recast(Character *character, Skill *skill, PackValue value, const json_t *skills) {
    PackObject object = object_open(value);
    PackValue of = object_get(&object, &RECAST_KEYS.of);
    skill->recast.of = as_name(of, &character->skill_names, "skill");
    skill->recast.effect = as_lasting_effect(object_get(&object, &RECAST_KEYS.effect));
    skill->recast.at_source = as_bool(object_get(&object, &RECAST_KEYS.at_source));
    if (skill->recast.of >= 0 &&
        json_object_get(json_object_get(skills, json_string_value(of.json)), SKILL_KEYS.recast.name))
        report_fault(of, "%s is a recast itself: name the skill of the first press", json_string_value(of.json));
    if (skill->recast.of >= 0)
        character->skills.items[skill->recast.of].has_recasts = true;
    object_close(&object);
}

static void read_skill(Character *character, Skill *skill, PackObject *object) {
    read_cooldown(character, skill, object);
    skill->costs = as_costs(object_get(object, &SKILL_KEYS.cost), SCOPE_NO_TARGET);
    skill->tags = as_tags(object_get(object, &SKILL_KEYS.tags), TAG_OF_SKILL | TAG_OF_HIT);
    skill->grants = as_granted_tags(object_get(object, &SKILL_KEYS.grants));
    skill->requires = as_tags(object_get(object, &SKILL_KEYS.requires), TAG_TESTED | TAG_OF_ENTITY);
    skill->blocked_by = as_tags(object_get(object, &SKILL_KEYS.blocked_by), TAG_TESTED | TAG_OF_ENTITY);
    skill->interrupted_by = as_tags(object_get(object, &SKILL_KEYS.interrupted_by), TAG_TESTED | TAG_OF_ENTITY);
    skill->unblockable = as_bool(object_get(object, &SKILL_KEYS.unblockable));
    PackValue airborne = object_get(object, &SKILL_KEYS.airborne);
    skill->stance = !airborne.json ? STANCE_ANY : as_bool(airborne) ? STANCE_AIRBORNE : STANCE_GROUNDED;
    skill->known = as_bool(object_get(object, &SKILL_KEYS.known));
    skill->channel = as_bool(object_get(object, &SKILL_KEYS.channel));
    skill->range =
        as_number_or(record_field(object_get(object, &SKILL_KEYS.range), skill, range, SCOPE_ENTITIES), LIMIT_NUMBER);
    skill->target_relations = as_relations(object_get(object, &SKILL_KEYS.targets));
    skill->when = as_formula(object_get(object, &SKILL_KEYS.when), SCOPE_ENTITIES);
    /* A distance may be to a point instead. */
    skill->needs_target |= formula_reads_target(skill->when.root) && !formula_uses(skill->when.root, OP_DISTANCE);
    skill->toggle = as_lasting_effect(object_get(object, &SKILL_KEYS.toggle));
    read_steps(skill, object);
}

void read_skills(Character *character, PackValue skills) {
    Compiler *compiler = skills.compiler;
    json_t *members = as_map(skills);
    span_allocate(compiler, &character->skills, json_object_size(members));
    /* This takes COOLDOWN_SLOT_ELEMENTS. No skill can have such a name, so none shares the slot. */
    names_add(&character->cooldown_names, "(elements)");
    members_each (name, members)
        names_add(&character->skill_names, name);
    members_each (name, members) {
        PackObject object = object_open(value_member(skills, name));
        if (!is_id(name) || !object.value.json)
            report_fault(object.value, "a skill must be an object, named by " ID_FORM);
        compiler->skill = &character->skills.items[names_find(&character->skill_names, name)];
        compiler->skill->name = name;
        read_skill(character, compiler->skill, &object);
        read_recast(character, compiler->skill, object_get(&object, &SKILL_KEYS.recast), members);
        object_close(&object);
    }
    compiler->skill = nullptr;
}

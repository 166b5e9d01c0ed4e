/* A character's skill table, with each skill's timeline. */
#include "rules/sections/sections.h"

#include "rules/actions/actions.h"
#include "rules/actions/targeting.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/formulas.h"

typedef LIST(TimelineEntry) Timeline;

static TimeWindow as_window(PackValue value) {
    TimeWindow none = {0, -1};
    if (!value.json)
        return none;
    if (json_array_size(value.json) != 2) {
        report_fault(value, "must be a pair of times, [from, to]");
        return none;
    }
    TimeWindow window = {.from_ms = as_time(value_item(value, 0))};
    PackValue end = value_item(value, 1);
    double from = (double)window.from_ms / 1000;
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
        double at_ms = as_exact_time(at), every_ms = as_exact_time(object_get(&repeat, &REPEAT_KEYS.every));
        int times = as_integer_or(object_get(&repeat, &REPEAT_KEYS.times), 1);
        object_close(&repeat);
        int64_t last_ms = llround(at_ms + (times - 1) * every_ms);
        if (duration_ms >= 0 && last_ms > duration_ms)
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
        for (int time = 0; time < times && compiler_count_work(list, 1); time++)
            list_add(timeline, (TimelineEntry){llround(at_ms + time * every_ms), action});
    }
}

static int compare_by_time(const void *a, const void *b) {
    const TimelineEntry *first = a, *second = b;
    return first->at_ms != second->at_ms ? (first->at_ms < second->at_ms ? -1 : 1)
                                         : first->action->index - second->action->index;
}

static void read_step(SkillStep *step, PackObject *object, const char *skill_name, bool in_combo) {
    PackValue name = object_get(object, &STEP_KEYS.animation);
    const char *animation = as_text(name);
    step->animation = animation ? animation : skill_name;
    if (strlen(step->animation) > (size_t)name.spec->max)
        report_fault(name, "must be at most %g bytes", name.spec->max);
    step->duration_ms = as_time_or(object_require(object, &STEP_KEYS.duration), -1);
    step->combo_window = as_window(in_combo ? object_get(object, &COMBO_STEP_KEYS.window) : (PackValue){});
    step->cancel_window = as_window(object_get(object, &STEP_KEYS.cancel));
    Timeline timeline = {};
    read_timeline_entries(&timeline, object_get(object, &STEP_KEYS.actions), step, false);
    read_timeline_entries(&timeline, object_get(object, &STEP_KEYS.hits), step, true);
    if (timeline.count > 0)
        qsort(timeline.items, timeline.count, sizeof(TimelineEntry), compare_by_time);
    g_ptr_array_add(name.compiler->rules->allocations, timeline.items);
    step->timeline.items = timeline.items;
    step->timeline.count = timeline.count;
}

static void read_steps(Skill *skill, PackObject *object) {
    PackValue combo = object_get(object, &SKILL_KEYS.combo);
    skill->is_combo = combo.json != nullptr;
    span_allocate(combo.compiler, &skill->steps, skill->is_combo ? value_item_count(combo) : 1);
    if (!skill->is_combo) {
        read_step(skill->steps.items, object, skill->name, false);
        return;
    }
    if (skill->steps.count < (size_t)combo.spec->min)
        report_fault(combo, "must have at least one step");
    for (size_t i = 0; i < skill->steps.count; i++) {
        PackObject step = object_open(value_item(combo, i));
        read_step(&skill->steps.items[i], &step, skill->name, true);
        if (i + 1 < skill->steps.count && step.value.json &&
            !json_object_get(step.value.json, COMBO_STEP_KEYS.window.name))
            report_fault(step.value, "\"window\" is missing, so no press can reach the next step");
        object_close(&step);
    }
}

static void read_cooldown(Character *character, Skill *skill, PackObject *object) {
    skill->cooldown = as_formula(object_get(object, &SKILL_KEYS.cooldown), SCOPE_ENTITIES);
    skill->charges = as_integer(object_get(object, &SKILL_KEYS.charges));
    const char *shared =
        tag_name(object->value.compiler->rules, as_tag(object_get(object, &SKILL_KEYS.cooldown_tag), TAG_PROVIDED));
    const char *name = shared ? shared : skill->name;
    skill->cooldown_slot = names_find(&character->cooldown_names, name);
    if (skill->cooldown_slot < 0)
        skill->cooldown_slot = names_add(&character->cooldown_names, name);
}

static void read_skill(Character *character, Skill *skill, PackObject *object) {
    read_cooldown(character, skill, object);
    skill->costs = as_costs(object_get(object, &SKILL_KEYS.cost), SCOPE_ENTITIES);
    skill->tags = as_tags(object_get(object, &SKILL_KEYS.tags), TAG_PROVIDED);
    skill->grants = as_granted_tags(object_get(object, &SKILL_KEYS.grants));
    skill->requires = as_tags(object_get(object, &SKILL_KEYS.requires), TAG_QUERIED);
    skill->blocked_by = as_tags(object_get(object, &SKILL_KEYS.blocked_by), TAG_QUERIED);
    skill->interrupted_by = as_tags(object_get(object, &SKILL_KEYS.interrupted_by), TAG_QUERIED);
    skill->unblockable = as_bool(object_get(object, &SKILL_KEYS.unblockable));
    PackValue airborne = object_get(object, &SKILL_KEYS.airborne);
    skill->stance = !airborne.json ? STANCE_ANY : as_bool(airborne) ? STANCE_AIRBORNE : STANCE_GROUNDED;
    skill->channel = as_bool(object_get(object, &SKILL_KEYS.channel));
    skill->range = as_number_or(object_get(object, &SKILL_KEYS.range), LIMIT_NUMBER);
    skill->target_relations = as_relations(object_get(object, &SKILL_KEYS.targets));
    read_steps(skill, object);
}

void read_skills(Character *character, PackValue skills) {
    Compiler *compiler = skills.compiler;
    json_t *members = as_map(skills);
    span_allocate(compiler, &character->skills, json_object_size(members));
    /* This takes COOLDOWN_SLOT_ELEMENTS. No skill can have such a name, so none shares the slot. */
    names_add(&character->cooldown_names, "(elements)");
    members_each (name, members) {
        PackObject object = object_open(value_member(skills, name));
        if (!is_id(name) || !object.value.json)
            report_fault(object.value, "a skill must be an object, named by " ID_FORM);
        compiler->skill = &character->skills.items[names_add(&character->skill_names, name)];
        compiler->skill->name = name;
        read_skill(character, compiler->skill, &object);
        object_close(&object);
    }
    compiler->skill = nullptr;
}

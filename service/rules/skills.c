/* A character's skill table, with each skill's timeline. */
#include "rules/compiler.h"

typedef LIST(Moment) Moments;

static Window as_window(Value value) {
    Window none = {0, -1};
    if (!value.json)
        return none;
    if (json_array_size(value.json) != 2) {
        fault(value, "must be a pair of times, [from, to]");
        return none;
    }
    Window window = {.from_ms = as_time(item(value, 0), 0, 0)};
    window.to_ms = as_time(item(value, 1), window.from_ms, window.from_ms);
    return window;
}

static void read_moments(Moments *moments, Value list, Step *step, bool hits) {
    size_t count = item_count(list, LIMIT_LIST_LENGTH);
    int64_t duration_ms = step->duration_ms;
    if (hits)
        span_allocate(list.compiler, &step->hits, count);
    for (size_t i = 0; i < count; i++) {
        Record record = record_open(item(list, i));
        Value at = optional(&record, "at");
        Record repeat = record_open(optional(&record, "repeat"));
        int64_t at_ms = as_time(at, 0, 0), every_ms = as_time(required(&repeat, "every"), LIMIT_MIN_PERIOD_MS, 0);
        int times = as_integer(required(&repeat, "times"), 1, LIMIT_LIST_LENGTH, 1);
        record_close(&repeat);
        int64_t last_ms = at_ms + (times - 1) * every_ms;
        if (duration_ms >= 0 && last_ms > duration_ms)
            fault(at, "%.15g s is after the skill's duration of %.15g s", (double)last_ms / 1000,
                  (double)duration_ms / 1000);
        const Action *action = hits ? read_timeline_hit(&record) : read_action(&record, SCOPE_RANDOM, true);
        record_close(&record);
        if (hits)
            step->hits.items[i] = action;
        if (action->reach.delivery.type == DELIVER_REPORTED) {
            if (at.json || repeat.value.json)
                fault(at.json ? at : repeat.value, "a reported hit lands once, when it is reported");
            continue;
        }
        for (int time = 0; time < times && compiler_spend(list, 1); time++)
            list_add(moments, (Moment){at_ms + time * every_ms, action});
    }
}

static int by_time(const void *a, const void *b) {
    const Moment *first = a, *second = b;
    return first->at_ms != second->at_ms ? (first->at_ms < second->at_ms ? -1 : 1)
                                         : first->action->number - second->action->number;
}

static void read_step(Step *step, Record *record, const char *animation, bool in_combo) {
    Value name = optional(record, "animation");
    step->animation = as_text(name, animation);
    if (strlen(step->animation) > LIMIT_ANIMATION_LENGTH)
        fault(name, "may be %d bytes at most", LIMIT_ANIMATION_LENGTH);
    step->duration_ms = as_time(required(record, "duration"), 0, -1);
    step->combo_window = as_window(in_combo ? optional(record, "window") : (Value){});
    step->cancel_window = as_window(optional(record, "cancel"));
    Moments moments = {};
    read_moments(&moments, optional(record, "actions"), step, false);
    read_moments(&moments, optional(record, "hits"), step, true);
    if (moments.count > 0)
        qsort(moments.items, moments.count, sizeof(Moment), by_time);
    g_ptr_array_add(name.compiler->rules->allocations, moments.items);
    step->timeline.items = moments.items;
    step->timeline.count = moments.count;
}

static void read_steps(Skill *skill, Record *record) {
    Value combo = optional(record, "combo");
    skill->is_combo = combo.json != nullptr;
    span_allocate(combo.compiler, &skill->steps, skill->is_combo ? item_count(combo, LIMIT_LIST_LENGTH) : 1);
    if (!skill->is_combo) {
        read_step(skill->steps.items, record, skill->name, false);
        return;
    }
    if (skill->steps.count == 0)
        fault(combo, "must hold a step");
    for (size_t i = 0; i < skill->steps.count; i++) {
        Record step = record_open(item(combo, i));
        read_step(&skill->steps.items[i], &step, skill->name, true);
        if (i + 1 < skill->steps.count && step.value.json && !json_object_get(step.value.json, "window"))
            fault(step.value, "\"window\" is missing, so no press can reach the next step");
        record_close(&step);
    }
}

static void read_costs(Skill *skill, Value costs) {
    json_t *members = as_members(costs, LIMIT_MODIFIERS);
    span_allocate(costs.compiler, &skill->costs, json_object_size(members));
    Cost *cost = skill->costs.items;
    members_each (name, members) {
        Value amount = member(costs, name);
        cost->attribute = find_attribute(amount, name);
        cost++->amount = as_ranged_formula(amount, SCOPE_ENTITIES, 0, LIMIT_NUMBER);
    }
}

static void read_cooldown(Character *character, Skill *skill, Record *record) {
    skill->cooldown = as_ranged_formula(optional(record, "cooldown"), SCOPE_ENTITIES, 0, LIMIT_DURATION_SECONDS);
    skill->charges = as_integer(optional(record, "charges"), 1, LIMIT_STACKS, 1);
    const char *shared =
        tag_name(record->value.compiler->rules, as_tag(optional(record, "cooldown_tag"), TAG_PROVIDED));
    const char *name = shared ? shared : skill->name;
    skill->cooldown_slot = names_find(&character->cooldown_names, name);
    if (skill->cooldown_slot < 0)
        skill->cooldown_slot = names_add(&character->cooldown_names, name);
}

static void read_skill(Character *character, Skill *skill, Record *record) {
    read_cooldown(character, skill, record);
    read_costs(skill, optional(record, "cost"));
    skill->tags = as_tags(optional(record, "tags"), TAG_PROVIDED);
    skill->grants = as_granted_tags(optional(record, "grants"));
    skill->requires = as_tags(optional(record, "requires"), TAG_QUERIED);
    skill->blocked_by = as_tags(optional(record, "blocked_by"), TAG_QUERIED);
    skill->interrupted_by = as_tags(optional(record, "interrupted_by"), TAG_QUERIED);
    skill->unblockable = as_bool(optional(record, "unblockable"), false);
    Value airborne = optional(record, "airborne");
    skill->stance = !airborne.json ? STANCE_ANY : as_bool(airborne, false) ? STANCE_AIRBORNE : STANCE_GROUNDED;
    skill->channel = as_bool(optional(record, "channel"), false);
    skill->range = as_number(optional(record, "range"), 0, LIMIT_COORDINATE, LIMIT_NUMBER);
    skill->target_relations = as_relations(optional(record, "targets"), RELATION_ANY);
    read_steps(skill, record);
}

void read_skills(Character *character, Value skills) {
    Compiler *compiler = skills.compiler;
    json_t *members = as_members(skills, LIMIT_SKILLS);
    span_allocate(compiler, &character->skills, json_object_size(members));
    /* No skill can have this name, so none shares the slot. */
    names_add(&character->cooldown_names, "(elements)");
    members_each (name, members) {
        Record record = record_open(member(skills, name));
        if (!is_id(name) || !record.value.json)
            fault(record.value, "a skill must be an object, named by " ID_FORM);
        compiler->skill = &character->skills.items[names_add(&character->skill_names, name)];
        compiler->skill->name = name;
        read_skill(character, compiler->skill, &record);
        record_close(&record);
    }
    compiler->skill = nullptr;
}

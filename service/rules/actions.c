/* Actions: what rows, effects, triggers and skills do. */
#include "rules/compiler.h"

static Action *new_action(Value place, ActionType type) {
    Rules *rules = place.compiler->rules;
    Action *action = compiler_allocate(place.compiler, 1, sizeof *action);
    *action = (Action){.type = type,
                       .number = (int)rules->actions.count,
                       .place = place.place,
                       .limit.counter = -1,
                       .on = PARTY_TARGET,
                       .by = PARTY_SOURCE,
                       .stacks = 1};
    list_add(&rules->actions, action);
    compiler_spend(place, 4);
    return action;
}

static void read_hit(Action *action, Record *record, unsigned scope) {
    const Skill *skill = record->value.compiler->skill;
    HitRule *hit = &action->hit;
    action->reach = read_reach(record, scope, action->from_cast);
    Value multiplier = optional(record, "multiplier"), damage = optional(record, "damage"),
          tags = optional(record, "tags");
    hit->multiplier = as_ranged_formula(multiplier, scope, 0, LIMIT_COORDINATE);
    hit->damage = as_ranged_formula(damage, scope, 0, LIMIT_NUMBER);
    hit->element = as_element(optional(record, "element"));
    hit->amount = as_ranged_formula(optional(record, "amount"), scope, 0, LIMIT_COORDINATE);
    hit->spares_objects = hit->amount.root && hit->amount.root->operation == OP_NUMBER && hit->amount.root->number == 0;
    hit->duration_ms = as_time(optional(record, "duration"), 1, 0);
    hit->label = as_tag(optional(record, "label"), TAG_PROVIDED);
    hit->tags = item_count(tags, LIMIT_HIT_TAGS) ? as_tags(tags, TAG_PROVIDED) : (Tags){};
    hit->icd = as_counter_use(optional(record, "icd"), skill ? skill->name : "");
    hit->damage_limit = as_counter_use(optional(record, "damage_limit"), "");
    action->then = read_effect_and_actions(record, scope | SCOPE_HIT);
}

const Action *read_timeline_hit(Record *record) {
    Action *action = new_action(record->value, ACTION_HIT);
    action->from_cast = true;
    action->when = as_formula(optional(record, "when"), SCOPE_RANDOM);
    read_hit(action, record, SCOPE_RANDOM);
    return action;
}

static void read_group(Action *action, Value list, unsigned scope) {
    span_allocate(list.compiler, &action->children, item_count(list, LIMIT_LIST_LENGTH));
    for (size_t i = 0; i < action->children.count; i++) {
        Record record = record_open(item(list, i));
        action->children.items[i] = read_action(&record, scope, false);
        record_close(&record);
    }
}

static void read_reaching(Action *action, Value verb, unsigned scope) {
    Record inner = record_open(verb);
    if (action->type == ACTION_HIT) {
        read_hit(action, &inner, scope);
    } else {
        action->reach = read_reach(&inner, scope, action->from_cast);
        action->then = read_effect_and_actions(&inner, scope);
    }
    record_close(&inner);
}

static void read_operands(Action *action, Value verb, Record *record, unsigned scope) {
    Compiler *compiler = verb.compiler;
    switch (action->type) {
    case ACTION_GROUP:
        read_group(action, verb, scope);
        break;
    case ACTION_RUN:
        action->subject = as_name(verb, &compiler->script_names, "script");
        break;
    case ACTION_HIT:
    case ACTION_AREA:
        read_reaching(action, verb, scope);
        break;
    case ACTION_APPLY:
        action->subject = as_effect(verb);
        action->amount = as_formula(optional(record, "magnitude"), scope);
        action->duration = as_ranged_formula(optional(record, "duration"), scope, 1e-3, LIMIT_DURATION_SECONDS);
        action->stacks = as_integer(optional(record, "stacks"), 1, LIMIT_STACKS, 1);
        action->reset_period = as_bool(optional(record, "reset_period"), false);
        break;
    case ACTION_REMOVE:
        action->tags = as_tags(verb, TAG_REQUIRED);
        action->stacks = as_integer(optional(record, "stacks"), 1, LIMIT_STACKS, LIMIT_STACKS);
        break;
    case ACTION_ATTACH:
        action->subject = as_element(verb);
        action->amount = as_formula(required(record, "amount"), scope);
        action->decay = as_formula(optional(record, "decay"), scope);
        break;
    case ACTION_DRAIN:
        action->elements = as_elements(verb);
        action->amount = as_formula(required(record, "amount"), scope);
        break;
    case ACTION_REACT:
        action->subject = as_element(verb);
        break;
    case ACTION_THREAT:
        action->amount = as_formula(verb, scope);
        break;
    case ACTION_HEAL:
    case ACTION_REVIVE:
        action->amount = as_ranged_formula(verb, scope, 0, LIMIT_NUMBER);
        break;
    case ACTION_CHANGE:
        action->subject = find_attribute(verb, as_text(verb, nullptr));
        action->amount = as_formula(required(record, "amount"), scope);
        break;
    case ACTION_CUE:
        action->subject = as_tag(verb, TAG_PROVIDED);
        action->amount = as_formula(optional(record, "magnitude"), scope);
        break;
    case ACTION_SPAWN:
        action->subject = as_name(verb, &compiler->rules->character_names, "character");
        action->offset = as_vector(optional(record, "offset"), -LIMIT_COORDINATE);
        action->then = as_actions(optional(record, "then"), scope);
        break;
    case ACTION_DASH:
    case ACTION_PUSH:
        action->amount = as_formula(verb, scope);
        action->duration = as_ranged_formula(optional(record, "duration"), scope, 0, LIMIT_DURATION_SECONDS);
        break;
    case ACTION_DESPAWN:
    case ACTION_INTERRUPT:
        if (!as_bool(verb, true))
            fault(verb, "must be true");
        break;
    }
}

const Action *read_action(Record *record, unsigned scope, bool in_timeline) {
    static const char *const VERBS[] = {[ACTION_GROUP] = "do",
                                        [ACTION_RUN] = "run",
                                        [ACTION_HIT] = "hit",
                                        [ACTION_AREA] = "area",
                                        [ACTION_APPLY] = "apply",
                                        [ACTION_REMOVE] = "remove",
                                        [ACTION_ATTACH] = "attach",
                                        [ACTION_DRAIN] = "drain",
                                        [ACTION_REACT] = "react",
                                        [ACTION_HEAL] = "heal",
                                        [ACTION_CHANGE] = "change",
                                        [ACTION_CUE] = "cue",
                                        [ACTION_SPAWN] = "spawn",
                                        [ACTION_DESPAWN] = "despawn",
                                        [ACTION_DASH] = "dash",
                                        [ACTION_PUSH] = "push",
                                        [ACTION_INTERRUPT] = "interrupt",
                                        [ACTION_REVIVE] = "revive",
                                        [ACTION_THREAT] = "threat",
                                        nullptr};
    const char *const *parties = CHOICES("target", "source", "owner");
    Action *action = new_action(record->value, ACTION_GROUP);
    action->from_cast = in_timeline;
    int verbs = 0;
    for (int type = 0; VERBS[type]; type++) {
        Value verb = optional(record, VERBS[type]);
        if (!verb.json || verbs++ > 0)
            continue;
        action->type = type;
        read_operands(action, verb, record, scope);
    }
    if (verbs != 1 && record->value.json) {
        g_autofree char *all = g_strjoinv(", ", (char **)VERBS);
        fault(record->value, "an action must have exactly one of %s", all);
    }
    /* A player names a skill's target, so a timeline's action reaches it only where the pack says so. */
    bool on_caster = in_timeline && action->type != ACTION_HIT && action->type != ACTION_AREA;
    action->on = as_choice(optional(record, "on"), parties, on_caster ? PARTY_SOURCE : PARTY_TARGET);
    if (on_caster && action->on == PARTY_TARGET)
        record->value.compiler->skill->needs_target = true;
    if (action->reach.delivery.type == DELIVER_REPORTED)
        fault(record->value, "only one of a skill's hits can be reported");
    action->by = as_choice(optional(record, "by"), parties, PARTY_SOURCE);
    action->when = as_formula(optional(record, "when"), scope);
    action->limit = as_counter_use(optional(record, "limit"), "");
    action->delay_ms = as_time(optional(record, "delay"), 0, 0);
    return action;
}

const Action *as_actions(Value value, unsigned scope) {
    if (!value.json)
        return nullptr;
    Action *group = new_action(value, ACTION_GROUP);
    read_group(group, value, scope);
    return group->children.count == 1 ? group->children.items[0] : group;
}

const Action *read_effect_and_actions(Record *record, unsigned scope) {
    Value effects = optional(record, "effect");
    const Action *actions = as_actions(optional(record, "do"), scope);
    if (!effects.json)
        return actions;
    Action *group = new_action(effects, ACTION_GROUP);
    size_t count = item_count(effects, LIMIT_LIST_LENGTH);
    span_allocate(effects.compiler, &group->children, count + (actions != nullptr));
    for (size_t i = 0; i < count; i++) {
        Action *apply = new_action(effects, ACTION_APPLY);
        apply->subject = as_effect(item(effects, i));
        group->children.items[i] = apply;
    }
    if (actions)
        group->children.items[count] = actions;
    return group;
}

const Action *read_guarded_actions(Record *record, unsigned scope) {
    Action *action = new_action(record->value, ACTION_GROUP);
    action->when = as_formula(optional(record, "when"), scope);
    action->limit = as_counter_use(optional(record, "limit"), "");
    read_group(action, required(record, "do"), scope);
    return action;
}

void declare_scripts(Value scripts) {
    json_t *members = as_members(scripts, LIMIT_DEFINITIONS);
    members_each (name, members)
        names_add(&scripts.compiler->script_names, name);
}

void read_scripts(Value scripts) {
    Compiler *compiler = scripts.compiler;
    list_each (name, &compiler->script_names.list) {
        const Action *script =
            as_actions(member(scripts, *name), SCOPE_HIT | SCOPE_REACTION | SCOPE_EFFECT | SCOPE_RANDOM);
        list_add(&compiler->rules->scripts, script);
    }
}

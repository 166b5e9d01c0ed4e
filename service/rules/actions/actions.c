#include "rules/actions/actions.h"

#include "rules/actions/places.h"
#include "rules/actions/scripts.h"
#include "rules/actions/targeting.h"
#include "rules/compiler/skill_queries.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"
#include "rules/sections/sections.h"

static Action *new_action(PackValue place, ActionType type) {
    Rules *rules = place.compiler->rules;
    Action *action = compiler_allocate(place.compiler, 1, sizeof *action);
    *action = (Action){.type = type,
                       .index = (int)rules->actions.count,
                       .place = place.place,
                       .limit.counter = -1,
                       .on = PARTY_TARGET,
                       .by = PARTY_SOURCE,
                       .stacks = 1};
    list_add(&rules->actions, action);
    compiler_count_work(place, 4);
    return action;
}

static const Action *read_actions_on_each_target(PackObject *object, unsigned scope) {
    PackValue effects = object_get(object, &AREA_KEYS.effect);
    return as_effects_then_actions(effects, object_get(object, &AREA_KEYS.do_), scope);
}

static void read_hit(Action *action, PackObject *object, unsigned scope) {
    const Skill *skill = object->value.compiler->skill;
    HitRule *hit = &action->hit;
    action->targeting = read_targeting(object, scope, action->in_timeline);
    scope |= targeting_scope(&action->targeting);
    PackValue multiplier = object_get(object, &HIT_KEYS.multiplier), damage = object_get(object, &HIT_KEYS.damage),
              tags = object_get(object, &HIT_KEYS.tags);
    hit->multiplier = as_formula(multiplier, scope);
    hit->damage = as_formula(damage, scope);
    hit->element = as_element(object_get(object, &HIT_KEYS.element));
    hit->amount = as_formula(object_get(object, &HIT_KEYS.amount), scope);
    hit->ignores_objects = formula_is_constant(&hit->amount) && !hit->amount.folded && hit->amount.root->number == 0;
    hit->duration_ms = as_time(action_field(object_get(object, &HIT_KEYS.duration), hit.duration_ms));
    hit->label = as_tag(object_get(object, &HIT_KEYS.label), TAG_OF_HIT);
    hit->tags = value_item_count(tags) ? as_tags(tags, TAG_OF_HIT) : (Tags){};
    hit->icd = as_counter_use(object_get(object, &HIT_KEYS.icd), skill ? skill->name : "");
    hit->damage_limit = as_counter_use(object_get(object, &HIT_KEYS.damage_limit), "");
    action->then = read_actions_on_each_target(object, scope | SCOPE_LANDED_HIT);
}

const Action *read_timeline_hit(PackObject *object) {
    Action *action = new_action(object->value, ACTION_HIT);
    action->in_timeline = true;
    action->when = as_formula(object_get(object, &TIMELINE_HIT_KEYS.when), SCOPE_RANDOM);
    object->value.compiler->open_action = (OpenAction){action, SCOPE_RANDOM};
    read_hit(action, object, SCOPE_RANDOM);
    return action;
}

static void read_group(Action *action, PackValue list, unsigned scope) {
    span_allocate(list.compiler, &action->children, value_item_count(list));
    for (size_t i = 0; i < action->children.count; i++) {
        PackObject object = object_open(value_item(list, i));
        action->children.items[i] = read_action(&object, scope, false);
        object_close(&object);
    }
}

static void read_area(Action *action, PackObject *object, unsigned scope) {
    action->targeting = read_targeting(object, scope, action->in_timeline);
    action->then = read_actions_on_each_target(object, scope | targeting_scope(&action->targeting));
}

static void read_operand(Action *action, PackValue value, unsigned scope) {
    switch (value.spec->operand) {
    case OPERAND_NONE:
        g_assert_not_reached();
    case OPERAND_TRUE:
        if (!as_bool(value) && json_is_boolean(value.json))
            report_fault(value, "must be true");
        break;
    case OPERAND_AMOUNT:
        action->amount = as_formula(value, scope);
        break;
    case OPERAND_DURATION:
        action->duration = as_formula(value, scope);
        break;
    case OPERAND_DECAY:
        action->decay = as_formula(value, scope);
        break;
    case OPERAND_STACKS:
        action->stacks = as_integer(action_field(value, stacks));
        break;
    case OPERAND_OWN:
        action->own = as_bool(value);
        break;
    case OPERAND_RESET_PERIOD:
        action->reset_period = as_bool(value);
        break;
    case OPERAND_OFFSET:
        action->offset = as_action_vector(value, offset, 1);
        break;
    case OPERAND_TAGS:
        action->tags = as_tags(value, TAG_TESTED | TAG_OF_REMOVABLE);
        break;
    case OPERAND_ELEMENTS:
        action->elements = as_elements(value);
        break;
    case OPERAND_SKILLS:
        action->skills = as_skill_queries(value);
        break;
    case OPERAND_CHARGES:
        action->charges = as_formula(value, scope);
        break;
    case OPERAND_CHILDREN:
        read_group(action, value, scope);
        break;
    case OPERAND_THEN:
        action->then = as_actions(value, scope & ~(unsigned)SCOPE_NO_TARGET);
        break;
    case OPERAND_WHERE:
        action->where = as_place(value, scope);
        skill_require_place(value.compiler, action->where, action->in_timeline);
        break;
    case OPERAND_PLACE_NAME:
        action->subject = as_named_place(value);
        break;
    case OPERAND_SCRIPT:
        action->subject = as_script_to_run(value, scope);
        break;
    case OPERAND_EFFECT:
        action->subject = as_effect(value);
        break;
    case OPERAND_ELEMENT:
        action->subject = as_element(value);
        break;
    case OPERAND_ATTACHED:
        action->attached = as_bool(value);
        break;
    case OPERAND_TEAM:
        action->team = as_text(value);
        if (action->team && !is_id(action->team))
            report_fault(value, "must be " ID_FORM);
        else if (action->team && action->type != ACTION_SPAWN && action->holder != HOLDER_TEAM)
            report_fault(value, "this key applies only to a team's variable");
        break;
    case OPERAND_QUANTITY:
        action->subject = as_attribute_or_variable(value, &action->holder);
        break;
    case OPERAND_CHARACTER:
        action->subject = as_name(value, &value.compiler->rules->character_names, "character");
        break;
    case OPERAND_TAG:
        action->subject = as_tag(value, TAG_OF_CUE);
        break;
    case OPERAND_HIT:
    case OPERAND_AREA:
        PackObject object = object_open(value);
        (value.spec->operand == OPERAND_HIT ? read_hit : read_area)(action, &object,
                                                                    scope & ~(unsigned)SCOPE_NO_TARGET);
        object_close(&object);
        break;
    }
}

static Party as_party(PackValue value, Party fallback, unsigned scope) {
    Party party = as_choice_or(value, fallback);
    Compiler *compiler = value.compiler;
    if (party != PARTY_APPLIER || scope & SCOPE_EFFECT)
        return party;
    if (scope & SCOPE_IN_SCRIPT)
        list_add(&compiler->script_reads,
                 (ScriptRead){compiler->rules->scripts.count, SCOPE_EFFECT, value.place, "applier"});
    else
        report_fault(value, "only the actions and triggers of an effect have an applier");
    return party;
}

const Action *read_action(PackObject *object, unsigned scope, bool in_timeline) {
    Action *action = new_action(object->value, ACTION_DO);
    action->in_timeline = in_timeline;
    action->by = as_party(object_get(object, &ACTION_KEYS.by), PARTY_SOURCE, scope);
    if (action->by == PARTY_TARGET && !(scope & SCOPE_NO_TARGET))
        scope &= ~(unsigned)SCOPE_NO_SOURCE;
    OpenAction outer = object->value.compiler->open_action;
    object->value.compiler->open_action = (OpenAction){action, scope};
    int verbs = 0;
    for (ActionType type = 0; type < ACTION_TYPE_COUNT; type++) {
        PackValue verb = object_get(object, &ACTION_ONE_OF[type]);
        if (!verb.json || verbs++ > 0)
            continue;
        action->type = type;
        read_operand(action, verb, scope);
        for (const KeySpec *const *key = verb.spec->with; *key; key++)
            read_operand(action, object_get(object, *key), scope);
    }
    if (action->type == ACTION_END_TURN)
        object->value.compiler->needs_turns = action->place;
    if (verbs != 1)
        report_not_exactly_one(object, "an action", ACTION_ONE_OF, ACTION_TYPE_COUNT);
    /* A player chooses a skill's target, so a timeline's action works on the caster unless it has `on`. */
    bool on_caster = in_timeline && action->type != ACTION_HIT && action->type != ACTION_AREA;
    action->on = as_party(object_get(object, &ACTION_KEYS.on), on_caster ? PARTY_SOURCE : PARTY_TARGET, scope);
    if (on_caster && (action->on == PARTY_TARGET || action->on == PARTY_AIMED))
        object->value.compiler->skill->needs_target = true;
    if (action->type == ACTION_RUN && object->value.compiler->skill)
        object->value.compiler->skill->reads_point = true;
    if (action->targeting.delivery.type == DELIVER_REPORTED)
        report_fault(object->value, "only one of a skill's hits can be reported");
    action->when = as_formula(object_get(object, &ACTION_KEYS.when), scope);
    action->limit = as_counter_use(object_get(object, &ACTION_KEYS.limit), "");
    action->delay = as_formula(object_get(object, &ACTION_KEYS.delay), scope);
    object->value.compiler->open_action = outer;
    return action;
}

const Action *as_actions(PackValue value, unsigned scope) {
    if (!value.json)
        return nullptr;
    Action *group = new_action(value, ACTION_DO);
    read_group(group, value, scope);
    return group->children.count == 1 ? group->children.items[0] : group;
}

const Action *as_effects_then_actions(PackValue effects, PackValue actions_value, unsigned scope) {
    const Action *actions = as_actions(actions_value, scope);
    if (!effects.json)
        return actions;
    Action *group = new_action(effects, ACTION_DO);
    size_t count = value_item_count(effects);
    span_allocate(effects.compiler, &group->children, count + (actions != nullptr));
    for (size_t i = 0; i < count; i++) {
        Action *apply = new_action(effects, ACTION_APPLY);
        apply->subject = as_effect(value_item(effects, i));
        group->children.items[i] = apply;
    }
    if (actions)
        group->children.items[count] = actions;
    return group;
}

const Action *read_trigger_actions(PackObject *object, PackValue actions, unsigned scope) {
    Action *action = new_action(object->value, ACTION_DO);
    action->when = as_formula(object_get(object, &TRIGGER_KEYS.when), scope & ~SCOPES_OF_OUTCOME);
    action->limit = as_counter_use(object_get(object, &TRIGGER_KEYS.limit), "");
    read_group(action, actions, scope);
    return action;
}

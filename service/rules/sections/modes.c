/* Modes: how a match starts and is won. */
#include "rules/sections/sections.h"

#include "rules/actions/actions.h"
#include "rules/actions/triggers.h"
#include "rules/compiler/object.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"

static bool needs_target(const Action *action) {
    switch (action->type) {
    case ACTION_DO:
    case ACTION_PICK:
    case ACTION_RUN:
    case ACTION_CUE:
    case ACTION_SPAWN:
        return false;
    case ACTION_HIT:
    case ACTION_AREA:
        return action->targeting.shape.type == SHAPE_TARGET;
    default:
        return action->holder == HOLDER_ENTITY;
    }
}

static void check_targetless(Compiler *compiler, const Action *action) {
    if (needs_target(action))
        report_fault((PackValue){compiler, nullptr, action->place},
                     "a mode's action has no target: reach entities with an area that has a shape");
    list_each (child, &action->children)
        check_targetless(compiler, *child);
}

static const Action *as_mode_actions(PackValue value) {
    size_t faults = value.compiler->faults->count;
    const Action *action = as_actions(value, SCOPE_RANDOM | SCOPE_NO_PARTIES);
    if (action && value.compiler->faults->count == faults)
        check_targetless(value.compiler, action);
    return action;
}

static void read_schedule(Mode *mode, PackValue list) {
    Rows rows = as_rows(list);
    span_allocate(list.compiler, &mode->schedule, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        PackObject object = object_open(rows.items[i]);
        ScheduledAction *entry = &mode->schedule.items[i];
        PackValue at = object_get(&object, &SCHEDULED_KEYS.at);
        entry->at_ms = as_exact_time(at);
        if (llround(entry->at_ms) > mode->time_limit_ms)
            report_fault(at, "is after the time_limit");
        entry->every_ms = as_exact_time(object_get(&object, &SCHEDULED_KEYS.every));
        entry->action = as_mode_actions(object_get(&object, &SCHEDULED_KEYS.do_));
        object_close(&object);
    }
}

static Indices as_kept_attributes(PackValue list) {
    Indices attributes = {};
    span_allocate(list.compiler, &attributes, value_item_count(list));
    for (size_t i = 0; i < attributes.count; i++) {
        PackValue name = value_item(list, i);
        attributes.items[i] = find_attribute(name, as_text(name));
        if (attributes.items[i] == ATTRIBUTE_HEALTH)
            report_fault(name, "health cannot be kept, since the dead return too");
    }
    return attributes;
}

static Rounds as_rounds(PackValue value) {
    PackObject object = object_open(value);
    Rounds rounds = {.wins = as_integer(object_get(&object, &ROUNDS_KEYS.wins))};
    PackValue limit = object_get(&object, &ROUNDS_KEYS.limit);
    rounds.limit = as_integer_or(limit, MAX(2 * rounds.wins - 1, 0));
    if (rounds.limit < rounds.wins)
        report_fault(limit, "must be at least wins");
    rounds.pause_ms = as_time(object_get(&object, &ROUNDS_KEYS.pause));
    rounds.kept_attributes = as_kept_attributes(object_get(&object, &ROUNDS_KEYS.keep));
    rounds.between = as_mode_actions(object_get(&object, &ROUNDS_KEYS.do_));
    object_close(&object);
    return rounds;
}

void read_modes(PackValue modes) {
    Rules *rules = modes.compiler->rules;
    rules->default_assist_ms = as_time((PackValue){.spec = &MODE_KEYS.assist_window});
    NamedRows rows = as_named_rows(modes);
    list_each (row, &rows) {
        if (!is_id(row->name))
            report_fault(row->value, "a mode must be named by " ID_FORM);
        if (names_find(&rules->mode_names, row->name) >= 0)
            report_fault(row->value, "\"%s\" is defined twice", row->name);
        PackObject object = object_open(row->value);
        Mode mode = {.name = row->name};
        mode.countdown_ms = as_time(object_get(&object, &MODE_KEYS.countdown));
        mode.time_limit_ms = as_time_or(object_get(&object, &MODE_KEYS.time_limit), NEVER);
        mode.respawn_ms =
            as_time_or(record_field(object_get(&object, &MODE_KEYS.respawn), &mode, respawn_ms, SCOPE_RANDOM), NEVER);
        mode.assist_ms = as_time(object_get(&object, &MODE_KEYS.assist_window));
        mode.win = as_formula(object_get(&object, &MODE_KEYS.win), SCOPE_TEAM | SCOPE_NO_PARTIES);
        mode.lose = as_formula(object_get(&object, &MODE_KEYS.lose), SCOPE_TEAM | SCOPE_NO_PARTIES);
        mode.score = as_formula(object_get(&object, &MODE_KEYS.score), SCOPE_TEAM | SCOPE_NO_PARTIES);
        mode.triggers = as_triggers(object_get(&object, &MODE_KEYS.triggers), SCOPE_RANDOM);
        mode.turns = as_turns(object_get(&object, &MODE_KEYS.turns));
        read_schedule(&mode, object_get(&object, &MODE_KEYS.schedule));
        mode.rounds = as_rounds(object_get(&object, &MODE_KEYS.rounds));
        object_close(&object);
        names_add(&rules->mode_names, mode.name);
        list_add(&rules->modes, mode);
    }
}

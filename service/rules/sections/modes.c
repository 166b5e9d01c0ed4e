/* Modes: how a match starts and is won. */
#include "rules/sections/sections.h"

#include "rules/actions/triggers.h"
#include "rules/compiler/object.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"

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
        mode.win = as_formula(object_get(&object, &MODE_KEYS.win), SCOPE_TEAM);
        mode.lose = as_formula(object_get(&object, &MODE_KEYS.lose), SCOPE_TEAM);
        mode.score = as_formula(object_get(&object, &MODE_KEYS.score), SCOPE_TEAM);
        mode.triggers = as_triggers(object_get(&object, &MODE_KEYS.triggers), SCOPE_RANDOM);
        mode.turns = as_turns(object_get(&object, &MODE_KEYS.turns));
        object_close(&object);
        names_add(&rules->mode_names, mode.name);
        list_add(&rules->modes, mode);
    }
}

/* Modes: how a match starts and is won. */
#include "rules/compiler.h"

void read_modes(Value modes) {
    Rules *rules = modes.compiler->rules;
    NamedRows rows = as_named_rows(modes, LIMIT_LIST_LENGTH);
    list_each (row, &rows) {
        if (!is_id(row->name))
            fault(row->value, "a mode must be named by " ID_FORM);
        if (names_find(&rules->mode_names, row->name) >= 0)
            fault(row->value, "\"%s\" is defined twice", row->name);
        Record record = record_open(row->value);
        Mode mode = {.name = row->name};
        mode.countdown_ms = as_time(optional(&record, "countdown"), 0, 0);
        mode.time_limit_ms = as_time(optional(&record, "time_limit"), 1, NEVER);
        mode.respawn_ms = as_time(optional(&record, "respawn"), LIMIT_MIN_PERIOD_MS, NEVER);
        mode.assist_ms = as_time(optional(&record, "assist_window"), 0, DEFAULT_ASSIST_MS);
        mode.win = as_formula(optional(&record, "win"), SCOPE_TEAM);
        mode.lose = as_formula(optional(&record, "lose"), SCOPE_TEAM);
        mode.score = as_formula(optional(&record, "score"), SCOPE_TEAM);
        mode.triggers = as_triggers(optional(&record, "triggers"), SCOPE_RANDOM);
        record_close(&record);
        names_add(&rules->mode_names, mode.name);
        list_add(&rules->modes, mode);
    }
}

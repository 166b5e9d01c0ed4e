/* Prints a battle's events to standard output, for people or as JSON Lines. */
#pragma once

#include "rules/rules.h"
#include "wire/events.h"

typedef struct {
    bool json, in_turns;
    Factors factors;
    Buffer line;
} CombatLog;

/* The mode, which may be nullptr, decides whether durations are told in seconds or in turns. */
void combat_log_set_mode(CombatLog *log, const Rules *rules, const char *mode);
/* With `explain`, events are followed by their factors. */
Observer combat_log_observer(CombatLog *log, bool explain);
void combat_log_event(CombatLog *log, const Event *event);
/* The same for an event as it was stored. */
void combat_log_stored_event(CombatLog *log, json_t *event);
/* A line that is no event. It goes to standard error where the log is JSON. */
void combat_log_note(CombatLog *log, int64_t time_ms, const char *text);
/* An event as a sentence. */
void combat_log_describe(Buffer *line, const Event *event, bool in_turns);
void combat_log_free(CombatLog *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CombatLog, combat_log_free)

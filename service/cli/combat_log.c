#include "cli/combat_log.h"

#include <stdio.h>

static void describe(Buffer *line, const Event *event) {
    const char *source = event->source ? event->source : "the world";
    switch (event->type) {
    case EVENT_SKILL_STARTED:
        buffer_printf(line, "%s starts %s", source, event->skill);
        break;
    case EVENT_REACTION:
        buffer_printf(line, "%s causes %s on %s", source, event->reaction, event->target);
        break;
    case EVENT_DAMAGE:
        buffer_printf(line, "%s deals %.10g to %s, leaving %.10g", source, event->amount, event->target, event->health);
        break;
    default:
        buffer_printf(line, "%s {", event_type_name(event->type));
        event_write_members(line, event);
        buffer_put(line, "}");
    }
}

void combat_log_event(CombatLog *log, const Event *event) {
    g_autofree char *factors = factors_take(&log->factors);
    log->line.count = 0;
    if (log->json) {
        event_write(&log->line, event, factors);
    } else {
        buffer_printf(&log->line, "%8.3f  ", (double)event->time_ms / 1000);
        describe(&log->line, event);
        g_auto(GStrv) lines = factors ? g_strsplit(factors, "\n", 0) : NULL;
        for (char **line = lines; line && *line; line++)
            buffer_printf(&log->line, "\n%12s%s", "", *line);
    }
    buffer_put(&log->line, "\n");
    (void)fwrite(log->line.items, 1, log->line.count, stdout);
}

static void observe_event(void *log, const Event *event) {
    combat_log_event(log, event);
}

static void observe_factor(void *log, int depth, const char *text) {
    factors_add(&((CombatLog *)log)->factors, depth, text);
}

Observer combat_log_observer(CombatLog *log, bool explain) {
    return (Observer){observe_event, explain ? observe_factor : NULL, log};
}

void combat_log_free(CombatLog *log) {
    g_free(factors_take(&log->factors));
    list_free(&log->line);
}

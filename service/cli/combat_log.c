#include "cli/combat_log.h"

#include "base/document.h"
#include "base/limits.h"
#include <stdio.h>

static void put_rounded(Buffer *line, json_t *number) {
    put_number(line, round(json_number_value(number) * 1000) / 1000);
}

/* False where the field is missing. A flag that is set shows as nothing. */
static bool put_value(Buffer *line, json_t *value) {
    if (json_is_string(value)) {
        buffer_put(line, json_string_value(value));
    } else if (json_is_number(value)) {
        put_rounded(line, value);
    } else if (json_is_object(value)) {
        const char *key, *before = "(";
        json_t *axis;
        json_object_foreach (value, key, axis) {
            buffer_put(line, before);
            put_rounded(line, axis);
            before = ", ";
        }
        buffer_put(line, ")");
    }
    return value && !json_is_null(value) && !json_is_false(value);
}

/* Fills in `*text` up to its next bracket or bar. False where a field was missing. */
static bool put_phrase(Buffer *line, const char **text, json_t *event) {
    bool complete = true;
    for (;;) {
        size_t length = strcspn(*text, "{[|]");
        buffer_append(line, *text, length);
        *text += length;
        if (**text != '{')
            return complete;
        length = strcspn(++*text, "}");
        complete &= put_value(line, json_object_getn(event, *text, length));
        *text += length + 1;
    }
}

/* {name} is a field of the event. Of [one|other], the first whose fields are all present is used. */
static void put_sentence(Buffer *line, const char *text, json_t *event) {
    for (put_phrase(line, &text, event); *text == '['; put_phrase(line, &text, event)) {
        for (size_t start = line->count; *text != ']'; line->count = start) {
            text++;
            if (put_phrase(line, &text, event))
                break;
        }
        text = strchr(text, ']') + 1;
    }
}

/* Sentences give what lasts in {unit}. */
static void put_event_sentence(Buffer *line, EventType type, json_t *event, bool in_turns) {
    json_auto_t *fields = json_copy(event);
    bool one = false;
    for (const char *const *name = (const char *const[]){"duration", "full", "respawn", nullptr}; *name; name++)
        one |= json_number_value(json_object_get(event, *name)) == 1;
    json_object_set_new(fields, "unit", json_string(!in_turns ? "s" : one ? "turn" : "turns"));
    json_object_set_new(fields, "one_unit", json_string(in_turns ? "turn" : "second"));
    put_sentence(line, EVENT_SPECS[type].sentence, fields);
}

static void put_time(Buffer *line, int64_t time_ms) {
    buffer_printf(line, "%8.3f  ", (double)time_ms / 1000);
}

void combat_log_describe(Buffer *line, const Event *event, bool in_turns) {
    Buffer text = {};
    event_write(&text, event, nullptr);
    json_auto_t *fields = document_parse(buffer_from(&text, 0), nullptr);
    list_free(&text);
    put_event_sentence(line, event->type, fields, in_turns);
}

static void print_line(CombatLog *log, FILE *out) {
    buffer_put(&log->line, "\n");
    (void)fwrite(log->line.items, 1, log->line.count, out);
    log->line.count = 0;
}

void combat_log_event(CombatLog *log, const Event *event) {
    g_autofree char *factors = factors_take(&log->factors);
    if (log->json) {
        event_write(&log->line, event, factors);
    } else {
        put_time(&log->line, event->time_ms);
        combat_log_describe(&log->line, event, log->in_turns);
        g_auto(GStrv) lines = factors ? g_strsplit(factors, "\n", 0) : nullptr;
        for (char **line = lines; line && *line; line++)
            buffer_printf(&log->line, "\n%12s%s", "", *line);
    }
    print_line(log, stdout);
}

void combat_log_stored_event(CombatLog *log, json_t *event) {
    int type = event_type_named(json_string_value(json_object_get(event, "type")));
    if (log->json || type < 0) {
        put_json(&log->line, event, JSON_REAL_PRECISION(15));
    } else {
        put_time(&log->line, llround(CLAMP(json_number_value(json_object_get(event, "time")), 0, LIMIT_NUMBER) * 1000));
        put_event_sentence(&log->line, type, event, log->in_turns);
    }
    print_line(log, stdout);
}

void combat_log_note(CombatLog *log, int64_t time_ms, const char *text) {
    put_time(&log->line, time_ms);
    buffer_put(&log->line, text);
    print_line(log, log->json ? stderr : stdout);
}

static void observe_event(void *log, const Event *event) {
    combat_log_event(log, event);
}

static void observe_factor(void *log, int depth, const char *text) {
    factors_add(&((CombatLog *)log)->factors, depth, text);
}

void combat_log_set_mode(CombatLog *log, const Rules *rules, const char *mode) {
    int index = mode ? names_find(&rules->mode_names, mode) : -1;
    log->in_turns = index >= 0 && rules->modes.items[index].turns;
}

Observer combat_log_observer(CombatLog *log, bool explain) {
    return (Observer){observe_event, explain ? observe_factor : nullptr, log};
}

void combat_log_free(CombatLog *log) {
    g_free(factors_take(&log->factors));
    list_free(&log->line);
}

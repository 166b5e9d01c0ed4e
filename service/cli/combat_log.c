#include "cli/combat_log.h"

#include "base/document.h"
#include "base/limits.h"
#include <stdio.h>

#define BY "[{source}|the world]"
#define GAUGE "[, for {duration} s][, draining {decay} a second]"
#define EFFECT "[ x{stacks}][, for {duration} s][, with a shield of {shield}]"

/* {name} is a member of the event. Of [one|other], the first is used whose members are all there. */
static const char *const SENTENCES[EVENT_TYPE_COUNT] = {
    [EVENT_SKILL_STARTED] = "{source} starts {skill}[, step {combo_step}][, on {target}][, at {point}]",
    [EVENT_SKILL_HIT] = BY " hits {target} with {skill}",
    [EVENT_SKILL_INTERRUPTED] = "{source}'s {skill} is interrupted ({cause})",
    [EVENT_SKILL_DROPPED] = "{source}'s queued {skill} is dropped ({cause})",
    [EVENT_COOLDOWN_CHANGED] = "{target}'s {skill} is fully recharged in {full} s",
    [EVENT_ELEMENT_APPLIED] = "{target} bears {amount} {element}[ from {source}]" GAUGE,
    [EVENT_ELEMENT_CHANGED] = "{target} now bears {amount} {element}" GAUGE,
    [EVENT_ELEMENT_REMOVED] = "{target} loses {amount} {element} ({cause}), leaving {remaining}",
    [EVENT_REACTION] = BY " causes {reaction} on {target}: [{element}|a hit] meets {existing}, x{multiplier}",
    [EVENT_CUE] = "cue {cue}[ begins{lasting}][ on {target}| at {location}]",
    [EVENT_CUE_ENDED] = "cue {cue} ends on {target}",
    [EVENT_DAMAGE] =
        BY " deals {amount} [critical {critical}][{element} ]damage to {target}[ with {skill}][ by {cause}]"
           "[ ({reaction})][, and a shield takes {absorbed}]; {health} left",
    [EVENT_HEALED] = BY " heals {target} for {amount}[ by {cause}]; now {health}",
    [EVENT_IMMUNE] = "{target} is immune to [{effect}|{element}|a hit][ from {source}]",
    [EVENT_DIED] = "{target} dies[, killed by {source}][, and respawns in {respawn} s]",
    [EVENT_REVIVED] = "{target} is revived[ by {source}] with {health} health",
    [EVENT_EFFECT_APPLIED] = "{target} gains {effect}" EFFECT "[, from {source}]",
    [EVENT_EFFECT_CHANGED] = "{target} now has {effect}" EFFECT,
    [EVENT_EFFECT_REMOVED] = "{target} loses {effect} ({cause})",
    [EVENT_ATTRIBUTE_CHANGED] = "{target}'s {attribute} is now {value}",
    [EVENT_MOVED] = "{target} [moves to {destination} in {duration} s|is at {position}|faces {facing}|"
                    "leaves the ground{airborne}|lands][ ({cause})]",
    [EVENT_PROJECTILE_LAUNCHED] = BY " launches projectile {instance}[ of {skill}] from {position}[, after {target}]",
    [EVENT_PROJECTILE_TURNED] = "projectile {instance} turns to {facing}",
    [EVENT_PROJECTILE_ENDED] = "projectile {instance} ends at {position}",
    [EVENT_ZONE_STARTED] = BY " [marks{telegraph}|opens] zone {instance}[ of {skill}], a {shape} at {position}"
                              "[, for {duration} s]",
    [EVENT_ZONE_ENDED] = "zone {instance} ends",
    [EVENT_ENTITY_ADDED] = "{target} ({character}) joins {team} at {position}[, spawned by {source}]",
    [EVENT_ENTITY_REMOVED] = "{target} leaves ({cause})",
    [EVENT_BOT_CHANGED] = "[a bot{bot}|its player] takes over {target}",
    [EVENT_FORFEITED] = "{target} forfeits",
    [EVENT_ASSIST] = "{source} assists in killing {target}",
    [EVENT_MATCH_STARTED] = "the match starts[, with a limit of {duration} s]",
    [EVENT_MATCH_ENDED] = "the match ends ({cause}): [{winner}|no one] wins",
    [EVENT_RULE_FAULT] = "FAULT in the pack: {cause} at {place}",
};

static void put_rounded(Buffer *line, json_t *number) {
    put_number(line, round(json_number_value(number) * 1000) / 1000);
}

/* False where the member is missing. A flag that is set shows as nothing. */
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

/* Fills in `*text` up to its next bracket or bar. False where a member was missing. */
static bool put_phrase(Buffer *line, const char **text, json_t *event) {
    bool whole = true;
    for (;;) {
        size_t length = strcspn(*text, "{[|]");
        buffer_append(line, *text, length);
        *text += length;
        if (**text != '{')
            return whole;
        length = strcspn(++*text, "}");
        whole &= put_value(line, json_object_getn(event, *text, length));
        *text += length + 1;
    }
}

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

static void put_time(Buffer *line, int64_t time_ms) {
    buffer_printf(line, "%8.3f  ", (double)time_ms / 1000);
}

void combat_log_describe(Buffer *line, const Event *event) {
    Buffer text = {};
    event_write(&text, event, nullptr);
    json_auto_t *members = document_parse(buffer_from(&text, 0), nullptr);
    list_free(&text);
    put_sentence(line, SENTENCES[event->type], members);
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
        combat_log_describe(&log->line, event);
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
        put_sentence(&log->line, SENTENCES[type], event);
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

Observer combat_log_observer(CombatLog *log, bool explain) {
    return (Observer){observe_event, explain ? observe_factor : nullptr, log};
}

void combat_log_free(CombatLog *log) {
    g_free(factors_take(&log->factors));
    list_free(&log->line);
}

#include "wire/events.h"

#include "base/limits.h"
#include "base/version.h"
#include <stddef.h>

typedef enum { TEXT, INTEGER, SECONDS, NUMBER, VECTOR, FLAG } MemberKind;

typedef struct {
    const char *key; /* with its comma, quotes and colon */
    size_t key_length;
    MemberKind kind;
    size_t offset;
    bool always; /* the others are left out where they are null or zero */
    int since;   /* the data version that added it, if that was not the first */
} Member;

#define MEMBER(name, field, kind, ...) {",\"" name "\":", sizeof(name) + 3, kind, offsetof(Event, field), __VA_ARGS__}
#define ALWAYS(field, kind, ...) MEMBER(#field, field, kind, true, __VA_ARGS__)
#define MAYBE(field, kind, ...) MEMBER(#field, field, kind, false, __VA_ARGS__)
#define DURATION MEMBER("duration", duration_ms, SECONDS, false)
#define PARTIES ALWAYS(source, TEXT), ALWAYS(target, TEXT)
#define GAUGE                                                                                                          \
    ALWAYS(target, TEXT), ALWAYS(element, TEXT), ALWAYS(amount, NUMBER), DURATION, MAYBE(decay, NUMBER),               \
        MAYBE(acceleration, NUMBER)
#define EFFECT PARTIES, ALWAYS(effect, TEXT), ALWAYS(instance, INTEGER)
#define EFFECT_STATE                                                                                                   \
    EFFECT, ALWAYS(stacks, INTEGER), ALWAYS(magnitude, NUMBER), DURATION, MAYBE(shield, NUMBER), MAYBE(cue, TEXT)
#define PLACED ALWAYS(instance, INTEGER), MAYBE(position, VECTOR), MAYBE(facing, VECTOR)
#define VOLUME                                                                                                         \
    PLACED, ALWAYS(source, TEXT), MAYBE(skill, TEXT), MAYBE(cast, INTEGER), MAYBE(cue, TEXT), DURATION,                \
        MAYBE(radius, NUMBER)
#define TYPE_SINCE(version, name, ...) {name, (const Member[]){__VA_ARGS__, {}}, version}
#define TYPE(...) TYPE_SINCE(FIRST_DATA_VERSION, __VA_ARGS__)

/* clang-format off */
static const struct {
    const char *name;
    const Member *members;
    int since;
} TYPES[EVENT_TYPE_COUNT] = {
    [EVENT_SKILL_STARTED] = TYPE("skill_started", ALWAYS(source, TEXT), ALWAYS(skill, TEXT), ALWAYS(animation, TEXT),
        ALWAYS(cast, INTEGER), MAYBE(combo_step, INTEGER), MAYBE(target, TEXT), DURATION,
        MEMBER("cooldown", cooldown_ms, SECONDS, false), MAYBE(facing, VECTOR), MAYBE(point, VECTOR)),
    [EVENT_SKILL_HIT] = TYPE("skill_hit", PARTIES, ALWAYS(skill, TEXT), ALWAYS(cast, INTEGER)),
    [EVENT_SKILL_INTERRUPTED] = TYPE("skill_interrupted", ALWAYS(source, TEXT), ALWAYS(skill, TEXT),
        ALWAYS(cast, INTEGER), ALWAYS(cause, TEXT)),
    [EVENT_SKILL_DROPPED] = TYPE("skill_dropped", ALWAYS(source, TEXT), ALWAYS(skill, TEXT), ALWAYS(cause, TEXT)),
    [EVENT_COOLDOWN_CHANGED] = TYPE("cooldown_changed", ALWAYS(target, TEXT), ALWAYS(skill, TEXT),
        MEMBER("cooldown", cooldown_ms, SECONDS, true), MEMBER("full", duration_ms, SECONDS, true),
        ALWAYS(max_charges, INTEGER)),
    [EVENT_ELEMENT_APPLIED] = TYPE("element_applied", MAYBE(source, TEXT), GAUGE),
    [EVENT_ELEMENT_CHANGED] = TYPE("element_changed", GAUGE),
    [EVENT_ELEMENT_REMOVED] = TYPE("element_removed", GAUGE, ALWAYS(remaining, NUMBER), ALWAYS(cause, TEXT)),
    [EVENT_REACTION] = TYPE("reaction", PARTIES, ALWAYS(reaction, TEXT), ALWAYS(existing, TEXT), MAYBE(element, TEXT),
        ALWAYS(multiplier, NUMBER)),
    [EVENT_CUE] = TYPE("cue", PARTIES, ALWAYS(cue, TEXT), MAYBE(location, VECTOR), ALWAYS(magnitude, NUMBER),
        MAYBE(lasting, FLAG), MAYBE(instance, INTEGER)),
    [EVENT_CUE_ENDED] = TYPE("cue_ended", ALWAYS(target, TEXT), ALWAYS(cue, TEXT), ALWAYS(instance, INTEGER)),
    [EVENT_DAMAGE] = TYPE("damage", PARTIES, ALWAYS(amount, NUMBER), ALWAYS(health, NUMBER), MAYBE(element, TEXT),
        MAYBE(skill, TEXT), MAYBE(cast, INTEGER), MAYBE(reaction, TEXT), MAYBE(cause, TEXT), MAYBE(absorbed, NUMBER),
        MAYBE(critical, FLAG)),
    [EVENT_HEALED] = TYPE("healed", PARTIES, ALWAYS(amount, NUMBER), ALWAYS(health, NUMBER), MAYBE(cause, TEXT)),
    [EVENT_IMMUNE] = TYPE("immune", PARTIES, MAYBE(element, TEXT), MAYBE(effect, TEXT), MAYBE(cast, INTEGER)),
    [EVENT_DIED] = TYPE("died", PARTIES, MEMBER("respawn", duration_ms, SECONDS, false)),
    [EVENT_REVIVED] = TYPE("revived", PARTIES, ALWAYS(health, NUMBER)),
    [EVENT_EFFECT_APPLIED] = TYPE("effect_applied", EFFECT_STATE),
    [EVENT_EFFECT_CHANGED] = TYPE("effect_changed", EFFECT_STATE),
    [EVENT_EFFECT_REMOVED] = TYPE("effect_removed", EFFECT, ALWAYS(cause, TEXT)),
    [EVENT_ATTRIBUTE_CHANGED] = TYPE("attribute_changed", ALWAYS(target, TEXT), ALWAYS(attribute, TEXT),
        ALWAYS(value, NUMBER)),
    [EVENT_MOVED] = TYPE("moved", ALWAYS(target, TEXT), MAYBE(position, VECTOR), MAYBE(facing, VECTOR),
        MAYBE(airborne, FLAG), MAYBE(destination, VECTOR), DURATION, MAYBE(cause, TEXT)),
    [EVENT_PROJECTILE_LAUNCHED] = TYPE("projectile_launched", VOLUME, ALWAYS(speed, NUMBER), MAYBE(target, TEXT)),
    [EVENT_PROJECTILE_TURNED] = TYPE("projectile_turned", PLACED),
    [EVENT_PROJECTILE_ENDED] = TYPE("projectile_ended", PLACED),
    [EVENT_ZONE_STARTED] = TYPE("zone_started", VOLUME, ALWAYS(shape, TEXT), MAYBE(range, NUMBER), MAYBE(angle, NUMBER),
        MAYBE(size, VECTOR), MAYBE(telegraph, FLAG)),
    [EVENT_ZONE_ENDED] = TYPE("zone_ended", ALWAYS(instance, INTEGER)),
    [EVENT_ENTITY_ADDED] = TYPE("entity_added", PARTIES, ALWAYS(character, TEXT), ALWAYS(team, TEXT),
        MAYBE(position, VECTOR), MAYBE(facing, VECTOR), ALWAYS(health, NUMBER), ALWAYS(max_health, NUMBER),
        MAYBE(bot, FLAG), DURATION),
    [EVENT_ENTITY_REMOVED] = TYPE("entity_removed", ALWAYS(target, TEXT), ALWAYS(cause, TEXT)),
    [EVENT_BOT_CHANGED] = TYPE("bot_changed", ALWAYS(target, TEXT), MAYBE(bot, FLAG)),
    [EVENT_FORFEITED] = TYPE("forfeited", ALWAYS(target, TEXT)),
    [EVENT_ASSIST] = TYPE("assist", PARTIES),
    [EVENT_MATCH_STARTED] = TYPE("match_started", DURATION),
    [EVENT_MATCH_ENDED] = TYPE("match_ended", ALWAYS(winner, TEXT), ALWAYS(cause, TEXT)),
    [EVENT_RULE_FAULT] = TYPE("rule_fault", ALWAYS(cause, TEXT), ALWAYS(place, TEXT)),
};
/* clang-format on */

const char *event_type_name(EventType type) {
    return TYPES[type].name;
}

int event_type_named(const char *name) {
    for (int type = 0; name && type < EVENT_TYPE_COUNT; type++)
        if (strcmp(TYPES[type].name, name) == 0)
            return type;
    return -1;
}

int event_type_since(EventType type) {
    return TYPES[type].since;
}

int event_member_since(EventType type, const char *name) {
    if (g_strv_contains((const char *[]){"time", "type", "command", nullptr}, name))
        return FIRST_DATA_VERSION;
    size_t length = strlen(name);
    for (const Member *member = TYPES[type].members; member->key; member++)
        if (member->key_length == length + strlen(",\"\":") && memcmp(member->key + 2, name, length) == 0)
            return MAX(member->since, FIRST_DATA_VERSION);
    return 0;
}

static bool is_set(MemberKind kind, const void *place) {
    return kind == NUMBER                       ? *(const double *)place != 0
           : kind == INTEGER || kind == SECONDS ? *(const int64_t *)place != 0
                                                : *(const void *const *)place != nullptr;
}

static void write_value(Buffer *out, MemberKind kind, const void *place) {
    switch (kind) {
    case TEXT:
        put_string(out, *(const char *const *)place);
        break;
    case INTEGER:
        put_integer(out, *(const int64_t *)place);
        break;
    case SECONDS:
        put_seconds(out, *(const int64_t *)place);
        break;
    case NUMBER:
        put_number(out, *(const double *)place);
        break;
    case VECTOR:
        put_vector(out, **(const Vec3 *const *)place);
        break;
    case FLAG:
        put_bool(out, **(const bool *const *)place);
        break;
    }
}

void event_write_members(Buffer *out, const Event *event) {
    size_t skip = out->items[out->count - 1] == '{';
    for (const Member *member = TYPES[event->type].members; member->key; member++) {
        const void *place = (const char *)event + member->offset;
        if (!member->always && !is_set(member->kind, place))
            continue;
        buffer_append(out, member->key + skip, member->key_length - skip);
        write_value(out, member->kind, place);
        skip = 0;
    }
}

void event_write(Buffer *out, const Event *event, const char *factors) {
    buffer_put(out, EVENT_OPENING);
    put_integer(out, event->seq);
    buffer_put(out, ",\"time\":");
    put_seconds(out, event->time_ms);
    buffer_put(out, ",\"type\":\"");
    buffer_put(out, TYPES[event->type].name);
    buffer_put(out, "\"");
    if (event->command) {
        buffer_put(out, ",\"command\":");
        put_string(out, event->command);
    }
    event_write_members(out, event);
    if (factors)
        put_member(out, "factors", string, factors);
    buffer_put(out, "}");
}

void factors_add(Factors *factors, int depth, const char *text) {
    /* Past the limit only the outermost are kept, since they give the results. */
    if (factors->lines.count < (depth > 0 ? LIMIT_FACTOR_LINES : 2 * LIMIT_FACTOR_LINES))
        list_add(&factors->lines, (struct FactorLine){depth, g_strdup(text)});
}

/* Writes the lines from `first` up to `end`, each above the deeper ones that came just before it. */
static void put_factors(GString *text, const struct FactorLine *first, const struct FactorLine *end) {
    while (first < end) {
        const struct FactorLine *head = first;
        for (const struct FactorLine *line = first; line < end; line++)
            head = line->depth < head->depth ? line : head;
        if (text->len + strlen(head->text) + 2 * (size_t)head->depth < LIMIT_FACTOR_BYTES)
            g_string_append_printf(text, "%s%*s%s", text->len ? "\n" : "", 2 * head->depth, "", head->text);
        put_factors(text, first, head);
        first = head + 1;
    }
}

char *factors_take(Factors *factors) {
    if (factors->lines.count == 0)
        return nullptr;
    GString *text = g_string_new(nullptr);
    put_factors(text, factors->lines.items, factors->lines.items + factors->lines.count);
    list_each (line, &factors->lines)
        g_free(line->text);
    list_free(&factors->lines);
    return g_string_free(text, false);
}

/* A compiled pack. It never changes, so any number of battles may share it. Names have become indices; -1 is none. */
#pragma once

#include "base/names.h"
#include "base/vector.h"
#include "rules/choices.h"
#include "rules/formula.h"
#include <jansson.h>

typedef SPAN(TagId) Tags;
typedef SPAN(int) Indices;
typedef uint64_t ElementSet;
typedef struct Action Action;

enum { TAG_NONE, TAG_HIT };

typedef struct {
    const char *name;
    TagId parent;
    int element, effect;
    ElementSet elements;   /* this tag's own and its descendants' */
    unsigned rank, family; /* it and its descendants have the `family` ranks from `rank` on */
    bool granted;
} Tag;

enum { ATTRIBUTE_HEALTH, ATTRIBUTE_MAX_HEALTH, ATTRIBUTE_ATTACK, ATTRIBUTE_SPEED, ATTRIBUTE_RADIUS };
constexpr double LEAST_STARTING_HEALTH = 1e-3;

typedef struct {
    const char *name;
    double initial, min, max;
    int max_attribute;
    bool starts_full;
    bool per_element; /* the attributes that follow it hold one addition for each element */
} Attribute;

/* The nth use within a window gives the nth number of the sequence, and 0 past its end. */
typedef struct {
    const char *name;
    int64_t window_ms;
    SPAN(double) sequence;
    CounterScope per;
} Counter;

/* Uses with one counter and one key count together. */
typedef struct {
    int counter;
    uint32_t key;
} CounterUse;

typedef struct {
    TagId tag;
    ElementSet lineage; /* itself, and the elements above it */
    bool attaches, hidden, status;
    int64_t duration_ms;
    Formula attach, decay, drain;
    double acceleration, recovery, max_amount;
    Refresh refresh;
    const Action *on_empty;
} Element;

typedef struct {
    TagId reaction, cue; /* a silent row has no reaction */
    ElementSet existing;
    ElementSet applied; /* none: any hit */
    Indices drained;
    bool in_turn, carry, attach, flat;
    double consume;
    Formula when, multiplier, bonus;
    CounterUse limit;
    const Action *actions;
    const char *place;
} Reaction;

typedef SPAN(const Reaction *) Reactions;

typedef struct {
    ShapeType type;
    Anchor around;
    Vec3 offset, half_size;
    double radius, range;
    double angle, cos_half_angle, sin_half_angle;
} Shape;

typedef enum { RELATION_ENEMY = 1, RELATION_ALLY = 2, RELATION_SELF = 4, RELATION_ANY = 7 } Relation;

/* How a shape comes to its targets. */
typedef enum {
    DELIVER_AT_ONCE,
    DELIVER_SWEEP,
    DELIVER_PROJECTILE,
    DELIVER_ZONE,
    DELIVER_TELEGRAPH,
    DELIVER_REPORTED
} DeliveryType;

typedef struct {
    DeliveryType type;
    TagId cue;
    int64_t duration_ms, every_ms;
    double speed, range;
    double cos_turn, sin_turn; /* of a homing projectile, in one step */
    bool homing;
    int pierce;
} Delivery;

constexpr int VOLUME_STEP_MS = 20;
constexpr int DEFAULT_ASSIST_MS = 10000;

/* Whom a hit or an area reaches. */
typedef struct {
    Shape shape;
    Delivery delivery;
    unsigned relations;
    Formula only;
    int max_targets;
    bool skip_target, dead;
} Reach;

typedef struct {
    Formula multiplier, damage, amount;
    int element;
    int64_t duration_ms;
    TagId label;
    Tags tags;
    CounterUse icd, damage_limit;
    bool spares_objects; /* its amount is a plain 0 */
} HitRule;

struct Action {
    ActionType type;
    int number; /* its index in Rules.actions, by which timers name it */
    const char *place;
    Formula when;
    CounterUse limit;
    Party on, by;
    int64_t delay_ms;
    bool from_cast; /* it stands in a skill's timeline */

    int subject; /* the script, effect, element, attribute or character that it names */
    Tags tags;
    Indices elements;
    Formula amount, duration, decay;
    int stacks;
    bool reset_period;
    Vec3 offset;
    Reach reach;
    HitRule hit;
    SPAN(const Action *) children;
    const Action *then; /* for each target, or for what was spawned */
};

typedef struct {
    TriggerEvent on;
    Tags match;
    double threshold;
    bool by_applier; /* of the effect that holds it, who then acts on the bearer */
    const Action *action;
} Trigger;

typedef struct {
    Trigger *items;
    size_t count;
    unsigned events; /* a bit for each that some trigger is on */
} Triggers;

typedef struct {
    int attribute;
    ModifierKind kind;
    Formula value;
} Modifier;

typedef enum { EFFECT_INSTANT, EFFECT_TIMED, EFFECT_INFINITE } EffectSpan;

typedef struct {
    TagId tag, cue;
    EffectSpan span;
    Formula duration, magnitude, lasts_while, shield, shield_efficiency;
    int64_t period_ms, first_tick_ms;
    SPAN(Modifier) modifiers;
    Tags tags, grants,
        requires,
    blocked_by, immune_to, removes;
    StackBy stack_by;
    StackExpiry expiry;
    int stack_limit;
    bool refresh, reset_period;
    CounterUse diminish;
    const Action *on_apply, *on_tick, *on_expire, *on_end;
    Triggers triggers;
} Effect;

typedef struct {
    int64_t at_ms;
    const Action *action;
} Moment;

typedef struct {
    int64_t from_ms, to_ms; /* to_ms is -1 for no window */
} Window;

/* What plays after one press. A skill has one step, and a combo several. */
typedef struct {
    const char *animation;
    int64_t duration_ms;
    Window combo_window, cancel_window;
    SPAN(Moment) timeline;
    SPAN(const Action *) hits; /* in the pack's order, by which a report names them */
} Step;

typedef struct {
    int attribute;
    Formula amount;
} Cost;

typedef enum { STANCE_ANY, STANCE_AIRBORNE, STANCE_GROUNDED } Stance;

typedef struct {
    const char *name;
    Formula cooldown;
    int cooldown_slot, charges;
    SPAN(Cost) costs;
    Tags tags, grants,
        requires,
    blocked_by, interrupted_by;
    Stance stance;
    bool is_combo, needs_target, uses_point, channel, unblockable, targets_dead;
    double range;
    unsigned target_relations;
    SPAN(Step) steps;
} Skill;

/* How far a character's player may apply elements. */
typedef struct {
    ElementSet elements;
    double max_amount, range;
    int64_t max_duration_ms; /* 0: the element's own */
    int64_t cooldown_ms;
    Formula damage;
    unsigned relations;
} ElementGrant;

typedef struct {
    int index;
    double value;
} Setting;

typedef SPAN(Setting) Settings;

typedef struct {
    int skill;
    Pick target;
    double range;
    Formula when;
} Priority;

typedef struct {
    int64_t think_ms; /* 0: the character has no bot */
    Pick approach;
    double keep_range;
    SPAN(Priority) priorities;
} Bot;

enum { COOLDOWN_SLOT_ELEMENTS };

typedef struct {
    const char *name;
    Settings attributes, innate;
    Tags tags, blocked_by, interrupted_by, rooted_by, immune_to;
    Indices effects;
    ElementGrant applies;
    Names skill_names;
    SPAN(Skill) skills;
    Names cooldown_names;
    Triggers triggers;
    Bot bot;
    /* For a character that is spawned. */
    bool object;
    int64_t lifetime_ms;
    int spawn_limit;
} Character;

typedef struct {
    const char *name;
    int64_t countdown_ms, time_limit_ms, respawn_ms, assist_ms;
    Formula win, lose, score;
    Triggers triggers;
} Mode;

typedef struct {
    bool checked;
    Vec3 min, max;
    double tolerance, ground;
    int64_t burst_ms;
    Formula max_air_time;
} Movement;

typedef struct Rules {
    const char *name;
    const char *description;
    Vec3 up;
    bool friendly_fire;
    int64_t input_buffer_ms;
    Movement movement;
    Formula damage, critical, threat;

    Names tag_names, attribute_names, counter_names, character_names, mode_names;
    LIST(Tag) tags;
    LIST(Attribute) attributes;
    LIST(Counter) counters;
    LIST(Table) tables;
    LIST(Element) elements;
    LIST(Reaction) reactions;
    SPAN(Reactions) reactions_by_element; /* at the element's index plus one, so that hits with none come first */
    LIST(Effect) effects;
    LIST(Character) characters;
    LIST(Mode) modes;
    LIST(const Action *) scripts;
    LIST(const Action *) actions;
    Triggers triggers;
    unsigned effect_events; /* those that any effect has a trigger on */

    json_t *document, *written_out; /* which own the names */
    GPtrArray *allocations;
} Rules;

typedef LIST(char *) Faults;

/* Finds the `Rules.document` of the pack that another extends. If it returns nullptr, it sets `reason` to a text that
 * the caller frees. */
typedef json_t *ParentFinder(void *context, const char *name, char **reason);

/* Compiles a pack's document. Returns nullptr, and adds every fault as "file: place: cause", where it is not sound.
 * `Rules.document` is the pack with its parent merged in, and compiles to the same rules by itself. */
Rules *rules_compile(json_t *document, const char *file, ParentFinder *find_parent, void *context, Faults *faults);
/* The same for a `Rules.document` that some release has accepted. Only what keeps it from running is a fault. */
Rules *rules_compile_stored(json_t *document, const char *file, Faults *faults);
void rules_free(Rules *rules);
/* Equal for a child's reaction row and the parent's that it changes. The caller frees it. */
char *reaction_identity(json_t *row);

/* One line of valid text, whatever a pack or a file's name held. The caller frees it. */
char *fault_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
void faults_free(Faults *faults);

/* TAG_NONE if the pack has no such tag. */
TagId rules_find_tag(const Rules *rules, const char *name);
/* The key under which uses of a counter with this tag count together. */
uint32_t counter_key(const char *tag);

static inline const char *tag_name(const Rules *rules, TagId tag) {
    return tag ? rules->tags.items[tag].name : nullptr;
}

static inline TagId element_tag(const Rules *rules, int element) {
    return element < 0 ? TAG_NONE : rules->elements.items[element].tag;
}

static inline ElementSet element_bit(int element) {
    return (ElementSet)1 << element;
}

/* A query for A.B matches A.B and A.B.C. */
static inline bool tag_matches(const Rules *rules, TagId tag, TagId query) {
    const Tag *tags = rules->tags.items;
    return tags[tag].rank - tags[query].rank < tags[query].family;
}

static inline bool tag_matches_any(const Rules *rules, TagId tag, Tags queries) {
    list_each (query, &queries)
        if (tag_matches(rules, tag, *query))
            return true;
    return false;
}

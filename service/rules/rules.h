/* A compiled pack. It never changes, so any number of battles may share it. Names have become indices; -1 is none. */
#pragma once

#include "base/names.h"
#include "base/vector.h"
#include "rules/choices.h"
#include "rules/formula.h"
#include "rules/formula_fields.h"
#include "rules/place.h"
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
    ElementSet elements;          /* those that have this tag or one below it */
    unsigned order, subtree_size; /* in depth-first order, it and its descendants are one range */
    bool granted;                 /* by some character, effect or skill */
} Tag;

enum { ATTRIBUTE_HEALTH, ATTRIBUTE_MAX_HEALTH, ATTRIBUTE_ATTACK, ATTRIBUTE_SPEED, ATTRIBUTE_RADIUS };
constexpr double MIN_STARTING_HEALTH = 1e-3;

typedef struct {
    const char *name;
    double initial, min, max;
    int max_attribute;
    bool starts_full;
    bool per_element; /* it is followed by one attribute for each element, which adds to it */
    bool kept;        /* it outlasts death */
    bool watched;     /* by some trigger on a rise or a fall */
} Attribute;

/* Who has an attribute or a variable. */
typedef enum : uint8_t { HOLDER_ENTITY, HOLDER_MATCH, HOLDER_TEAM } Holder;

typedef struct {
    const char *name;
    double initial;
    bool kept; /* from one round to the next */
} Variable;

typedef SPAN(Variable) Variables;

/* The nth use within a window gives the nth number of the sequence, and 0 past its end. */
typedef struct {
    const char *name;
    int64_t window_ms;
    SPAN(double) sequence;
    CounterScope per;
    bool renews, repeats;
} Counter;

/* Uses of the same counter with the same key share a count. */
typedef struct {
    int counter;
    uint32_t key;
} CounterUse;

typedef struct {
    TagId tag;
    ElementSet self_and_ancestors; /* elements whose tag is this one or above it */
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
    ElementSet applied; /* empty: any hit matches */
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
    const Place *origin; /* nullptr where `around` is the source, the target or the point, and says it all */
    const Place *toward;
    Vec3 offset, half_size;
    double radius, range;
    double angle, cos_half_angle, sin_half_angle;
} Shape;

typedef enum { RELATION_ENEMY = 1, RELATION_ALLY = 2, RELATION_SELF = 4, RELATION_ANY = 7 } Relation;

/* How and when a shape reaches its targets. */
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
    int64_t duration_ms;
    double every_ms; /* unrounded: see period.h */
    double speed, range;
    double turn_rate;          /* in degrees a second */
    double cos_turn, sin_turn; /* of a homing projectile, in one step */
    bool homing, returns;
    int pierce;
    const Action *on_end;
} Delivery;

constexpr int VOLUME_STEP_MS = 20;

typedef struct {
    bool given;
    int times;
    double range;
} Bounce;

/* Whom a hit or an area reaches. */
typedef struct {
    Shape shape;
    Delivery delivery;
    unsigned relations;
    Formula only;
    int max_targets;
    bool skip_target, dead, objects;
    Bounce bounce;
} Targeting;

/* Sets the members that follow from others: sines, cosines and a projectile's duration. */
void targeting_derive(Targeting *targeting);

typedef struct {
    Formula multiplier, damage, amount;
    int element;
    int64_t duration_ms;
    TagId label;
    Tags tags;
    CounterUse icd, damage_limit;
    bool ignores_objects; /* its amount is the number 0 */
} HitRule;

struct Action {
    ActionType type;
    int index; /* in Rules.actions. Saved timers refer to it by this. */
    const char *place;
    Formula when;
    CounterUse limit;
    Party on, by;
    Formula delay;
    FormulaFields fields;
    bool in_timeline; /* of a skill */

    int subject;   /* the script, effect, element, attribute or character that it names */
    Holder holder; /* of the attribute or variable */
    const char *team;
    Tags tags;
    Indices elements;
    Indices skills; /* in Rules.skill_queries */
    Formula charges;
    Formula amount, duration, decay;
    int stacks;
    bool reset_period, own;
    Vec3 offset;
    bool attached;
    const Place *where;
    Targeting targeting;
    HitRule hit;
    SPAN(const Action *) children;
    const Action *then; /* for each target, or for what was spawned */
};

/* The triggers of a `before_` event run stage by stage. */
typedef enum {
    STAGE_OPENING,   /* those that cancel it, or only act */
    STAGE_AMOUNT,    /* those that rescale its damage, healing or duration */
    STAGE_MAGNITUDE, /* those that rescale an effect's magnitude */
} TriggerStage;

typedef struct {
    TriggerEvent on;
    Tags match;
    double threshold;
    int attribute; /* of a rise or a fall, and the value that it must reach */
    Formula to;
    bool by_applier;        /* in an effect: whoever applied it is the source, and the bearer the target */
    bool cancels, reflects; /* one that reflects also cancels */
    TriggerStage stage;
    Formula multiply, add;
    const Action *action;
    FormulaFields fields;
} Trigger;

typedef uint64_t TriggerEvents;
static_assert(TRIGGER_EVENT_COUNT <= 64);

static inline TriggerEvents trigger_bit(TriggerEvent event) {
    return (TriggerEvents)1 << event;
}

typedef struct {
    Trigger *items;
    size_t count;
    TriggerEvents events; /* that one of them listens for */
} Triggers;

typedef struct {
    uint64_t words[LIMIT_ATTRIBUTES / 64];
} AttributeSet;

/* Of a modifier that follows its inputs. */
typedef struct {
    AttributeSet reads;
    AttributeSet feeds; /* its own attribute, and all that other following modifiers derive from that */
    bool reads_source;  /* or the source's owner */
} Following;

typedef struct {
    int attribute;
    ModifierKind kind;
    bool held;            /* it counts while its effect lasts; otherwise it changes the base value */
    Following *following; /* nullptr if it is worked out only once */
    Formula value;
} Modifier;

/* What an effect makes its bearer do. */
typedef struct {
    ForcedWalk walk;
    Indices skills; /* in Rules.skill_queries */
    bool target;
} Force;

typedef enum { EFFECT_INSTANT, EFFECT_TIMED, EFFECT_INFINITE } DurationPolicy;

typedef struct {
    TagId tag, cue;
    DurationPolicy duration_policy;
    Formula duration, magnitude, lasts_while, shield, shield_efficiency;
    double period_ms, first_tick_ms; /* unrounded: see period.h */
    SPAN(Modifier) modifiers;
    Tags tags, grants,
        requires,
    blocked_by, immune_to, removes;
    StackBy stack_by;
    StackExpiry expiry;
    StackWinner stack_winner;
    int stack_limit;
    bool refresh, reset_period, restart;
    bool kept; /* it outlasts its bearer's death */
    bool on_field;
    CounterUse diminish;
    Force force;
    const Action *on_apply, *on_tick, *on_expire, *on_end;
    Triggers triggers;
    FormulaFields fields;
} Effect;

typedef struct {
    int64_t at_ms;
    const Action *action;
} TimelineEntry;

/* Orders entries by time, and then as the pack's actions are numbered. */
int timeline_entry_compare(const void *a, const void *b);

/* An action of a timeline as the pack gives it, before its repeats are laid out. */
typedef struct {
    double at_ms, every_ms; /* unrounded: see period.h */
    int times;
    const Action *action;
    FormulaFields fields;
} TimelineRule;

typedef struct {
    int64_t from_ms, to_ms; /* to_ms is -1 for no window */
} TimeWindow;

/* What plays after one press. A skill has one step, a combo several, and a held skill a second for the hold. */
typedef struct {
    const char *animation;
    int64_t duration_ms;
    TimeWindow combo_window, cancel_window;
    SPAN(TimelineEntry) timeline;
    SPAN(const Action *) hits; /* in the pack's order: a `hit` command gives an index into this */
    Tags grants;               /* beside the skill's */
    int64_t min_hold_ms;
    bool varies; /* each cast has times of its own, which come from the members below */
    double speed;
    SPAN(TimelineRule) timeline_rules;
    FormulaFields fields;
} SkillStep;

/* The steps of a skill that is held. */
enum { STEP_RELEASE, STEP_HOLD };

typedef struct {
    int of, effect; /* -1 for a skill that is no recast */
    bool at_source;
} Recast;

typedef struct {
    int attribute;
    Formula amount;
} Cost;

typedef SPAN(Cost) Costs;

typedef enum { STANCE_ANY, STANCE_AIRBORNE, STANCE_GROUNDED } Stance;

typedef struct {
    const char *name;
    Formula cooldown;
    int cooldown_slot, charges;
    Costs costs;
    Tags tags, grants,
        requires,
    blocked_by, interrupted_by;
    Stance stance;
    bool is_combo, needs_target, uses_point, channel, unblockable, targets_dead;
    bool known;       /* without being learned */
    bool reads_point; /* it needs no point, but has a use for one where it has no target */
    double range;
    unsigned target_relations;
    SPAN(SkillStep) steps;
    Formula when;
    TagId cooldown_tag;
    bool is_held, has_recasts;
    bool holds_until_released; /* its hold has no duration */
    Recast recast;
    int toggle; /* an effect */
    FormulaFields fields;
} Skill;

/* Matches the skills that have this name, or this tag among their `tags` or as their `cooldown_tag`. */
typedef struct {
    const char *name, *place;
    TagId tag;
} SkillQuery;

/* What a character's player may do with an `element` command. */
typedef struct {
    ElementSet elements;
    double max_amount, range;
    int64_t max_duration_ms; /* 0: the element's own */
    int64_t cooldown_ms;
    Formula damage;
    unsigned relations;
    FormulaFields fields;
} ElementGrant;

/* A starting value of an attribute, or a starting amount of an element. */
typedef struct {
    int index;
    double value;
} InitialValue;

typedef SPAN(InitialValue) InitialValues;

/* A starting value of an attribute that is worked out when the entity is made. */
typedef struct {
    int attribute;
    Formula formula;
} InitialFormula;

typedef struct {
    int skill;
    BotTarget target;
    double range;
    Formula when, prefer, hold;
    BotAim aim;
    bool cancels;
    bool depends_on_target; /* its conditions may hold for one target and fail for another */
    bool is_random;         /* they draw random numbers */
    FormulaFields fields;
} BotPriority;

/* Either an entity with a tag, or a path. */
typedef struct {
    TagId tag;
    SPAN(Vec3) path;
    Formula when;
    double range;
    bool urgent;
    FormulaFields fields;
} BotGoal;

typedef struct {
    int64_t think_ms; /* 0: the character has no bot */
    BotTarget approach;
    bool walks, has_sight;
    double keep_range, sight;
    Formula only, prefer;
    bool uses_toggles;
    SPAN(BotGoal) goals;
    Formula switch_to;
    SPAN(BotPriority) priorities;
    FormulaFields fields;
} Bot;

/* Every character's first cooldown is that of its `element` commands. */
enum { COOLDOWN_SLOT_ELEMENTS };

typedef struct {
    const char *name;
    InitialValues attributes, innate;
    SPAN(InitialFormula) attribute_formulas; /* each after those that it reads */
    Tags tags, blocked_by, interrupted_by, rooted_by, immune_to;
    Indices effects;
    ElementGrant applies;
    Names skill_names;
    SPAN(Skill) skills;
    Names cooldown_names;
    Triggers triggers;
    Bot bot;
    bool neutral;
    bool extended; /* by another character */
    Formula passes;
    /* For a character that is spawned. */
    bool object;
    unsigned barrier; /* the Relations of those whose projectiles it stops */
    int64_t lifetime_ms;
    int spawn_limit;
    SpawnScope spawn_limit_per;
    FormulaFields fields;
} Character;

typedef struct {
    Formula order, only;
    TurnsBy by;
    int64_t time_limit_ms, idle_ms;
    Costs refill, move_cost;
    Tags skipped_by, anytime;
    bool instant;
} TurnRules;

typedef struct {
    double at_ms, every_ms; /* unrounded; every_ms is 0 for one that does not repeat */
    const Action *action;
} ScheduledAction;

typedef struct {
    int wins; /* 0: the mode has no rounds */
    int limit;
    int64_t pause_ms;
    Indices kept_attributes;
    const Action *between;
} Rounds;

typedef struct {
    const char *name;
    int64_t countdown_ms, time_limit_ms, respawn_ms, assist_ms;
    Formula win, lose, score;
    SPAN(ScheduledAction) schedule;
    Rounds rounds;
    Triggers triggers;
    const TurnRules *turns; /* nullptr in real time */
    FormulaFields fields;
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
    int64_t default_assist_ms; /* for a match that has no mode */
    Movement movement;
    Formula damage, critical, threat;
    Formula switch_cooldown;

    Names tag_names, attribute_names, counter_names, character_names, mode_names;
    LIST(Tag) tags;
    LIST(Attribute) attributes;
    LIST(Counter) counters;
    Variables match_variables, team_variables;
    LIST(LookupTable) tables;
    SPAN(Vec3) places;
    LIST(Element) elements;
    LIST(Reaction) reactions;
    SPAN(Reactions) reactions_by_element; /* at the element's index plus one; at 0, for hits with no element */
    LIST(Effect) effects;
    LIST(Character) characters;
    LIST(Mode) modes;
    LIST(const Action *) scripts;
    LIST(const Action *) actions;
    LIST(SkillQuery) skill_queries;
    bool has_forces;
    Triggers triggers;
    TriggerEvents effect_events, trigger_events; /* Triggers.events of all effects together, and of the whole pack */
    bool has_following;                          /* some held modifier follows its inputs */

    json_t *document, *kept_json; /* these own the strings that the rules point to */
    GPtrArray *allocations;
} Rules;

/* Messages for the author of a pack, one line each. An error in a pack is called a fault. */
typedef LIST(char *) Diagnostics;

/* Finds the `Rules.document` of the pack that another extends. If it returns nullptr, it sets `reason` to a text that
 * the caller frees. */
typedef json_t *ParentFinder(void *context, const char *name, char **reason);

/* Compiles a pack's document. If it has faults, adds each as "file: place: cause" and returns nullptr.
 * `Rules.document` is the pack with its parent merged in, and compiles to the same rules by itself. */
Rules *rules_compile(json_t *document, const char *file, ParentFinder *find_parent, void *context, Diagnostics *faults);
/* The same for a `Rules.document` that some release has accepted. Lints are skipped. */
Rules *rules_compile_stored(json_t *document, const char *file, Diagnostics *faults);
void rules_free(Rules *rules);
/* A child's reaction row changes the parent's row that has the same identity. The caller frees the text. */
char *reaction_identity(json_t *row);

/* Formats one line of valid UTF-8, whatever bytes a pack or a file's name held. The caller frees it. */
char *diagnostic_format(const char *format, ...) G_GNUC_PRINTF(1, 2);
void diagnostics_free(Diagnostics *faults);

/* TAG_NONE if the pack has no such tag. */
TagId rules_find_tag(const Rules *rules, const char *name);
/* The CounterUse.key for a counter's tag. */
uint32_t counter_key(const char *tag);

static inline const char *tag_name(const Rules *rules, TagId tag) {
    return tag ? rules->tags.items[tag].name : nullptr;
}

static inline Variables variables_of(const Rules *rules, Holder holder) {
    return holder == HOLDER_MATCH ? rules->match_variables : rules->team_variables;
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
    return tags[tag].order - tags[query].order < tags[query].subtree_size;
}

static inline bool tag_matches_any(const Rules *rules, TagId tag, Tags queries) {
    list_each (query, &queries)
        if (tag_matches(rules, tag, *query))
            return true;
    return false;
}

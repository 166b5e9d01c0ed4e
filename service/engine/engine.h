/* What the parts of the engine call in each other. Nothing outside this folder includes it.
 *
 * A command or a timer starts a chain. Whatever could re-enter the part that caused it (a trigger, an effect's
 * actions, a reaction's hit) joins the chain's queue instead of running at once. */
#pragma once

#include "engine/state.h"

/* Smaller amounts are what rounding left behind, and count as nothing. */
constexpr double EPSILON = 1e-6;

/* Budgets count actions, hits and events as steps. This much lesser work counts as one too. */
constexpr int OPERATIONS_A_STEP = 64;
/* What looking at a row, an effect or a trigger counts as, which covers the small sums that `charge` rounds away. */
constexpr int OPERATIONS_AN_ITEM = 8;

static inline void charge(Battle *battle, size_t operations) {
    battle->steps += (int64_t)(operations / OPERATIONS_A_STEP);
}

static inline bool is_alive(const Entity *entity) {
    return entity && entity->life == LIFE_ALIVE;
}

static inline Handle handle_of(const Entity *entity) {
    return entity ? entity->handle : 0;
}

static inline double seconds(int64_t time_ms) {
    return (double)time_ms / 1000;
}

static inline int64_t milliseconds(double duration) {
    return llround(CLAMP(duration, 0, LIMIT_DURATION_SECONDS) * 1000);
}

static inline int64_t later(const Battle *battle, int64_t delay_ms) {
    return delay_ms == NEVER ? NEVER : battle->time_ms + delay_ms;
}

/* As events tell it: 0 for what never ends. */
static inline int64_t time_left_ms(const Battle *battle, int64_t end_ms) {
    return end_ms == NEVER ? 0 : end_ms - battle->time_ms;
}

static inline Context context_of(const Entity *source, const Entity *target) {
    return (Context){.source = handle_of(source), .target = handle_of(target), .skill = -1, .element = -1};
}

static inline const Skill *skill_in(const Battle *battle, const Context *context) {
    return context->skill < 0 ? nullptr
                              : &battle->rules->characters.items[context->character].skills.items[context->skill];
}

static inline const Skill *skill_of(const Battle *battle, const Entity *entity, Press press) {
    return &character_of(battle, entity)->skills.items[press.skill];
}

/* chain.c */

void emit(Battle *battle, Event *event);
/* The chain's first fault is told at its end. */
void report_fault(Battle *battle, const char *cause, const char *place);
void tell_fault(Battle *battle);
/* False, with a fault, once the chain has used up its steps. */
static inline bool within_budget(Battle *battle, const char *place) {
    if (battle->steps - battle->chain_start < LIMIT_CHAIN_STEPS)
        return true;
    report_fault(battle, "chain_steps", place);
    return false;
}
/* Counts one step of the chain. False once it has gone too far or too deep. */
bool take_step(Battle *battle, const Context *context, const char *place);
/* Queues an action's work; its conditions have been met. */
void enqueue(Battle *battle, const Action *action, const Context *context);
/* Queues an action, conditions and all. `action` may be nullptr. */
void enqueue_checked(Battle *battle, const Action *action, const Context *context);
/* Notes that an entity has changed. Before the chain's next task, what depends on its state is worked out again: its
 * effects' `while`, its drains, its cast, whether it is held, and its timer. The `_settle` functions do that. */
void unsettle(Battle *battle, Entity *entity);
void finish_chain(Battle *battle);

/* deadlines.c */

/* Sets an entity's timer for the first of its deadlines. */
void entity_schedule(Battle *battle, Entity *entity);
/* Runs that deadline. */
void entity_wake(Battle *battle, Entity *entity);

/* timers.c */

void timer_add(Battle *battle, TimerKind kind, int subject, int64_t due_ms);
/* An entity has one timer, which this moves. NEVER takes it away. */
void timer_set_entity(Battle *battle, Entity *entity, int64_t due_ms);
Timer timer_pop(Battle *battle);

/* occupancy.c */

void occupancy_set(Occupancy *occupancy, size_t place, bool used);
/* Takes the lowest free place; -1 where there is none under `limit`. */
int occupancy_take(Occupancy *occupancy, size_t limit);

/* evaluate.c */

double evaluate_tree(Battle *battle, const Formula *formula, const Context *context);
/* `fallback` stands for a formula that the pack left out. */
static inline double evaluate(Battle *battle, const Formula *formula, const Context *context, double fallback) {
    return !formula->root                          ? fallback
           : formula->root->operation == OP_NUMBER ? formula->root->number
                                                   : evaluate_tree(battle, formula, context);
}
double evaluate_for_team(Battle *battle, const Formula *formula, int team);
static inline bool holds(Battle *battle, const Formula *condition, const Context *context) {
    return evaluate(battle, condition, context, 1) != 0;
}

/* explanations.c */

/* Only for a battle whose observer has `explain`. */
void explain(Battle *battle, int depth, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The factors of a hit's damage are held back, since other events come between them and the one that they explain. */
typedef struct {
    int depth;
    char *text;
} Note;
typedef LIST(Note) Notes;
double explained_factor(Battle *battle, Notes *notes, const Formula *formula, const Context *hit, const char *name,
                        double fallback);
/* Evaluates a factor of the hit. Its explanation goes to `notes`, or out at once if that is nullptr. */
static inline double factor(Battle *battle, Notes *notes, const Formula *formula, const Context *hit, const char *name,
                            double fallback) {
    return G_UNLIKELY(battle->observer.explain) ? explained_factor(battle, notes, formula, hit, name, fallback)
                                                : evaluate(battle, formula, hit, fallback);
}

/* entities.c */

Entity *entity_allocate(Battle *battle);
void entity_free(Entity *entity);
void entity_set_character(Battle *battle, Entity *entity, int character);
bool entity_check(const Battle *battle, const EntitySetup *setup, const char *path, Problem *problem);
Entity *entity_join(Battle *battle, const EntitySetup *setup, bool announce);
/* Makes a slot into a living entity. Its id, team and owner are the caller's to set. */
void entity_embody(Battle *battle, Entity *entity, int character, Vec3 position, Vec3 facing, NamedNumbers attributes);
void entity_announce(Battle *battle, const Entity *entity);
/* Gives what the character starts with: at its creation, and after each death. */
void entity_begin_life(Battle *battle, Entity *entity);
void entity_remove(Battle *battle, Entity *entity, const char *cause);
/* Who is credited with what `entity` does. */
Entity *entity_master(const Battle *battle, Entity *entity);
Relation relation_of(const Entity *source, const Entity *target);
int team_find(const Battle *battle, const char *name);

/* spawns.c */

Entity *entity_spawn(Battle *battle, const Action *action, const Context *context);
/* Ends its lifetime; or, for one that has gone already, the wait for its slot. */
void entity_expire(Battle *battle, Entity *entity, const char *cause);
void entities_release_departed(Battle *battle);

/* tags.c */

void count_tag(const Battle *battle, Entity *entity, TagId tag, int change);
void count_tags(const Battle *battle, Entity *entity, Tags tags, int change);
/* The first of `queries` that the entity bears, or none. */
TagId borne_tag(const Entity *entity, Tags queries);
/* The first of `queries` that it does not bear, or none. */
TagId missing_tag(const Entity *entity, Tags queries);
bool hit_has(Battle *battle, const Context *context, TagId query);

/* attributes.c */

double attribute_bounded(const Battle *battle, const double *values, int attribute, double value);
void attribute_refresh(Battle *battle, Entity *entity, int attribute);
/* Sets the base value. For health this is damage or healing that nothing reduces. */
void attribute_set(Battle *battle, const Context *context, Entity *entity, int attribute, double base);
double modified(double base, ModifierKind kind, double value, int stacks);

/* gauges.c */

double gauge_amount(const Battle *battle, const Entity *entity, int element);
double gauge_decay(const Battle *battle, const Entity *entity, int element);
/* `offered` is what the element's formulas call amount. A negative `amount` or `decay`, and a zero `duration_ms`, ask
 * for the element's own. */
typedef struct {
    int element;
    double offered, amount, decay;
    int64_t duration_ms;
} Attachment;
void gauge_attach(Battle *battle, const Context *context, Entity *entity, Attachment attachment);
/* Returns how much it took. */
double gauge_take(Battle *battle, const Context *context, Entity *entity, int element, double amount,
                  const char *cause);
void gauges_remove(Battle *battle, const Context *context, Entity *entity, ElementSet elements, const char *cause);
void gauge_expire(Battle *battle, Entity *entity, int element);
void gauges_settle(Battle *battle, Entity *entity);
#define elements_each(element, set)                                                                                    \
    for (ElementSet rest_ = (set); rest_ && ((element) = __builtin_ctzll(rest_), true); rest_ &= rest_ - 1)

/* effects.c */

typedef struct {
    int effect, stacks;
    MaybeNumber magnitude;
    int64_t duration_ms; /* 0: the effect's own */
    bool reset_period;
} Application;
void effect_apply(Battle *battle, const Context *context, Entity *entity, Application application);
void effect_count_tags(const Battle *battle, Entity *entity, const Effect *effect, int change);
void effect_describe(const Battle *battle, const ActiveEffect *active, Context *context);
void effect_tick(Battle *battle, Entity *entity, size_t index);
void effect_expire(Battle *battle, Entity *entity, size_t index);
void effect_remove(Battle *battle, Entity *entity, size_t index, const char *cause);
/* Takes up to `stacks` from each effect that matches, and removes the elements that do. */
void cleanse(Battle *battle, const Context *context, Entity *entity, Tags queries, int stacks);
void effects_settle(Battle *battle, Entity *entity);
/* Returns what is left of `damage`. */
double shields_absorb(Battle *battle, const Context *hit, Entity *entity, double damage);

/* triggers.c */

/* False where no trigger of the bearer's can be on the event. */
static inline bool may_heed(const Battle *battle, const Entity *bearer, TriggerEvent event) {
    const Rules *rules = battle->rules;
    return (rules->triggers.events | character_of(battle, bearer)->triggers.events |
            (bearer->effects.count ? rules->effect_events : 0) |
            (mode_of(battle) ? mode_of(battle)->triggers.events : 0)) &
           1U << event;
}
void fire_heeded(Battle *battle, TriggerEvent event, Entity *bearer, const Entity *other, const Context *context,
                 TagId subject);
/* In a trigger the source is `bearer` and the target is `other`. `match` is tried on `subject`, or else on the hit. */
static inline void fire(Battle *battle, TriggerEvent event, Entity *bearer, const Entity *other, const Context *context,
                        TagId subject) {
    if (is_alive(bearer) && may_heed(battle, bearer, event))
        fire_heeded(battle, event, bearer, other, context, subject);
}
void fire_health_below(Battle *battle, Entity *bearer, const Context *context, double health_before);

/* counters.c */

double counter_advance(Battle *battle, CounterUse use, Entity *target, Handle source);
/* The next number of the counter's sequence; 1 where there is no counter. */
static inline double counter_next(Battle *battle, CounterUse use, Entity *target, Handle source) {
    return use.counter < 0 || !target ? 1 : counter_advance(battle, use, target, source);
}

/* actions.c */

/* Checks an action's conditions, and does its work now or after its delay. `action` may be nullptr. */
void action_start(Battle *battle, const Action *action, const Context *context);
void action_perform(Battle *battle, const Action *action, const Context *context);
/* What a hit or an area does to one of those that it reached. */
void action_land(Battle *battle, const Action *action, const Context *context, Entity *target);
void emit_cue(Battle *battle, const Context *context, TagId cue, double magnitude);

/* hits.c */

/* `hit` holds the parties, the element, the tags, the amount and the base damage. False unless it took effect. */
bool hit_resolve(Battle *battle, Context *hit, const HitRule *rule, Entity *target);
/* The same for a hit that an action describes. */
bool hit_land(Battle *battle, Context *hit, const Action *action, Entity *target);
/* Tells of it where the target is immune. */
bool hit_is_resisted(Battle *battle, const Context *hit, const Entity *target);

/* reactions.c */

constexpr int MAX_CUES = 16;
/* What the rows leave for the rest of the hit. */
typedef struct {
    bool attaches;
    TagId reaction; /* the last that changed the damage */
    TagId cues[MAX_CUES];
    size_t cue_count;
} Meeting;
void meet_rows(Battle *battle, Context *hit, Entity *target, Meeting *meeting);
/* Call once the hit's damage is known, which is the cues' magnitude. */
void show_cues(Battle *battle, const Context *hit, const Meeting *meeting);
/* Lets an attached element meet the rows as a hit of its own amount would. */
void gauge_react(Battle *battle, const Context *context, Entity *entity, int element);

/* health.c */

void health_lose(Battle *battle, const Context *context, Entity *target, double amount, Event *damage);
void health_gain(Battle *battle, const Context *context, Entity *target, double amount);
void add_threat(Battle *battle, Entity *target, Entity *source, double threat);
/* Ends all that goes on in an entity that has died or gone. */
void strip(Battle *battle, Entity *entity, const char *cause);
void die(Battle *battle, const Context *context, Entity *entity);
void revive(Battle *battle, Entity *entity, const Entity *source, double fraction);
void respawn(Battle *battle, Entity *entity);

/* shapes.c */

typedef struct {
    Vec3 origin, axis;
} Placement;
Placement place_shape(const Battle *battle, const Shape *shape, const Context *context);
/* `offset` as seen by one who faces +x, turned about the up axis to `facing`. */
Vec3 turned(const Battle *battle, Vec3 offset, Vec3 facing);
/* `facing` with no part along the up axis. */
Vec3 level_facing(const Battle *battle, Vec3 facing);
/* No part of the shape is further from its origin than this. */
static inline double shape_extent(const Shape *shape) {
    return shape->type == SHAPE_BOX      ? vec_length(shape->half_size)
           : shape->type == SHAPE_SPHERE ? shape->radius
                                         : shape->range + shape->radius;
}
/* For a body at `to` from the origin, which is known to be within the shape's extent. */
bool shape_touches(const Battle *battle, const Shape *shape, Placement placement, Vec3 to, double body);
/* How far along the way from `from` by `travel` a body first touches a sphere or a box: 0 to 1, or more if never. */
double shape_entry(const Battle *battle, const Shape *shape, Vec3 forward, Vec3 from, Vec3 travel, double body);

/* targets.c */

bool may_reach(const Battle *battle, const Action *action, const Context *context, const Entity *source,
               const Entity *target);
/* Adds to `battle->candidates`, in order, those that the shape has met on its way from `from` since `since_ms`. */
void find_swept(Battle *battle, const Action *action, const Context *context, Vec3 from, Placement placement,
                int64_t since_ms);
/* Lands on those in the shape that pass the action's filters, nearest first. */
void land_within(Battle *battle, const Action *action, const Context *context, Placement placement);
bool passes_filter(Battle *battle, const Action *action, const Context *context, const Entity *target);

/* space.c */

/* Call after an entity's motion or radius has changed, and when its slot is filled or vacated. */
void space_update(Battle *battle, Entity *entity);
/* Fills `battle->nearby`, in slot order, with at least each entity whose body comes within `reach` of the line from
 * `from` to `to`: now, or as long ago as a search may look. It may leave out all but the objects of `spared_team`,
 * which is -1 for none. */
void space_find(Battle *battle, Vec3 from, Vec3 to, double reach, int spared_team);

/* volumes.c */

void volume_launch(Battle *battle, const Action *action, const Context *context);
void volume_step(Battle *battle, int slot);

/* movement.c */

Vec3 position_rewound(const Entity *entity, int64_t time_ms);
static inline Vec3 position_at(const Entity *entity, int64_t time_ms) {
    return time_ms >= entity->motion.start_ms ? motion_position(&entity->motion, time_ms)
                                              : position_rewound(entity, time_ms);
}
/* From an entity's centre to the edge of the target's body, where that was `rewind_ms` ago. */
double gap_to(const Battle *battle, const Entity *entity, const Entity *target, int rewind_ms);
/* A duration of 0 places the entity at once. */
void move_to(Battle *battle, Entity *entity, MotionKind kind, Vec3 destination, int64_t duration_ms);
void move_stop(Battle *battle, Entity *entity);
static inline bool is_moving(const Battle *battle, const Entity *entity, MotionKind kind) {
    return entity->motion.kind == kind && entity->motion.end_ms > battle->time_ms;
}
/* The same as move_to, but with no event and no regard for the bounds. */
void set_motion(Battle *battle, Entity *entity, MotionKind kind, Vec3 destination, int64_t duration_ms);
Vec3 within_bounds(const Battle *battle, Vec3 position);

/* strides.c */

bool move_report(Battle *battle, Entity *entity, const Command *command, Problem *problem);
void movement_settle(Battle *battle, Entity *entity);
/* Call before an entity's speed changes. */
void stride_settle(Battle *battle, Entity *entity);
void stride_reset(Battle *battle, Entity *entity);

/* footing.c */

/* Notes a report of where an entity stands, once it has been accepted. Only a player's time in the air is counted. */
void footing_report(Battle *battle, Entity *entity, bool aloft);
/* Puts one that has stayed up too long back down. */
void footing_check(Battle *battle, Entity *entity);
/* Ends the jump of one whose player no longer moves it. */
void footing_regain(Battle *battle, Entity *entity);
bool is_aloft_too_long(Battle *battle, const Entity *entity);

/* presses.c */

/* `command` is the id that a queued press answers to. It and `problem` may be nullptr. */
Outcome press_skill(Battle *battle, Entity *entity, Press press, const char *command, Problem *problem);
void press_start_queued(Battle *battle, Entity *entity);
void press_drop_queued(Battle *battle, Entity *entity, const char *cause);

/* casts.c */

/* Cancels the present cast, if there is one. */
void cast_start(Battle *battle, Entity *entity, Press press, const char *command);
Context cast_context(const Entity *entity);
int64_t cast_due(const Battle *battle, const Entity *entity);
bool cast_strikes_now(const Battle *battle, const Entity *entity);
void cast_run_due(Battle *battle, Entity *entity);
void cast_interrupt(Battle *battle, Entity *entity, const char *cause);
void cast_settle(Battle *battle, Entity *entity);

/* modes.c */

void mode_begin(Battle *battle);
void mode_tick(Battle *battle);
void mode_judge(Battle *battle);
void battle_end(Battle *battle, int winner, EndCause cause);
double team_value(Battle *battle, int team, Operation operation, TagId tag);

/* bots.c */

void bot_set(Battle *battle, Entity *entity, bool bot);
void bot_think(Battle *battle, Entity *entity);

/* lookups.c */

/* Refuses a name that is not among `names`. */
bool refuse_unknown(Problem *problem, const char *field, const char *kind, const char *name, const Names *names);
/* A nullptr `id` finds no one, and is not refused. */
bool find_entity(const Battle *battle, const char *field, const char *id, Entity **found, Problem *problem);
typedef enum { ANY_TAG, ELEMENT_TAG, EFFECT_TAG } TagKind;
/* TAG_NONE where it is refused. */
TagId find_tag(const Rules *rules, const char *field, const char *name, TagKind kind, Problem *problem);

/* commands.c */

Outcome command_run(Battle *battle, const Command *command, Problem *problem);

/* battle.c */

Battle *battle_allocate(const Rules *rules, Observer observer);

/* Status effects: applying, stacking, ticking and removing them. An `index` is into the entity's `effects`. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/formula_fields.h"

/* The life in which an effect's source applied it. */
typedef struct {
    int16_t team; /* plus one; 0 where it is not known */
    bool past;
} EffectOrigin;

typedef struct {
    int effect, stacks;
    int64_t instance;
    Handle source;
    EffectOrigin origin;
    int64_t duration_ms, ends_ms, next_tick_ms, last_tick_ms, ticks;
    double duration_rest_ms, end_carry_ms, tick_carry_ms; /* what rounding has left over: see rules/period.h */
    double magnitude, shield;
    double modifiers[LIMIT_MODIFIERS];
} ActiveEffect;

typedef struct {
    int effect, stacks;
    MaybeNumber magnitude;
    double duration_ms; /* unrounded; 0: the effect's own */
    bool reset_period;
} EffectApplication;

void effect_apply(Battle *battle, const Context *context, Entity *entity, EffectApplication application);
void effect_tick(Battle *battle, Entity *entity, size_t index);
void effect_expire(Battle *battle, Entity *entity, size_t index);
void effect_remove(Battle *battle, Entity *entity, size_t index, const char *cause);
/* Removes the effect if it has no more than `stacks`. */
void effect_lose_stacks(Battle *battle, Entity *entity, size_t index, int stacks, const char *cause);
/* Moves the `on_field` effects, with no actions or triggers. One that `to` has already, or has no room for, stays. */
void effects_hand_over(Battle *battle, Entity *from, Entity *to);
/* Takes up to `stacks` from each effect that matches `queries`, and removes the elements that match. */
void effects_cleanse(Battle *battle, const Context *context, Entity *entity, Tags queries, int stacks);
/* The same for the applications that the context's source made. It leaves elements alone. */
void effects_remove_own(Battle *battle, const Context *context, Entity *entity, Tags queries, int stacks);
/* Removes the effects whose `while` condition is now false. */
void effects_reevaluate(Battle *battle, Entity *entity);
/* Spends the entity's shields, and returns what is left of `damage`. */
double effects_absorb_damage(Battle *battle, const Context *hit, Entity *entity, double damage);

/* Whether one of the queries matches the effect's name, its `tags` or its `grants`. */
bool effect_matches(Battle *battle, const Effect *effect, Tags queries);
const Effect *effect_rule(const Battle *battle, const ActiveEffect *active);
/* For the effect's own formulas and actions: the source applied it, and the target is its bearer. The context lasts to
 * the end of the caller's block. It is filled in place, since returning one would copy it. */
#define effect_context(battle, entity, active) effect_context_init(&(Context){}, battle, entity, active)
Context *effect_context_init(Context *zeroed, const Battle *battle, const Entity *entity, const ActiveEffect *active);
/* Adds `change` to the counts of the effect's own tag and of those that it grants. */
void effect_count_tags(const Battle *battle, Entity *entity, const Effect *effect, int change);
/* Sets the context's cause, and the values that formulas read about the effect. */
void effect_fill_context(const Battle *battle, const Entity *entity, const ActiveEffect *active, Context *context);
/* One of the numbers of an application's effect, which may be a formula. */
#define effect_field(battle, entity, active, member)                                                                   \
    field_of(battle, effect_rule(battle, active), member, *effect_context(battle, entity, active))
/* The effect as it is now, for an event. */
EffectStateFields effect_fields(const Battle *battle, const Entity *entity, const ActiveEffect *active);

/* Finds the triggers that an occurrence sets off, and queues their actions on the chain. An entity's triggers are those
 * of its character and its effects, and those of the pack and the mode. */
#pragma once

#include "engine/core/context.h"
#include "engine/entities/entity.h"

/* A quick test: false where none of the holder's triggers can be for `event`. */
static inline bool has_trigger(const Battle *battle, const Entity *holder, TriggerEvent event) {
    const Rules *rules = battle->rules;
    if (!(rules->trigger_events & trigger_bit(event)))
        return false;
    return (rules->triggers.events | character_of(battle, holder)->triggers.events |
            (holder->effects.count ? rules->effect_events : 0) |
            (mode_of(battle) ? mode_of(battle)->triggers.events : 0)) &
           trigger_bit(event);
}

/* Something that happens to `holder`. A trigger's `match` tests `effect` if there is one, or else `subject` if there is
 * one, or else the hit in `context`. */
typedef struct {
    TriggerEvent event;
    Entity *holder;
    const Entity *other;
    const Context *context;
    TagId subject;
    const Effect *effect;
    double fraction_before, fraction_after;
    int attribute; /* of a rise or a fall, and its former value */
    double before;
} Occurrence;

/* Tests `match`, `when` and `limit`, and sets the context of the trigger's actions. `active` may be nullptr. */
bool trigger_accepts(Battle *battle, const Trigger *trigger, const Occurrence *occurrence, const ActiveEffect *active,
                     Context *context);

typedef struct {
    const Trigger *trigger;
    int64_t instance; /* of the effect that has it, or 0 */
} Listener;

typedef LIST(Listener) Listeners;

static inline void listeners_free(Listeners *listeners) {
    list_free(listeners);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listeners, listeners_free)

/* The holder's triggers for the event and the stage, in the order in which they fire. */
Listeners triggers_listening(Battle *battle, const Occurrence *occurrence, TriggerStage stage);

/* The slow path of triggers_fire. */
void triggers_fire_matching(Battle *battle, TriggerEvent event, Entity *holder, const Entity *other,
                            const Context *context, TagId subject);

/* In a trigger's actions, the source is `holder` and the target is `other`. Its `match` is tested against `subject`, or
 * against the hit in `context` where that is TAG_NONE. */
static inline void triggers_fire(Battle *battle, TriggerEvent event, Entity *holder, const Entity *other,
                                 const Context *context, TagId subject) {
    if (entity_is_alive(holder) && has_trigger(battle, holder, event))
        triggers_fire_matching(battle, event, holder, other, context, subject);
}

/* Fires those whose threshold the holder's health has just fallen through. */
void triggers_fire_health_below(Battle *battle, Entity *holder, const Context *context, double health_before);

/* The slow path of triggers_fire_change. */
void triggers_fire_rise_or_fall(Battle *battle, Entity *holder, const Context *cause, int attribute, double before);

/* Call when the attribute's value has changed from `before`. `cause` is nullptr where nobody changed it directly. */
static inline void triggers_fire_change(Battle *battle, Entity *holder, const Context *cause, int attribute,
                                        double before) {
    if (battle->rules->attributes.items[attribute].watched)
        triggers_fire_rise_or_fall(battle, holder, cause, attribute, before);
}

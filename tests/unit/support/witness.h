/* Follows a battle by its events alone, and aborts where they break a promise or disagree with its state. The property
 * tests and the fuzzers share it. */
#pragma once

#include "engine/soundness.h"
#include "wire/events.h"
#include <xxhash.h>

#define promise(condition) g_assert_true(condition)

typedef struct {
    bool placed; /* false until its setup has been taken from the state, as a snapshot would give it */
    double health;
    Motion motion;
    int64_t effects, elements; /* sums of their instances and of their names' hashes */
    GHashTable *known;         /* which of those are in the sums */
} Seen;

/* Start from zero. */
typedef struct {
    int64_t seq, time_ms, counts[EVENT_TYPE_COUNT];
    uint64_t hash; /* of the text of every event */
    GHashTable *entities;
    Buffer text;
} Witness;

static inline void seen_free(void *seen) {
    g_hash_table_destroy(((Seen *)seen)->known);
    g_free(seen);
}

static inline void witness_free(Witness *witness) {
    g_clear_pointer(&witness->entities, g_hash_table_destroy);
    list_free(&witness->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Witness, witness_free)

static inline Seen *witness_of(Witness *witness, const char *id) {
    if (!witness->entities)
        witness->entities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, seen_free);
    Seen *seen = g_hash_table_lookup(witness->entities, id);
    if (!seen) {
        seen = g_new0(Seen, 1);
        seen->known = g_hash_table_new(nullptr, nullptr);
        g_hash_table_insert(witness->entities, g_strdup(id), seen);
    }
    return seen;
}

static inline void seen_gain(Seen *seen, int64_t *sum, int64_t key) {
    *sum += g_hash_table_add(seen->known, GSIZE_TO_POINTER(key)) ? key : 0;
}

static inline void seen_lose(Seen *seen, int64_t *sum, int64_t key) {
    promise(g_hash_table_remove(seen->known, GSIZE_TO_POINTER(key)));
    *sum -= key;
}

static inline int64_t element_key(const char *name) {
    return -1 - (int64_t)g_str_hash(name);
}

static inline void seen_follow(Seen *seen, const Event *event) {
    switch (event->type) {
    case EVENT_DAMAGE:
        promise(event->amount >= 0 && (!seen->placed || seen->health > 0));
        promise(!seen->placed || fabs(MAX(seen->health - event->amount, 0) - event->health) < 1e-3);
        seen->health = event->health;
        break;
    case EVENT_HEALED:
    case EVENT_REVIVED:
        promise(!seen->placed || (event->type == EVENT_REVIVED) == (seen->health == 0));
        seen->health = event->health;
        break;
    case EVENT_DIED:
        seen->health = 0;
        break;
    case EVENT_ATTRIBUTE_CHANGED:
        seen->health = strcmp(event->attribute, "health") == 0 ? event->value : seen->health;
        break;
    case EVENT_ENTITY_ADDED:
        seen->placed = true;
        seen->health = event->health;
        seen->motion = (Motion){.from = *event->position, .to = *event->position};
        break;
    case EVENT_MOVED:
        if (event->position)
            seen->motion =
                (Motion){MOTION_WALK, *event->position, *(event->destination ? event->destination : event->position),
                         event->time_ms, event->time_ms + event->duration_ms};
        break;
    case EVENT_EFFECT_APPLIED:
        seen_gain(seen, &seen->effects, event->instance);
        break;
    case EVENT_EFFECT_REMOVED:
        seen_lose(seen, &seen->effects, event->instance);
        break;
    case EVENT_ELEMENT_APPLIED:
        seen_gain(seen, &seen->elements, element_key(event->element));
        break;
    case EVENT_ELEMENT_REMOVED:
        if (event->remaining == 0)
            seen_lose(seen, &seen->elements, element_key(event->element));
        break;
    default:
        break;
    }
}

static inline void witness_event(void *context, const Event *event) {
    Witness *witness = context;
    promise(event->seq == ++witness->seq);
    promise(event->time_ms >= witness->time_ms);
    promise(event->duration_ms >= 0);
    promise(isfinite(event->amount + event->health + event->absorbed + event->acceleration));
    promise(witness->counts[EVENT_MATCH_ENDED] == 0);
    witness->time_ms = event->time_ms;
    witness->counts[event->type]++;
    witness->text.count = 0;
    event_write(&witness->text, event, nullptr);
    witness->hash = XXH3_64bits_withSeed(witness->text.items, witness->text.count, witness->hash);
    if (event->target)
        seen_follow(witness_of(witness, event->target), event);
}

static inline Observer witness_observer(Witness *witness) {
    return (Observer){witness_event, nullptr, witness};
}

static inline void seen_check(Seen *seen, const Battle *battle, const Entity *entity) {
    if (!seen->placed)
        *seen = (Seen){true,       entity->attributes[ATTRIBUTE_HEALTH], entity->motion, seen->effects, seen->elements,
                       seen->known};
    promise(seen->health == entity->attributes[ATTRIBUTE_HEALTH]);
    promise(vec_distance(motion_position(&seen->motion, battle->time_ms), position_of(battle, entity)) == 0);
    int64_t effects = 0, elements = 0;
    list_each (active, &entity->effects)
        effects += active->instance;
    for (int element = 0; element < (int)battle->rules->elements.count; element++)
        if ((entity->attached & element_bit(element)) && !battle->rules->elements.items[element].hidden)
            elements += element_key(tag_name(battle->rules, element_tag(battle->rules, element)));
    promise(seen->effects == effects);
    promise(seen->elements == elements);
    promise(entity->life == LIFE_ALIVE || !entity->cast.id || battle->phase == PHASE_ENDED);
}

/* Call once the battle is created, and then between any two commands. */
static inline void witness_check(Witness *witness, const Battle *battle) {
    promise(battle_is_sound(battle));
    promise(witness->seq == battle->seq);
    promise(battle_next_due(battle) > battle->time_ms);
    list_each (entity, &battle->entities)
        if (is_present(*entity))
            seen_check(witness_of(witness, (*entity)->id), battle, *entity);
}

static inline uint64_t state_hash(const Battle *battle) {
    Buffer saved = {};
    battle_save(battle, &saved);
    uint64_t hash = XXH3_64bits(saved.items, saved.count);
    list_free(&saved);
    return hash;
}

/* Destroys `battle`, and gives what its saved form restores to. */
static inline Battle *restarted(Battle *battle) {
    Buffer saved = {};
    battle_save(battle, &saved);
    Battle *restored = battle_restore(battle->rules, buffer_from(&saved, 0), DATA_VERSION, battle->observer);
    promise(restored != nullptr);
    promise(state_hash(restored) == XXH3_64bits(saved.items, saved.count));
    list_free(&saved);
    battle_destroy(battle);
    return restored;
}

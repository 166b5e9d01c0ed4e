/* Tracks a battle from its events alone, as a client would, and aborts where they break an invariant or disagree with
 * the battle's state. The property tests and the fuzzers share it. */
#pragma once

#include "engine/entities/entity.h"
#include "engine/save/state_validation.h"
#include "engine/view.h"
#include "engine/world/movement.h"
#include "wire/events.h"
#include <xxhash.h>

#define require(condition) g_assert_true(condition)

typedef struct {
    bool placed; /* false until its starting state is known, from entity_added or from the battle */
    double health;
    Motion motion;
    int64_t effects, elements; /* sums of their instances and of their names' hashes */
    GHashTable *known;         /* which of those are in the sums */
} TrackedEntity;

/* Initialize with zeros. */
typedef struct {
    int64_t seq, time_ms, counts[EVENT_TYPE_COUNT];
    uint64_t hash; /* of the text of every event */
    GHashTable *entities;
    Buffer text;
} EventChecker;

static inline void tracked_free(void *tracked) {
    g_hash_table_destroy(((TrackedEntity *)tracked)->known);
    g_free(tracked);
}

static inline void checker_free(EventChecker *checker) {
    g_clear_pointer(&checker->entities, g_hash_table_destroy);
    list_free(&checker->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EventChecker, checker_free)

static inline TrackedEntity *checker_entity(EventChecker *checker, const char *id) {
    if (!checker->entities)
        checker->entities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, tracked_free);
    TrackedEntity *tracked = g_hash_table_lookup(checker->entities, id);
    if (!tracked) {
        tracked = g_new0(TrackedEntity, 1);
        tracked->known = g_hash_table_new(nullptr, nullptr);
        g_hash_table_insert(checker->entities, g_strdup(id), tracked);
    }
    return tracked;
}

static inline void tracked_add(TrackedEntity *tracked, int64_t *sum, int64_t key) {
    *sum += g_hash_table_add(tracked->known, GSIZE_TO_POINTER(key)) ? key : 0;
}

static inline void tracked_remove(TrackedEntity *tracked, int64_t *sum, int64_t key) {
    require(g_hash_table_remove(tracked->known, GSIZE_TO_POINTER(key)));
    *sum -= key;
}

static inline int64_t element_key(const char *name) {
    return -1 - (int64_t)g_str_hash(name);
}

static inline void tracked_apply(TrackedEntity *tracked, const Event *event) {
    switch (event->type) {
    case EVENT_DAMAGE:
        require(event->damage.amount >= 0 && (!tracked->placed || tracked->health > 0));
        require(!tracked->placed || fabs(MAX(tracked->health - event->damage.amount, 0) - event->damage.health) < 1e-3);
        tracked->health = event->damage.health;
        break;
    case EVENT_HEALED:
    case EVENT_REVIVED:
        require(!tracked->placed || (event->type == EVENT_REVIVED) == (tracked->health == 0));
        tracked->health = event->type == EVENT_REVIVED ? event->revived.health : event->healed.health;
        break;
    case EVENT_DIED:
        tracked->health = 0;
        break;
    case EVENT_ATTRIBUTE_CHANGED:
        tracked->health = strcmp(event->attribute_changed.attribute, "health") == 0 ? event->attribute_changed.value
                                                                                    : tracked->health;
        break;
    case EVENT_ENTITY_ADDED:
        tracked->placed = true;
        tracked->health = event->entity_added.health;
        tracked->motion = (Motion){.from = *event->entity_added.position, .to = *event->entity_added.position};
        break;
    case EVENT_MOVED:
        const MovedEvent *moved = &event->moved;
        if (moved->position)
            tracked->motion =
                (Motion){MOTION_WALK, *moved->position, *(moved->destination ? moved->destination : moved->position),
                         event->time_ms, event->time_ms + moved->duration_ms};
        break;
    case EVENT_EFFECT_APPLIED:
        tracked_add(tracked, &tracked->effects, event->effect_applied.state.instance);
        break;
    case EVENT_EFFECT_REMOVED:
        tracked_remove(tracked, &tracked->effects, event->effect_removed.instance);
        break;
    case EVENT_ELEMENT_APPLIED:
        tracked_add(tracked, &tracked->elements, element_key(event->element_applied.gauge.element));
        break;
    case EVENT_ELEMENT_REMOVED:
        if (event->element_removed.remaining == 0)
            tracked_remove(tracked, &tracked->elements, element_key(event->element_removed.gauge.element));
        break;
    default:
        break;
    }
}

static inline void checker_on_event(void *context, const Event *event) {
    EventChecker *checker = context;
    require(event->seq == ++checker->seq);
    require(event->time_ms >= checker->time_ms);
    require(checker->counts[EVENT_MATCH_ENDED] == 0);
    checker->time_ms = event->time_ms;
    checker->counts[event->type]++;
    checker->text.count = 0;
    event_write(&checker->text, event, nullptr);
    checker->hash = XXH3_64bits_withSeed(checker->text.items, checker->text.count, checker->hash);
    for (const EventField *field = EVENT_SPECS[event->type].fields; field->name; field++) {
        const void *value = event_value(event, field);
        require(field->kind != EVENT_VALUE_SECONDS || *(const int64_t *)value >= 0);
        require(field->kind != EVENT_VALUE_NUMBER || isfinite(*(const double *)value));
        if (strcmp(field->name, "target") == 0 && *(const char *const *)value)
            tracked_apply(checker_entity(checker, *(const char *const *)value), event);
    }
}

static inline Observer checker_observer(EventChecker *checker) {
    return (Observer){checker_on_event, nullptr, checker};
}

static inline void tracked_compare(TrackedEntity *tracked, const Battle *battle, const Entity *entity) {
    if (!tracked->placed)
        *tracked = (TrackedEntity){
            true,          entity->attributes[ATTRIBUTE_HEALTH], entity->motion, tracked->effects, tracked->elements,
            tracked->known};
    require(tracked->health == entity->attributes[ATTRIBUTE_HEALTH]);
    const Entity *carrier = entity_of(battle, entity->attachment.carrier);
    require(vec_distance(
                motion_position(entity_is_off_field(entity) ? &carrier->motion : &tracked->motion, battle->time_ms),
                position_of(battle, entity)) == 0);
    int64_t effects = 0, elements = 0;
    list_each (active, &entity->effects)
        effects += active->instance;
    for (int element = 0; element < (int)battle->rules->elements.count; element++)
        if ((entity->attached & element_bit(element)) && !battle->rules->elements.items[element].hidden)
            elements += element_key(tag_name(battle->rules, element_tag(battle->rules, element)));
    require(tracked->effects == effects);
    require(tracked->elements == elements);
    require(entity->life == LIFE_ALIVE || !entity->cast.id || battle->phase == PHASE_ENDED);
}

/* Call once the battle is created, and then between any two commands. */
static inline void checker_compare(EventChecker *checker, const Battle *battle) {
    require(battle_is_valid(battle));
    require(checker->seq == battle->seq);
    require(battle_next_due(battle) > battle->time_ms);
    list_each (entity, &battle->entities)
        if (entity_is_present(*entity))
            tracked_compare(checker_entity(checker, (*entity)->id), battle, *entity);
}

static inline uint64_t state_hash(const Battle *battle) {
    Buffer saved = {};
    battle_save(battle, &saved);
    uint64_t hash = XXH3_64bits(saved.items, saved.count);
    list_free(&saved);
    return hash;
}

/* Destroys `battle`, and gives what its saved form restores to. */
static inline Battle *saved_and_restored(Battle *battle) {
    Buffer saved = {};
    battle_save(battle, &saved);
    Battle *restored = battle_restore(battle->rules, buffer_from(&saved, 0), DATA_VERSION, battle->observer);
    require(restored != nullptr);
    require(state_hash(restored) == XXH3_64bits(saved.items, saved.count));
    list_free(&saved);
    battle_destroy(battle);
    return restored;
}

/* Hit volumes: shapes that outlast their action. They are sweeps, projectiles, zones and telegraphs. Each holds a slot
 * here, and has a TIMER_VOLUME. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/slot_bitmap.h"
#include "engine/view.h"
#include "engine/world/hit_set.h"
#include "engine/world/shapes.h"

/* The part of its flight that a projectile is in. Clients see each as a projectile of its own. */
typedef enum {
    LEG_OUT = 0,    /* as launched or reflected */
    LEG_BOUNCE = 1, /* to the context's target */
    LEG_RETURN = 2, /* to its source */
} Leg;

typedef struct {
    int64_t instance; /* 0: a free slot */
    int action;
    Context context;
    Vec3 position, direction; /* at `last_ms` */
    int64_t start_ms, last_ms;
    HitSet already_hit;
    int64_t age_ms;   /* of one that counts turns */
    Action *resolved; /* its own copy of an action that has `fields`. The slot keeps the memory. */
    Leg leg;
    int earlier_hits; /* how many of `already_hit` came before this leg */
} Volume;

/* What stopped a volume on its way. */
typedef struct {
    Entity *entity; /* nullptr if nothing did */
    bool blocked, reflected;
} Stop;

/* The hit that a volume is dealing. */
typedef struct {
    const Volume *volume;
    Handle target;
    bool reflected;
} Strike;

/* Gives the volume its own copy of `action`. */
Action *volume_copy_action(Volume *volume, const Action *action);

typedef struct {
    LIST(Volume *) slots;
    SlotBitmap used; /* not saved */
    Strike strike;   /* only during a step */
} Volumes;

void volumes_free(Volumes *volumes);
/* Call once the slots have been restored. */
void volumes_rebuild(Volumes *volumes);

/* Reports a fault where there are too many. */
void volume_launch(Battle *battle, const Action *action, const Context *context);
/* Runs a TIMER_VOLUME: moves the volume, applies its action, and ends it when its time is up. */
void volume_step(Battle *battle, int slot);
/* Ends it and frees its slot, with no actions. The caller has removed its timer. */
void volume_cancel(Battle *battle, int slot);

/* In a mode with turns, zones and telegraphs count those. They have a timer only in the instant in which they strike.
 */
bool volume_counts_turns(const Battle *battle, const Volume *volume);
/* Makes such a volume one turn older. */
void volume_age(Battle *battle, int slot);
/* The clock of its `start_ms` and `last_ms`. */
int64_t volume_clock_ms(const Battle *battle, const Volume *volume);

Handle volume_source(const Battle *battle, int slot);
int64_t volume_end_ms(const Battle *battle, int slot);
/* Passes `visit` a projectile_launched or zone_started event for each volume that clients see, as it is now. */
void volumes_describe(const Battle *battle, EventVisitor *visit, void *context);

const Action *volume_action(const Battle *battle, const Volume *volume);
/* Moves it, and applies its action once to each entity in its way. It stops at a barrier, at one who reflects it, or
 * once it has hit `cap` entities. */
Stop volume_travel(Battle *battle, Volume *volume, Placement to, size_t cap);
/* Tell clients that it has begun, or ended. */
void volume_emit_start(Battle *battle, const Volume *volume);
void volume_emit_end(Battle *battle, const Volume *volume);

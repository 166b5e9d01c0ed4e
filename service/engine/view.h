/* Read-only views of a battle, for snapshots, results and reports. Pointers in a view are valid until the battle next
 * changes. Times are match times, and NEVER for what is not due. For what counts turns, each turn that is left
 * stands as one second from now. */
#pragma once

#include "engine/battle.h"

/* Saves store these numbers. */
typedef enum : uint8_t { PHASE_COUNTDOWN = 0, PHASE_RUNNING = 1, PHASE_ENDED = 2 } Phase;

typedef struct {
    const Rules *rules;
    const Mode *mode; /* nullptr where it has none */
    Phase phase;
    EndCause end_cause; /* once it has ended */
    const char *winner; /* a team's name, or nullptr */
    size_t team_count;
    int64_t cycle; /* of turns */
    int round;
    int64_t starts_ms;       /* of the present round, or of the next during a countdown */
    const double *variables; /* in the pack's order */
} BattleView;

BattleView view_battle(const Battle *battle);

typedef struct {
    const char *name;
    int64_t kills, deaths;
    bool won;
    bool contends; /* a contestant has joined it. Clients are shown no other team. */
    int rounds_won;
    const double *variables;
} TeamView;

TeamView view_team(const Battle *battle, size_t team);

/* Each `slot` below is less than battle_slot_count. */

/* Whether the slot holds an entity that is in the battle now, alive or dead. */
bool view_is_present(const Battle *battle, size_t slot);
/* Whether it holds a contestant, even if it has since been removed. */
bool view_is_contestant(const Battle *battle, size_t slot);

/* The rest are only for a slot of which one of those is true. */

typedef struct {
    double damage_dealt, damage_taken, healing;
    int64_t kills, deaths, assists, reactions;
} Statistics;

typedef struct {
    const char *id, *team;
    const char *owner; /* nullptr unless it was spawned */
    const Character *character;
    bool alive, bot, forfeited, airborne;
    Vec3 position, facing;
    Vec3 destination; /* of its latest move, which ends at `arrival_ms` */
    int64_t arrival_ms, respawn_ms, expires_ms;
    SPAN(const double) attributes; /* those that clients get, in the pack's order */
    Statistics statistics;
    int place; /* in the order of turns, or 0 */
    bool acting;
    int64_t turn_ends_ms;
    const char *carrier; /* of a part, or nullptr */
    const char *party;   /* the leader that it has joined, or nullptr */
    bool off_field, has_loadout;
    int64_t switch_ready_ms;
} EntityView;

EntityView view_entity(const Battle *battle, size_t slot);
bool view_has_tag(const Battle *battle, size_t slot, TagId tag);

typedef enum : uint8_t { LOADOUT_EFFECT = 0, LOADOUT_TAG = 1, LOADOUT_UNLEARNED = 2 } LoadoutKind;

/* The next name of that kind in the entity's loadout, or nullptr. `cursor` starts at 0. */
const char *view_loadout_next(const Battle *battle, size_t slot, LoadoutKind kind, size_t *cursor);

typedef struct {
    int64_t id; /* 0, like all the rest, where it is not casting */
    const Skill *skill;
    int step;
    int64_t start_ms, duration_ms;
    const char *target;
    Vec3 point;
    bool holding;
    int64_t held_ms; /* before this release */
} CastView;

CastView view_cast(const Battle *battle, size_t slot);

typedef struct {
    int charges;
    int64_t wait_ms; /* until it has a charge */
    int64_t period_ms, full_ms;
} CooldownView;

/* `skill` is one of the entity's character's. */
CooldownView view_cooldown(const Battle *battle, size_t slot, const Skill *skill);

/* These describe each thing with the event that would introduce it as it is now. The event lasts only for the call. */
typedef void EventVisitor(void *context, const Event *event);

/* Leaves out hidden elements. */
void view_elements(const Battle *battle, size_t slot, EventVisitor *visit, void *context);
void view_effects(const Battle *battle, size_t slot, EventVisitor *visit, void *context);
/* The lasting cues of its effects. */
void view_cues(const Battle *battle, size_t slot, EventVisitor *visit, void *context);
/* The battle's projectiles and zones. */
void view_volumes(const Battle *battle, EventVisitor *visit, void *context);

/* Generated from proto/pack by proto/generate/index.js. Do not edit. */
#pragma once

typedef enum { MODIFY_ADD, MODIFY_MULTIPLY, MODIFY_DIVIDE, MODIFY_COMPOUND, MODIFY_OVERRIDE } ModifierKind;
constexpr int MODIFIER_KIND_COUNT = 5;

typedef enum {
    ACTION_DO,
    ACTION_RUN,
    ACTION_HIT,
    ACTION_AREA,
    ACTION_APPLY,
    ACTION_REMOVE,
    ACTION_ATTACH,
    ACTION_DRAIN,
    ACTION_REACT,
    ACTION_HEAL,
    ACTION_CHANGE,
    ACTION_CUE,
    ACTION_SPAWN,
    ACTION_DESPAWN,
    ACTION_DASH,
    ACTION_PUSH,
    ACTION_INTERRUPT,
    ACTION_REVIVE,
    ACTION_THREAT,
    ACTION_END_TURN,
    ACTION_SET,
    ACTION_RECHARGE,
    ACTION_COOLDOWN,
    ACTION_EQUIP,
    ACTION_UNEQUIP,
    ACTION_LEARN,
    ACTION_FORGET,
    ACTION_PARTY,
    ACTION_SWITCH,
    ACTION_TELEPORT,
    ACTION_FACE,
    ACTION_MARK,
    ACTION_PICK
} ActionType;
constexpr int ACTION_TYPE_COUNT = 33;

typedef enum { UP_Z, UP_Y } UpAxis;
constexpr int UP_AXIS_COUNT = 2;

typedef enum { REFRESH_LARGER, REFRESH_IF_STRONGER, REFRESH_REPLACE, REFRESH_ADD } Refresh;
constexpr int REFRESH_COUNT = 4;

typedef enum { SPAWNS_PER_TEAM, SPAWNS_PER_OWNER } SpawnScope;
constexpr int SPAWN_SCOPE_COUNT = 2;

typedef enum { TARGETS_ENEMY, TARGETS_ALLY, TARGETS_SELF, TARGETS_ANY } TargetGroup;
constexpr int TARGET_GROUP_COUNT = 4;

typedef enum { PARTY_TARGET, PARTY_SOURCE, PARTY_OWNER, PARTY_AIMED, PARTY_APPLIER } Party;
constexpr int PARTY_COUNT = 5;

typedef enum { PER_PAIR, PER_TARGET } CounterScope;
constexpr int COUNTER_SCOPE_COUNT = 2;

typedef enum {
    ON_HIT,
    ON_HIT_TAKEN,
    ON_REACTION,
    ON_REACTION_TAKEN,
    ON_HEALTH_BELOW,
    ON_KILL,
    ON_DEATH,
    ON_SKILL,
    ON_SPAWN,
    ON_EXPIRE,
    ON_RISE,
    ON_FALL,
    ON_EFFECT_GIVEN,
    ON_EFFECT_GAINED,
    ON_EFFECT_LOST,
    ON_ASSIST,
    ON_ELEMENT_EXPIRED,
    ON_SHIELD_BROKEN,
    ON_TURN_START,
    ON_TURN_END,
    ON_WALK,
    ON_SWITCH_IN,
    ON_SWITCH_OUT,
    ON_BEFORE_HIT,
    ON_BEFORE_HIT_TAKEN,
    ON_BEFORE_HEAL,
    ON_BEFORE_HEAL_TAKEN,
    ON_BEFORE_EFFECT,
    ON_BEFORE_EFFECT_TAKEN,
    ON_BEFORE_DEATH
} TriggerEvent;
constexpr int TRIGGER_EVENT_COUNT = 30;

typedef enum { TRIGGER_BY_BEARER, TRIGGER_BY_APPLIER } TriggerActor;
constexpr int TRIGGER_ACTOR_COUNT = 2;

typedef enum { RESCALE_DURATION, RESCALE_MAGNITUDE } Rescaled;
constexpr int RESCALED_COUNT = 2;

typedef enum { STACK_BY_TARGET, STACK_BY_SOURCE, STACK_BY_NONE } StackBy;
constexpr int STACK_BY_COUNT = 3;

typedef enum { EXPIRE_ALL, EXPIRE_ONE } StackExpiry;
constexpr int STACK_EXPIRY_COUNT = 2;

typedef enum { WINS_NEWEST, WINS_STRONGEST } StackWinner;
constexpr int STACK_WINNER_COUNT = 2;

typedef enum { WALK_NONE, WALK_TOWARDS, WALK_AWAY } ForcedWalk;
constexpr int FORCED_WALK_COUNT = 3;

typedef enum {
    PICK_NEAREST,
    PICK_WEAKEST,
    PICK_THREAT,
    PICK_RANDOM,
    PICK_WEAKEST_ALLY,
    PICK_DEAD_ALLY,
    PICK_SELF
} BotTarget;
constexpr int BOT_TARGET_COUNT = 7;

typedef enum { TURNS_BY_ENTITY, TURNS_BY_TEAM } TurnsBy;
constexpr int TURNS_BY_COUNT = 2;

typedef enum { AIM_TOWARDS, AIM_AWAY, AIM_ASIDE } BotAim;
constexpr int BOT_AIM_COUNT = 3;

typedef enum { SHAPE_TARGET, SHAPE_SPHERE, SHAPE_BOX, SHAPE_CONE, SHAPE_RAY } ShapeType;
constexpr int SHAPE_TYPE_COUNT = 5;

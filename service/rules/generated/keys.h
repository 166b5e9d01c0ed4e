/* Generated from proto/pack by proto/generate/index.js. Do not edit. */
#pragma once

#include "rules/choices.h"
#include "rules/compiler/key_spec.h"

constexpr int MAX_OBJECT_KEYS = 57;

extern const KeySpec PACK_SPEC;
/* The keys under which a pack chooses the names. It ends with nullptr. */
extern const char *const MAP_KEY_NAMES[];
extern const KeySpec MODIFIER_ONE_OF[MODIFIER_KIND_COUNT];
extern const KeySpec ACTION_ONE_OF[ACTION_TYPE_COUNT];

extern const struct CommonKeys {
    KeySpec description;
} COMMON_KEYS;

extern const struct PackKeys {
    KeySpec schema, extends, name, data_version, up, friendly_fire, input_buffer, elements, effects, characters,
        scripts, tags, attributes, switch_cooldown, variables, counters, places, constants, formulas, tables, damage,
        critical, threat, movement, element_defaults, reactions, reaction_defaults, triggers, modes;
} PACK_KEYS;

extern const struct TemplateKeys {
    KeySpec for_each;
} TEMPLATE_KEYS;

extern const struct MergedRowKeys {
    KeySpec remove;
} MERGED_ROW_KEYS;

extern const struct AttributeKeys {
    KeySpec min, max, default_, keep, per_element;
} ATTRIBUTE_KEYS;

extern const struct VariablesKeys {
    KeySpec match, team;
} VARIABLES_KEYS;

extern const struct VariableKeys {
    KeySpec default_, keep;
} VARIABLE_KEYS;

extern const struct CounterKeys {
    KeySpec window, renew, repeat, per, sequence;
} COUNTER_KEYS;

extern const struct CounterUseKeys {
    KeySpec counter, tag;
} COUNTER_USE_KEYS;

extern const struct ConstantKeys {
    KeySpec value;
} CONSTANT_KEYS;

extern const struct NamedFormulaKeys {
    KeySpec formula;
} NAMED_FORMULA_KEYS;

extern const struct TableKeys {
    KeySpec points;
} TABLE_KEYS;

extern const struct VectorKeys {
    KeySpec x, y, z;
} VECTOR_KEYS;

extern const struct ElementKeys {
    KeySpec tag;
} ELEMENT_KEYS;

extern const struct ElementDefaultsKeys {
    KeySpec attaches, duration, attach, decay, drain, acceleration, recovery, max_amount, refresh, on_empty, status,
        hidden;
} ELEMENT_DEFAULTS_KEYS;

extern const struct ReactionDefaultsKeys {
    KeySpec existing, applied, reaction, silent, symmetric, when, limit, consume, consume_flat, also_consumes, in_turn,
        carry, attach, damage_multiplier, damage_bonus, effect, do_, cue;
} REACTION_DEFAULTS_KEYS;

extern const struct EffectKeys {
    KeySpec duration, keep, diminish, while_, period, first_tick, on_tick, magnitude, modifiers, stacking, tags, grants,
        requires,
    blocked_by, removes, immune_to, shield, shield_efficiency, cue, on_field, forces, on_apply, on_expire, on_end,
        triggers;
} EFFECT_KEYS;

extern const struct ModifierKeys {
    KeySpec attribute, each_tick, follow;
} MODIFIER_KEYS;

extern const struct ForceKeys {
    KeySpec walk, use, target;
} FORCE_KEYS;

extern const struct StackingKeys {
    KeySpec by, limit, refresh, reset_period, restart, expiry, wins;
} STACKING_KEYS;

extern const struct TriggerKeys {
    KeySpec on, match, by, when, limit, do_, cancel, reflect, multiply, add, of;
} TRIGGER_KEYS;

extern const struct OnHealthBelowKeys {
    KeySpec threshold;
} ON_HEALTH_BELOW_KEYS;

extern const struct OnRiseKeys {
    KeySpec attribute, to;
} ON_RISE_KEYS;

extern const struct OnFallKeys {
    KeySpec attribute, to;
} ON_FALL_KEYS;

extern const struct ActionKeys {
    KeySpec when, on, by, limit, delay;
} ACTION_KEYS;

extern const struct ActionApplyKeys {
    KeySpec magnitude, duration, stacks, reset_period;
} ACTION_APPLY_KEYS;

extern const struct ActionRemoveKeys {
    KeySpec stacks, own;
} ACTION_REMOVE_KEYS;

extern const struct ActionAttachKeys {
    KeySpec amount, decay;
} ACTION_ATTACH_KEYS;

extern const struct ActionDrainKeys {
    KeySpec amount;
} ACTION_DRAIN_KEYS;

extern const struct ActionChangeKeys {
    KeySpec amount, team;
} ACTION_CHANGE_KEYS;

extern const struct ActionCueKeys {
    KeySpec magnitude, place;
} ACTION_CUE_KEYS;

extern const struct ActionSpawnKeys {
    KeySpec place, offset, then, attached, team;
} ACTION_SPAWN_KEYS;

extern const struct ActionDashKeys {
    KeySpec to, duration;
} ACTION_DASH_KEYS;

extern const struct ActionPushKeys {
    KeySpec to, duration;
} ACTION_PUSH_KEYS;

extern const struct ActionSetKeys {
    KeySpec to, team;
} ACTION_SET_KEYS;

extern const struct ActionRechargeKeys {
    KeySpec seconds, share, charges;
} ACTION_RECHARGE_KEYS;

extern const struct ActionCooldownKeys {
    KeySpec duration;
} ACTION_COOLDOWN_KEYS;

extern const struct ActionMarkKeys {
    KeySpec place;
} ACTION_MARK_KEYS;

extern const struct AreaKeys {
    KeySpec effect, do_;
} AREA_KEYS;

extern const struct HitKeys {
    KeySpec multiplier, damage, element, amount, duration, icd, damage_limit, label, tags;
} HIT_KEYS;

extern const struct ShapeKeys {
    KeySpec type, around, toward, offset;
} SHAPE_KEYS;

extern const struct ShapeTargetKeys {
    KeySpec range;
} SHAPE_TARGET_KEYS;

extern const struct ShapeSphereKeys {
    KeySpec radius;
} SHAPE_SPHERE_KEYS;

extern const struct ShapeBoxKeys {
    KeySpec size;
} SHAPE_BOX_KEYS;

extern const struct ShapeConeKeys {
    KeySpec range, angle;
} SHAPE_CONE_KEYS;

extern const struct ShapeRayKeys {
    KeySpec range, radius;
} SHAPE_RAY_KEYS;

extern const struct TargetingKeys {
    KeySpec shape, sweep, projectile, zone, telegraph, bounce, reported;
} TARGETING_KEYS;

extern const struct FiltersKeys {
    KeySpec targets, only, max_targets, skip_target, dead, objects;
} FILTERS_KEYS;

extern const struct BounceKeys {
    KeySpec times, range;
} BOUNCE_KEYS;

extern const struct DeliveryKeys {
    KeySpec cue;
} DELIVERY_KEYS;

extern const struct TimedDeliveryKeys {
    KeySpec duration;
} TIMED_DELIVERY_KEYS;

extern const struct ZoneKeys {
    KeySpec every;
} ZONE_KEYS;

extern const struct ProjectileKeys {
    KeySpec speed, range, pierce, homing, returns, on_end;
} PROJECTILE_KEYS;

extern const struct ShiftKeys {
    KeySpec x, y, z;
} SHIFT_KEYS;

extern const struct PlaceKeys {
    KeySpec from, offset, within;
} PLACE_KEYS;

extern const struct CharacterKeys {
    KeySpec extends, attributes, tags, effects, innate, blocked_by, interrupted_by, rooted_by, immune_to, applies,
        triggers, skills, bot, lifetime, spawn_limit, spawn_limit_per, passes, neutral, object, barrier;
} CHARACTER_KEYS;

extern const struct ElementGrantKeys {
    KeySpec elements, max_amount, max_duration, range, cooldown, damage, targets;
} ELEMENT_GRANT_KEYS;

extern const struct SkillKeys {
    KeySpec cooldown, charges, cooldown_tag, cost,
        requires,
    blocked_by, airborne, range, targets, tags, grants, interrupted_by, unblockable, speed, known, channel, when, hold,
        recast, toggle, combo;
} SKILL_KEYS;

extern const struct StepKeys {
    KeySpec animation, duration, cancel, hits, actions;
} STEP_KEYS;

extern const struct HoldKeys {
    KeySpec min, grants;
} HOLD_KEYS;

extern const struct RecastKeys {
    KeySpec of, effect, at_source;
} RECAST_KEYS;

extern const struct ComboStepKeys {
    KeySpec window;
} COMBO_STEP_KEYS;

extern const struct TimingKeys {
    KeySpec at, repeat;
} TIMING_KEYS;

extern const struct RepeatKeys {
    KeySpec every, times;
} REPEAT_KEYS;

extern const struct TimelineHitKeys {
    KeySpec when;
} TIMELINE_HIT_KEYS;

extern const struct ModeKeys {
    KeySpec countdown, time_limit, respawn, assist_window, win, lose, score, triggers, turns, schedule, rounds;
} MODE_KEYS;

extern const struct ScheduledKeys {
    KeySpec at, every, do_;
} SCHEDULED_KEYS;

extern const struct RoundsKeys {
    KeySpec wins, limit, pause, keep, do_;
} ROUNDS_KEYS;

extern const struct MovementKeys {
    KeySpec tolerance, burst, bounds, max_air_time, ground;
} MOVEMENT_KEYS;

extern const struct BoundsKeys {
    KeySpec min, max;
} BOUNDS_KEYS;

extern const struct BotKeys {
    KeySpec think, approach, keep_range, sight, only, prefer, goals, switch_, priorities;
} BOT_KEYS;

extern const struct GoalKeys {
    KeySpec tag, path, when, range, urgent;
} GOAL_KEYS;

extern const struct PriorityKeys {
    KeySpec skill, target, range, when, prefer, aim, cancels, hold;
} PRIORITY_KEYS;

extern const struct TurnsKeys {
    KeySpec order, by, only, time_limit, refill, move_cost, skipped_by, anytime, instant, idle_timeout;
} TURNS_KEYS;

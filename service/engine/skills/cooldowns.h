/* Skills' cooldowns and charges. Skills with the same cooldown slot share one Cooldown. */
#pragma once

#include "engine/core/context.h"

/* One charge returns every `period_ms`, and the last at `full_ms`. */
typedef struct {
    int64_t full_ms, period_ms;
    double full_rest_ms, period_rest_ms; /* what rounding took off each: see rules/period.h */
} Cooldown;

/* How long until `skill` has a charge. `charges`, unless it is nullptr, gets how many it has now. */
int64_t cooldown_wait_ms(const Battle *battle, const Entity *entity, const Skill *skill, int *charges);
/* Spends a charge, and returns the period. */
int64_t cooldown_start(Battle *battle, Entity *entity, const Skill *skill);
/* Emits what skill_started leaves out: charges, and the other skills that share the cooldown. */
void cooldown_emit_changes(Battle *battle, const Entity *entity, const Skill *started);
/* Performs a `recharge` or a `cooldown` action. */
void cooldowns_change(Battle *battle, const Action *action, const Context *context, Entity *entity);

/* A mode's turns. */
#include "rules/sections/sections.h"

#include "rules/compiler/object.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/formulas.h"

const TurnRules *as_turns(PackValue value) {
    if (!value.json)
        return nullptr;
    TurnRules *turns = compiler_allocate(value.compiler, 1, sizeof *turns);
    PackObject object = object_open(value);
    turns->order = as_formula(object_get(&object, &TURNS_KEYS.order), SCOPE_RANDOM);
    turns->by = as_choice(object_get(&object, &TURNS_KEYS.by));
    turns->only = as_formula(object_get(&object, &TURNS_KEYS.only), SCOPE_RANDOM);
    turns->time_limit_ms = as_time_or(object_get(&object, &TURNS_KEYS.time_limit), NEVER);
    turns->refill = as_costs(object_get(&object, &TURNS_KEYS.refill), SCOPE_RANDOM);
    turns->move_cost = as_costs(object_get(&object, &TURNS_KEYS.move_cost), SCOPE_ENTITIES);
    turns->skipped_by = as_tags(object_get(&object, &TURNS_KEYS.skipped_by), TAG_TESTED | TAG_OF_ENTITY);
    turns->anytime = as_tags(object_get(&object, &TURNS_KEYS.anytime), TAG_TESTED | TAG_OF_SKILL);
    turns->instant = as_bool(object_get(&object, &TURNS_KEYS.instant));
    turns->idle_ms = as_time(object_get(&object, &TURNS_KEYS.idle_timeout));
    object_close(&object);
    return turns;
}

void check_turn_uses(Compiler *compiler) {
    list_each (mode, &compiler->rules->modes)
        if (mode->turns)
            return;
    if (compiler->needs_turns)
        lint(((PackValue){compiler, nullptr, compiler->needs_turns}), "needs a mode that has \"turns\"");
}

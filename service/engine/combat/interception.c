#include "engine/combat/interception.h"

#include "engine/combat/actions.h"
#include "engine/world/projectiles.h"

/* A trigger is not set off by its own actions. The chain's depth bounds what several can do to each other. */
static bool is_running(const Battle *battle, const Trigger *trigger, const Entity *holder) {
    for (const Interceptor *running = battle->interceptor; running; running = running->outer)
        if (running->trigger == trigger && running->holder == holder)
            return true;
    return false;
}

static const ActiveEffect *find_instance(const Entity *entity, int64_t instance) {
    list_each (active, &entity->effects)
        if (active->instance == instance)
            return active;
    return nullptr;
}

/* An earlier trigger's actions may have removed the listener's effect, or killed its holder. */
static bool accepts(Battle *battle, const Occurrence *occurrence, Listener listener, Interceptor *found) {
    const Entity *holder = occurrence->holder;
    const ActiveEffect *active = listener.instance ? find_instance(holder, listener.instance) : nullptr;
    found->trigger = listener.trigger;
    found->holder = holder;
    return (active || !listener.instance) && entity_is_alive(holder) && !is_running(battle, listener.trigger, holder) &&
           trigger_accepts(battle, listener.trigger, occurrence, active, &found->context);
}

void interceptor_run(Battle *battle, Interceptor *interceptor) {
    bool hits_waited = battle->hits_wait;
    interceptor->context.depth = MAX(interceptor->context.depth, battle->action_depth) + 1;
    interceptor->outer = battle->interceptor;
    battle->interceptor = interceptor;
    battle->hits_wait = true;
    action_perform(battle, interceptor->trigger->action, &interceptor->context);
    battle->hits_wait = hits_waited;
    battle->interceptor = interceptor->outer;
}

static void explain_cancel(Battle *battle, const Interceptor *interceptor) {
    if (battle->observer.explain)
        explanation_emit(battle, 0, "%s of %s: %s", interceptor->trigger->action->place, interceptor->holder->id,
                         interceptor->trigger->reflects ? "reflects" : "cancels");
}

static double rescale(Battle *battle, Interceptor *interceptor, Explanation *explanation, double amount) {
    const Trigger *trigger = interceptor->trigger;
    Context *context = &interceptor->context;
    double factor = factor_evaluate(battle, explanation, &trigger->multiply, context, "multiply", 1),
           addend = factor_evaluate(battle, explanation, &trigger->add, context, "add", 0),
           least = trigger->stage == STAGE_MAGNITUDE ? -LIMIT_NUMBER : 0,
           result = CLAMP(amount * factor + addend, least, LIMIT_NUMBER);
    context->values[VALUE_PREVENTED] = CLAMP(amount - result, -LIMIT_NUMBER, LIMIT_NUMBER);
    explanation_add(battle, explanation, "%s of %s: %.8g becomes %.8g", trigger->action->place, interceptor->holder->id,
                    amount, result);
    return result;
}

/* Runs the triggers of one of the two parties. False if one cancels. */
static bool run_party(Battle *battle, const Interception *interception, TriggerStage stage, bool dealt,
                      double *amount) {
    Entity *source = entity_of(battle, interception->context->source), *target = interception->target,
           *holder = dealt ? source : target;
    TriggerEvent event = dealt ? interception->dealt : interception->taken;
    if (!entity_is_alive(holder) || !has_trigger(battle, holder, event))
        return true;
    Context context = *interception->context;
    Occurrence occurrence = {
        event, holder, dealt ? target : source, &context, interception->subject, interception->effect};
    g_auto(Listeners) listeners = triggers_listening(battle, &occurrence, stage);
    list_each (listener, &listeners) {
        Interceptor interceptor;
        context.values[VALUE_INCOMING] = *amount;
        if (listener->trigger->reflects && !projectile_is_striking(battle, interception->context))
            continue;
        if (!entity_is_alive(target) || !accepts(battle, &occurrence, *listener, &interceptor))
            continue;
        if (stage != STAGE_OPENING)
            *amount = rescale(battle, &interceptor, interception->explanation, *amount);
        else if (listener->trigger->cancels)
            explain_cancel(battle, &interceptor);
        if (listener->trigger->reflects)
            projectile_reflect(battle);
        interceptor_run(battle, &interceptor);
        if (listener->trigger->cancels)
            return false;
    }
    return true;
}

static bool run_stage(Battle *battle, const Interception *interception, TriggerStage stage, double *amount) {
    return run_party(battle, interception, stage, true, amount) &&
           run_party(battle, interception, stage, false, amount);
}

bool interception_allows(Battle *battle, const Interception *interception) {
    return run_stage(battle, interception, STAGE_OPENING, &(double){0}) && entity_is_alive(interception->target);
}

double interception_rescale(Battle *battle, const Interception *interception, TriggerStage stage, double amount) {
    run_stage(battle, interception, stage, &amount);
    return amount;
}

bool interception_find_death_ward(Battle *battle, const Context *context, Entity *entity, Interceptor *found) {
    if (!has_trigger(battle, entity, ON_BEFORE_DEATH))
        return false;
    Occurrence occurrence = {ON_BEFORE_DEATH, entity, entity_of(battle, context->source), context};
    g_auto(Listeners) listeners = triggers_listening(battle, &occurrence, STAGE_OPENING);
    list_each (listener, &listeners) {
        if (accepts(battle, &occurrence, *listener, found)) {
            explain_cancel(battle, found);
            return true;
        }
    }
    return false;
}

/* One hit on one target: the rows that it meets, what attaches, and its damage. */
#include "engine/engine.h"

enum { MAX_CUES = 16 };

typedef struct {
    bool attaches;
    TagId reaction; /* the last that changed the damage */
    TagId cues[MAX_CUES];
    size_t cue_count;
} Meeting;

static int first_present(const Battle *battle, const Entity *target, const Reaction *row) {
    list_each (element, &row->drained)
        if ((row->existing & element_bit(*element)) && gauge_amount(battle, target, *element) >= EPSILON)
            return *element;
    return -1;
}

/* Gauges that drain together cost the hit the largest drain; those that drain in turn cost it the sum. */
static double to_consume(const Battle *battle, const Entity *target, const Reaction *row, double wanted) {
    double consumed = 0;
    list_each (element, &row->drained) {
        double held = gauge_amount(battle, target, *element);
        consumed = row->in_turn ? consumed + held : MAX(consumed, held);
    }
    return MIN(consumed, wanted);
}

static void consume(Battle *battle, const Context *hit, Entity *target, const Reaction *row, double wanted) {
    list_each (element, &row->drained) {
        double taken = gauge_take(battle, hit, target, *element, wanted, "reaction");
        wanted -= row->in_turn ? taken : 0;
    }
}

static void explain_row(Battle *battle, const Context *hit, const Entity *target, const Reaction *row, int existing,
                        const char *verdict) {
    const Rules *rules = battle->rules;
    if (battle->observer.explain)
        explain(battle, 0, "%s (%s) %s: %s bears %.6g %s, and the hit brings %.6g %s%s%s", row->place,
                row->reaction ? tag_name(rules, row->reaction) : "silent", verdict, target->id,
                gauge_amount(battle, target, existing), tag_name(rules, element_tag(rules, existing)),
                hit->values[VALUE_HIT_AMOUNT],
                hit->element < 0 ? "of no element" : tag_name(rules, element_tag(rules, hit->element)),
                row->when.text ? "; when " : "", row->when.text ? row->when.text : "");
}

static double explained(Battle *battle, const Formula *formula, const Context *hit, const char *name, double fallback) {
    if (!formula->root)
        return fallback;
    battle->explain_depth = battle->observer.explain != NULL;
    double value = evaluate(battle, formula, hit, fallback);
    battle->explain_depth = 0;
    if (battle->observer.explain && (formula->text || value != fallback))
        explain(battle, 0, "%s = %s%s%.8g", name, formula->text ? formula->text : "", formula->text ? " = " : "",
                value);
    return value;
}

static void react(Battle *battle, Context *hit, Entity *target, const Reaction *row, int existing, Meeting *meeting) {
    const Rules *rules = battle->rules;
    double *values = hit->values, wanted = row->flat ? row->consume : row->consume * values[VALUE_HIT_AMOUNT];
    values[VALUE_CONSUMED] = to_consume(battle, target, row, wanted);
    values[VALUE_SPENT] = row->flat || row->consume == 0 ? 0 : values[VALUE_CONSUMED] / row->consume;
    double left = values[VALUE_HIT_AMOUNT] - values[VALUE_SPENT];
    values[VALUE_HIT_AMOUNT] = left < EPSILON ? 0 : left;
    double multiplier = explained(battle, &row->multiplier, hit, "damage_multiplier", 1),
           bonus = explained(battle, &row->bonus, hit, "damage_bonus", 0);
    values[VALUE_HIT_MULTIPLIER] = CLAMP(values[VALUE_HIT_MULTIPLIER] * multiplier, 0, LIMIT_NUMBER);
    values[VALUE_HIT_BONUS] += bonus;
    if (row->reaction && (multiplier != 1 || bonus != 0))
        meeting->reaction = row->reaction;
    meeting->attaches &= row->attach;
    if (row->cue && meeting->cue_count < MAX_CUES)
        meeting->cues[meeting->cue_count++] = row->cue;

    Entity *source = entity_of(battle, hit->source);
    if (row->reaction) {
        emit(battle, &(Event){EVENT_REACTION, .source = source ? source->id : NULL, .target = target->id,
                              .reaction = tag_name(rules, row->reaction),
                              .element = tag_name(rules, element_tag(rules, hit->element)),
                              .existing = tag_name(rules, element_tag(rules, existing)), .multiplier = multiplier});
        if (source)
            entity_master(battle, source)->statistics.reactions++;
    }
    consume(battle, hit, target, row, wanted);
    if (row->actions) {
        Context own = *hit;
        own.cast = own.rewind_ms = 0;
        own.cause = row->reaction;
        battle->reacting = true;
        action_start(battle, row->actions, &own);
        battle->reacting = false;
    }
    if (row->reaction) {
        fire(battle, ON_REACTION, source, target, hit, row->reaction);
        fire(battle, ON_REACTION_TAKEN, target, source, hit, row->reaction);
    }
}

static Meeting meet_rows(Battle *battle, Context *hit, Entity *target) {
    Meeting meeting = {.attaches = true};
    const Reactions *rows = &battle->rules->reactions_by_element.items[hit->element + 1];
    battle->steps += (int64_t)rows->count / OPERATIONS_A_STEP;
    list_each (entry, rows) {
        const Reaction *row = *entry;
        if (!(row->existing & target->attached) || (hit->values[VALUE_HIT_AMOUNT] == 0 && !row->flat))
            continue;
        int existing = first_present(battle, target, row);
        if (existing < 0)
            continue;
        const char *objection = !holds(battle, &row->when, hit) ? "is passed over by its condition"
                                : counter_next(battle, row->limit, target, hit->source) == 0
                                    ? "is passed over by its limit"
                                    : NULL;
        explain_row(battle, hit, target, row, existing, objection ? objection : "matches");
        if (objection)
            continue;
        if (!take_step(battle, hit, row->place))
            break;
        react(battle, hit, target, row, existing, &meeting);
        if (!row->carry)
            break;
    }
    return meeting;
}

static bool resists(const Battle *battle, const Context *hit, Tags immunities) {
    list_each (query, &immunities)
        if (hit_has(battle, hit, *query))
            return true;
    return false;
}

static bool is_immune(const Battle *battle, const Context *hit, const Entity *target) {
    list_each (active, &target->effects)
        if (resists(battle, hit, battle->rules->effects.items[active->effect].immune_to))
            return true;
    return resists(battle, hit, character_of(battle, target)->immune_to);
}

/* Negative for a hit that brings no damage, and so gives no event. */
static double damage_of(Battle *battle, Context *hit, const HitRule *rule, Entity *target) {
    const Rules *rules = battle->rules;
    if (!is_alive(target) || (hit->values[VALUE_HIT_BASE] == 0 && hit->values[VALUE_HIT_BONUS] == 0))
        return -1;
    double allowed = counter_next(battle, rule->damage_limit, target, hit->source);
    if (allowed != 1 && battle->observer.explain)
        explain(battle, 0, "damage_limit = %.8g", allowed);
    if (allowed == 0)
        return -1;
    hit->values[VALUE_HIT_CRITICAL] = explained(battle, &rules->critical, hit, "critical", 0) != 0;
    double damage = allowed * explained(battle, &rules->damage, hit, "damage", 0);
    return CLAMP(damage, 0, LIMIT_NUMBER);
}

static void show_cues(Battle *battle, const Context *hit, const Meeting *meeting) {
    for (size_t i = 0; i < meeting->cue_count; i++)
        emit_cue(battle, hit, meeting->cues[i], hit->values[VALUE_HIT_DAMAGE]);
}

bool hit_resolve(Battle *battle, Context *hit, const HitRule *rule, Entity *target) {
    static const bool CRITICAL = true;
    const Rules *rules = battle->rules;
    Entity *source = entity_of(battle, hit->source);
    const char *source_id = source ? source->id : NULL, *element = tag_name(rules, element_tag(rules, hit->element));
    const char *skill = hit->cast ? skill_in(battle, hit)->name : NULL;
    if (is_immune(battle, hit, target)) {
        emit(battle,
             &(Event){EVENT_IMMUNE, .source = source_id, .target = target->id, .element = element, .cast = hit->cast});
        return false;
    }
    if (hit->cast)
        emit(battle,
             &(Event){EVENT_SKILL_HIT, .source = source_id, .target = target->id, .skill = skill, .cast = hit->cast});
    double *values = hit->values;
    values[VALUE_HIT_MULTIPLIER] = 1;
    values[VALUE_HIT_BONUS] = values[VALUE_HIT_CRITICAL] = values[VALUE_HIT_DAMAGE] = 0;
    if (values[VALUE_HIT_AMOUNT] > 0)
        values[VALUE_HIT_AMOUNT] *= counter_next(battle, rule->icd, target, hit->source);
    if (character_of(battle, target)->object) {
        fire(battle, ON_HIT_TAKEN, target, source, hit, TAG_NONE);
        return false;
    }
    double brought = values[VALUE_HIT_AMOUNT];
    Meeting meeting = meet_rows(battle, hit, target);
    if (meeting.attaches && values[VALUE_HIT_AMOUNT] > 0 && rules->elements.items[hit->element].attaches)
        gauge_attach(battle, hit, target,
                     (Attachment){hit->element, values[VALUE_HIT_AMOUNT], -1, -1, rule->duration_ms});
    values[VALUE_HIT_AMOUNT] = brought;

    double damage = damage_of(battle, hit, rule, target);
    values[VALUE_HIT_DAMAGE] = MAX(damage, 0);
    show_cues(battle, hit, &meeting);
    fire(battle, ON_HIT, source, target, hit, TAG_NONE);
    fire(battle, ON_HIT_TAKEN, target, source, hit, TAG_NONE);
    if (damage < 0)
        return true;
    add_threat(battle, target, source, evaluate(battle, &rules->threat, hit, damage));
    double taken = shields_absorb(battle, hit, target, damage);
    health_lose(battle, hit, target, taken,
                &(Event){.skill = skill,
                         .cast = hit->cast,
                         .element = element,
                         .cause = tag_name(rules, hit->label),
                         .reaction = tag_name(rules, meeting.reaction),
                         .absorbed = damage - taken,
                         .critical = values[VALUE_HIT_CRITICAL] != 0 ? &CRITICAL : NULL});
    return true;
}

void gauge_react(Battle *battle, const Context *context, Entity *entity, int element) {
    Context hit = context_of(NULL, entity);
    hit.source = context->source;
    hit.depth = context->depth + 1;
    hit.element = element;
    hit.values[VALUE_HIT_MULTIPLIER] = 1;
    double held = hit.values[VALUE_HIT_AMOUNT] = gauge_amount(battle, entity, element);
    Meeting meeting = meet_rows(battle, &hit, entity);
    gauge_take(battle, &hit, entity, element, held - hit.values[VALUE_HIT_AMOUNT], "reaction");
    show_cues(battle, &hit, &meeting);
}

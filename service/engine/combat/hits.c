/* One hit on one target: immunity, what attaches, and its damage. */
#include "engine/engine.h"

#define note(battle, notes, ...)                                                                                       \
    ((battle)->observer.explain ? list_add(notes, (Note){0, g_strdup_printf(__VA_ARGS__)}) : (void)0)

static void notes_free(Notes *notes) {
    if (!notes->items)
        return;
    list_each (line, notes)
        g_free(line->text);
    list_free(notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Notes, notes_free)

static bool resists(Battle *battle, const Context *hit, Tags immunities) {
    charge(battle, immunities.count * OPERATIONS_AN_ITEM);
    for (size_t i = 0; i < immunities.count; i++)
        if (hit_has(battle, hit, immunities.items[i]))
            return true;
    return false;
}

static bool is_immune(Battle *battle, const Context *hit, const Entity *target) {
    list_each (active, &target->effects)
        if (resists(battle, hit, battle->rules->effects.items[active->effect].immune_to))
            return true;
    return resists(battle, hit, character_of(battle, target)->immune_to);
}

bool hit_is_resisted(Battle *battle, const Context *hit, const Entity *target) {
    if (!is_immune(battle, hit, target))
        return false;
    emit(battle,
         &(Event){EVENT_IMMUNE, .source = id_of(battle, hit->source), .target = target->id,
                  .element = tag_name(battle->rules, element_tag(battle->rules, hit->element)), .cast = hit->cast});
    return true;
}

/* Negative for a hit that brings no damage, and so gives no event. */
static double damage_of(Battle *battle, Context *hit, const HitRule *rule, Entity *target, Notes *notes) {
    const Rules *rules = battle->rules;
    if (!is_alive(target) || (hit->values[VALUE_HIT_BASE] == 0 && hit->values[VALUE_HIT_BONUS] == 0))
        return -1;
    double allowed = counter_next(battle, rule->damage_limit, target, hit->source);
    if (allowed == 0) {
        if (battle->observer.explain)
            explain(battle, 0, "a hit deals no damage to %s: its damage_limit, %s, is used up", target->id,
                    rules->counters.items[rule->damage_limit.counter].name);
        return -1;
    }
    if (allowed != 1)
        note(battle, notes, "damage_limit = %.8g", allowed);
    hit->values[VALUE_HIT_CRITICAL] = factor(battle, notes, &rules->critical, hit, "critical", 0) != 0;
    double damage = allowed * factor(battle, notes, &rules->damage, hit, "damage", 0);
    return CLAMP(damage, 0, LIMIT_NUMBER);
}

static void apply_icd(Battle *battle, Context *hit, CounterUse icd, Entity *target) {
    double share = hit->values[VALUE_HIT_AMOUNT] > 0 ? counter_next(battle, icd, target, hit->source) : 1;
    hit->values[VALUE_HIT_AMOUNT] *= share;
    if (share != 1 && battle->observer.explain)
        explain(battle, 0, "the hit on %s brings %.6g times its element's amount: its icd is %s", target->id, share,
                battle->rules->counters.items[icd.counter].name);
}

static void deal(Battle *battle, const Context *hit, Entity *target, TagId reaction, Notes *notes) {
    static const bool CRITICAL = true;
    const Rules *rules = battle->rules;
    double damage = hit->values[VALUE_HIT_DAMAGE];
    add_threat(battle, target, entity_of(battle, hit->source), evaluate(battle, &rules->threat, hit, damage));
    double taken = shields_absorb(battle, hit, target, damage);
    if (taken != damage)
        note(battle, notes, "absorbed by shields = %.8g", damage - taken);
    list_each (line, notes)
        explain(battle, line->depth, "%s", line->text);
    health_lose(battle, hit, target, taken,
                &(Event){.skill = hit->cast ? skill_in(battle, hit)->name : nullptr,
                         .cast = hit->cast,
                         .element = tag_name(rules, element_tag(rules, hit->element)),
                         .cause = tag_name(rules, hit->label),
                         .reaction = tag_name(rules, reaction),
                         .absorbed = damage - taken,
                         .critical = hit->values[VALUE_HIT_CRITICAL] != 0 ? &CRITICAL : nullptr});
}

static bool resolve(Battle *battle, Context *hit, const HitRule *rule, Entity *target, Notes *notes) {
    Entity *source = entity_of(battle, hit->source);
    if (hit_is_resisted(battle, hit, target))
        return false;
    if (hit->cast)
        emit(battle, &(Event){EVENT_SKILL_HIT, .source = source ? source->id : nullptr, .target = target->id,
                              .skill = skill_in(battle, hit)->name, .cast = hit->cast});
    double *values = hit->values;
    values[VALUE_HIT_MULTIPLIER] = 1;
    values[VALUE_HIT_BONUS] = values[VALUE_HIT_CRITICAL] = values[VALUE_HIT_DAMAGE] = 0;
    apply_icd(battle, hit, rule->icd, target);
    if (character_of(battle, target)->object) {
        values[VALUE_HIT_BASE] = 0;
        fire(battle, ON_HIT_TAKEN, target, source, hit, TAG_NONE);
        return false;
    }
    double brought = values[VALUE_HIT_AMOUNT];
    Meeting meeting;
    meet_rows(battle, hit, target, &meeting);
    if (meeting.attaches && values[VALUE_HIT_AMOUNT] > 0 && battle->rules->elements.items[hit->element].attaches)
        gauge_attach(battle, hit, target,
                     (Attachment){hit->element, values[VALUE_HIT_AMOUNT], -1, -1, rule->duration_ms});
    values[VALUE_HIT_AMOUNT] = brought;

    double damage = damage_of(battle, hit, rule, target, notes);
    values[VALUE_HIT_DAMAGE] = MAX(damage, 0);
    show_cues(battle, hit, &meeting);
    fire(battle, ON_HIT, source, target, hit, TAG_NONE);
    fire(battle, ON_HIT_TAKEN, target, source, hit, TAG_NONE);
    if (damage >= 0)
        deal(battle, hit, target, meeting.reaction, notes);
    return true;
}

bool hit_resolve(Battle *battle, Context *hit, const HitRule *rule, Entity *target) {
    g_auto(Notes) notes = {};
    return resolve(battle, hit, rule, target, &notes);
}

static double base_of(Battle *battle, const Context *hit, const Action *action, Notes *notes) {
    const HitRule *rule = &action->hit;
    const Entity *source = entity_of(battle, hit->source);
    double multiplier = factor(battle, notes, &rule->multiplier, hit, "multiplier", rule->damage.root ? 0 : 1);
    double flat = factor(battle, notes, &rule->damage, hit, "flat", 0),
           attack = source ? source->attributes[ATTRIBUTE_ATTACK] : 0;
    double base = CLAMP(attack * multiplier + flat, 0, LIMIT_NUMBER);
    note(battle, notes, "%s: hit.base = attack %.8g x multiplier %.8g + flat %.8g = %.8g", action->place, attack,
         multiplier, flat, base);
    return base;
}

bool hit_land(Battle *battle, Context *hit, const Action *action, Entity *target) {
    const HitRule *rule = &action->hit;
    if (!is_alive(target))
        return false;
    g_auto(Notes) notes = {};
    /* These still see the hit, if any, that led to this one. */
    double amount = rule->element < 0 ? 0 : evaluate(battle, &rule->amount, hit, 1);
    hit->values[VALUE_HIT_BASE] = character_of(battle, target)->object ? 0 : base_of(battle, hit, action, &notes);
    hit->values[VALUE_HIT_AMOUNT] = MAX(amount, 0);
    hit->element = rule->element;
    hit->label = rule->label ? rule->label : hit->cause;
    for (size_t i = 0; i < LIMIT_HIT_TAGS; i++)
        hit->tags[i] = i < rule->tags.count ? rule->tags.items[i] : TAG_NONE;
    if (!hit->cast)
        hit->skill = -1;
    return resolve(battle, hit, rule, target, &notes);
}

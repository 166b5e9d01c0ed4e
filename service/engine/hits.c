/* One hit on one target: the rows that it meets, what attaches, and its damage. */
#include "engine/engine.h"

enum { MAX_CUES = 16 };

typedef struct {
    bool attaches;
    TagId reaction; /* the last that changed the damage */
    TagId cues[MAX_CUES];
    size_t cue_count;
} Meeting;

/* The factors of a hit's damage are held back, since other events come between them and the one that they explain. */
typedef struct {
    int depth;
    char *text;
} Note;
typedef LIST(Note) Notes;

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

static void keep_note(void *notes, int depth, const char *text) {
    list_add((Notes *)notes, (Note){depth, g_strdup(text)});
}

static double explained_factor(Battle *battle, Notes *notes, const Formula *formula, const Context *hit,
                               const char *name, double fallback) {
    Observer observer = battle->observer;
    if (notes)
        battle->observer = (Observer){NULL, keep_note, notes};
    battle->explain_depth = 1;
    double value = evaluate(battle, formula, hit, fallback);
    battle->explain_depth = 0;
    if (formula->text)
        explain(battle, 0, "%s = %s = %.8g", name, formula->text, value);
    else if (value != fallback)
        explain(battle, 0, "%s = %.8g", name, value);
    battle->observer = observer;
    return value;
}

/* Evaluates a factor of the hit. Its explanation goes to `notes`, or out at once if that is NULL. */
static inline double factor(Battle *battle, Notes *notes, const Formula *formula, const Context *hit, const char *name,
                            double fallback) {
    return G_UNLIKELY(battle->observer.explain) ? explained_factor(battle, notes, formula, hit, name, fallback)
                                                : evaluate(battle, formula, hit, fallback);
}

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

static void react(Battle *battle, Context *hit, Entity *target, const Reaction *row, int existing, Meeting *meeting) {
    const Rules *rules = battle->rules;
    double *values = hit->values, wanted = row->flat ? row->consume : row->consume * values[VALUE_HIT_AMOUNT];
    values[VALUE_CONSUMED] = to_consume(battle, target, row, wanted);
    values[VALUE_SPENT] = row->flat || row->consume == 0 ? 0 : values[VALUE_CONSUMED] / row->consume;
    double left = values[VALUE_HIT_AMOUNT] - values[VALUE_SPENT];
    values[VALUE_HIT_AMOUNT] = left < EPSILON ? 0 : left;
    double multiplier = factor(battle, NULL, &row->multiplier, hit, "damage_multiplier", 1),
           bonus = factor(battle, NULL, &row->bonus, hit, "damage_bonus", 0);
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

static void meet_rows(Battle *battle, Context *hit, Entity *target, Meeting *meeting) {
    *meeting = (Meeting){.attaches = true};
    int list = hit->values[VALUE_HIT_AMOUNT] > 0 ? hit->element + 1 : 0;
    const Reactions *rows = &battle->rules->reactions_by_element.items[list];
    size_t operations = rows->count;
    list_each (entry, rows) {
        const Reaction *row = *entry;
        if (!(row->existing & target->attached) || (hit->values[VALUE_HIT_AMOUNT] == 0 && row->applied))
            continue;
        if (!within_budget(battle, row->place))
            break;
        operations += row->drained.count + OPERATIONS_AN_ITEM;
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
        react(battle, hit, target, row, existing, meeting);
        if (!row->carry)
            break;
    }
    charge(battle, operations);
}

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

static void show_cues(Battle *battle, const Context *hit, const Meeting *meeting) {
    for (size_t i = 0; i < meeting->cue_count; i++)
        emit_cue(battle, hit, meeting->cues[i], hit->values[VALUE_HIT_DAMAGE]);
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
                &(Event){.skill = hit->cast ? skill_in(battle, hit)->name : NULL,
                         .cast = hit->cast,
                         .element = tag_name(rules, element_tag(rules, hit->element)),
                         .cause = tag_name(rules, hit->label),
                         .reaction = tag_name(rules, reaction),
                         .absorbed = damage - taken,
                         .critical = hit->values[VALUE_HIT_CRITICAL] != 0 ? &CRITICAL : NULL});
}

static bool resolve(Battle *battle, Context *hit, const HitRule *rule, Entity *target, Notes *notes) {
    Entity *source = entity_of(battle, hit->source);
    if (hit_is_resisted(battle, hit, target))
        return false;
    if (hit->cast)
        emit(battle, &(Event){EVENT_SKILL_HIT, .source = source ? source->id : NULL, .target = target->id,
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
    g_auto(Notes) notes = {0};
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
    g_auto(Notes) notes = {0};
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

void gauge_react(Battle *battle, const Context *context, Entity *entity, int element) {
    if (gauge_amount(battle, entity, element) == 0)
        return;
    Context hit = context_of(NULL, entity);
    hit.source = context->source;
    hit.depth = context->depth + 1;
    hit.element = element;
    hit.values[VALUE_HIT_MULTIPLIER] = 1;
    double held = hit.values[VALUE_HIT_AMOUNT] = gauge_amount(battle, entity, element);
    Meeting meeting;
    meet_rows(battle, &hit, entity, &meeting);
    gauge_take(battle, &hit, entity, element, held - hit.values[VALUE_HIT_AMOUNT], "reaction");
    show_cues(battle, &hit, &meeting);
}

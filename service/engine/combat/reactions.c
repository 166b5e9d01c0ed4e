/* What happens where a hit meets the pack's rows. */
#include "engine/engine.h"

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

static void react(Battle *battle, Context *hit, Entity *target, const Reaction *row, int existing, Meeting *meeting) {
    const Rules *rules = battle->rules;
    double *values = hit->values, wanted = row->flat ? row->consume : row->consume * values[VALUE_HIT_AMOUNT];
    values[VALUE_CONSUMED] = to_consume(battle, target, row, wanted);
    values[VALUE_SPENT] = row->flat || row->consume == 0 ? 0 : values[VALUE_CONSUMED] / row->consume;
    double left = values[VALUE_HIT_AMOUNT] - values[VALUE_SPENT];
    values[VALUE_HIT_AMOUNT] = left < EPSILON ? 0 : left;
    double multiplier = factor(battle, nullptr, &row->multiplier, hit, "damage_multiplier", 1),
           bonus = factor(battle, nullptr, &row->bonus, hit, "damage_bonus", 0);
    values[VALUE_HIT_MULTIPLIER] = CLAMP(values[VALUE_HIT_MULTIPLIER] * multiplier, 0, LIMIT_NUMBER);
    values[VALUE_HIT_BONUS] += bonus;
    if (row->reaction && (multiplier != 1 || bonus != 0))
        meeting->reaction = row->reaction;
    meeting->attaches &= row->attach;
    if (row->cue && meeting->cue_count < MAX_CUES)
        meeting->cues[meeting->cue_count++] = row->cue;

    Entity *source = entity_of(battle, hit->source);
    if (row->reaction) {
        emit(battle, &(Event){EVENT_REACTION, .source = source ? source->id : nullptr, .target = target->id,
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

void meet_rows(Battle *battle, Context *hit, Entity *target, Meeting *meeting) {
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
                                    : nullptr;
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

void show_cues(Battle *battle, const Context *hit, const Meeting *meeting) {
    for (size_t i = 0; i < meeting->cue_count; i++)
        emit_cue(battle, hit, meeting->cues[i], hit->values[VALUE_HIT_DAMAGE]);
}

void gauge_react(Battle *battle, const Context *context, Entity *entity, int element) {
    if (gauge_amount(battle, entity, element) == 0)
        return;
    Context hit = context_of(nullptr, entity);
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

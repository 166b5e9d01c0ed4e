/* Works out formulas. What has no finite answer gives 0 and is reported. */
#include "engine/engine.h"

#include "base/random.h"

typedef struct {
    Battle *battle;
    const Context *context;
    const Formula *formula;
    const Entity *parties[3];
    const double *parameters;
    int team;
    int operations;
} Evaluation;

static double value_of(Evaluation *evaluation, const Node *node);

static bool any_matches(const Rules *rules, Tags tags, TagId query) {
    list_each (tag, &tags)
        if (tag_matches(rules, *tag, query))
            return true;
    return false;
}

bool hit_has(const Battle *battle, const Context *context, TagId query) {
    const Rules *rules = battle->rules;
    const Skill *skill = skill_in(battle, context);
    return query == TAG_HIT || tag_matches(rules, context->label, query) ||
           tag_matches(rules, element_tag(rules, context->element), query) ||
           any_matches(rules, (Tags){(TagId *)context->tags, LIMIT_HIT_TAGS}, query) ||
           (skill && any_matches(rules, skill->tags, query));
}

static double look_up(const Table *table, double x) {
    const TablePoint *low = table->items, *high = low + table->count - 1;
    if (!(x > low->x))
        return low->y;
    if (x >= high->x)
        return high->y;
    while (high - low > 1) {
        const TablePoint *middle = low + (high - low) / 2;
        *(x < middle->x ? &high : &low) = middle;
    }
    return low->y + (high->y - low->y) * (x - low->x) / (high->x - low->x);
}

static double attribute_of(const Evaluation *evaluation, const Entity *entity, int index) {
    const Rules *rules = evaluation->battle->rules;
    const Attribute *attribute = &rules->attributes.items[index];
    if (!entity)
        return attribute->initial;
    double value = entity->attributes[index];
    if (!attribute->per_element)
        return value;
    for (TagId tag = element_tag(rules, evaluation->context->element); tag; tag = rules->tags.items[tag].parent)
        if (rules->tags.items[tag].element >= 0)
            value += entity->attributes[index + 1 + rules->tags.items[tag].element];
    return value;
}

static double entity_value(const Battle *battle, const Entity *entity, const Node *node) {
    const Rules *rules = battle->rules;
    double value = 0;
    int element;
    switch (node->operation) {
    case OP_AIRBORNE:
        return entity->airborne;
    case OP_CASTING:
        return entity->cast.id != 0;
    case OP_HAS:
        return entity->tag_counts[node->index] > 0;
    case OP_STACKS:
        list_each (active, &entity->effects)
            if (tag_matches(rules, rules->effects.items[active->effect].tag, (TagId)node->index))
                value += active->stacks;
        return value;
    default:
        elements_each (element, entity->attached & rules->tags.items[node->index].elements) {
            double reading = node->operation == OP_GAUGE ? gauge_amount(battle, entity, element)
                                                         : gauge_decay(battle, entity, element);
            value = MAX(value, reading);
        }
        return value;
    }
}

static double call(Evaluation *evaluation, const Node *node) {
    double arguments[LIMIT_FORMULA_ARGUMENTS];
    for (int i = 0; i < node->argument_count; i++)
        arguments[i] = value_of(evaluation, node->arguments[i]);
    const double *outer = evaluation->parameters;
    evaluation->parameters = arguments;
    double value = value_of(evaluation, node->body);
    evaluation->parameters = outer;
    return value;
}

/* The values that have a name, and so are factors in an explanation. */
static double named_value(Evaluation *evaluation, const Node *node) {
    Battle *battle = evaluation->battle;
    const Entity *source = evaluation->parties[PARTY_SOURCE], *target = evaluation->parties[PARTY_TARGET],
                 *party = evaluation->parties[node->party];
    switch (node->operation) {
    case OP_VALUE:
        return evaluation->context->values[node->index];
    case OP_ATTRIBUTE:
        return attribute_of(evaluation, party, node->index);
    case OP_CALL:
        return call(evaluation, node);
    case OP_TABLE:
        return look_up(&battle->rules->tables.items[node->index], value_of(evaluation, node->arguments[0]));
    case OP_HIT_HAS:
        return hit_has(battle, evaluation->context, (TagId)node->index);
    case OP_RANDOM:
        return random_fraction(&battle->random);
    case OP_CHANCE: {
        double chance = value_of(evaluation, node->arguments[0]);
        return chance >= 1 || (chance > 0 && random_fraction(&battle->random) < chance);
    }
    case OP_TIME:
        return seconds(battle->time_ms);
    case OP_DISTANCE:
        return source && target ? vec_distance(position_of(battle, source), position_of(battle, target)) : 0;
    case OP_ALLIED:
        return source && target && source->team == target->team;
    case OP_TEAM_COUNT:
    case OP_TEAM_ALIVE:
    case OP_TEAM_KILLS:
    case OP_TEAM_DEATHS:
    case OP_TEAM_HEALTH:
        return team_value(battle, evaluation->team, node->operation, (TagId)node->index);
    default:
        return party ? entity_value(battle, party, node) : 0;
    }
}

static double explained_value(Evaluation *evaluation, const Node *node) {
    Battle *battle = evaluation->battle;
    battle->explain_depth++;
    double value = named_value(evaluation, node);
    explain(battle, --battle->explain_depth, "%s = %.8g", node->name, value);
    return value;
}

static double faulty(const Evaluation *evaluation, const char *cause) {
    report_fault(evaluation->battle, cause, evaluation->formula->place);
    return 0;
}

static inline double operand(Evaluation *evaluation, const Node *node, int index) {
    const Node *argument = node->arguments[index];
    return argument->operation == OP_NUMBER ? argument->number : value_of(evaluation, argument);
}

static double value_of(Evaluation *evaluation, const Node *node) {
    evaluation->operations++;
    if (node->operation >= OP_RANDOM) {
        if (node->operation == OP_PARAMETER)
            return evaluation->parameters[node->index];
        return evaluation->battle->explain_depth ? explained_value(evaluation, node) : named_value(evaluation, node);
    }
    if (node->operation == OP_NUMBER)
        return node->number;
    /* The first operand is a statement of its own: C leaves the order of operands open, and they may roll dice. */
    double a = operand(evaluation, node, 0), b;
    switch (node->operation) {
    case OP_ADD:
        return a + operand(evaluation, node, 1);
    case OP_SUBTRACT:
        return a - operand(evaluation, node, 1);
    case OP_MULTIPLY:
        return a * operand(evaluation, node, 1);
    case OP_DIVIDE:
        b = operand(evaluation, node, 1);
        return b == 0 ? faulty(evaluation, "division_by_zero") : a / b;
    case OP_NEGATE:
        return -a;
    case OP_LESS:
        return a < operand(evaluation, node, 1);
    case OP_AT_MOST:
        return a <= operand(evaluation, node, 1);
    case OP_GREATER:
        return a > operand(evaluation, node, 1);
    case OP_AT_LEAST:
        return a >= operand(evaluation, node, 1);
    case OP_EQUAL:
        return a == operand(evaluation, node, 1);
    case OP_UNEQUAL:
        return a != operand(evaluation, node, 1);
    case OP_AND:
        return a != 0 && operand(evaluation, node, 1) != 0;
    case OP_OR:
        return a != 0 || operand(evaluation, node, 1) != 0;
    case OP_NOT:
        return a == 0;
    case OP_IF:
        return operand(evaluation, node, a != 0 ? 1 : 2);
    case OP_MIN:
        b = operand(evaluation, node, 1);
        return MIN(a, b);
    case OP_MAX:
        b = operand(evaluation, node, 1);
        return MAX(a, b);
    case OP_CLAMP:
        b = operand(evaluation, node, 1);
        a = MAX(a, b);
        b = operand(evaluation, node, 2);
        return MIN(a, b);
    case OP_ABS:
        return fabs(a);
    case OP_FLOOR:
        return floor(a);
    case OP_CEIL:
        return ceil(a);
    case OP_ROUND:
        return round(a);
    default:
        return a < 0 ? faulty(evaluation, "negative_root") : sqrt(a);
    }
}

static double run(Evaluation *evaluation) {
    double value = value_of(evaluation, evaluation->formula->root);
    evaluation->battle->steps += evaluation->operations / OPERATIONS_A_STEP;
    if (!isfinite(value))
        return faulty(evaluation, "overflow");
    return CLAMP(value, -LIMIT_NUMBER, LIMIT_NUMBER);
}

double evaluate(Battle *battle, const Formula *formula, const Context *context, double fallback) {
    if (!formula->root)
        return fallback;
    if (formula->root->operation == OP_NUMBER)
        return formula->root->number;
    Entity *source = entity_of(battle, context->source);
    return run(&(Evaluation){battle, context, formula,
                             .parties = {[PARTY_TARGET] = entity_of(battle, context->target),
                                         [PARTY_SOURCE] = source,
                                         [PARTY_OWNER] = entity_master(battle, source)}});
}

double evaluate_for_team(Battle *battle, const Formula *formula, int team) {
    Context context = context_of(NULL, NULL);
    return formula->root ? run(&(Evaluation){battle, &context, formula, .team = team}) : 0;
}

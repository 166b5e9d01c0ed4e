/* Each operator is a small function, called through a table. That is twice as fast as one switch over them all. */
#include "engine/core/formulas.h"

#include "base/random.h"
#include "engine/combat/gauges.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/explanations.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"
#include "engine/modes/modes.h"
#include "engine/world/movement.h"

typedef struct Evaluation Evaluation;
typedef double Operator(Evaluation *evaluation, const FormulaNode *node);

struct Evaluation {
    Operator *const *operators;
    Battle *battle;
    const Context *context;
    const Formula *formula;
    const Entity *parties[3];
    const double *parameters;
    int team;
};

static inline double value_of(Evaluation *evaluation, const FormulaNode *node) {
    return node->operation == OP_NUMBER ? node->number : evaluation->operators[node->operation](evaluation, node);
}

static double fail(const Evaluation *evaluation, const char *cause) {
    chain_report_fault(evaluation->battle, cause, evaluation->formula->place);
    return 0;
}

static double look_up(const LookupTable *table, double x) {
    const LookupPoint *low = table->items, *high = low + table->count - 1;
    if (!(x > low->x))
        return low->y;
    if (x >= high->x)
        return high->y;
    while (high - low > 1) {
        const LookupPoint *middle = low + (high - low) / 2;
        if (x < middle->x)
            high = middle;
        else
            low = middle;
    }
    return low->y + (high->y - low->y) * (x - low->x) / (high->x - low->x);
}

static double attribute(Evaluation *evaluation, const FormulaNode *node) {
    const Entity *entity = evaluation->parties[node->party];
    return entity ? entity->attributes[node->index] : evaluation->battle->rules->attributes.items[node->index].initial;
}

static double elemental_attribute(Evaluation *evaluation, const FormulaNode *node) {
    const Entity *entity = evaluation->parties[node->party];
    double value = attribute(evaluation, node);
    int element = evaluation->context->element;
    if (entity && element >= 0)
        elements_each (element, evaluation->battle->rules->elements.items[element].self_and_ancestors)
            value += entity->attributes[node->index + 1 + element];
    return value;
}

static double largest_gauge(Evaluation *evaluation, const FormulaNode *node) {
    Battle *battle = evaluation->battle;
    const Entity *entity = evaluation->parties[node->party];
    ElementSet present = entity ? entity->attached & battle->rules->tags.items[node->index].elements : 0;
    double largest = 0;
    int element;
    budget_charge(battle, (size_t)__builtin_popcountll(present) * OPERATIONS_PER_ITEM);
    elements_each (element, present) {
        double reading = (node->operation == OP_GAUGE ? gauge_amount : gauge_decay)(battle, entity, element);
        largest = MAX(largest, reading);
    }
    return largest;
}

static double stacks(Evaluation *evaluation, const FormulaNode *node) {
    const Rules *rules = evaluation->battle->rules;
    const Entity *entity = evaluation->parties[node->party];
    double count = 0;
    if (!entity)
        return 0;
    budget_charge(evaluation->battle, entity->effects.count * OPERATIONS_PER_ITEM);
    list_each (active, &entity->effects)
        if (tag_matches(rules, rules->effects.items[active->effect].tag, (TagId)node->index))
            count += active->stacks;
    return count;
}

static double call(Evaluation *evaluation, const FormulaNode *node) {
    double arguments[LIMIT_FORMULA_ARGUMENTS];
    for (int i = 0; i < node->argument_count; i++)
        arguments[i] = value_of(evaluation, node->arguments[i]);
    const double *outer = evaluation->parameters;
    evaluation->parameters = arguments;
    double value = value_of(evaluation, node->body);
    evaluation->parameters = outer;
    return value;
}

/* Each operand is evaluated in a declaration of its own. In one expression C would leave their order open, and the
 * order matters when they draw random numbers. */
#define OPERAND(index) value_of(evaluation, node->arguments[index])
#define NULLARY(name, result)                                                                                          \
    static double name(Evaluation *evaluation, G_GNUC_UNUSED const FormulaNode *node) {                                \
        return result;                                                                                                 \
    }
#define UNARY(name, result)                                                                                            \
    static double name(Evaluation *evaluation, const FormulaNode *node) {                                              \
        double a = OPERAND(0);                                                                                         \
        return result;                                                                                                 \
    }
#define BINARY(name, result)                                                                                           \
    static double name(Evaluation *evaluation, const FormulaNode *node) {                                              \
        double a = OPERAND(0), b = OPERAND(1);                                                                         \
        return result;                                                                                                 \
    }
#define BATTLE (evaluation->battle)
#define PARTY (evaluation->parties[node->party])
#define SOURCE (evaluation->parties[PARTY_SOURCE])
#define TARGET (evaluation->parties[PARTY_TARGET])

/* clang-format off */
BINARY(add, a + b)
BINARY(subtract, a - b)
BINARY(multiply, a * b)
BINARY(divide, b == 0 ? fail(evaluation, "division_by_zero") : a / b)
BINARY(less, a < b)
BINARY(at_most, a <= b)
BINARY(greater, a > b)
BINARY(at_least, a >= b)
BINARY(equal, a == b)
BINARY(unequal, a != b)
BINARY(smaller, MIN(a, b))
BINARY(larger, MAX(a, b))
BINARY(clamped, fmin(MAX(a, b), OPERAND(2)))
UNARY(negate, -a)
UNARY(logical_and, a != 0 && OPERAND(1) != 0)
UNARY(logical_or, a != 0 || OPERAND(1) != 0)
UNARY(logical_not, a == 0)
UNARY(choose, OPERAND(a != 0 ? 1 : 2))
UNARY(absolute, fabs(a))
UNARY(round_down, floor(a))
UNARY(round_up, ceil(a))
UNARY(round_nearest, round(a))
UNARY(root, a < 0 ? fail(evaluation, "negative_root") : sqrt(a))
UNARY(table, look_up(&BATTLE->rules->tables.items[node->index], a))
UNARY(chance, a >= 1 || (a > 0 && random_fraction(&BATTLE->random) < a))
NULLARY(roll, random_fraction(&BATTLE->random))
NULLARY(now, ms_to_seconds(BATTLE->time_ms))
NULLARY(distance, SOURCE && TARGET ? vec_distance(position_of(BATTLE, SOURCE), position_of(BATTLE, TARGET)) : 0)
NULLARY(allied, SOURCE && TARGET && SOURCE->team == TARGET->team)
NULLARY(context_value, evaluation->context->values[node->index])
NULLARY(airborne, PARTY && PARTY->airborne)
NULLARY(casting, PARTY && PARTY->cast.id)
NULLARY(has_tag, PARTY && PARTY->tag_counts[node->index] > 0)
NULLARY(hit_tag, hit_has_tag(BATTLE, evaluation->context, (TagId)node->index))
NULLARY(team_statistic, mode_team_value(BATTLE, evaluation->team, node->operation, (TagId)node->index))
NULLARY(named, value_of(evaluation, node->body))
NULLARY(parameter, evaluation->parameters[node->index])

static Operator *const OPERATORS[OP_COUNT] = {
    [OP_ADD] = add, [OP_SUBTRACT] = subtract, [OP_MULTIPLY] = multiply, [OP_DIVIDE] = divide, [OP_NEGATE] = negate,
    [OP_LESS] = less, [OP_AT_MOST] = at_most, [OP_GREATER] = greater, [OP_AT_LEAST] = at_least, [OP_EQUAL] = equal,
    [OP_UNEQUAL] = unequal, [OP_AND] = logical_and, [OP_OR] = logical_or, [OP_NOT] = logical_not, [OP_IF] = choose,
    [OP_MIN] = smaller, [OP_MAX] = larger, [OP_CLAMP] = clamped, [OP_ABS] = absolute, [OP_FLOOR] = round_down,
    [OP_CEIL] = round_up, [OP_ROUND] = round_nearest, [OP_SQRT] = root, [OP_PARAMETER] = parameter, [OP_RANDOM] = roll,
    [OP_CHANCE] = chance, [OP_TIME] = now, [OP_DISTANCE] = distance, [OP_ALLIED] = allied, [OP_VALUE] = context_value,
    [OP_ATTRIBUTE] = attribute, [OP_ELEMENTAL_ATTRIBUTE] = elemental_attribute, [OP_AIRBORNE] = airborne,
    [OP_CASTING] = casting, [OP_HAS] = has_tag, [OP_GAUGE] = largest_gauge, [OP_GAUGE_DECAY] = largest_gauge,
    [OP_STACKS] = stacks, [OP_HIT_HAS] = hit_tag, [OP_TEAM_COUNT] = team_statistic, [OP_TEAM_ALIVE] = team_statistic,
    [OP_TEAM_KILLS] = team_statistic, [OP_TEAM_DEATHS] = team_statistic, [OP_TEAM_HEALTH] = team_statistic, [OP_TABLE] = table,
    [OP_NAMED] = named, [OP_CALL] = call};
/* clang-format on */

/* An explanation lists only the operations that read or name a value, which are those from OP_RANDOM on. */
static double explained(Evaluation *evaluation, const FormulaNode *node) {
    Battle *battle = evaluation->battle;
    if (node->operation < OP_RANDOM)
        return OPERATORS[node->operation](evaluation, node);
    battle->explain_depth++;
    double value = OPERATORS[node->operation](evaluation, node);
    explanation_emit(battle, --battle->explain_depth, "%s = %.8g", node->name, value);
    return value;
}

static Operator *const EXPLAINERS[OP_COUNT] = {[0 ... OP_COUNT - 1] = explained};

static inline double evaluate_root(Battle *battle, const Formula *formula, const Context *context, int team) {
    Entity *source = entity_of(battle, context->source);
    Evaluation evaluation = {battle->explain_depth ? EXPLAINERS : OPERATORS,
                             battle,
                             context,
                             formula,
                             {[PARTY_TARGET] = entity_of(battle, context->target),
                              [PARTY_SOURCE] = source,
                              [PARTY_OWNER] = entity_owner_or_self(battle, source)},
                             nullptr,
                             team};
    budget_charge(battle, formula->operations);
    double value = value_of(&evaluation, formula->root);
    if (fabs(value) <= LIMIT_NUMBER)
        return value;
    return isfinite(value) ? copysign(LIMIT_NUMBER, value) : fail(&evaluation, "overflow");
}

double formula_evaluate_tree(Battle *battle, const Formula *formula, const Context *context) {
    return evaluate_root(battle, formula, context, 0);
}

double formula_evaluate_for_team(Battle *battle, const Formula *formula, int team) {
    Context context = context_of(nullptr, nullptr);
    return formula->root ? evaluate_root(battle, formula, &context, team) : 0;
}

/* Each operator is a small function, called through a table. That is twice as fast as one switch over them all. */
#include "engine/core/formulas.h"

#include "base/arithmetic.h"
#include "base/random.h"
#include "engine/combat/gauges.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/explanations.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/entities/lifecycle.h"
#include "engine/entities/tags.h"
#include "engine/modes/modes.h"
#include "engine/modes/variables.h"
#include "engine/skills/skill_queries.h"
#include "engine/world/movement.h"
#include "engine/world/places.h"

typedef struct Evaluation Evaluation;
typedef double Operator(Evaluation *evaluation, const FormulaNode *node);

struct Evaluation {
    Operator *const *operators;
    Battle *battle;
    const Context *context;
    const Formula *formula;
    const Entity *parties[PARTY_AIMED + 1];
    const double *parameters;
    int team;
};

static Operator *const OPERATORS[OP_COUNT];

static inline double value_of(Evaluation *evaluation, const FormulaNode *node) {
    return node->operation == OP_NUMBER ? node->number : evaluation->operators[node->operation](evaluation, node);
}

static double fail(const Evaluation *evaluation, const char *cause) {
    chain_report_fault(evaluation->battle, cause, evaluation->formula->place);
    return 0;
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
        if (tag_matches(rules, rules->effects.items[active->effect].tag, (TagId)node->index) &&
            (node->operation == OP_STACKS || active->source == evaluation->context->source))
            count += active->stacks;
    return count;
}

/* -1 where there is no such team. */
static int team_read_by(const Evaluation *evaluation, const FormulaNode *node) {
    const Entity *entity = evaluation->parties[node->party];
    if (!node->team)
        return !node->of_party ? evaluation->team : entity ? entity->team : -1;
    budget_charge(evaluation->battle, evaluation->battle->teams.count * OPERATIONS_PER_ITEM);
    return team_find(evaluation->battle, node->team);
}

static double team_variable(Evaluation *evaluation, const FormulaNode *node) {
    int team = team_read_by(evaluation, node);
    return team < 0 ? evaluation->battle->rules->team_variables.items[node->index].initial
                    : variables_at(evaluation->battle, team)[node->index];
}

static double team_statistic(Evaluation *evaluation, const FormulaNode *node) {
    Battle *battle = evaluation->battle;
    int team = team_read_by(evaluation, node);
    if (node->team || node->of_party) {
        budget_charge(battle, battle->entities.count);
        mode_link_players(battle);
    }
    return team < 0 ? 0 : mode_team_value(battle, team, node->operation, (TagId)node->index);
}

static double bounces(Evaluation *evaluation, const FormulaNode *) {
    return evaluation->context->bounces;
}

static double component(Vec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static Anchor anchor_argument(const FormulaNode *node, int index) {
    return (Anchor)node->arguments[index]->index;
}

static Vec3 place_argument(const Evaluation *evaluation, const FormulaNode *node, int index) {
    return anchor_position(evaluation->battle, evaluation->context, anchor_argument(node, index));
}

static double entity_coordinate(Evaluation *evaluation, const FormulaNode *node) {
    const Entity *entity = evaluation->parties[node->party];
    return component(entity ? position_in(evaluation->battle, evaluation->context, entity)
                            : evaluation->context->target_position,
                     (int)node->operation - OP_POSITION_X);
}

static double count_near(Evaluation *evaluation, const FormulaNode *node) {
    Battle *battle = evaluation->battle;
    Vec3 centre = place_argument(evaluation, node, 0);
    double radius = value_of(evaluation, node->arguments[1]), count = 0;
    Context context = *evaluation->context;
    context.turned = false;
    /* An explanation gives the count, and not each entity's condition. */
    Evaluation each = *evaluation;
    each.operators = OPERATORS;
    each.context = &context;
    size_t operations = battle->entities.count;
    list_each (slot, &battle->entities) {
        const Entity *entity = *slot;
        if (entity->life != LIFE_ALIVE ||
            vec_distance(position_of(battle, entity), centre) >
                radius + entity->attributes[ATTRIBUTE_RADIUS] + EPSILON ||
            entity_is_off_field(entity) ||
            character_of(battle, entity)->object != (node->operation == OP_COUNT_OBJECTS))
            continue;
        if (!budget_check(battle, evaluation->formula->place))
            break;
        context.target = entity->handle;
        each.parties[PARTY_TARGET] = entity;
        count += value_of(&each, node->arguments[2]) != 0;
        operations += evaluation->formula->operations;
        budget_charge(battle, operations);
        operations %= OPERATIONS_PER_STEP;
    }
    budget_charge(battle, operations);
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
#define BATTLE (evaluation->battle)
#define PARTY (evaluation->parties[node->party])
#define SOURCE (evaluation->parties[PARTY_SOURCE])
#define TARGET (evaluation->parties[PARTY_TARGET])

/* clang-format off */
#define FAIL(cause) fail(evaluation, cause)
#define X(id, name, operands, result) \
    static double evaluate_##id(Evaluation *evaluation, const FormulaNode *node) { \
        [[maybe_unused]] double a = OPERAND(0), b = (operands) == 2 ? OPERAND(1) : 0; \
        return result; \
    }
FORMULA_ARITHMETIC(X)
#undef X

UNARY(table, table_look_up(&BATTLE->rules->tables.items[node->index], a))
UNARY(chance, a >= 1 || (a > 0 && random_fraction(&BATTLE->random) < a))
NULLARY(roll, random_fraction(&BATTLE->random))
NULLARY(now, ms_to_seconds(BATTLE->time_ms))
NULLARY(distance, distance_to_aim(BATTLE, evaluation->context))
NULLARY(place_coordinate, component(place_argument(evaluation, node, 0), node->index))
NULLARY(distance_between, vec_distance(place_argument(evaluation, node, 0), place_argument(evaluation, node, 1)))
NULLARY(angle, angle_to_anchor(BATTLE, evaluation->context, anchor_argument(node, 0), anchor_argument(node, 1)))
NULLARY(allied, TARGET && (evaluation->team >= 0 ? evaluation->team : context_team(evaluation->context, SOURCE)) == TARGET->team)
NULLARY(context_value, evaluation->context->values[node->index])
NULLARY(cycle, (double)BATTLE->turns.cycle)
NULLARY(acting, PARTY && PARTY->turn.stage != TURN_WAITING)
NULLARY(alive, entity_is_alive(PARTY))
NULLARY(airborne, PARTY && PARTY->airborne)
NULLARY(casting, PARTY && PARTY->cast.id)
NULLARY(held, ms_to_seconds(evaluation->context->held_ms))
NULLARY(cooldown_left, PARTY ? ms_to_seconds(skills_readiness(BATTLE, PARTY, node->index).wait_ms) : 0)
NULLARY(charges_left, PARTY ? skills_readiness(BATTLE, PARTY, node->index).charges : 0)
NULLARY(knows, PARTY && loadout_knows_any(BATTLE, PARTY, node->index))
NULLARY(on_field, PARTY && !entity_is_off_field(PARTY))
NULLARY(using_skill, PARTY && PARTY->cast.id && skill_matches(BATTLE, cast_skill(BATTLE, PARTY), node->index))
NULLARY(holding, PARTY && cast_is_holding(BATTLE, PARTY))
NULLARY(cast_time, PARTY && PARTY->cast.id ? ms_to_seconds(BATTLE->time_ms - PARTY->cast.start_ms) : 0)
NULLARY(next_hit, PARTY && PARTY->cast.id ? cast_seconds_to_hit(BATTLE, PARTY) : LIMIT_DURATION_SECONDS)
NULLARY(has_tag, PARTY && PARTY->tag_counts[node->index] > 0)
NULLARY(hit_tag, hit_has_tag(BATTLE, evaluation->context, (TagId)node->index))
NULLARY(match_variable, variables_at(BATTLE, NO_TEAM)[node->index])
NULLARY(round_number, BATTLE->round.number)
NULLARY(time_in_round, ms_to_seconds(BATTLE->time_ms - BATTLE->round.starts_ms))
NULLARY(named, value_of(evaluation, node->body))
NULLARY(parameter, evaluation->parameters[node->index])

static Operator *const OPERATORS[OP_COUNT] = {
#define X(id, ...) [OP_##id] = evaluate_##id,
    FORMULA_ARITHMETIC(X)
#undef X
#define X(id, name, arguments, scope, reader) [OP_##id] = (reader),
    FORMULA_BUILTINS(X)
    FORMULA_ENTITY_BUILTINS(X)
#undef X
    [OP_MATCH_VARIABLE] = match_variable, [OP_TEAM_VARIABLE] = team_variable,
    [OP_PARAMETER] = parameter, [OP_VALUE] = context_value, [OP_ATTRIBUTE] = attribute,
    [OP_ELEMENTAL_ATTRIBUTE] = elemental_attribute, [OP_TABLE] = table, [OP_NAMED] = named, [OP_CALL] = call};
/* clang-format on */

/* An explanation lists only the operations that read or name a value, which are those from OP_VALUE on. */
static double explained(Evaluation *evaluation, const FormulaNode *node) {
    Battle *battle = evaluation->battle;
    if (node->operation < OP_VALUE)
        return OPERATORS[node->operation](evaluation, node);
    battle->explain_depth++;
    double value = OPERATORS[node->operation](evaluation, node);
    explanation_emit(battle, --battle->explain_depth, "%s = %.8g", node->name, value);
    return value;
}

static Operator *const EXPLAINERS[OP_COUNT] = {[0 ... OP_COUNT - 1] = explained};

static inline double evaluate_root(Battle *battle, const Formula *formula, const Context *context, int team) {
    Entity *source = entity_of(battle, context->source), *target = entity_of(battle, context->target);
    Evaluation evaluation = {battle->explain_depth ? EXPLAINERS : OPERATORS,
                             battle,
                             context,
                             formula,
                             {[PARTY_TARGET] = target,
                              [PARTY_SOURCE] = source,
                              [PARTY_OWNER] = entity_owner_or_self(battle, source),
                              [PARTY_AIMED] = context->turned ? entity_of(battle, context->former_target) : target},
                             nullptr,
                             team};
    budget_charge(battle, formula->operations);
    double value = value_of(&evaluation, formula->root);
    if (fabs(value) <= LIMIT_NUMBER)
        return value;
    return isfinite(value) ? copysign(LIMIT_NUMBER, value) : fail(&evaluation, "overflow");
}

double formula_evaluate_tree(Battle *battle, const Formula *formula, const Context *context) {
    return evaluate_root(battle, formula, context, -1);
}

double formula_evaluate_for_team(Battle *battle, const Formula *formula, int team) {
    Context context = context_of(nullptr, nullptr);
    return formula->root ? evaluate_root(battle, formula, &context, team) : 0;
}

/* The names that formulas know without a definition. A pack's own name wins over one of these.
 *
 * To add one, give it a row, and write its reader in engine/core/formulas.c. A row has: its OP_ constant; its name; its
 * number of arguments, TAKES_TAG or TAKES_NOTHING; the FormulaScope bits that it needs; and its reader. */
#pragma once

/* In place of a number of arguments: one tag in parentheses, or no parentheses at all. */
constexpr int TAKES_TAG = -1;
constexpr int TAKES_NOTHING = -2;

/* The parser makes those that have no name. A PLACE is only ever an argument, and its `index` is an Anchor. */
/* clang-format off */
#define FORMULA_BUILTINS(X) \
    X(RANDOM, "random", 0, SCOPE_RANDOM, roll) \
    X(CHANCE, "chance", 1, SCOPE_RANDOM, chance) \
    X(TIME, "time", TAKES_NOTHING, 0, now) \
    X(CYCLE, "cycle", TAKES_NOTHING, 0, cycle) \
    X(DISTANCE, "distance", TAKES_NOTHING, SCOPE_TARGET, distance) \
    X(ALLIED, "allied", TAKES_NOTHING, SCOPE_PARTIES, allied) \
    X(HELD, "held", TAKES_NOTHING, SCOPE_HOLD, held) \
    X(BOUNCES, "bounces", TAKES_NOTHING, SCOPE_BOUNCE, bounces) \
    X(PLACE, "", TAKES_NOTHING, 0, nullptr) \
    X(COORDINATE, "", TAKES_NOTHING, 0, place_coordinate) \
    X(DISTANCE_BETWEEN, "", 2, 0, distance_between) \
    X(ANGLE, "angle", 2, 0, angle) \
    X(COUNT_NEAR, "count", 3, 0, count_near) \
    X(COUNT_OBJECTS, "count_objects", 3, 0, count_near) \
    X(HIT_HAS, "hit.has", TAKES_TAG, SCOPE_HIT, hit_tag) \
    X(MATCH_ROUND, "match.round", TAKES_NOTHING, 0, round_number) \
    X(MATCH_TIME, "match.time", TAKES_NOTHING, 0, time_in_round) \
    X(TEAM_ROUNDS, "team.rounds", TAKES_NOTHING, SCOPE_TEAM, team_statistic) \
    X(TEAM_COUNT, "team.count", TAKES_TAG, SCOPE_TEAM, team_statistic) \
    X(TEAM_ALIVE, "team.alive", TAKES_NOTHING, SCOPE_TEAM, team_statistic) \
    X(TEAM_KILLS, "team.kills", TAKES_NOTHING, SCOPE_TEAM, team_statistic) \
    X(TEAM_DEATHS, "team.deaths", TAKES_NOTHING, SCOPE_TEAM, team_statistic) \
    X(TEAM_HEALTH, "team.health", TAKES_NOTHING, SCOPE_TEAM, team_statistic)

/* What may follow "source.", "target." or "owner.", besides an attribute. */
#define FORMULA_ENTITY_BUILTINS(X) \
    X(HAS, "has", TAKES_TAG, 0, has_tag) \
    X(GAUGE, "gauge", TAKES_TAG, 0, largest_gauge) \
    X(GAUGE_DECAY, "decay", TAKES_TAG, 0, largest_gauge) \
    X(STACKS, "stacks", TAKES_TAG, 0, stacks) \
    X(ACTING, "acting", TAKES_NOTHING, 0, acting) \
    X(OWN_STACKS, "own_stacks", TAKES_TAG, 0, stacks) \
    X(COOLDOWN, "cooldown", TAKES_TAG, 0, cooldown_left) \
    X(CHARGES, "charges", TAKES_TAG, 0, charges_left) \
    X(KNOWS, "knows", TAKES_TAG, 0, knows) \
    X(ON_FIELD, "on_field", TAKES_NOTHING, 0, on_field) \
    X(USING, "using", TAKES_TAG, 0, using_skill) \
    X(HOLDING, "holding", TAKES_NOTHING, 0, holding) \
    X(CAST_TIME, "cast_time", TAKES_NOTHING, 0, cast_time) \
    X(NEXT_HIT, "next_hit", TAKES_NOTHING, 0, next_hit) \
    X(POSITION_X, "x", TAKES_NOTHING, 0, entity_coordinate) \
    X(POSITION_Y, "y", TAKES_NOTHING, 0, entity_coordinate) \
    X(POSITION_Z, "z", TAKES_NOTHING, 0, entity_coordinate) \
    X(ALIVE, "alive", TAKES_NOTHING, 0, alive) \
    X(AIRBORNE, "airborne", TAKES_NOTHING, 0, airborne) \
    X(CASTING, "casting", TAKES_NOTHING, 0, casting)

/* Operations that depend on their operands alone, so that the compiler can work them out as well as the engine. A row
 * has: its OP_ constant; its name, if it is a function; its number of operands; and its result. In that, `a` is the
 * first operand, and `b` the second of two. OPERAND(i) evaluates one only if it is needed. FAIL gives 0 and a fault. */
#define FORMULA_ARITHMETIC(X) \
    X(ADD, "", 2, a + b) \
    X(SUBTRACT, "", 2, a - b) \
    X(MULTIPLY, "", 2, a * b) \
    X(DIVIDE, "", 2, b == 0 ? FAIL("division_by_zero") : a / b) \
    X(NEGATE, "", 1, -a) \
    X(LESS, "", 2, a < b) \
    X(AT_MOST, "", 2, a <= b) \
    X(GREATER, "", 2, a > b) \
    X(AT_LEAST, "", 2, a >= b) \
    X(EQUAL, "", 2, a == b) \
    X(UNEQUAL, "", 2, a != b) \
    X(AND, "", 1, a != 0 && OPERAND(1) != 0) \
    X(OR, "", 1, a != 0 || OPERAND(1) != 0) \
    X(NOT, "", 1, a == 0) \
    X(IF, "if", 3, OPERAND(a != 0 ? 1 : 2)) \
    X(MIN, "min", 2, MIN(a, b)) \
    X(MAX, "max", 2, MAX(a, b)) \
    X(CLAMP, "clamp", 3, ({ double low = OPERAND(1); fmin(MAX(a, low), OPERAND(2)); })) \
    X(ABS, "abs", 1, fabs(a)) \
    X(FLOOR, "floor", 1, floor(a)) \
    X(CEIL, "ceil", 1, ceil(a)) \
    X(ROUND, "round", 1, round(a)) \
    X(SQRT, "sqrt", 1, a < 0 ? FAIL("negative_root") : sqrt(a)) \
    X(POW, "pow", 2, a == 0 && b < 0 ? FAIL("division_by_zero") : a < 0 && b != floor(b) ? FAIL("negative_root") : power(a, b)) \
    X(MOD, "mod", 2, b == 0 ? FAIL("division_by_zero") : modulo(a, b))
/* clang-format on */

/* Formulas: their values, their faults at load and at run time, and their explanations. */
#include "support/rules_fixture.h"

#include "base/arithmetic.h"
#include "base/random.h"

#define DEFINITIONS                                                                                                    \
    "'constants':{'half':0.5,'debt':{'value':-3}},'tables':{'curve':[[1,10],[3,30],[4,0]]},"                           \
    "'formulas':{'mean(a, b)':'(a + b) * half','spread(a)':'mean(a * 4, mean(a, 0)) + a','power':'source.attack',"     \
    "'dealt':'hit.damage'},"

/* The value of a formula, with `a` as the source and `b` as the target, which has 2 Fire. */
static Fight *evaluated(const char *formula, double *value) {
    g_autofree char *pack = g_strdup_printf(
        DEFINITIONS "'effects':{'Show':{'duration':9,'on_apply':{'cue':'Value','magnitude':'%s'}}}", formula);
    Fight *fight = rules_fixture(pack);
    hit_with(fight, "Fire.Blue", 2, 100);
    fight_wait(fight, 1.5);
    give(fight, "a", "Show");
    *value = number_in(fight_last(fight, "{'cue':'Value'}"), "magnitude");
    return fight;
}

static void assert_value(const char *formula, double expected) {
    double value;
    g_autoptr(Fight) fight = evaluated(formula, &value);
    if (fabs(value - expected) > 1e-6 || fight_count(fight, "{'type':'rule_fault'}") > 0)
        fail_msg("%s gave %.15g, not %.15g", formula, value, expected);
}

TEST(operators_bind_as_in_arithmetic) {
    assert_value("1 + 2 * 3 - 8 / 4 / 2 - -1 + (1 + 1) * 10", 27);
    assert_value("10 - 3 - 2 + .5 + 1e2", 105.5);
    assert_value("(1 < 2) + (2 <= 2) * 2 + (1 > 2) * 4 + (1 >= 2) * 8 + (1 == 1) * 16 + (1 != 1) * 32", 19);
    assert_value("1 or 0 and 0", 1);
    assert_value("not 1 > 2 and 5", 1);
    assert_value("not 0 and 0", 0);
}

TEST(functions_tables_and_named_formulas_give_their_values) {
    assert_value("min(1, 2) + max(10, 20) + clamp(500, 0, 100) + clamp(-1, 1000, 2000) + abs(debt)", 1124);
    assert_value("floor(-1.5) + ceil(1.1) * 10 + round(2.5) * 100 + sqrt(16) * 1000", 4318);
    assert_value("curve(0) + curve(2.5) + curve(3) + curve(3.5) + curve(9)", 80);
    assert_value("spread(2) + power", 106.5);
    assert_value("chance(1) + chance(0) + (random() < 1)", 2);
    assert_value("1e12 * 5", LIMIT_NUMBER);
}

TEST(pow_and_mod_give_their_values) {
    assert_value("pow(time, 2) + pow(-2, 3) + pow(0, 0) * 10 + pow(0, 2) + pow(4, -0.5)", 4.75);
    assert_value("mod(7, 3) + mod(-1, 360) + mod(time, 1) + mod(5, -3) * 1000", -639.5);
    for (int64_t base = 2; base < 200; base++)
        for (int64_t exponent = 1, exact = base; exact < 1LL << 53; exponent++, exact *= base) {
            assert_true(power((double)base, (double)exponent) == (double)exact);
            assert_true(power((double)(base * base), (double)exponent / 2) == (double)exact);
        }
    uint64_t random = 1;
    for (int i = 0; i < 100000; i++) {
        double base = exp(random_fraction(&random) * 20 - 10), exponent = random_fraction(&random) * 100 - 50;
        assert_true(fabs(power(base, exponent) / pow(base, exponent) - 1) < 2.3e-16);
    }
}

TEST(a_packs_own_name_wins_over_a_new_built_in_one) {
    g_autoptr(Fight) fight = rules_fixture("'constants':{'mod':7},'formulas':{'pow(a)':'a * 100'},"
                                           "'effects':{'E':{'on_apply':{'cue':'V','magnitude':'pow(2) + mod'}}}");
    give(fight, "a", "E");
    assert_events(fight, 1, "{'cue':'V','magnitude':207}");
}

TEST(a_formula_of_constants_is_checked_as_a_number_is) {
    assert_fault(DEFINITIONS "'effects':{'E':{'magnitude':'sqrt(debt)'}}", "'sqrt(debt)' has no value (negative_root)");
    assert_fault(DEFINITIONS "'effects':{'E':{'duration':'debt * 2'}}", "effects.E.duration: must be from 0.001 to");
}

TEST(a_formula_reads_the_battle) {
    assert_value("target.health / target.max_health + owner.attack", 100.9);
    assert_value("time + distance + allied", 11.5);
    assert_value("target.gauge(Fire) + target.has(Fire) * 10 + source.has(Fire) + target.stacks(Show) * 100", 112);
}

TEST(the_branch_not_taken_cannot_fail) {
    assert_value("if(1, 2, 1 / 0) + (0 and 1 / 0) + (1 or sqrt(-1))", 3);
}

TEST(what_has_no_answer_gives_zero_and_is_reported) {
    static const struct {
        const char *formula, *cause;
        double value;
    } CASES[] = {{"5 + 1 / (time - time)", "division_by_zero", 5}, {"5 + sqrt(-time)", "negative_root", 5},
                 {"5 + pow(-time, 0.5)", "negative_root", 5},      {"5 + pow(time * 0, -1)", "division_by_zero", 5},
                 {"5 + mod(time, 0)", "division_by_zero", 5},      {"5 + pow(time, 1e6)", "overflow", 0},
                 {"5 + time / 1e-200 / 1e-200", "overflow", 0},    {"time / 1e-200 / 1e-200 * 0", "overflow", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        double value;
        g_autoptr(Fight) fight = evaluated(CASES[i].formula, &value);
        assert_near(value, CASES[i].value);
        json_t *fault = fight_last(fight, "{'type':'rule_fault','place':'effects.Show.on_apply.magnitude'}");
        assert_string_equal(json_string_value(json_object_get(fault, "cause")), CASES[i].cause);
    }
}

/* Appends a random expression, in full brackets only where they are needed, and gives its value. */
static double random_sum(GString *text, uint64_t *random, int depth) {
    double sum = 0;
    for (uint64_t term = 0, terms = 1 + random_next(random) % 3; term < terms; term++) {
        bool subtracts = random_next(random) % 2;
        g_string_append(text, subtracts ? "-" : term ? " + " : "");
        double product = 1;
        for (uint64_t factor = 0, factors = 1 + random_next(random) % 2; factor < factors; factor++) {
            g_string_append(text, factor ? "*" : "");
            if (depth > 0 && random_next(random) % 2) {
                product *= random_sum(g_string_append(text, "("), random, depth - 1);
                g_string_append(text, ")");
                continue;
            }
            int digit = (int)(random_next(random) % 10);
            g_string_append_printf(text, "%d", digit);
            product *= digit;
        }
        sum += subtracts ? -product : product;
    }
    return sum;
}

TEST(random_expressions_agree_with_c) {
    uint64_t random = 3;
    for (int i = 0; i < 20; i++) {
        g_autoptr(GString) text = g_string_new(nullptr);
        double value = random_sum(text, &random, 2);
        assert_value(text->str, value);
    }
}

static void assert_formula_fault(const char *formula, const char *wanted) {
    g_autofree char *pack = g_strdup_printf(DEFINITIONS "'effects':{'E':{'magnitude':'%s'}}", formula);
    g_autofree char *line = g_strconcat("trial.json: effects.E.magnitude, column ", wanted, nullptr);
    assert_fault(pack, line);
}

TEST(a_fault_points_at_its_column) {
    static const char *const CASES[][2] = {
        {"", "1: expected a number, a name or '('"},
        {"1 + * 2", "5: expected a number, a name or '(', in '1 + * 2'"},
        {"(1 + 2", "7: expected ')'"},
        {"1 2", "3: expected an operator or the end"},
        {"2 ^ 3", "3: expected an operator or the end; write a power as pow(x, y)"},
        {"(1 && 2)", "4: expected ')'; write and, or and not as words"},
        {"time = 2", "6: expected an operator or the end; compare with =="},
        {"effect.stack", "1: unknown name 'effect.stack'; the nearest is 'effect.stacks'"},
        {"sorce.tock", "1: unknown name 'sorce.tock'; the nearest is 'effect.tick'"},
        {"1 < 2 < 3", "7: join two comparisons with 'and'"},
        {"1 + 1e13", "5: a number must be at most 1e+12"},
        {"2 * powr", "5: unknown name 'powr'; the nearest is 'power'"},
        {"sorce.attack", "1: unknown name 'sorce.attack'; the nearest is 'source.attack'"},
        {"1 + source.atack", "5: unknown attribute 'atack'; the nearest is 'attack'"},
        {"attack", "1: attack is ambiguous"},
        {"1 + min(1)", "5: min takes 2 arguments"},
        {"mean(1, 2, 3)", "1: mean takes 2 arguments"},
        {"curve(1 2)", "9: expected ',' or ')'"},
        {"target.has()", "12: expected a tag"},
        {"target.has(Watr)", "12: nothing in the pack has the tag 'Watr'; the nearest is 'Water'"},
        {"target.gauge(Fyre)", "14: unknown element 'Fyre'; the nearest is 'Fire'"},
        {"1 + hit.base", "5: hit.base can only be used where there is a hit"},
        {"1 + dealt", "5: dealt can only be used where there is a hit"},
        {"consumed", "1: consumed can only be used in a reaction"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_formula_fault(CASES[i][0], CASES[i][1]);
}

TEST(definitions_are_checked_even_if_unused) {
    assert_fault("'formulas':{'a':'b + 1','b':'a'}", "formulas.b, column 1: a depends on itself");
    assert_fault("'formulas':{'min(a, b)':'a'}", "'min' is built in");
    assert_fault("'formulas':{'f(a':'a'}", "formulas.f(a: must be named like");
    assert_fault("'formulas':{'f(a, a)':'a'}", "formulas.f(a, a): two parameters are named 'a'");
    assert_fault("'formulas':{'k':1},'constants':{'k':2}", "'k' already names");
    assert_fault("'constants':{'k':'time'}",
                 "constants.k: must be a number or a formula of constants, and time is not");
    assert_fault("'tables':{'t':[[2,1],[2,3]]}", "tables.t[1]: x must rise");
    assert_fault("'effects':{'E':{'duration':1,'while':'chance(0.5)'}}", "chance can only be used where nothing");
}

TEST(a_formula_has_limits) {
    g_autofree char *deep = g_strnfill(LIMIT_NESTING + 1, '('), *wide = g_strnfill(LIMIT_FORMULA_LENGTH + 1, '1');
    assert_formula_fault(deep, "33: nests deeper than the limit of 32");
    g_autofree char *long_pack = g_strdup_printf("'damage':'%s'", wide);
    assert_fault(long_pack, "damage: must be a number, or a formula of up to 1024 characters");
    g_autoptr(GString) doubling = g_string_new("'formulas':{'f0':'time'");
    for (int i = 1; i < 60; i++)
        g_string_append_printf(doubling, ",'f%d':'f%d + f%d'", i, i - 1, i - 1);
    assert_fault(g_string_append(doubling, "}")->str, "exceeds the limit of 1000 operations");
}

static void log_event(void *log, const Event *event) {
    g_string_append(log, event->type == EVENT_DAMAGE     ? "DAMAGE\n"
                         : event->type == EVENT_REACTION ? "REACTION\n"
                                                         : "-\n");
}

static void log_factor(void *log, int depth, const char *text) {
    g_string_append_printf(log, "%d %s\n", depth, text);
}

TEST(an_explanation_comes_just_before_the_event_that_it_explains) {
    g_autoptr(Fight) fight = rules_fixture(
        "'formulas':{'guard':'100 / target.attack'},'damage':'hit.base * hit.multiplier * guard',"
        "'effects':{'Go':{'duration':1,'shield':30,'on_apply':{'hit':{'element':'Water','multiplier':0.5}}}},"
        "'reactions':[{'existing':'Fire','applied':'Water','reaction':'Never','when':'distance < 1'},"
        "{'existing':'Fire','applied':'Water','reaction':'Vaporize','damage_multiplier':2,'cue':'Steam'}]");
    hit_with(fight, "Fire", 3, 0);
    g_autoptr(GString) log = g_string_new(nullptr);
    fight_restore(fight, (Observer){log_event, log_factor, log});
    give(fight, "a", "Go");
    assert_string_equal(log->str, "-\n"
                                  "0 reactions[0] (Never) is skipped by its condition: b has 3 Fire, and the hit "
                                  "applies 1 Water; when distance < 1\n"
                                  "0 reactions[1] (Vaporize) matches: b has 3 Fire, and the hit applies 1 Water\n"
                                  "0 damage_multiplier = 2\nREACTION\n-\n-\n-\n"
                                  "0 multiplier = 0.5\n"
                                  "0 effects.Go.on_apply: hit.base = attack 100 x multiplier 0.5 + flat 0 = 50\n"
                                  "1 hit.base = 50\n1 hit.multiplier = 2\n2 target.attack = 100\n1 guard = 1\n"
                                  "0 damage = hit.base * hit.multiplier * guard = 100\n"
                                  "0 absorbed by shields = 30\nDAMAGE\n");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_in_arithmetic),
        cmocka_unit_test(functions_tables_and_named_formulas_give_their_values),
        cmocka_unit_test(pow_and_mod_give_their_values),
        cmocka_unit_test(a_packs_own_name_wins_over_a_new_built_in_one),
        cmocka_unit_test(a_formula_of_constants_is_checked_as_a_number_is),
        cmocka_unit_test(a_formula_reads_the_battle),
        cmocka_unit_test(the_branch_not_taken_cannot_fail),
        cmocka_unit_test(what_has_no_answer_gives_zero_and_is_reported),
        cmocka_unit_test(random_expressions_agree_with_c),
        cmocka_unit_test(a_fault_points_at_its_column),
        cmocka_unit_test(definitions_are_checked_even_if_unused),
        cmocka_unit_test(a_formula_has_limits),
        cmocka_unit_test(an_explanation_comes_just_before_the_event_that_it_explains),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

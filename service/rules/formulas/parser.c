/* Parses formulas by recursive descent, and checks each name against the pack and the formula's place. */
#include "rules/formulas/formulas.h"

#include "rules/actions/places.h"
#include "rules/compiler/skill_queries.h"
#include "rules/compiler/tags.h"
#include "rules/compiler/value.h"
#include "rules/formulas/folding.h"
#include "rules/formulas/inspection.h"
#include "rules/sections/sections.h"
#include <stdarg.h>

typedef struct {
    PackValue value;
    const char *text, *at;
    const NamedFormula *owner; /* whose parameters are in scope */
    unsigned scope, needed_scope;
    int operations, depth;
    const char *variable; /* the first name that reads the battle */
    bool failed;
} Parser;

typedef struct {
    const char *name;
    FormulaOperation operation;
    int arguments;
    unsigned needed_scope;
    int index;
} Builtin;

/* clang-format off */
static const Builtin BUILTINS[] = {
#define X(id, name, operands, result) {name, OP_##id, operands},
    FORMULA_ARITHMETIC(X)
#undef X
#define X(id, name, scope) {name, OP_VALUE, TAKES_NOTHING, scope, VALUE_##id},
    FORMULA_VALUES(X)
#undef X
#define X(id, name, arguments, scope, reader) {name, OP_##id, arguments, scope},
    FORMULA_BUILTINS(X)
};

static const Builtin ENTITY_BUILTINS[] = {FORMULA_ENTITY_BUILTINS(X)};
#undef X
/* clang-format on */

static const char *const PARTIES[] = {
    [PARTY_TARGET] = "target.", [PARTY_SOURCE] = "source.", [PARTY_OWNER] = "owner.", [PARTY_AIMED] = "aimed."};

/* By rising precedence. Within a level longer symbols come first, so that "<=" is not read as "<". */
static const struct {
    const char *symbol;
    int level;
    FormulaOperation operation;
} OPERATORS[] = {
    {"or", 0, OP_OR},    {"and", 1, OP_AND},    {"<=", 2, OP_AT_MOST}, {">=", 2, OP_AT_LEAST},
    {"==", 2, OP_EQUAL}, {"!=", 2, OP_UNEQUAL}, {"<", 2, OP_LESS},     {">", 2, OP_GREATER},
    {"+", 3, OP_ADD},    {"-", 3, OP_SUBTRACT}, {"*", 4, OP_MULTIPLY}, {"/", 4, OP_DIVIDE},
};

/* What a pack cannot define. This list never grows, so that a new built-in name breaks no pack that already uses it. */
static const char *const RESERVED[] = {"and",    "or",       "not",   "if",     "min",    "max",    "clamp", "abs",
                                       "floor",  "ceil",     "round", "sqrt",   "random", "chance", "time",  "distance",
                                       "allied", "consumed", "spent", "amount", "decay",  nullptr};

constexpr int LEVEL_COMPARISON = 2;
constexpr int LEVEL_OPERAND = 5;

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_."

static const FormulaNode ZERO = {.operation = OP_NUMBER};

static const FormulaNode *parse_level(Parser *parser, int level);
static void compile_named(NamedFormula *named, int depth);

static PackValue place_at(const Parser *parser, const char *at) {
    PackValue value = parser->value;
    value.place = compiler_format(value.compiler, "%s, column %d", value.place, (int)(at - parser->text) + 1);
    return value;
}

/* What to write in place of a symbol that other languages have. */
static const char *syntax_hint(char symbol) {
    switch (symbol) {
    case '&':
    case '|':
    case '!':
        return "; write and, or and not as words";
    case '=':
        return "; compare with ==";
    case '^':
        return "; write a power as pow(x, y)";
    case '%':
        return "; write a share as 0.5, and a remainder as mod(x, y)";
    case '?':
        return "; write a choice as if(condition, a, b)";
    case '"':
    case '\'':
        return "; names take no quotation marks";
    default:
        return "";
    }
}

G_GNUC_PRINTF(3, 4) static const FormulaNode *parse_error(Parser *parser, const char *at, const char *format, ...) {
    if (parser->failed)
        return &ZERO;
    parser->failed = true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    /* NOLINTNEXTLINE(clang-analyzer-security.VAList): the analyzer misses the va_start above. */
    va_end(arguments);
    report_fault(place_at(parser, at), "%s%s, in \"%s\"", cause, syntax_hint(*at), parser->text);
    return &ZERO;
}

static const char *skip_spaces(Parser *parser) {
    return parser->at += strspn(parser->at, " \t\r\n");
}

static bool accept_symbol(Parser *parser, const char *symbol) {
    size_t length = strlen(symbol);
    const char *at = skip_spaces(parser);
    if (parser->failed || strncmp(at, symbol, length) != 0 ||
        (g_ascii_isalpha(*symbol) && strspn(at, NAME_CHARACTERS) != length))
        return false;
    parser->at += length;
    return true;
}

static void expect_symbol(Parser *parser, const char *symbol) {
    if (!accept_symbol(parser, symbol))
        parse_error(parser, parser->at, "expected \"%s\"", symbol);
}

static const char *take_word(Parser *parser, const char *characters) {
    const char *start = skip_spaces(parser);
    parser->at += strspn(start, characters);
    return compiler_format(parser->value.compiler, "%.*s", (int)(parser->at - start), start);
}

static void count_operations(Parser *parser, int operations) {
    parser->operations += operations;
    if (parser->operations > LIMIT_FORMULA_OPERATIONS)
        parse_error(parser, parser->at, "with the formulas that it names, it exceeds the limit of %d operations",
                    LIMIT_FORMULA_OPERATIONS);
}

static FormulaNode *new_node(Parser *parser, FormulaNode node) {
    count_operations(parser, 1);
    if (!parser->variable && node.operation >= OP_VALUE && node.operation < OP_TABLE)
        parser->variable = node.name;
    parser->failed |= !compiler_count_work(parser->value, 1);
    FormulaNode *stored = compiler_allocate(parser->value.compiler, 1, sizeof node);
    *stored = node;
    return stored;
}

static unsigned scope_of_party(Party party) {
    return party == PARTY_TARGET || party == PARTY_AIMED ? SCOPE_TARGET : SCOPE_SOURCE;
}

/* Notes that the formula reads a value of these scopes, and fails if it may not. */
static void require_scope(Parser *parser, const char *start, const char *name, unsigned needed_scope) {
#define X(id, where) where,
    static const char *const WHERE[] = {FORMULA_SCOPES(X)};
#undef X
    parser->needed_scope |= needed_scope;
    unsigned missing = needed_scope & ~parser->scope;
    Compiler *compiler = parser->value.compiler;
    if (parser->scope & SCOPE_IN_SCRIPT && missing & SCOPE_INHERITED) {
        list_add(&compiler->script_reads, (ScriptRead){compiler->rules->scripts.count, missing & SCOPE_INHERITED,
                                                       place_at(parser, start).place, name});
        missing &= ~(unsigned)SCOPE_INHERITED;
    }
    /* Such a value reads as its default, which a stored pack may rely on. */
    if (compiler->stored)
        missing &= ~(unsigned)(SCOPE_PARTIES | SCOPE_CRITICAL | SCOPE_DAMAGE | SCOPE_TICK);
    if (missing)
        parse_error(parser, start, "%s can only be used %s", name, WHERE[__builtin_ctz(missing)]);
}

static bool is_count(FormulaOperation operation) {
    return operation == OP_COUNT_NEAR || operation == OP_COUNT_OBJECTS;
}

static const FormulaNode *place_node(Parser *parser, const char *start, const char *name, int anchor) {
    bool of_source = anchor == AROUND_SOURCE || anchor == AROUND_OWNER || anchor == AROUND_HOME;
    if (anchor < AROUND_ORIGIN)
        require_scope(parser, start, name, of_source ? SCOPE_SOURCE : SCOPE_TARGET);
    return new_node(parser, (FormulaNode){.operation = OP_PLACE, .index = anchor, .name = name});
}

static const FormulaNode *parse_place(Parser *parser, bool needs_facing) {
    const char *start = skip_spaces(parser), *name = take_word(parser, NAME_CHARACTERS);
    if (!*name)
        return parse_error(parser, start, "expected the name of a place");
    int anchor = find_anchor(place_at(parser, start), name);
    parser->failed |= anchor < 0;
    if (needs_facing && anchor > AROUND_OWNER)
        return parse_error(parser, start, "%s has no facing: write source, target or owner", name);
    return place_node(parser, start, name, anchor);
}

/* Each entity in turn is its target, so it has one wherever the count stands. */
static const FormulaNode *parse_count_condition(Parser *parser) {
    const char *start = skip_spaces(parser);
    unsigned scope = parser->scope, needed_before = parser->needed_scope;
    parser->scope |= SCOPE_PARTIES;
    const FormulaNode *condition = parse_level(parser, 0);
    parser->scope = scope;
    parser->needed_scope &= needed_before | ~(unsigned)SCOPE_PARTIES;
    if (!parser->failed && (formula_uses(condition, OP_COUNT_NEAR) || formula_uses(condition, OP_COUNT_OBJECTS)))
        return parse_error(parser, start, "a count's condition cannot hold another count");
    return condition;
}

static const FormulaNode *parse_argument(Parser *parser, FormulaOperation operation, int position) {
    if (operation == OP_DISTANCE_BETWEEN || operation == OP_ANGLE || (is_count(operation) && position == 0))
        return parse_place(parser, operation == OP_ANGLE && position == 0);
    return is_count(operation) && position == 2 ? parse_count_condition(parser) : parse_level(parser, 0);
}

static void parse_arguments(Parser *parser, FormulaNode *node, const char *start, int wanted) {
    expect_symbol(parser, "(");
    while (!parser->failed && !accept_symbol(parser, ")")) {
        if (node->argument_count > 0 && !accept_symbol(parser, ","))
            parse_error(parser, parser->at, "expected \",\" or \")\"");
        else if (node->argument_count == wanted)
            parse_error(parser, start, "%s takes %d argument%s", node->name, wanted, wanted == 1 ? "" : "s");
        else {
            node->arguments[node->argument_count] = parse_argument(parser, node->operation, node->argument_count);
            node->argument_count++;
        }
    }
    if (node->argument_count < wanted)
        parse_error(parser, start, "%s takes %d argument%s", node->name, wanted, wanted == 1 ? "" : "s");
}

static TagUse carriers_tested_by(FormulaOperation operation) {
    switch (operation) {
    case OP_HIT_HAS:
        return TAG_OF_HIT;
    case OP_STACKS:
    case OP_OWN_STACKS:
        return TAG_OF_STACK;
    default:
        return TAG_OF_ENTITY;
    }
}

static void parse_tag_argument(Parser *parser, FormulaNode *node) {
    Compiler *compiler = parser->value.compiler;
    expect_symbol(parser, "(");
    const char *start = skip_spaces(parser), *tag = take_word(parser, NAME_CHARACTERS "-");
    if (!*tag)
        parse_error(parser, start, "expected a tag");
    if (parser->failed)
        return;
    PackValue place = place_at(parser, start);
    if (node->operation == OP_GAUGE || node->operation == OP_GAUGE_DECAY) {
        if (compiler_count_work(place, 1))
            find_elements_under(place, tag);
        node->index = rules_find_tag(compiler->rules, tag);
    } else if (node->operation == OP_COOLDOWN || node->operation == OP_CHARGES || node->operation == OP_USING ||
               node->operation == OP_KNOWS) {
        node->index = use_skill_query(place, tag);
    } else {
        node->index = use_tag(place, tag, TAG_TESTED | carriers_tested_by(node->operation));
    }
    node->name = compiler_format(compiler, "%s(%s)", node->name, tag);
    expect_symbol(parser, ")");
}

static FormulaNode *parse_builtin(Parser *parser, const Builtin *builtin, const char *start, const char *name) {
    FormulaNode *node =
        new_node(parser, (FormulaNode){.operation = builtin->operation, .index = builtin->index, .name = name});
    require_scope(parser, start, name, builtin->needed_scope);
    if (builtin->arguments == TAKES_TAG)
        parse_tag_argument(parser, node);
    else if (builtin->arguments != TAKES_NOTHING)
        parse_arguments(parser, node, start, builtin->arguments);
    return node;
}

static const Builtin *find_entity_builtin(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(ENTITY_BUILTINS); i++)
        if (strcmp(ENTITY_BUILTINS[i].name, name) == 0)
            return &ENTITY_BUILTINS[i];
    return nullptr;
}

static const FormulaNode *parse_entity_value(Parser *parser, Party party, const char *start, const char *name) {
    const Names *attributes = &parser->value.compiler->rules->attribute_names;
    const char *field = name + strlen(PARTIES[party]);
    int attribute = names_find(attributes, field);
    require_scope(parser, start, name, scope_of_party(party));
    if (attribute >= 0) {
        bool elemental = parser->value.compiler->rules->attributes.items[attribute].per_element;
        return new_node(
            parser, (FormulaNode){elemental ? OP_ELEMENTAL_ATTRIBUTE : OP_ATTRIBUTE, party, attribute, .name = name});
    }
    const Builtin *builtin = find_entity_builtin(field);
    if (builtin) {
        FormulaNode *node = parse_builtin(parser, builtin, start, name);
        node->party = party;
        return node;
    }
    Suggestion suggestion = {.wanted = field};
    for (size_t i = 0; i < G_N_ELEMENTS(ENTITY_BUILTINS); i++)
        suggestion_offer(&suggestion, ENTITY_BUILTINS[i].name);
    if (compiler_suggestion_allowance(parser->value, field, attributes->list.count))
        names_offer(attributes, &suggestion);
    return parse_error(parser, start, "unknown attribute \"%s\"%s", field, suggestion_text(&suggestion));
}

static const FormulaNode *parse_call(Parser *parser, NamedFormula *named, const char *start, const char *name) {
    if (named->state == COMPILING)
        return parse_error(parser, start, "%s depends on itself", name);
    compile_named(named, parser->depth);
    require_scope(parser, start, name, named->needed_scope);
    count_operations(parser, named->operations);
    parser->failed |= named->failed;
    if (!parser->variable)
        parser->variable = named->variable;
    if (named->root->operation == OP_NUMBER && named->parameter_count == 0)
        return named->root;
    FormulaNode *node = new_node(
        parser, (FormulaNode){named->parameter_count > 0 ? OP_CALL : OP_NAMED, .body = named->root, .name = name});
    if (named->parameter_count > 0)
        parse_arguments(parser, node, start, named->parameter_count);
    return node;
}

static void offer_names(const Parser *parser, Suggestion *suggestion) {
    Compiler *compiler = parser->value.compiler;
    const char *dot = strchr(suggestion->wanted, '.');
    for (int i = 0; parser->owner && i < parser->owner->parameter_count; i++)
        suggestion_offer(suggestion, parser->owner->parameters[i]);
    bool of_entity = dot && (names_find(&compiler->rules->attribute_names, dot + 1) >= 0 ||
                             find_entity_builtin(dot + 1) || g_str_has_prefix(dot + 1, "team."));
    for (size_t i = 0; i < G_N_ELEMENTS(PARTIES) && of_entity; i++)
        suggestion_offer(suggestion, compiler_format(compiler, "%s%s", PARTIES[i], dot + 1));
    names_offer(&compiler->formula_names, suggestion);
    names_offer(&compiler->table_names, suggestion);
    for (size_t i = 0; i < G_N_ELEMENTS(BUILTINS); i++)
        if (*BUILTINS[i].name)
            suggestion_offer(suggestion, BUILTINS[i].name);
}

static const FormulaNode *report_unknown_name(Parser *parser, const char *start, const char *name) {
    Compiler *compiler = parser->value.compiler;
    if (names_find(&compiler->rules->attribute_names, name) >= 0)
        return parse_error(parser, start, "%s is ambiguous: write source.%s or target.%s", name, name, name);
    Suggestion suggestion = {.wanted = name};
    if (compiler_suggestion_allowance(
            parser->value, name, G_N_ELEMENTS(BUILTINS) + compiler->formulas.count + compiler->table_names.list.count))
        offer_names(parser, &suggestion);
    return parse_error(parser, start, "unknown name \"%s\"%s", name, suggestion_text(&suggestion));
}

static const Builtin *find_builtin(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(BUILTINS); i++)
        if (strcmp(BUILTINS[i].name, name) == 0)
            return &BUILTINS[i];
    return nullptr;
}

/* `path` is the end of `name`, and begins with "match." or "team.". `whose` says which team, if any. */
static const FormulaNode *parse_shared_value(Parser *parser, const char *start, const char *name, const char *path,
                                             FormulaNode whose) {
    Holder holder = g_str_has_prefix(path, "team.") ? HOLDER_TEAM : HOLDER_MATCH;
    Suggestion suggestion = {.wanted = strchr(path, '.') + 1};
    int variable = variable_index(parser->value.compiler->rules, holder, suggestion.wanted);
    Builtin value = {name, holder == HOLDER_TEAM ? OP_TEAM_VARIABLE : OP_MATCH_VARIABLE, TAKES_NOTHING, 0, variable};
    if (variable < 0 && !find_builtin(path)) {
        variables_offer(parser->value, holder, &suggestion);
        for (size_t i = 0, prefix = (size_t)(suggestion.wanted - path); i < G_N_ELEMENTS(BUILTINS); i++)
            if (strncmp(BUILTINS[i].name, path, prefix) == 0)
                suggestion_offer(&suggestion, BUILTINS[i].name + prefix);
        return parse_error(parser, start, "unknown variable \"%s\"%s", path, suggestion_text(&suggestion));
    }
    if (variable < 0)
        value = *find_builtin(path);
    value.needed_scope = whose.of_party                         ? scope_of_party(whose.party)
                         : holder == HOLDER_TEAM && !whose.team ? SCOPE_TEAM
                                                                : 0;
    FormulaNode *node = parse_builtin(parser, &value, start, name);
    node->party = whose.party;
    node->of_party = whose.of_party;
    node->team = whose.team;
    return node;
}

/* For match.x, team.x, source.team.x and teams.red.x. Gives nullptr for any other name. */
static const FormulaNode *parse_if_shared(Parser *parser, const char *start, const char *name) {
    Compiler *compiler = parser->value.compiler;
    const char *first_dot = strchr(name, '.'), *last_dot = strrchr(name, '.');
    if (g_str_has_prefix(name, "match.") || g_str_has_prefix(name, "team."))
        return parse_shared_value(parser, start, name, name, (FormulaNode){});
    if (g_str_has_prefix(name, "teams.") && last_dot > first_dot + 1)
        return parse_shared_value(
            parser, start, name, compiler_format(compiler, "team%s", last_dot),
            (FormulaNode){.team = compiler_format(compiler, "%.*s", (int)(last_dot - first_dot - 1), first_dot + 1)});
    for (size_t party = 0; party < G_N_ELEMENTS(PARTIES); party++)
        if (g_str_has_prefix(name, PARTIES[party]) && g_str_has_prefix(first_dot + 1, "team."))
            return parse_shared_value(parser, start, name, first_dot + 1,
                                      (FormulaNode){.party = (Party)party, .of_party = true});
    return nullptr;
}

/* A name such as "point.x". nullptr for any other. */
static const FormulaNode *parse_coordinate(Parser *parser, const char *start, const char *name) {
    const char *dot = strchr(name, '.');
    if (!dot || dot[1] < 'x' || dot[1] > 'z' || dot[2])
        return nullptr;
    g_autofree char *place = g_strndup(name, (size_t)(dot - name));
    int anchor = anchor_named(parser->value.compiler, place);
    if (anchor < 0)
        return nullptr;
    const FormulaNode *argument = place_node(parser, start, name, anchor);
    return new_node(parser, (FormulaNode){OP_COORDINATE, .index = dot[1] - 'x', .argument_count = 1,
                                          .arguments = {argument}, .name = name});
}

static const FormulaNode *parse_name(Parser *parser) {
    Compiler *compiler = parser->value.compiler;
    const char *start = parser->at, *name = take_word(parser, NAME_CHARACTERS);
    for (int i = 0; parser->owner && i < parser->owner->parameter_count; i++)
        if (strcmp(parser->owner->parameters[i], name) == 0)
            return new_node(parser, (FormulaNode){.operation = OP_PARAMETER, .index = i});
    int found = names_find(&compiler->formula_names, name);
    if (found >= 0)
        return parse_call(parser, &compiler->formulas.items[found], start, name);
    found = names_find(&compiler->table_names, name);
    if (found >= 0) {
        FormulaNode *node = new_node(parser, (FormulaNode){.operation = OP_TABLE, .index = found, .name = name});
        parse_arguments(parser, node, start, 1);
        return node;
    }
    const FormulaNode *shared = parse_if_shared(parser, start, name);
    if (shared)
        return shared;
    const Builtin *builtin = find_builtin(name);
    static const Builtin BETWEEN = {.operation = OP_DISTANCE_BETWEEN, .arguments = 2};
    if (builtin && builtin->operation == OP_DISTANCE && *skip_spaces(parser) == '(')
        builtin = &BETWEEN;
    if (builtin)
        return parse_builtin(parser, builtin, start, name);
    for (size_t party = 0; party < G_N_ELEMENTS(PARTIES); party++)
        if (g_str_has_prefix(name, PARTIES[party]))
            return parse_entity_value(parser, (Party)party, start, name);
    const FormulaNode *coordinate = parse_coordinate(parser, start, name);
    return coordinate ? coordinate : report_unknown_name(parser, start, name);
}

static const FormulaNode *parse_operand(Parser *parser) {
    if (accept_symbol(parser, "not"))
        return new_node(parser, (FormulaNode){.operation = OP_NOT,
                                              .argument_count = 1,
                                              .arguments = {parse_level(parser, LEVEL_COMPARISON)}});
    if (accept_symbol(parser, "-"))
        return new_node(parser, (FormulaNode){.operation = OP_NEGATE,
                                              .argument_count = 1,
                                              .arguments = {parse_level(parser, LEVEL_OPERAND)}});
    if (accept_symbol(parser, "(")) {
        const FormulaNode *inner = parse_level(parser, 0);
        expect_symbol(parser, ")");
        return inner;
    }
    const char *start = parser->at;
    if (g_ascii_isalpha(*start) || *start == '_')
        return parse_name(parser);
    if (!g_ascii_isdigit(start[*start == '.']))
        return parse_error(parser, start, "expected a number, a name or \"(\"");
    double number = g_ascii_strtod(start, (char **)&parser->at);
    if (number > LIMIT_NUMBER)
        return parse_error(parser, start, "a number must be at most %g", LIMIT_NUMBER);
    return new_node(parser, (FormulaNode){.operation = OP_NUMBER, .number = number});
}

static int take_operator(Parser *parser, int level) {
    for (int i = 0; i < (int)G_N_ELEMENTS(OPERATORS); i++)
        if (OPERATORS[i].level == level && accept_symbol(parser, OPERATORS[i].symbol))
            return i;
    return -1;
}

static const FormulaNode *parse_level(Parser *parser, int level) {
    if (parser->failed)
        return &ZERO;
    if (level == LEVEL_OPERAND) {
        const FormulaNode *operand =
            ++parser->depth > LIMIT_NESTING
                ? parse_error(parser, parser->at, "nests deeper than the limit of %d", LIMIT_NESTING)
                : parse_operand(parser);
        parser->depth--;
        return operand;
    }
    const FormulaNode *left = parse_level(parser, level + 1);
    for (int found, count = 0; (found = take_operator(parser, level)) >= 0; count++) {
        if (level == LEVEL_COMPARISON && count > 0)
            return parse_error(parser, parser->at - strlen(OPERATORS[found].symbol),
                               "join two comparisons with \"and\"");
        const FormulaNode *right = parse_level(parser, level + 1);
        left = new_node(
            parser,
            (FormulaNode){.operation = OPERATORS[found].operation, .argument_count = 2, .arguments = {left, right}});
    }
    return left;
}

static const FormulaNode *parse_formula(Parser *parser) {
    PackValue value = parser->value;
    if (json_is_number(value.json))
        return new_node(parser, (FormulaNode){.operation = OP_NUMBER,
                                              .number = as_number_within(value, -LIMIT_NUMBER, LIMIT_NUMBER, 0)});
    parser->at = parser->text = json_string_value(value.json);
    if (!parser->text || strlen(parser->text) > LIMIT_FORMULA_LENGTH) {
        report_fault(value, "must be a number, or a formula of up to %d characters", LIMIT_FORMULA_LENGTH);
        parser->failed = true;
        return &ZERO;
    }
    const FormulaNode *root = parse_level(parser, 0);
    if (*skip_spaces(parser))
        parse_error(parser, parser->at, "expected an operator or the end");
    return parser->failed ? &ZERO : root;
}

/* A number in place of `root`, which the parser has just read and which must read nothing of a battle. */
static const FormulaNode *constant_of(Parser *parser, const FormulaNode *root) {
    PackValue value = parser->value;
    if (parser->failed || root->operation == OP_NUMBER)
        return root;
    double number = 0;
    const char *fault = nullptr;
    if (parser->variable)
        report_fault(value, "must be a number or a formula of constants, and %s is not constant", parser->variable);
    else if (compiler_count_work(value, (size_t)parser->operations) &&
             (fault = formula_fold(value.compiler->rules, root, &number)))
        report_fault(value, "\"%s\" has no value (%s)", parser->text, fault);
    parser->failed = parser->variable || fault;
    parser->operations = 0;
    return new_node(parser, (FormulaNode){.operation = OP_NUMBER, .number = number});
}

static void compile_named(NamedFormula *named, int depth) {
    if (named->state != UNCOMPILED)
        return;
    named->state = COMPILING;
    Parser parser = {.value = named->value, .owner = named, .scope = ~0U, .depth = depth};
    named->root = parse_formula(&parser);
    if (named->constant)
        named->root = constant_of(&parser, named->root);
    named->variable = parser.variable;
    named->failed = parser.failed;
    named->needed_scope = parser.needed_scope;
    named->operations = parser.failed ? 0 : parser.operations;
    named->state = COMPILED;
}

void compile_named_formulas(Compiler *compiler) {
    list_each (named, &compiler->formulas)
        compile_named(named, 0);
}

double as_constant(PackValue value, double fallback) {
    Parser parser = {.value = value, .scope = ~0U};
    const FormulaNode *number = constant_of(&parser, parse_formula(&parser));
    return parser.failed ? fallback : number->number;
}

/* One that has no value is left as it is, for the engine to report. */
static void fold_constant(Formula *formula, PackValue value) {
    double number;
    const char *fault = formula_fold(value.compiler->rules, formula->root, &number);
    if (fault) {
        lint(value, "\"%s\" has no value (%s)", formula->text, fault);
        return;
    }
    if (number < value.spec->min || number > value.spec->max)
        lint(value, "must be from %.15g to %.15g, not %.15g", value.spec->min, value.spec->max, number);
    if (formula->root->operation == OP_NUMBER)
        return;
    FormulaNode *node = compiler_allocate(value.compiler, 1, sizeof *node);
    node->number = number;
    formula->root = node;
    formula->folded = true;
}

Formula as_formula(PackValue value, unsigned scope) {
    if (!value.json)
        return (Formula){.default_value = value.spec->default_number};
    /* parse_formula() reports a number that is too large for any formula. */
    if (json_is_number(value.json) && fabs(json_number_value(value.json)) <= LIMIT_NUMBER)
        as_number(value);
    scope |= (scope & SCOPE_NO_SOURCE ? 0 : SCOPE_SOURCE) | (scope & SCOPE_NO_TARGET ? 0 : SCOPE_TARGET);
    Parser parser = {.value = value, .scope = scope | value.compiler->added_scope};
    const FormulaNode *root = parse_formula(&parser);
    Formula formula = {root, parser.text, value.place, (unsigned)parser.operations};
    if (parser.text && !parser.failed && !parser.variable)
        fold_constant(&formula, value);
    if (value.compiler->skill && (formula_uses(root, OP_DISTANCE) || formula_uses(root, OP_PLACE)))
        value.compiler->skill->reads_point = true;
    return formula;
}

bool check_formula_name(PackValue value, const char *name) {
    Compiler *compiler = value.compiler;
    if (!is_identifier(name))
        report_fault(value, "\"%s\" must be made of letters, digits and underscores", name);
    else if (g_strv_contains(RESERVED, name))
        report_fault(value, "\"%s\" is built in", name);
    else if (names_find(&compiler->formula_names, name) >= 0 || names_find(&compiler->table_names, name) >= 0)
        report_fault(value, "\"%s\" already names a constant, a formula or a table", name);
    else
        return true;
    return false;
}

/* Parses formulas by recursive descent, and checks each name against the pack and the formula's place. */
#include "rules/compiler.h"

#include <stdarg.h>

typedef struct {
    Value value;
    const char *text, *at;
    const NamedFormula *owner; /* whose parameters are in scope */
    unsigned scope, needs;
    int operations, depth;
    bool failed;
} Parser;

constexpr int TAKES_TAG = -1;
constexpr int TAKES_NOTHING = -2;

typedef struct {
    const char *name;
    Operation operation;
    int arguments;
    unsigned needs;
    int index;
} Builtin;

static const Builtin BUILTINS[] = {{"if", OP_IF, 3, 0, 0},
                                   {"min", OP_MIN, 2, 0, 0},
                                   {"max", OP_MAX, 2, 0, 0},
                                   {"clamp", OP_CLAMP, 3, 0, 0},
                                   {"abs", OP_ABS, 1, 0, 0},
                                   {"floor", OP_FLOOR, 1, 0, 0},
                                   {"ceil", OP_CEIL, 1, 0, 0},
                                   {"round", OP_ROUND, 1, 0, 0},
                                   {"sqrt", OP_SQRT, 1, 0, 0},
                                   {"random", OP_RANDOM, 0, SCOPE_RANDOM, 0},
                                   {"chance", OP_CHANCE, 1, SCOPE_RANDOM, 0},
                                   {"time", OP_TIME, TAKES_NOTHING, 0, 0},
                                   {"distance", OP_DISTANCE, TAKES_NOTHING, 0, 0},
                                   {"allied", OP_ALLIED, TAKES_NOTHING, 0, 0},
                                   {"hit.has", OP_HIT_HAS, TAKES_TAG, SCOPE_HIT, 0},
                                   {"team.count", OP_TEAM_COUNT, TAKES_TAG, SCOPE_TEAM, 0},
                                   {"team.alive", OP_TEAM_ALIVE, TAKES_NOTHING, SCOPE_TEAM, 0},
                                   {"team.kills", OP_TEAM_KILLS, TAKES_NOTHING, SCOPE_TEAM, 0},
                                   {"team.deaths", OP_TEAM_DEATHS, TAKES_NOTHING, SCOPE_TEAM, 0},
                                   {"team.health", OP_TEAM_HEALTH, TAKES_NOTHING, SCOPE_TEAM, 0},
#define X(id, name, scope) {name, OP_VALUE, TAKES_NOTHING, scope, VALUE_##id},
                                   FORMULA_VALUES(X)
#undef X
};

/* What follows "source.", "target." or "owner.", beside attributes. */
static const Builtin ENTITY_BUILTINS[] = {
    {"has", OP_HAS, TAKES_TAG, 0, 0},
    {"gauge", OP_GAUGE, TAKES_TAG, 0, 0},
    {"decay", OP_GAUGE_DECAY, TAKES_TAG, 0, 0},
    {"stacks", OP_STACKS, TAKES_TAG, 0, 0},
    {"airborne", OP_AIRBORNE, TAKES_NOTHING, 0, 0},
    {"casting", OP_CASTING, TAKES_NOTHING, 0, 0},
};

static const char *const PARTIES[] = {[PARTY_TARGET] = "target.", [PARTY_SOURCE] = "source.", [PARTY_OWNER] = "owner."};

/* From the loosest to the tightest; within a level, longer signs first. */
static const struct {
    const char *sign;
    int level;
    Operation operation;
} OPERATORS[] = {
    {"or", 0, OP_OR},    {"and", 1, OP_AND},    {"<=", 2, OP_AT_MOST}, {">=", 2, OP_AT_LEAST},
    {"==", 2, OP_EQUAL}, {"!=", 2, OP_UNEQUAL}, {"<", 2, OP_LESS},     {">", 2, OP_GREATER},
    {"+", 3, OP_ADD},    {"-", 3, OP_SUBTRACT}, {"*", 4, OP_MULTIPLY}, {"/", 4, OP_DIVIDE},
};

constexpr int LEVEL_COMPARISON = 2;
constexpr int LEVEL_OPERAND = 5;

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_."

static const Node ZERO = {.operation = OP_NUMBER};

static const Node *parse_level(Parser *parser, int level);
static void compile_named(NamedFormula *named, int depth);

static Value place_at(const Parser *parser, const char *at) {
    Value value = parser->value;
    value.place = compiler_format(value.compiler, "%s, column %d", value.place, (int)(at - parser->text) + 1);
    return value;
}

G_GNUC_PRINTF(3, 4) static const Node *fail(Parser *parser, const char *at, const char *format, ...) {
    if (parser->failed)
        return &ZERO;
    parser->failed = true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fault(place_at(parser, at), "%s, in \"%s\"", cause, parser->text);
    return &ZERO;
}

static const char *skip_spaces(Parser *parser) {
    return parser->at += strspn(parser->at, " \t\r\n");
}

static bool take(Parser *parser, const char *sign) {
    size_t length = strlen(sign);
    const char *at = skip_spaces(parser);
    if (parser->failed || strncmp(at, sign, length) != 0 ||
        (g_ascii_isalpha(*sign) && strspn(at, NAME_CHARACTERS) != length))
        return false;
    parser->at += length;
    return true;
}

static void expect(Parser *parser, const char *sign) {
    if (!take(parser, sign))
        fail(parser, parser->at, "expected \"%s\"", sign);
}

static const char *take_word(Parser *parser, const char *characters) {
    const char *start = skip_spaces(parser);
    parser->at += strspn(start, characters);
    return compiler_format(parser->value.compiler, "%.*s", (int)(parser->at - start), start);
}

static void count_operations(Parser *parser, int operations) {
    parser->operations += operations;
    if (parser->operations > LIMIT_FORMULA_OPERATIONS)
        fail(parser, parser->at, "with the formulas that it names, it passes the limit of %d operations",
             LIMIT_FORMULA_OPERATIONS);
}

static Node *new_node(Parser *parser, Node node) {
    count_operations(parser, 1);
    parser->failed |= !compiler_spend(parser->value, 1);
    Node *stored = compiler_allocate(parser->value.compiler, 1, sizeof node);
    *stored = node;
    return stored;
}

static void need(Parser *parser, const char *start, const char *name, unsigned needs) {
    static const char *const WHERE[] = {"where there is a hit",
                                        "in a reaction's row",
                                        "in an effect",
                                        "in an element's attach and decay",
                                        "in an element's drain",
                                        "in a mode's conditions",
                                        "where nothing depends on how often it is read"};
    parser->needs |= needs;
    unsigned missing = needs & ~parser->scope;
    if (missing)
        fail(parser, start, "%s can only be used %s", name, WHERE[__builtin_ctz(missing)]);
}

static void parse_arguments(Parser *parser, Node *node, const char *start, int wanted) {
    expect(parser, "(");
    while (!parser->failed && !take(parser, ")")) {
        if (node->argument_count > 0 && !take(parser, ","))
            fail(parser, parser->at, "expected \",\" or \")\"");
        else if (node->argument_count == wanted)
            fail(parser, start, "%s takes %d argument%s", node->name, wanted, wanted == 1 ? "" : "s");
        else
            node->arguments[node->argument_count++] = parse_level(parser, 0);
    }
    if (node->argument_count < wanted)
        fail(parser, start, "%s takes %d argument%s", node->name, wanted, wanted == 1 ? "" : "s");
}

static void parse_tag_argument(Parser *parser, Node *node) {
    Compiler *compiler = parser->value.compiler;
    expect(parser, "(");
    const char *start = skip_spaces(parser), *tag = take_word(parser, NAME_CHARACTERS "-");
    if (!*tag)
        fail(parser, start, "expected a tag");
    if (parser->failed)
        return;
    Value place = place_at(parser, start);
    if (node->operation == OP_GAUGE || node->operation == OP_GAUGE_DECAY) {
        json_auto_t *name = json_string(tag);
        place.json = name;
        as_elements(place);
        node->index = rules_find_tag(compiler->rules, tag);
    } else {
        node->index = use_tag(place, tag, TAG_REQUIRED);
    }
    node->name = compiler_format(compiler, "%s(%s)", node->name, tag);
    expect(parser, ")");
}

static Node *parse_builtin(Parser *parser, const Builtin *builtin, const char *start, const char *name) {
    Node *node = new_node(parser, (Node){.operation = builtin->operation, .index = builtin->index, .name = name});
    need(parser, start, name, builtin->needs);
    if (builtin->arguments == TAKES_TAG)
        parse_tag_argument(parser, node);
    else if (builtin->arguments != TAKES_NOTHING)
        parse_arguments(parser, node, start, builtin->arguments);
    return node;
}

static const Node *parse_entity_value(Parser *parser, Party party, const char *start, const char *name) {
    const Names *attributes = &parser->value.compiler->rules->attribute_names;
    const char *field = name + strlen(PARTIES[party]);
    int attribute = names_find(attributes, field);
    if (attribute >= 0) {
        bool elemental = parser->value.compiler->rules->attributes.items[attribute].per_element;
        return new_node(parser,
                        (Node){elemental ? OP_ELEMENTAL_ATTRIBUTE : OP_ATTRIBUTE, party, attribute, .name = name});
    }
    Suggestion suggestion = {.wanted = field};
    for (size_t i = 0; i < G_N_ELEMENTS(ENTITY_BUILTINS); i++) {
        if (strcmp(ENTITY_BUILTINS[i].name, field) == 0) {
            Node *node = parse_builtin(parser, &ENTITY_BUILTINS[i], start, name);
            node->party = party;
            return node;
        }
        suggestion_offer(&suggestion, ENTITY_BUILTINS[i].name);
    }
    if (affordable(parser->value, field, attributes->list.count))
        names_offer(attributes, &suggestion);
    return fail(parser, start, "unknown attribute \"%s\"%s", field, suggestion_text(&suggestion));
}

static const Node *parse_call(Parser *parser, NamedFormula *named, const char *start, const char *name) {
    if (named->state == COMPILING)
        return fail(parser, start, "%s depends on itself", name);
    compile_named(named, parser->depth);
    need(parser, start, name, named->needs);
    count_operations(parser, named->operations);
    if (named->root->operation == OP_NUMBER && named->parameter_count == 0)
        return named->root;
    Node *node =
        new_node(parser, (Node){named->parameter_count > 0 ? OP_CALL : OP_NAMED, .body = named->root, .name = name});
    if (named->parameter_count > 0)
        parse_arguments(parser, node, start, named->parameter_count);
    return node;
}

static void offer_names(const Parser *parser, Suggestion *suggestion) {
    Compiler *compiler = parser->value.compiler;
    const char *dot = strchr(suggestion->wanted, '.');
    for (size_t i = 0; i < G_N_ELEMENTS(BUILTINS); i++)
        suggestion_offer(suggestion, BUILTINS[i].name);
    for (int i = 0; parser->owner && i < parser->owner->parameter_count; i++)
        suggestion_offer(suggestion, parser->owner->parameters[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTIES) && dot; i++)
        suggestion_offer(suggestion, compiler_format(compiler, "%s%s", PARTIES[i], dot + 1));
    names_offer(&compiler->formula_names, suggestion);
    names_offer(&compiler->table_names, suggestion);
}

static const Node *unknown_name(Parser *parser, const char *start, const char *name) {
    Compiler *compiler = parser->value.compiler;
    if (names_find(&compiler->rules->attribute_names, name) >= 0)
        return fail(parser, start, "say whose %s is meant: source.%s or target.%s", name, name, name);
    Suggestion suggestion = {.wanted = name};
    if (affordable(parser->value, name,
                   G_N_ELEMENTS(BUILTINS) + compiler->formulas.count + compiler->table_names.list.count))
        offer_names(parser, &suggestion);
    return fail(parser, start, "unknown name \"%s\"%s", name, suggestion_text(&suggestion));
}

static const Builtin *find_builtin(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(BUILTINS); i++)
        if (strcmp(BUILTINS[i].name, name) == 0)
            return &BUILTINS[i];
    return nullptr;
}

static const Node *parse_name(Parser *parser) {
    Compiler *compiler = parser->value.compiler;
    const char *start = parser->at, *name = take_word(parser, NAME_CHARACTERS);
    for (int i = 0; parser->owner && i < parser->owner->parameter_count; i++)
        if (strcmp(parser->owner->parameters[i], name) == 0)
            return new_node(parser, (Node){.operation = OP_PARAMETER, .index = i});
    const Builtin *builtin = find_builtin(name);
    if (builtin)
        return parse_builtin(parser, builtin, start, name);
    for (size_t party = 0; party < G_N_ELEMENTS(PARTIES); party++)
        if (g_str_has_prefix(name, PARTIES[party]))
            return parse_entity_value(parser, (Party)party, start, name);
    int found = names_find(&compiler->formula_names, name);
    if (found >= 0)
        return parse_call(parser, &compiler->formulas.items[found], start, name);
    found = names_find(&compiler->table_names, name);
    if (found < 0)
        return unknown_name(parser, start, name);
    Node *node = new_node(parser, (Node){.operation = OP_TABLE, .index = found, .name = name});
    parse_arguments(parser, node, start, 1);
    return node;
}

static const Node *parse_operand(Parser *parser) {
    if (take(parser, "not"))
        return new_node(
            parser,
            (Node){.operation = OP_NOT, .argument_count = 1, .arguments = {parse_level(parser, LEVEL_COMPARISON)}});
    if (take(parser, "-"))
        return new_node(
            parser,
            (Node){.operation = OP_NEGATE, .argument_count = 1, .arguments = {parse_level(parser, LEVEL_OPERAND)}});
    if (take(parser, "(")) {
        const Node *inner = parse_level(parser, 0);
        expect(parser, ")");
        return inner;
    }
    const char *start = parser->at;
    if (g_ascii_isalpha(*start) || *start == '_')
        return parse_name(parser);
    if (!g_ascii_isdigit(start[*start == '.']))
        return fail(parser, start, "expected a number, a name or \"(\"");
    double number = g_ascii_strtod(start, (char **)&parser->at);
    if (number > LIMIT_NUMBER)
        return fail(parser, start, "a number may be %g at most", LIMIT_NUMBER);
    return new_node(parser, (Node){.operation = OP_NUMBER, .number = number});
}

static int take_operator(Parser *parser, int level) {
    for (int i = 0; i < (int)G_N_ELEMENTS(OPERATORS); i++)
        if (OPERATORS[i].level == level && take(parser, OPERATORS[i].sign))
            return i;
    return -1;
}

static const Node *parse_level(Parser *parser, int level) {
    if (parser->failed)
        return &ZERO;
    if (level == LEVEL_OPERAND) {
        const Node *operand = ++parser->depth > LIMIT_NESTING
                                  ? fail(parser, parser->at, "nests deeper than the limit of %d", LIMIT_NESTING)
                                  : parse_operand(parser);
        parser->depth--;
        return operand;
    }
    const Node *left = parse_level(parser, level + 1);
    for (int found, count = 0; (found = take_operator(parser, level)) >= 0; count++) {
        if (level == LEVEL_COMPARISON && count > 0)
            return fail(parser, parser->at - strlen(OPERATORS[found].sign), "join two comparisons with \"and\"");
        const Node *right = parse_level(parser, level + 1);
        left = new_node(
            parser, (Node){.operation = OPERATORS[found].operation, .argument_count = 2, .arguments = {left, right}});
    }
    return left;
}

static const Node *parse(Parser *parser) {
    Value value = parser->value;
    if (json_is_number(value.json))
        return new_node(parser,
                        (Node){.operation = OP_NUMBER, .number = as_number(value, -LIMIT_NUMBER, LIMIT_NUMBER, 0)});
    parser->at = parser->text = json_string_value(value.json);
    if (!parser->text || strlen(parser->text) > LIMIT_FORMULA_LENGTH) {
        fault(value, "must be a number, or a formula of up to %d characters", LIMIT_FORMULA_LENGTH);
        return &ZERO;
    }
    const Node *root = parse_level(parser, 0);
    if (*skip_spaces(parser))
        fail(parser, parser->at, "expected an operator or the end");
    return parser->failed ? &ZERO : root;
}

static void compile_named(NamedFormula *named, int depth) {
    if (named->state != UNCOMPILED)
        return;
    named->state = COMPILING;
    Parser parser = {.value = named->value, .owner = named, .scope = ~0U, .depth = depth};
    named->root = parse(&parser);
    named->needs = parser.needs;
    named->operations = parser.failed ? 0 : parser.operations;
    named->state = COMPILED;
}

void compile_named_formulas(Compiler *compiler) {
    list_each (named, &compiler->formulas)
        compile_named(named, 0);
}

Formula as_formula(Value value, unsigned scope) {
    if (!value.json)
        return (Formula){};
    Parser parser = {.value = value, .scope = scope};
    const Node *root = parse(&parser);
    return (Formula){root, parser.text, value.place, (unsigned)parser.operations};
}

Formula as_ranged_formula(Value value, unsigned scope, double min, double max) {
    if (json_is_number(value.json) && fabs(json_number_value(value.json)) <= LIMIT_NUMBER)
        as_number(value, min, max, 0);
    return as_formula(value, scope);
}

bool check_formula_name(Value value, const char *name) {
    Compiler *compiler = value.compiler;
    if (!is_identifier(name))
        fault(value, "\"%s\" must be made of letters, digits and underscores", name);
    else if (find_builtin(name) || g_strv_contains(CHOICES("and", "or", "not"), name))
        fault(value, "\"%s\" is built in", name);
    else if (names_find(&compiler->formula_names, name) >= 0 || names_find(&compiler->table_names, name) >= 0)
        fault(value, "\"%s\" already names a constant, a formula or a table", name);
    else
        return true;
    return false;
}

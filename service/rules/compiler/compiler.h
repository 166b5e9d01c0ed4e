/* The state of one compilation, and its memory, faults and budgets. */
#pragma once

#include "rules/compiler/key_spec.h"
#include "rules/rules.h"

typedef struct Compiler Compiler;

/* A value in the pack. */
typedef struct {
    Compiler *compiler;
    json_t *json;      /* nullptr if the pack leaves it out */
    const char *place; /* its path, such as effects.Burn.duration */
    const KeySpec *spec;
} PackValue;

/* An entry of `constants` or `formulas`. It is compiled when it is first used. */
typedef struct {
    PackValue value;
    const char *parameters[LIMIT_FORMULA_ARGUMENTS];
    int parameter_count;
    enum { UNCOMPILED, COMPILING, COMPILED } state;
    const FormulaNode *root;
    const char *variable; /* a name in it that reads the battle, if any does */
    unsigned needed_scope;
    int operations;
    bool constant, failed;
} NamedFormula;

/* A set of the TAG_ flags in tags.h. */
typedef uint16_t TagUse;

/* A place that tests for a tag. Once the whole pack is read, each is checked against the tags that it provides. */
typedef struct {
    TagId tag;
    const char *place;
    TagUse carriers; /* one of these must be able to have it */
} TagQuery;

/* A `run` action. `caller` is the script that it is in, if its scope has SCOPE_IN_SCRIPT. */
typedef struct {
    int script;
    size_t caller;
    unsigned scope;
} ScriptRun;

/* A name in a script, whose value must come from whatever runs the script. */
typedef struct {
    size_t script;
    unsigned needed_scope;
    const char *place, *name;
} ScriptRead;

typedef struct {
    Action *action;
    unsigned scope;
} OpenAction;

struct Compiler {
    Rules *rules;
    const char *file;
    Diagnostics *faults;
    size_t first_fault; /* those before it belong to other packs */
    bool stored;        /* some release has accepted the pack already */
    size_t work, suggestion_work;
    Names formula_names, table_names, script_names, place_names;
    LIST(NamedFormula) formulas;
    LIST(TagQuery) tag_queries;
    TagUse tag_carriers[LIMIT_TAGS]; /* what can have each tag */
    LIST(ScriptRun) script_runs;
    LIST(ScriptRead) script_reads;
    size_t granted_tag_bytes;
    const char *needs_turns; /* a place that means nothing without turns */
    GHashTable *row_places;  /* a row that merging has moved -> the place where its author wrote it */
    Skill *skill;            /* the one being read */
    OpenAction open_action;  /* the innermost that is being read */
    unsigned added_scope;    /* what every formula has for now, beside its own scope */
};

/* What these return lasts as long as the rules. compiler_keep takes over the caller's reference. */
void *compiler_allocate(Compiler *compiler, size_t count, size_t size);
const char *compiler_format(Compiler *compiler, const char *format, ...) G_GNUC_PRINTF(2, 3);
json_t *compiler_keep(Compiler *compiler, json_t *json);
#define span_allocate(compiler, span, length)                                                                          \
    ((span)->count = (length), (span)->items = compiler_allocate(compiler, (span)->count, sizeof *(span)->items))

/* Reports a fault at the value's place. Compiling goes on, so that one run finds all of them. */
void report_fault(PackValue value, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A fault in a pack that could run all the same. A stored pack is not held to it, so every check that is stricter than
 * a released one must be a lint. */
#define lint(value, ...) ((value).compiler->stored ? (void)0 : report_fault(value, __VA_ARGS__))

/* Counts `amount` against LIMIT_PACK_VALUES. Once that is passed, it reports one fault and returns false. */
bool compiler_count_work(PackValue value, size_t amount);
/* How many of `count` names may be compared with `wanted` to suggest the nearest: all, or none once the pack has used
 * up its budget for suggestions. */
size_t compiler_suggestion_allowance(PackValue value, const char *wanted, size_t count);

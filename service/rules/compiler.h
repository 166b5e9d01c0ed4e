/* What the parts of the pack compiler share. Nothing outside this folder includes it. */
#pragma once

#include "rules/rules.h"

typedef struct Compiler Compiler;

/* A value in the pack and its place. `json` is nullptr for one that was left out, and readers then give their fallback.
 */
typedef struct {
    Compiler *compiler;
    json_t *json;
    const char *place;
} Value;

typedef struct {
    Value value;
    const char *parameters[LIMIT_FORMULA_ARGUMENTS];
    int parameter_count;
    enum { UNCOMPILED, COMPILING, COMPILED } state;
    const Node *root;
    unsigned needs;
    int operations;
} NamedFormula;

typedef struct {
    TagId tag;
    const char *place;
    bool strict;
} TagQuery;

struct Compiler {
    Rules *rules;
    const char *file;
    Faults *faults;
    bool stored; /* some release has accepted it already */
    size_t first_fault;
    size_t work, suggesting;
    Names formula_names, table_names, script_names;
    LIST(NamedFormula) formulas;
    LIST(TagQuery) queries;
    bool provided[LIMIT_TAGS];
    bool tolerated[LIMIT_TAGS]; /* not provided, but like no tag that is */
    size_t granted_bytes;
    GHashTable *row_places; /* of rows that merging or for_each has moved */
    Skill *skill;           /* the one being read */
};

/* reader.c: values, objects and faults */

/* An object being read. Asking for a key makes it known, and closing reports the others. */
typedef struct {
    Value value;
    Value defaults;
    const char *known[48];
    size_t known_count;
} Record;

/* Whatever these give lasts as long as the rules. The last takes over the reference. */
void *compiler_allocate(Compiler *compiler, size_t count, size_t size);
const char *compiler_format(Compiler *compiler, const char *format, ...) G_GNUC_PRINTF(2, 3);
json_t *compiler_keep(Compiler *compiler, json_t *json);
#define span_allocate(compiler, span, length)                                                                          \
    ((span)->count = (length), (span)->items = compiler_allocate(compiler, (span)->count, sizeof *(span)->items))

void fault(Value value, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A fault in a pack that could run all the same. A stored pack is not held to it, so every check that is stricter than
 * a released one must be a lint. */
#define lint(value, ...) ((value).compiler->stored ? (void)0 : fault(value, __VA_ARGS__))
/* Counts `amount` against the pack's limit on work. False, with one fault, once that is used up. */
bool compiler_spend(Value value, size_t amount);

/* How many of `count` names to offer as the nearest to `wanted`: all, or none once a pack has used up its share. */
size_t affordable(Value value, const char *wanted, size_t count);

Record record_open(Value value);
Value optional(Record *record, const char *key);
Value required(Record *record, const char *key);
void record_close(Record *record);
/* A record with no keys of its own. Reading it as a row checks a list's defaults, even where the list is empty. */
Record record_of_defaults(Value defaults);

Value member(Value object, const char *key);
/* The object whose members are to be walked, without those that are null; or nullptr. */
json_t *as_members(Value value, size_t limit);
#define members_each(key, object)                                                                                      \
    for (const char *key = json_object_iter_key(json_object_iter(object)); key;                                        \
         key = json_object_iter_key(json_object_iter_next(object, json_object_key_to_iter(key))))

/* A lone value counts as a list of one. */
size_t item_count(Value list, size_t limit);
Value item(Value list, size_t index);

double as_number(Value value, double min, double max, double fallback);
int as_integer(Value value, int min, int max, int fallback);
int64_t as_time(Value value, int64_t min_ms, int64_t fallback_ms);
bool as_bool(Value value, bool fallback);
const char *as_text(Value value, const char *fallback);
Vec3 as_vector(Value value, double min);
/* `choices` ends with nullptr. */
int as_choice(Value value, const char *const *choices, int fallback);
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, nullptr})
int find_name(Value value, const char *name, const Names *names, const char *kind);
int as_name(Value value, const Names *names, const char *kind);

/* document.c */

/* `child` over `parent`, as a new document. */
json_t *document_extend(Compiler *compiler, json_t *parent, json_t *child);
/* The rows of a list, with each `for_each` written out. */
typedef SPAN(Value) Rows;
Rows as_rows(Value list, size_t limit);
/* The same for an object's members, whose names for_each may fill in. */
typedef struct {
    const char *name;
    Value value;
} NamedRow;
typedef SPAN(NamedRow) NamedRows;
NamedRows as_named_rows(Value object, size_t limit);

/* tags.c */

typedef enum {
    TAG_PROVIDED, /* something in the pack bears it */
    TAG_QUERIED,  /* a fault only where it looks like a misspelling of a provided tag */
    TAG_REQUIRED, /* a fault unless provided */
} TagUse;

TagId use_tag(Value place, const char *name, TagUse use);
TagId as_tag(Value value, TagUse use);
Tags as_tags(Value value, TagUse use);
Tags as_granted_tags(Value value);
void rank_tags(Rules *rules);
void check_tag_queries(Compiler *compiler);
int find_element(Value place, const char *name);
int as_element(Value value);
/* The elements under each tag of a list, in order. */
Indices as_elements(Value value);
ElementSet element_set(Indices elements);
int as_effect(Value value);

/* formula.c */

bool check_formula_name(Value value, const char *name);
void compile_named_formulas(Compiler *compiler);
Formula as_formula(Value value, unsigned scope);
/* A formula that, where it is a plain number, must lie in a range. */
Formula as_ranged_formula(Value value, unsigned scope, double min, double max);

/* definitions.c */

void declare_formulas(Value constants, Value formulas, Value tables);

/* attributes.c */

void read_attributes(Value attributes);
int find_attribute(Value place, const char *name);
Settings as_attribute_settings(Value value);

/* reach.c */

unsigned as_relations(Value value, unsigned fallback);
/* Whom an attack reaches where the pack does not say. */
unsigned hostile_relations(const Rules *rules);
Reach read_reach(Record *record, unsigned scope, bool in_timeline);

/* counters.c */

void read_counters(Value counters);
CounterUse as_counter_use(Value counter, const char *tag);

/* actions.c */

/* These two read fields that share `record` with the caller's own. */
const Action *read_timeline_hit(Record *record);
const Action *read_action(Record *record, unsigned scope, bool in_timeline);
/* One action or a list; nullptr if left out. */
const Action *as_actions(Value value, unsigned scope);
/* A record's `effect` and then its `do`. */
const Action *read_effect_and_actions(Record *record, unsigned scope);
/* A record's `do`, under its `when` and `limit`. */
const Action *read_guarded_actions(Record *record, unsigned scope);
void declare_scripts(Value scripts);
void read_scripts(Value scripts);

/* Each in the file of its name. */

void declare_elements(Rows rows);
void read_elements(Rows rows, Value defaults);
void read_reactions(Value reactions, Value defaults);
void declare_effects(NamedRows effects);
void read_effects(NamedRows effects);
Triggers as_triggers(Value value, unsigned scope);
void declare_characters(Value characters);
void read_characters(Value characters);
void read_skills(Character *character, Value skills);
void read_modes(Value modes);
Movement as_movement(Value value);

/* What proto/pack says about one key. generated/keys.h has one of these for each key. */
#pragma once

/* How one of an action's keys is read, and which member of Action takes it. */
typedef enum {
    OPERAND_NONE, /* not a key of an action */
    OPERAND_TRUE, /* the verb needs no value, so it is written as `true` */

    /* These set the member of the same name. */
    OPERAND_AMOUNT,
    OPERAND_DURATION,
    OPERAND_DECAY,
    OPERAND_STACKS,
    OPERAND_RESET_PERIOD,
    OPERAND_OWN,
    OPERAND_OFFSET,
    OPERAND_TAGS,
    OPERAND_ELEMENTS,
    OPERAND_SKILLS,
    OPERAND_CHARGES,
    OPERAND_CHILDREN,
    OPERAND_THEN,
    OPERAND_TEAM,
    OPERAND_ATTACHED,
    OPERAND_WHERE,

    /* These are names, and set `subject`. */
    OPERAND_SCRIPT,
    OPERAND_EFFECT,
    OPERAND_ELEMENT,
    OPERAND_QUANTITY, /* an attribute or a variable; it sets `holder` too */
    OPERAND_CHARACTER,
    OPERAND_PLACE_NAME,
    OPERAND_TAG,

    /* These set `targeting` and `then`; the first sets `hit` too. */
    OPERAND_HIT,
    OPERAND_AREA,
} Operand;

typedef struct KeySpec {
    const char *name;
    bool required;
    Operand operand;
    /* The range of a number, of a time in seconds, or of a formula that is a plain number. For a list, a map or a
     * text, the limits on its length. */
    double min, max;
    double default_number; /* also of a flag or a choice; 0 if the key has no default */
    const char *default_text;
    const char *const *choices;        /* ends with nullptr */
    const char *const *known_keys;     /* of an object; ends with nullptr */
    const struct KeySpec *item;        /* of a list, a pair or a map */
    const struct KeySpec *const *with; /* the keys that go with a verb; ends with nullptr */
} KeySpec;

/* What proto/pack says about one key. generated/keys.h has one of these for each key. */
#pragma once

typedef struct KeySpec {
    const char *name;
    bool required;
    /* The range of a number, of a time in seconds, or of a formula that is a plain number. For a list, a map or a
     * text, the limits on its length. */
    double min, max;
    double default_number; /* also of a flag or a choice; 0 if the key has no default */
    const char *default_text;
    const char *const *choices;    /* ends with nullptr */
    const char *const *known_keys; /* of an object; ends with nullptr */
    const struct KeySpec *item;    /* of a list, a pair or a map */
} KeySpec;

/* Reads an object with fixed keys: open it, get each key that applies, and close it. */
#pragma once

#include "rules/compiler/value.h"

typedef struct {
    PackValue value;
    PackValue opened;               /* what object_close checks: `value`, or the defaults that were opened alone */
    PackValue defaults;             /* an object that supplies the keys that this one lacks */
    bool was_read[MAX_OBJECT_KEYS]; /* for each of its spec's known keys */
} PackObject;

PackObject object_open(PackValue value);
/* An object that has only defaults. Reading it as a row checks a list's defaults, even if the list is empty. */
PackObject object_open_defaults(PackValue defaults);
/* Reports a missing key if its definition requires it. */
PackValue object_get(PackObject *object, const KeySpec *key);
/* For a key that is required only in some cases. */
PackValue object_require(PackObject *object, const KeySpec *key);
/* Reports each key that is unknown, or was not read because it does not go with the object's other keys. */
void object_close(PackObject *object);

/* For an object that has none or several of `keys`. `what` names it, as in "an action". */
void report_not_exactly_one(const PackObject *object, const char *what, const KeySpec *keys, size_t count);

Vec3 as_vector(PackValue value);

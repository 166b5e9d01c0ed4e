/* Keeps the meaning of packs that an earlier release stored.
 *
 * A match's pack is stored under its hash alone, and is copied into replays, so its text must say which meaning it has.
 * A pack that data version 1 would read differently is therefore given a `data_version` when it is accepted. */
#pragma once

#include <jansson.h>

/* For a pack that is being accepted: `document`, with `data_version` if it needs one. Returns a new reference. */
[[nodiscard]] json_t *document_stamped(json_t *document);
/* For a stored pack: `document`, reworded to mean today what it meant then. `merged` is the same pack with its parent
 * merged in, as it was stored. Returns a new reference. */
[[nodiscard]] json_t *document_migrated(json_t *document, json_t *merged);

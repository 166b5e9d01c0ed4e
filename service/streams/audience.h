/* Shares out the places for streams on one match. A viewer is a player, or one spectator's token.
 *
 * A player has a few places of its own. Spectators share theirs, max-min fairly: when all are taken, the token with the
 * most gives one up to a token with fewer. */
#pragma once

#include "streams/stream.h"

/* A zeroed one is empty, and an empty one holds no memory. */
typedef struct {
    GHashTable *viewers;
    int spectator_streams;
} Audience;

bool audience_has_room(const Audience *audience, const Caller *caller);
/* Gives the stream that must give way to this one, or nullptr. */
[[nodiscard]] Stream *audience_add(Audience *audience, Stream *stream);
void audience_remove(Audience *audience, Stream *stream);

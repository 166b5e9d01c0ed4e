/* A battle's current state, as JSON. */
#pragma once

#include "engine/battle.h"

void snapshot_write(Buffer *out, const Battle *battle, int64_t epoch);
/* The same as stream messages within LIMIT_MESSAGE_BYTES, each followed by a line feed. */
void snapshot_write_messages(Buffer *out, const Battle *battle, int64_t epoch);

/* The members of an ended battle's result. */
void result_write_members(Buffer *out, const Battle *battle);

/* A match's accepted commands, each as {"time", "player", "command"}. Recovery and replays both play these. */
#pragma once

#include "engine/battle.h"

constexpr int REPLAY_FORMAT = 1;

/* Gives the part of `out` that holds the command itself. */
Slice journal_write(Buffer *out, int64_t time_ms, const Command *command);
bool journal_play(Battle *battle, json_t *entry, Problem *problem);

/* The version of all that one program writes and another reads: stored records, events, commands, packs' keys and the
 * links between nodes. The first change to any of these after a release raises it, and each addition names the version
 * that brought it. A program reads every version up to its own, and leaves later ones alone. */
#pragma once

constexpr int FIRST_DATA_VERSION = 1;
constexpr int DATA_VERSION = 2;

/* Of this program, such as "1.2.0". */
extern const char RELEASE_VERSION[];

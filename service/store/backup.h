/* A copy of an embedded store that is in use. Commits may come between its steps, and it holds all those before the
 * last step. All of a backup's calls belong to the store's thread. */
#pragma once

#include "store/store.h"

#define DATABASE_FILE "combatd.db"

typedef struct Backup Backup;

/* Takes `file`, which must be empty and open for reading and writing. Syncing it is left to whoever opened it, so that
 * the store's thread never waits for another disk. */
Backup *backup_create(Store *store, int file);
void backup_destroy(Backup *backup);

/* Each gives nullptr, or what went wrong, which the caller frees. */

/* Copies a little more. */
[[nodiscard]] char *backup_step(Backup *backup, bool *done);
/* Marks a finished copy, so that a node that starts on it knows that later commits may have been lost. */
[[nodiscard]] char *backup_mark_as_restored(const char *path);

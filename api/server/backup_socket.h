/* How `combatd backup` reaches a running node, which alone can read its database: through a socket in the data folder,
 * so that whoever may read the folder may make a backup. The command hands over an open file, and asks for each step.
 */
#pragma once

#include "auth/keys.h"
#include "store/worker.h"
#include <ev.h>

/* The node's end */

typedef struct BackupListener BackupListener;

/* Only for the process that holds the folder's database. Borrows all. nullptr, after logging why, on failure. */
BackupListener *backup_listener_start(struct ev_loop *loop, Worker *worker, const char *folder,
                                      char *const keys[KEY_COUNT]);
/* Abandons a backup that is under way. Call it before the worker stops. */
void backup_listener_stop(BackupListener *listener);

/* The command's end */

/* -1, with errno set, where no node listens. */
int backup_socket_connect(const char *folder);
/* As backup_step. Once done, `keys` holds those that the node uses, which the caller frees. */
[[nodiscard]] char *backup_socket_step(int connection, int file, bool *done, char *keys[KEY_COUNT]);

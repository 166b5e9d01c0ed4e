/* SQLite in memory, in the part of a PostgreSQL that nodes share: on a test's clock, and with a standby. Each
 * transaction must run whole before the next begins, so locks are left out. */
#pragma once

#include "store/store.h"

typedef struct SharedDatabase SharedDatabase;

/* With its tables made. It borrows the clock. */
SharedDatabase *shared_database_create(const int64_t *now_us);
void shared_database_destroy(SharedDatabase *server);
/* The caller closes it. */
Database *shared_database_connect(SharedDatabase *server);

/* The standby has all that is committed now, and gets nothing later. */
void shared_database_stop_replicating(SharedDatabase *server);
/* Promotes it, which breaks every connection. */
void shared_database_fail_over(SharedDatabase *server);

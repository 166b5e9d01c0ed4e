/* Finds a host name's addresses on a thread of its own, since the system's resolver may block for many seconds. */
#pragma once

#include <ev.h>

typedef struct NameLookup NameLookup;

/* Takes the numeric addresses, best first, to free with g_strfreev. With none it gets nullptr, and the cause. */
typedef void NameLookupDone(void *context, char **addresses, const char *error);

/* `done` is called on the loop, never at once, and ends the look-up. */
NameLookup *name_lookup_start(struct ev_loop *loop, const char *name, NameLookupDone *done, void *context);
/* Does not wait for the thread. */
void name_lookup_cancel(NameLookup *lookup);

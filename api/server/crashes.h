/* Notes which match was running when the process crashed, so that one that keeps doing it can be stopped. */
#pragma once

#include "host/host.h"

/* Gives the matches noted since the last start, and forgets them. */
MatchKeys crashes_take(const char *folder);
/* With a nullptr host, stops noting. */
void crashes_watch(const char *folder, const Host *host);

/* libpq's errors quote the host, port and database. A URI must not be able to put part of its password in those. */
#pragma once

/* Whether libpq reads `uri`, and there is no doubt about where its password ends. */
bool postgres_uri_is_valid(const char *uri);

#include "base/address.h"

#include <glib.h>

bool address_parse(const char *text, Address *address) {
    g_autofree char *uri = g_strconcat("//", text, NULL), *host = NULL, *path = NULL;
    return g_uri_split(uri, G_URI_FLAGS_NONE, NULL, NULL, &host, &address->port, &path, NULL, NULL, NULL) && host &&
           *host && !*path && address->port >= 0 &&
           g_strlcpy(address->host, host, sizeof address->host) < sizeof address->host;
}

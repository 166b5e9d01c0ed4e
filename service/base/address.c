#include "base/address.h"

#include <glib.h>

bool address_parse(const char *text, Address *address) {
    g_autofree char *uri = g_strconcat("//", text, nullptr), *host = nullptr, *path = nullptr;
    return g_uri_split(uri, G_URI_FLAGS_NONE, nullptr, nullptr, &host, &address->port, &path, nullptr, nullptr,
                       nullptr) &&
           host && *host && !*path && address->port >= 0 &&
           g_strlcpy(address->host, host, sizeof address->host) < sizeof address->host;
}

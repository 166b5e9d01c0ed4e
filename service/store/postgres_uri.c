#include "store/postgres_uri.h"

#include <glib.h>
#include <libpq-fe.h>

/* libpq takes all before the first @ as the user and password, unless a / comes first. */
static bool is_unambiguous(const char *after_scheme) {
    /* The @ was inside a password that is given as a parameter. */
    if (g_regex_match_simple("^[^@/]*[?&](ssl)?password=[^@/]*@", after_scheme, 0, 0))
        return false;
    const char *delimiter = after_scheme + strcspn(after_scheme, "@/");
    const char *host = *delimiter == '@' ? delimiter + 1 : after_scheme;
    return host[strcspn(host, "@?")] != '@';
}

/* Where the host is left out, the password is read as the port. */
static bool has_numeric_ports(const PQconninfoOption *options) {
    for (; options->keyword; options++)
        if (strcmp(options->keyword, "port") == 0 && options->val)
            return options->val[strspn(options->val, G_CSET_DIGITS ",")] == '\0';
    return true;
}

bool postgres_uri_is_valid(const char *uri) {
    if (!g_str_has_prefix(uri, "postgresql://") && !g_str_has_prefix(uri, "postgres://"))
        return false;
    /* libpq's reason is not asked for, since it would quote the password. */
    PQconninfoOption *options = PQconninfoParse(uri, nullptr);
    bool valid = options && has_numeric_ports(options) && is_unambiguous(strstr(uri, "://") + strlen("://"));
    PQconninfoFree(options);
    return valid;
}

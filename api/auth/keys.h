/* The operator's secrets: from the environment, or else made once and kept in the data folder. */
#pragma once

#include <glib.h>

typedef enum { KEY_API, KEY_SECRET, KEY_OLD_API, KEY_OLD_SECRET, KEY_WEBHOOK, KEY_COUNT } KeyKind;

typedef enum {
    KEY_FROM_ENVIRONMENT, /* as in a cluster, where all nodes must agree */
    KEY_OR_FOLDER,
    KEY_OR_NEW,
} KeySource;

/* The caller frees the key or the error. An old key that is not set gives neither. */
char *key_load(KeyKind kind, KeySource source, const char *folder, char **error);

const char *key_variable(KeyKind kind);
/* An old key has a file only in a backup, and key_load never reads it. */
const char *key_file_name(KeyKind kind);
/* Privately, durably, and whole or not at all. */
[[nodiscard]] bool key_save(const char *path, const char *key, GError **error);

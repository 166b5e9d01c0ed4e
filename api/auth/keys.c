#include "auth/keys.h"

#include <openssl/rand.h>

constexpr int KEY_BYTES = 32;

static const struct {
    const char *variable, *file;
    bool is_old;
} KEYS[KEY_COUNT] = {[KEY_API] = {"COMBATD_API_KEY", "api-key"},
                     [KEY_SECRET] = {"COMBATD_SECRET", "secret"},
                     [KEY_OLD_API] = {"COMBATD_OLD_API_KEY", "old-api-key", true},
                     [KEY_OLD_SECRET] = {"COMBATD_OLD_SECRET", "old-secret", true},
                     [KEY_WEBHOOK] = {"COMBATD_WEBHOOK_SECRET", "webhook-secret"}};

static char *generate(KeyKind kind) {
    unsigned char bytes[KEY_BYTES];
    if (RAND_bytes(bytes, sizeof bytes) != 1)
        g_error("the system gives no random bytes");
    if (kind != KEY_WEBHOOK)
        return g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, sizeof bytes);
    g_autofree char *encoded = g_base64_encode(bytes, sizeof bytes);
    return g_strconcat("whsec_", encoded, nullptr);
}

const char *key_variable(KeyKind kind) {
    return KEYS[kind].variable;
}

const char *key_file_name(KeyKind kind) {
    return KEYS[kind].file;
}

bool key_save(const char *path, const char *key, GError **error) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): these are flags. */
    GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    return g_file_set_contents_full(path, key, -1, flags, 0600, error);
}

static char *read_or_make(KeyKind kind, KeySource source, const char *path, GError **error) {
    char *key = nullptr;
    if (source != KEY_OR_NEW || g_file_test(path, G_FILE_TEST_EXISTS))
        return g_file_get_contents(path, &key, nullptr, error) ? key : nullptr;
    key = generate(kind);
    if (!key_save(path, key, error))
        g_clear_pointer(&key, g_free);
    return key;
}

char *key_load(KeyKind kind, KeySource source, const char *folder, char **error) {
    const char *variable = KEYS[kind].variable, *value = g_getenv(variable);
    g_autofree char *key = value && *value ? g_strdup(value) : nullptr;
    g_autofree char *path = key || KEYS[kind].is_old ? nullptr : g_build_filename(folder, KEYS[kind].file, nullptr);
    g_autoptr(GError) fault = nullptr;
    if (path && source == KEY_FROM_ENVIRONMENT)
        *error = g_strdup_printf("%s must be set, and the same on every node of a cluster", variable);
    else if (path && !(key = read_or_make(kind, source, path, &fault)))
        *error = g_strdup_printf("%s is not set: %s", variable, fault->message);
    else if (key && strlen(g_strchomp(key)) < KEY_BYTES)
        *error = g_strdup_printf("%s must be %d bytes or more", path ? path : variable, KEY_BYTES);
    else
        return g_steal_pointer(&key);
    return nullptr;
}

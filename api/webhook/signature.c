#include "webhook/signature.h"

#include <inttypes.h>

GBytes *signing_key_decode(const char *secret) {
    static const char PREFIX[] = "whsec_";
    /* Tools wrap long base64 in lines. */
    static const char BASE64[] = "^(?:(?:[A-Za-z0-9+/]\\s*){4})*(?:(?:[A-Za-z0-9+/]\\s*){2,3})?(?:=\\s*){0,2}$";
    const char *encoded = secret + (g_str_has_prefix(secret, PREFIX) ? strlen(PREFIX) : 0);
    /* GLib skips what is not base64, and drops a last group that has no padding. Either would give another key than the
     * receiver's. */
    if (!g_regex_match_simple(BASE64, encoded, G_REGEX_RAW, 0))
        return nullptr;
    g_autofree char *padded = g_strconcat(encoded, "==", nullptr);
    size_t length = 0;
    g_autofree guchar *key = g_base64_decode(padded, &length);
    return length < SIGNING_KEY_MIN_BYTES ? nullptr : g_bytes_new(key, length);
}

static char *sign(GBytes *key, const char *message_id, const char *timestamp, const Buffer *body) {
    g_autofree char *prefix = g_strconcat(message_id, ".", timestamp, ".", nullptr);
    g_autoptr(GHmac) hmac = g_hmac_new(G_CHECKSUM_SHA256, g_bytes_get_data(key, nullptr), g_bytes_get_size(key));
    g_hmac_update(hmac, (const guchar *)prefix, -1);
    g_hmac_update(hmac, (const guchar *)body->items, (gssize)body->count);
    guint8 digest[32];
    g_hmac_get_digest(hmac, digest, &(gsize){sizeof digest});
    return g_base64_encode(digest, sizeof digest);
}

void signature_add_headers(GBytes *key, const char *message_id, int64_t unix_seconds, const Buffer *body,
                           GStrvBuilder *headers) {
    g_autofree char *timestamp = g_strdup_printf("%" PRId64, unix_seconds);
    g_autofree char *signature = sign(key, message_id, timestamp, body);
    g_autofree char *id_line = g_strconcat("webhook-id: ", message_id, nullptr);
    g_autofree char *timestamp_line = g_strconcat("webhook-timestamp: ", timestamp, nullptr);
    g_autofree char *signature_line = g_strconcat("webhook-signature: v1,", signature, nullptr);
    g_strv_builder_add_many(headers, id_line, timestamp_line, signature_line, nullptr);
}

/* Signs messages as Standard Webhooks specifies. */
#pragma once

#include "base/buffer.h"
#include <glib.h>

constexpr int SIGNING_KEY_MIN_BYTES = 24;

/* Decodes "whsec_" and base64, padded or not. nullptr if it is anything else, or the key is too short. */
GBytes *signing_key_decode(const char *secret);

/* Adds the header lines that identify and sign `body`, sent at `unix_seconds`. */
void signature_add_headers(GBytes *key, const char *message_id, int64_t unix_seconds, const Buffer *body,
                           GStrvBuilder *headers);

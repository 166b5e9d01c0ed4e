#include "store/key_fingerprints.h"

#include <openssl/evp.h>

/* Each guess at a key costs 32 MiB and about a tenth of a second. Nodes that share a store must agree on these. */
constexpr uint64_t SCRYPT_COST = 1 << 15;
constexpr uint64_t SCRYPT_BLOCK_SIZE = 8;
constexpr uint64_t SCRYPT_MAX_BYTES = 64 << 20;

static bool fingerprint(const char *key, int64_t salt, unsigned char out[FINGERPRINT_BYTES]) {
    int64_t salt_bytes = GINT64_TO_BE(salt);
    return EVP_PBE_scrypt(key, strlen(key), (const unsigned char *)&salt_bytes, sizeof salt_bytes, SCRYPT_COST,
                          SCRYPT_BLOCK_SIZE, 1, SCRYPT_MAX_BYTES, out, FINGERPRINT_BYTES) == 1;
}

bool fingerprints_compute(const SharedKey keys[SHARED_KEY_COUNT], int64_t salt, KeyFingerprints *out) {
    for (int key = 0; key < SHARED_KEY_COUNT; key++) {
        if (!fingerprint(keys[key].current, salt, out->keys[key].current))
            return false;
        memcpy(out->keys[key].old, out->keys[key].current, FINGERPRINT_BYTES);
        if (keys[key].old && !fingerprint(keys[key].old, salt, out->keys[key].old))
            return false;
    }
    return true;
}

static bool accepts(const KeyFingerprints *node, const KeyFingerprints *sender, int key) {
    return memcmp(node->keys[key].current, sender->keys[key].current, FINGERPRINT_BYTES) == 0 ||
           memcmp(node->keys[key].old, sender->keys[key].current, FINGERPRINT_BYTES) == 0;
}

bool fingerprints_agree(const KeyFingerprints *one, const KeyFingerprints *other, int key) {
    return accepts(one, other, key) && accepts(other, one, key);
}

/* Lets nodes compare their keys through the store, without giving them to whoever can read it. */
#pragma once

#include "store/store.h"

constexpr int FINGERPRINT_BYTES = 8;

/* Stored as it is. Where a node has no old key, `old` repeats `current`. */
typedef struct {
    struct {
        unsigned char current[FINGERPRINT_BYTES], old[FINGERPRINT_BYTES];
    } keys[SHARED_KEY_COUNT];
} KeyFingerprints;

/* Slow on purpose. False for lack of memory. */
[[nodiscard]] bool fingerprints_compute(const SharedKey keys[SHARED_KEY_COUNT], int64_t salt, KeyFingerprints *out);
/* Whether each of two nodes accepts the value that the other uses. */
bool fingerprints_agree(const KeyFingerprints *one, const KeyFingerprints *other, int key);

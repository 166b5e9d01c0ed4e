/* Where the store has lost a match's last commits for good, the match goes on from an earlier state, and uses their seq
 * numbers again for other events. Its epoch tells the two histories apart. A zeroed one has never lost any. */
#pragma once

#include "base/codec.h"

typedef struct {
    int64_t number;
    int64_t common_seq; /* up to here, every epoch has had the same events */
} Epoch;

static inline void epoch_code(Codec *codec, Epoch *epoch) {
    if (codec_since(codec, 2) && codec_natural(codec, &epoch->number))
        codec_natural(codec, &epoch->common_seq);
}

static inline void epoch_begin(Epoch *epoch, int64_t number, int64_t recovered_seq) {
    *epoch = (Epoch){number, epoch->number ? MIN(epoch->common_seq, recovered_seq) : recovered_seq};
}

/* Whether one who was given the events up to `seq` under the epoch `number` may have seen some that are gone. */
static inline bool epoch_has_diverged(Epoch epoch, int64_t number, int64_t seq) {
    return epoch.number && number != epoch.number && seq > epoch.common_seq;
}

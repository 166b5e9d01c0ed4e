/* The encoding of stored values. Each call writes or reads, so that one function describes a record both ways.
 *
 * Integers are zigzag LEB128, words and doubles are eight bytes with the lowest first, and bytes follow their length.
 * After a failed read every later read gives zero. */
#pragma once

#include "base/buffer.h"
#include "base/version.h"

typedef struct {
    Buffer *out; /* nullptr when reading */
    Slice in;
    int64_t version; /* of the data */
    bool failed;
} Codec;

#define codec_writer(buffer) ((Codec){.out = (buffer), .version = DATA_VERSION})
#define codec_reader(bytes, data_version) ((Codec){.in = (bytes), .version = (data_version)})

/* Guards a field that `version` added. Older data lacks it, and reading then leaves the field as it is. */
static inline bool codec_since(const Codec *codec, int version) {
    return codec->version >= version;
}

static inline bool codec_reading(const Codec *codec) {
    return !codec->out;
}

/* Whether all of the input was read, and was valid. */
static inline bool codec_complete(const Codec *codec) {
    return !codec->failed && codec->in.length == 0;
}

/* Returns `value` when writing, and what was read when reading. A value outside `min` to `max` fails the read. */
int64_t codec_ranged(Codec *codec, int64_t value, int64_t min, int64_t max);

#define codec_integer(codec, field, min, max)                                                                          \
    (*(field) = (typeof(*(field)))codec_ranged(codec, (int64_t)*(field), min, (int64_t)(max)))
#define codec_natural(codec, field) codec_integer(codec, field, 0, INT64_MAX)
#define codec_bool(codec, field) codec_integer(codec, field, 0, 1)

/* The length of a list. Reading fills the list with that many zeroed items. */
#define codec_list(codec, list, max)                                                                                   \
    do {                                                                                                               \
        codec_integer(codec, &(list)->count, 0, max);                                                                  \
        if (codec_reading(codec) && (list)->count > 0)                                                                 \
            memset(list_reserve(list, (list)->count), 0, (list)->count * sizeof *(list)->items);                       \
    } while (0)

void codec_word(Codec *codec, uint64_t *word);
/* Only finite numbers can be read. */
void codec_number(Codec *codec, double *number);
/* For numbers of which most are zero, which then takes one byte. Reading leaves those as they are. */
void codec_sparse_numbers(Codec *codec, double *numbers, size_t count);
void codec_vector(Codec *codec, Vec3 *vector);
/* What is read borrows the input. */
void codec_slice(Codec *codec, Slice *slice);
void codec_text(Codec *codec, char *text, size_t capacity);

#include "base/codec.h"

static const char *take(Codec *codec, size_t length) {
    if (codec->failed || length > codec->in.length) {
        codec->failed = true;
        return nullptr;
    }
    codec->in.bytes += length;
    codec->in.length -= length;
    return codec->in.bytes - length;
}

static void write_varint(Buffer *out, uint64_t value) {
    unsigned char *bytes = (unsigned char *)buffer_room(out, 10);
    size_t length = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[length++] = (unsigned char)(value | 0x80);
    bytes[length++] = (unsigned char)value;
    out->count += length;
}

static uint64_t read_varint(Codec *codec) {
    uint64_t value = 0;
    const char *byte;
    for (int shift = 0; shift < 64 && (byte = take(codec, 1)); shift += 7) {
        value |= (uint64_t)(*byte & 0x7F) << shift;
        if (!(*byte & 0x80))
            return value;
    }
    codec->failed = true;
    return 0;
}

static uint64_t to_zigzag(int64_t value) {
    return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

static int64_t check_range(Codec *codec, uint64_t zigzag, int64_t min, int64_t max) {
    int64_t value = zigzag & 1 ? (int64_t)~(zigzag >> 1) : (int64_t)(zigzag >> 1);
    codec->failed |= value < min || value > max;
    return codec->failed ? 0 : value;
}

/* Not inlined, so that the common case in codec_ranged needs no stack frame. */
[[gnu::noinline]] static int64_t code_varint(Codec *codec, int64_t value, int64_t min, int64_t max) {
    if (!codec->out)
        return check_range(codec, read_varint(codec), min, max);
    write_varint(codec->out, to_zigzag(value));
    return value;
}

/* Most integers take one byte. */
int64_t codec_ranged(Codec *codec, int64_t value, int64_t min, int64_t max) {
    Buffer *out = codec->out;
    if (out && to_zigzag(value) < 0x80 && out->count < out->capacity) {
        out->items[out->count++] = (char)to_zigzag(value);
        return value;
    }
    if (!out && codec->in.length > 0 && !(*codec->in.bytes & 0x80)) {
        codec->in.length--;
        return check_range(codec, (uint64_t)*codec->in.bytes++, min, max);
    }
    return code_varint(codec, value, min, max);
}

void codec_word(Codec *codec, uint64_t *word) {
    uint64_t little = 0;
    if (codec->out) {
        little = GUINT64_TO_LE(*word);
        buffer_append(codec->out, &little, sizeof little);
        return;
    }
    const char *bytes = take(codec, sizeof little);
    if (bytes)
        memcpy(&little, bytes, sizeof little);
    *word = GUINT64_FROM_LE(little);
}

void codec_number(Codec *codec, double *number) {
    /* Adding zero turns -0 into 0, so that equal states encode alike. */
    union {
        double number;
        uint64_t word;
    } bits = {*number + 0.0};
    codec_word(codec, &bits.word);
    if (codec->out)
        return;
    codec->failed |= !isfinite(bits.number);
    *number = codec->failed ? 0 : bits.number;
}

/* Flattened, since this is half of a saved battle. */
[[gnu::flatten]] void codec_sparse_numbers(Codec *codec, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (codec_ranged(codec, numbers[i] != 0, 0, 1))
            codec_number(codec, &numbers[i]);
}

void codec_vector(Codec *codec, Vec3 *vector) {
    codec_number(codec, &vector->x);
    codec_number(codec, &vector->y);
    codec_number(codec, &vector->z);
}

void codec_slice(Codec *codec, Slice *slice) {
    codec_natural(codec, &slice->length);
    if (codec->out)
        buffer_put_slice(codec->out, *slice);
    else if (!(slice->bytes = take(codec, slice->length)))
        *slice = slice_of("");
}

void codec_text(Codec *codec, char *text, size_t capacity) {
    Slice slice = slice_of(codec->out ? text : "");
    codec_slice(codec, &slice);
    if (codec->out)
        return;
    codec->failed |= slice.length >= capacity;
    size_t length = codec->failed ? 0 : slice.length;
    memcpy(text, slice.bytes, length);
    text[length] = '\0';
}

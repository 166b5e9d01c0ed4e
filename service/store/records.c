#include "store/records.h"

#include <xxhash.h>
#include <zstd.h>

constexpr int SEAL_BYTES = 8;
constexpr int COMPRESSION_LEVEL = 1;
constexpr int LARGEST_CONTENT = 1 << 30;

void record_code(Codec *codec, Record *record) {
    codec_natural(codec, &record->number);
    codec_natural(codec, &record->seq);
    codec_natural(codec, &record->time_ms);
    codec_slice(codec, &record->entries);
    codec_slice(codec, &record->events);
    codec_slice(codec, &record->receipts);
}

static void seal_from(Buffer *out, size_t start, int64_t key) {
    Slice content = buffer_from(out, start);
    uint64_t sum = XXH3_64bits_withSeed(content.bytes, content.length, (uint64_t)key);
    codec_word(&(Codec){out}, &sum);
}

void seal(Buffer *out, int64_t key, Slice content) {
    buffer_put_slice(out, content);
    seal_from(out, out->count - content.length, key);
}

bool unseal(Slice sealed, int64_t key, Slice *content) {
    if (sealed.length < SEAL_BYTES)
        return false;
    uint64_t sum;
    *content = (Slice){sealed.bytes, sealed.length - SEAL_BYTES};
    codec_word(&(Codec){.in = {sealed.bytes + content->length, SEAL_BYTES}}, &sum);
    return sum == XXH3_64bits_withSeed(content->bytes, content->length, (uint64_t)key);
}

static void free_compressor(void *compressor) {
    ZSTD_freeCCtx(compressor);
}

static void free_decompressor(void *decompressor) {
    ZSTD_freeDCtx(decompressor);
}

void seal_packed(Buffer *out, int64_t key, Slice content) {
    static GPrivate compressor = G_PRIVATE_INIT(free_compressor);
    if (!g_private_get(&compressor))
        g_private_set(&compressor, ZSTD_createCCtx());
    size_t start = out->count, room = ZSTD_compressBound(content.length);
    list_reserve(out, start + room + SEAL_BYTES);
    size_t length = ZSTD_compressCCtx(g_private_get(&compressor), out->items + start, room, content.bytes,
                                      content.length, COMPRESSION_LEVEL);
    g_assert(!ZSTD_isError(length));
    out->count += length;
    seal_from(out, start, key);
}

bool unseal_packed(Buffer *out, int64_t key, Slice sealed) {
    static GPrivate decompressor = G_PRIVATE_INIT(free_decompressor);
    Slice packed;
    if (!unseal(sealed, key, &packed))
        return false;
    unsigned long long length = ZSTD_getFrameContentSize(packed.bytes, packed.length);
    if (length > LARGEST_CONTENT)
        return false;
    if (!g_private_get(&decompressor))
        g_private_set(&decompressor, ZSTD_createDCtx());
    list_reserve(out, out->count + length + 1);
    if (ZSTD_decompressDCtx(g_private_get(&decompressor), out->items + out->count, length, packed.bytes,
                            packed.length) != length)
        return false;
    out->count += length;
    return true;
}

void log_row_add(Buffer *row, int64_t key, Record record) {
    codec_word(&(Codec){row}, &(uint64_t){(uint64_t)key});
    record_code(&(Codec){row}, &record);
}

bool log_row_visit(Slice row, LogVisitor *visit, void *context) {
    for (Codec codec = {.in = row}; codec.in.length > 0;) {
        uint64_t key = 0;
        Record record = {};
        codec_word(&codec, &key);
        record_code(&codec, &record);
        if (codec.failed)
            return false;
        visit(context, (int64_t)key, record);
    }
    return true;
}

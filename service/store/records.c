#include "store/records.h"

#include <xxhash.h>
#include <zstd.h>

constexpr int SEAL_BYTES = 8;
constexpr int COMPRESSION_LEVEL = 1;
constexpr int LARGEST_CONTENT = 1 << 30;

void log_record_code(Codec *codec, LogRecord *record) {
    codec_natural(codec, &record->number);
    codec_natural(codec, &record->seq);
    codec_natural(codec, &record->time_ms);
    codec_slice(codec, &record->commands);
    codec_slice(codec, &record->events);
    codec_slice(codec, &record->receipts);
}

static uint64_t checksum(Slice content, SealKey key) {
    uint64_t seed = (uint64_t)key.key ^ ((uint64_t)key.version - FIRST_DATA_VERSION) << 48;
    return XXH3_64bits_withSeed(content.bytes, content.length, seed);
}

static void seal_from(Buffer *out, size_t start, SealKey key) {
    codec_word(&codec_writer(out), &(uint64_t){checksum(buffer_from(out, start), key)});
}

void seal(Buffer *out, int64_t key, Slice content) {
    buffer_put_slice(out, content);
    seal_from(out, out->count - content.length, (SealKey){key, DATA_VERSION});
}

bool unseal(Slice sealed, SealKey key, Slice *content) {
    if (sealed.length < SEAL_BYTES)
        return false;
    uint64_t sum;
    *content = (Slice){sealed.bytes, sealed.length - SEAL_BYTES};
    codec_word(&codec_reader(((Slice){sealed.bytes + content->length, SEAL_BYTES}), key.version), &sum);
    return sum == checksum(*content, key);
}

static void free_compressor(void *compressor) {
    ZSTD_freeCCtx(compressor);
}

static void free_decompressor(void *decompressor) {
    ZSTD_freeDCtx(decompressor);
}

static void compress_and_seal(Buffer *out, SealKey key, Slice content) {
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

void seal_packed(Buffer *out, int64_t key, Slice content) {
    compress_and_seal(out, (SealKey){key, DATA_VERSION}, content);
}

void seal_json(Buffer *out, int64_t key, Slice text) {
    compress_and_seal(out, (SealKey){key, FIRST_DATA_VERSION}, text);
}

bool unseal_packed(Buffer *out, SealKey key, Slice sealed) {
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

bool unseal_json(Buffer *out, int64_t key, Slice sealed) {
    return unseal_packed(out, (SealKey){key, FIRST_DATA_VERSION}, sealed);
}

void log_row_add(Buffer *row, int64_t key, LogRecord record) {
    codec_word(&codec_writer(row), &(uint64_t){(uint64_t)key});
    log_record_code(&codec_writer(row), &record);
}

bool log_row_visit(Slice row, int64_t version, LogVisitor *visit, void *context) {
    for (Codec codec = codec_reader(row, version); codec.in.length > 0;) {
        uint64_t key = 0;
        LogRecord record = {};
        codec_word(&codec, &key);
        log_record_code(&codec, &record);
        if (codec.failed)
            return false;
        visit(context, (int64_t)key, record);
    }
    return true;
}

/* Measures a count a second. It is renewed 25 times a second, and follows a surge sooner. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    int64_t count, since_ms, rate;
} RateMeter;

static inline int64_t rate_meter_add(RateMeter *meter, int64_t count, int64_t now_ms) {
    constexpr int WINDOW_MS = 40;
    meter->count += count;
    if (now_ms - meter->since_ms >= WINDOW_MS)
        *meter = (RateMeter){0, now_ms, meter->count * 1000 / (now_ms - meter->since_ms)};
    return meter->rate = MAX(meter->rate, meter->count * (1000 / WINDOW_MS));
}

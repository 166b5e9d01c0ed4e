/* Vectors, on the operations that every IEEE machine computes alike. */
#pragma once

#include <math.h>

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vec3 vec_along(Vec3 from, Vec3 direction, double distance) {
    return vec_add(from, vec_scale(direction, distance));
}

static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(Vec3 a) {
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(Vec3 a, Vec3 b) {
    return vec_length(vec_sub(a, b));
}

static inline bool vec_is_zero(Vec3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* `a` at length 1, or `fallback` where it has no direction. */
static inline Vec3 vec_unit(Vec3 a, Vec3 fallback) {
    double length = vec_length(a);
    return length > 1e-9 ? (Vec3){a.x / length, a.y / length, a.z / length} : fallback;
}

/* `a` without its part along the unit vector `up`. */
static inline Vec3 vec_flat(Vec3 a, Vec3 up) {
    return vec_along(a, up, -vec_dot(a, up));
}

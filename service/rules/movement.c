/* The checks on players' moves. */
#include "rules/compiler.h"

constexpr int DEFAULT_BURST_MS = 1500;
constexpr double DEFAULT_SPEED_TOLERANCE = 0.1;

Movement as_movement(Value value) {
    const Vec3 far = {LIMIT_COORDINATE, LIMIT_COORDINATE, LIMIT_COORDINATE};
    Record record = record_open(value);
    Movement movement = {.checked = value.json != nullptr, .min = vec_scale(far, -1), .max = far};
    Record bounds = record_open(optional(&record, "bounds"));
    if (bounds.value.json) {
        movement.min = as_vector(required(&bounds, "min"), -LIMIT_COORDINATE);
        movement.max = as_vector(required(&bounds, "max"), -LIMIT_COORDINATE);
        if (movement.min.x > movement.max.x || movement.min.y > movement.max.y || movement.min.z > movement.max.z)
            fault(bounds.value, "min must not pass max on any axis");
        record_close(&bounds);
    }
    movement.tolerance = as_number(optional(&record, "tolerance"), 0, 100, DEFAULT_SPEED_TOLERANCE);
    movement.burst_ms = as_time(optional(&record, "burst"), 1, DEFAULT_BURST_MS);
    movement.ground = as_number(optional(&record, "ground"), -LIMIT_COORDINATE, LIMIT_COORDINATE, LIMIT_NUMBER);
    movement.max_air_time =
        as_ranged_formula(optional(&record, "max_air_time"), SCOPE_ENTITIES, 0, LIMIT_DURATION_SECONDS);
    record_close(&record);
    return movement;
}

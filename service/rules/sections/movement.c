/* The checks on players' moves. */
#include "rules/sections/sections.h"

#include "rules/compiler/object.h"
#include "rules/formulas/formulas.h"

Movement as_movement(PackValue value) {
    const Vec3 far = {LIMIT_COORDINATE, LIMIT_COORDINATE, LIMIT_COORDINATE};
    PackObject object = object_open(value);
    Movement movement = {.checked = value.json != nullptr, .min = vec_scale(far, -1), .max = far};
    PackObject bounds = object_open(object_get(&object, &MOVEMENT_KEYS.bounds));
    if (bounds.value.json) {
        movement.min = as_vector(object_get(&bounds, &BOUNDS_KEYS.min));
        movement.max = as_vector(object_get(&bounds, &BOUNDS_KEYS.max));
        if (movement.min.x > movement.max.x || movement.min.y > movement.max.y || movement.min.z > movement.max.z)
            report_fault(bounds.value, "min must not exceed max on any axis");
        object_close(&bounds);
    }
    movement.tolerance = as_number(object_get(&object, &MOVEMENT_KEYS.tolerance));
    movement.burst_ms = as_time(object_get(&object, &MOVEMENT_KEYS.burst));
    movement.ground = as_number_or(object_get(&object, &MOVEMENT_KEYS.ground), LIMIT_NUMBER);
    movement.max_air_time = as_formula(object_get(&object, &MOVEMENT_KEYS.max_air_time), SCOPE_ENTITIES);
    object_close(&object);
    return movement;
}

#include "rules/actions/targeting.h"

#include "rules/compiler/tags.h"
#include "rules/formulas/formulas.h"

static const unsigned GROUP_RELATIONS[TARGET_GROUP_COUNT] = {[TARGETS_ENEMY] = RELATION_ENEMY,
                                                             [TARGETS_ALLY] = RELATION_ALLY,
                                                             [TARGETS_SELF] = RELATION_SELF,
                                                             [TARGETS_ANY] = RELATION_ANY};

unsigned as_relations_or(PackValue value, unsigned fallback) {
    unsigned relations = 0;
    for (size_t i = 0, count = value_item_count(value); i < count; i++)
        relations |= GROUP_RELATIONS[as_choice(value_item(value, i))];
    return relations ? relations : fallback;
}

unsigned as_relations(PackValue value) {
    return as_relations_or(value, GROUP_RELATIONS[(int)value.spec->item->default_number]);
}

unsigned hostile_relations(const Rules *rules) {
    return rules->friendly_fire ? RELATION_ENEMY | RELATION_ALLY : RELATION_ENEMY;
}

/* Maths libraries differ in the last digits of a sine or cosine. Rounding makes every machine agree. */
static double rounded(double ratio) {
    return round(ratio * 1e9) / 1e9;
}

static void read_dimensions(Shape *shape, PackObject *object) {
    switch (shape->type) {
    case SHAPE_TARGET:
        shape->range = as_number_or(object_get(object, &SHAPE_TARGET_KEYS.range), LIMIT_NUMBER);
        break;
    case SHAPE_SPHERE:
        shape->radius = as_number(object_get(object, &SHAPE_SPHERE_KEYS.radius));
        break;
    case SHAPE_BOX:
        shape->half_size = vec_scale(as_vector(object_get(object, &SHAPE_BOX_KEYS.size)), 0.5);
        break;
    case SHAPE_CONE: {
        shape->range = as_number(object_get(object, &SHAPE_CONE_KEYS.range));
        shape->angle = as_number(object_get(object, &SHAPE_CONE_KEYS.angle));
        double half_angle = shape->angle * G_PI / 360;
        shape->cos_half_angle = rounded(cos(half_angle));
        shape->sin_half_angle = rounded(sin(half_angle));
        break;
    }
    case SHAPE_RAY:
        shape->range = as_number(object_get(object, &SHAPE_RAY_KEYS.range));
        shape->radius = as_number(object_get(object, &SHAPE_RAY_KEYS.radius));
        break;
    }
}

static Shape as_shape(PackValue value, Anchor default_anchor) {
    Shape shape = {.range = LIMIT_NUMBER, .around = default_anchor};
    PackObject object = object_open(value);
    int type = as_choice_or(object_get(&object, &SHAPE_KEYS.type), -1);
    if (type < 0)
        return shape;
    shape.type = type;
    read_dimensions(&shape, &object);
    if (shape.type != SHAPE_TARGET) {
        shape.around = as_choice_or(object_get(&object, &SHAPE_KEYS.around), (int)default_anchor);
        shape.offset = as_vector(object_get(&object, &SHAPE_KEYS.offset));
    }
    object_close(&object);
    return shape;
}

static void read_projectile(Delivery *delivery, PackObject *object) {
    delivery->speed = as_number_or(object_get(object, &PROJECTILE_KEYS.speed), 1);
    PackValue range = object_get(object, &PROJECTILE_KEYS.range);
    double farthest = MIN(delivery->speed * LIMIT_DURATION_SECONDS, range.spec->max);
    delivery->range = as_number_within(range, range.spec->min, farthest, 0);
    delivery->duration_ms = MAX(1, (int64_t)ceil(delivery->range / delivery->speed * 1000));
    delivery->pierce = as_integer(object_get(object, &PROJECTILE_KEYS.pierce));
    double degrees_a_second = as_number(object_get(object, &PROJECTILE_KEYS.homing));
    double turn = degrees_a_second * G_PI / 180 * VOLUME_STEP_MS / 1000;
    delivery->homing = turn > 0;
    delivery->cos_turn = rounded(cos(turn));
    delivery->sin_turn = rounded(sin(turn));
}

static void check_delivery(PackValue value, DeliveryType type, ShapeType shape) {
    if (type == DELIVER_PROJECTILE && shape != SHAPE_SPHERE)
        report_fault(value, "a projectile's shape must be a sphere");
    else if (type == DELIVER_SWEEP && shape != SHAPE_SPHERE && shape != SHAPE_BOX)
        report_fault(value, "a sweep's shape must be a sphere or a box");
    else if (shape == SHAPE_TARGET)
        report_fault(value, "needs a shape other than the named target");
}

static Delivery read_delivery(PackObject *object, ShapeType shape) {
    static const KeySpec *const KEYS[] = {[DELIVER_SWEEP] = &TARGETING_KEYS.sweep,
                                          [DELIVER_PROJECTILE] = &TARGETING_KEYS.projectile,
                                          [DELIVER_ZONE] = &TARGETING_KEYS.zone,
                                          [DELIVER_TELEGRAPH] = &TARGETING_KEYS.telegraph};
    Delivery delivery = {};
    for (DeliveryType type = DELIVER_SWEEP; type < G_N_ELEMENTS(KEYS); type++) {
        PackValue value = object_get(object, KEYS[type]);
        if (!value.json)
            continue;
        if (delivery.type)
            report_fault(value, "cannot go with \"%s\": nest one in the other's \"do\"", KEYS[delivery.type]->name);
        check_delivery(value, type, shape);
        PackObject inner = object_open(value);
        delivery.type = type;
        delivery.cue = as_tag(object_get(&inner, &DELIVERY_KEYS.cue), TAG_PROVIDED);
        if (type == DELIVER_PROJECTILE)
            read_projectile(&delivery, &inner);
        else
            delivery.duration_ms = as_time(object_get(&inner, &TIMED_DELIVERY_KEYS.duration));
        if (type == DELIVER_ZONE)
            delivery.every_ms = as_exact_time(object_get(&inner, &ZONE_KEYS.every));
        object_close(&inner);
    }
    return delivery;
}

Targeting read_targeting(PackObject *object, unsigned scope, bool in_timeline) {
    Compiler *compiler = object->value.compiler;
    bool reported = in_timeline && as_bool(object_get(object, &TARGETING_KEYS.reported));
    Targeting targeting = {.shape.range = LIMIT_NUMBER, .delivery.type = DELIVER_REPORTED};
    if (!reported) {
        targeting.shape = as_shape((in_timeline ? object_require : object_get)(object, &TARGETING_KEYS.shape),
                                   in_timeline ? AROUND_SOURCE : AROUND_TARGET);
        targeting.delivery = read_delivery(object, targeting.shape.type);
    }
    /* Outside a timeline the rules chose the target, so any will do. In one a player chose it, so it must be hostile.
     */
    unsigned default_relations =
        targeting.shape.type == SHAPE_TARGET && !in_timeline ? RELATION_ANY : hostile_relations(compiler->rules);
    targeting.relations = as_relations_or(object_get(object, &FILTERS_KEYS.targets), default_relations);
    targeting.only = as_formula(object_get(object, &FILTERS_KEYS.only), scope);
    targeting.max_targets =
        as_integer_or(object_get(object, &FILTERS_KEYS.max_targets), targeting.shape.type == SHAPE_RAY ? 1 : 0);
    targeting.skip_target = as_bool(object_get(object, &FILTERS_KEYS.skip_target));
    targeting.dead = as_bool(object_get(object, &FILTERS_KEYS.dead));
    if (in_timeline && !reported) {
        compiler->skill->targets_dead |= targeting.dead;
        compiler->skill->needs_target |=
            targeting.shape.type == SHAPE_TARGET || targeting.shape.around == AROUND_TARGET;
        compiler->skill->uses_point |= targeting.shape.around == AROUND_POINT;
    }
    return targeting;
}

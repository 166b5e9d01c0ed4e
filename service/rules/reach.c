/* Shapes, how they are delivered, and target filters: whom a hit or an area reaches. */
#include "rules/compiler.h"

constexpr double DEFAULT_RAY_RADIUS = 0.5;

unsigned as_relations(Value value, unsigned fallback) {
    static const unsigned RELATIONS[] = {RELATION_ENEMY, RELATION_ALLY, RELATION_SELF, RELATION_ANY};
    unsigned relations = 0;
    for (size_t i = 0, count = item_count(value, G_N_ELEMENTS(RELATIONS)); i < count; i++)
        relations |= RELATIONS[as_choice(item(value, i), CHOICES("enemy", "ally", "self", "any"), 0)];
    return relations ? relations : fallback;
}

unsigned hostile_relations(const Rules *rules) {
    return rules->friendly_fire ? RELATION_ENEMY | RELATION_ALLY : RELATION_ENEMY;
}

static double as_length(Value value, double fallback) {
    return as_number(value, 0, LIMIT_COORDINATE, fallback);
}

/* Maths libraries differ in the last digits of a cosine, and rounding hides that. */
static double rounded(double ratio) {
    return round(ratio * 1e9) / 1e9;
}

static void read_dimensions(Shape *shape, Record *record) {
    switch (shape->type) {
    case SHAPE_TARGET:
        shape->range = as_length(optional(record, "range"), LIMIT_NUMBER);
        break;
    case SHAPE_SPHERE:
        shape->radius = as_length(required(record, "radius"), 0);
        break;
    case SHAPE_BOX:
        shape->half_size = vec_scale(as_vector(required(record, "size"), 0), 0.5);
        break;
    case SHAPE_CONE: {
        shape->range = as_length(required(record, "range"), 0);
        shape->angle = as_number(required(record, "angle"), 0, 360, 0);
        double half_angle = shape->angle * G_PI / 360;
        shape->cos_half_angle = rounded(cos(half_angle));
        shape->sin_half_angle = rounded(sin(half_angle));
        break;
    }
    case SHAPE_RAY:
        shape->range = as_length(required(record, "range"), 0);
        shape->radius = as_length(optional(record, "radius"), DEFAULT_RAY_RADIUS);
        break;
    }
}

static Shape as_shape(Value value, Anchor usual) {
    Shape shape = {.range = LIMIT_NUMBER, .around = usual};
    Record record = record_open(value);
    int type = as_choice(required(&record, "type"), CHOICES("target", "sphere", "box", "cone", "ray"), -1);
    if (type < 0)
        return shape;
    shape.type = type;
    read_dimensions(&shape, &record);
    if (shape.type != SHAPE_TARGET) {
        shape.around = as_choice(optional(&record, "around"), CHOICES("source", "target", "point"), (int)usual);
        shape.offset = as_vector(optional(&record, "offset"), -LIMIT_COORDINATE);
    }
    record_close(&record);
    return shape;
}

static void read_projectile(Delivery *delivery, Record *record) {
    delivery->speed = as_number(required(record, "speed"), 1e-3, LIMIT_COORDINATE, 1);
    delivery->range =
        as_number(required(record, "range"), 0, MIN(delivery->speed * LIMIT_DURATION_SECONDS, LIMIT_COORDINATE), 0);
    delivery->duration_ms = MAX(1, (int64_t)ceil(delivery->range / delivery->speed * 1000));
    delivery->pierce = as_integer(optional(record, "pierce"), 0, LIMIT_ENTITIES, 0);
    double degrees_a_second = as_number(optional(record, "homing"), 0, 180.0 * 1000 / VOLUME_STEP_MS, 0);
    double turn = degrees_a_second * G_PI / 180 * VOLUME_STEP_MS / 1000;
    delivery->homing = turn > 0;
    delivery->cos_turn = rounded(cos(turn));
    delivery->sin_turn = rounded(sin(turn));
}

static void check_delivery(Value value, DeliveryType type, ShapeType shape) {
    if (type == DELIVER_PROJECTILE && shape != SHAPE_SPHERE)
        fault(value, "a projectile's shape must be a sphere");
    else if (type == DELIVER_SWEEP && shape != SHAPE_SPHERE && shape != SHAPE_BOX)
        fault(value, "a sweep's shape must be a sphere or a box");
    else if (shape == SHAPE_TARGET)
        fault(value, "needs a shape other than the named target");
}

static Delivery read_delivery(Record *record, ShapeType shape) {
    static const char *const KEYS[] = {[DELIVER_SWEEP] = "sweep",
                                       [DELIVER_PROJECTILE] = "projectile",
                                       [DELIVER_ZONE] = "zone",
                                       [DELIVER_TELEGRAPH] = "telegraph"};
    Delivery delivery = {};
    for (DeliveryType type = DELIVER_SWEEP; type < G_N_ELEMENTS(KEYS); type++) {
        Value value = optional(record, KEYS[type]);
        if (!value.json)
            continue;
        if (delivery.type)
            fault(value, "cannot go with \"%s\": nest one in the other's \"do\"", KEYS[delivery.type]);
        check_delivery(value, type, shape);
        Record inner = record_open(value);
        delivery.type = type;
        delivery.cue = as_tag(optional(&inner, "cue"), TAG_PROVIDED);
        if (type == DELIVER_PROJECTILE)
            read_projectile(&delivery, &inner);
        else
            delivery.duration_ms = as_time(required(&inner, "duration"), 1, 1);
        if (type == DELIVER_ZONE)
            delivery.every_ms = as_time(required(&inner, "every"), LIMIT_MIN_PERIOD_MS, 1000);
        record_close(&inner);
    }
    return delivery;
}

Reach read_reach(Record *record, unsigned scope, bool in_timeline) {
    Compiler *compiler = record->value.compiler;
    bool reported = in_timeline && as_bool(optional(record, "reported"), false);
    Reach reach = {.shape.range = LIMIT_NUMBER, .delivery.type = DELIVER_REPORTED};
    if (!reported) {
        reach.shape = as_shape(in_timeline ? required(record, "shape") : optional(record, "shape"),
                               in_timeline ? AROUND_SOURCE : AROUND_TARGET);
        reach.delivery = read_delivery(record, reach.shape.type);
    }
    /* Outside a timeline the rules have chosen the target already; in one, a player has. */
    unsigned usual =
        reach.shape.type == SHAPE_TARGET && !in_timeline ? RELATION_ANY : hostile_relations(compiler->rules);
    reach.relations = as_relations(optional(record, "targets"), usual);
    reach.only = as_formula(optional(record, "only"), scope);
    reach.max_targets = as_integer(optional(record, "max_targets"), 1, LIMIT_ENTITIES + LIMIT_SPAWNED,
                                   reach.shape.type == SHAPE_RAY ? 1 : 0);
    reach.skip_target = as_bool(optional(record, "skip_target"), false);
    reach.dead = as_bool(optional(record, "dead"), false);
    if (in_timeline && !reported) {
        compiler->skill->targets_dead |= reach.dead;
        compiler->skill->needs_target |= reach.shape.type == SHAPE_TARGET || reach.shape.around == AROUND_TARGET;
        compiler->skill->uses_point |= reach.shape.around == AROUND_POINT;
    }
    return reach;
}

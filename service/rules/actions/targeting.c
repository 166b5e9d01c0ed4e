#include "rules/actions/targeting.h"

#include "base/arithmetic.h"
#include "rules/actions/actions.h"
#include "rules/actions/places.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/fields.h"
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

/* Rounded, so that a right angle's cosine is exactly 0. */
static void set_ratios(double degrees, double *cosine_out, double *sine_out) {
    *cosine_out = round(sine_of_degrees(90 - degrees) * 1e9) / 1e9;
    *sine_out = round(sine_of_degrees(degrees) * 1e9) / 1e9;
}

void targeting_derive(Targeting *targeting) {
    Shape *shape = &targeting->shape;
    Delivery *delivery = &targeting->delivery;
    if (shape->type == SHAPE_CONE)
        set_ratios(shape->angle / 2, &shape->cos_half_angle, &shape->sin_half_angle);
    if (delivery->type != DELIVER_PROJECTILE)
        return;
    double seconds = MIN(delivery->range / delivery->speed, LIMIT_DURATION_SECONDS);
    delivery->duration_ms = MAX(1, (int64_t)ceil(seconds * 1000));
    double degrees_a_step = delivery->turn_rate * VOLUME_STEP_MS / 1000;
    if (shape->type == SHAPE_TARGET && degrees_a_step == 0)
        degrees_a_step = 180;
    delivery->homing = degrees_a_step > 0;
    set_ratios(degrees_a_step, &delivery->cos_turn, &delivery->sin_turn);
}

static void read_dimensions(Shape *shape, PackObject *object) {
    switch (shape->type) {
    case SHAPE_TARGET:
        shape->range = as_number_or(action_field(object_get(object, &SHAPE_TARGET_KEYS.range), targeting.shape.range),
                                    LIMIT_NUMBER);
        break;
    case SHAPE_SPHERE:
        shape->radius = as_number(action_field(object_get(object, &SHAPE_SPHERE_KEYS.radius), targeting.shape.radius));
        break;
    case SHAPE_BOX:
        shape->half_size = as_action_vector(object_get(object, &SHAPE_BOX_KEYS.size), targeting.shape.half_size, 0.5);
        break;
    case SHAPE_CONE:
        shape->range = as_number(action_field(object_get(object, &SHAPE_CONE_KEYS.range), targeting.shape.range));
        shape->angle = as_number(action_field(object_get(object, &SHAPE_CONE_KEYS.angle), targeting.shape.angle));
        break;
    case SHAPE_RAY:
        shape->range = as_number(action_field(object_get(object, &SHAPE_RAY_KEYS.range), targeting.shape.range));
        shape->radius = as_number(action_field(object_get(object, &SHAPE_RAY_KEYS.radius), targeting.shape.radius));
        break;
    }
}

static void read_placement(Shape *shape, PackObject *object, unsigned scope) {
    PackValue around = object_get(object, &SHAPE_KEYS.around);
    const Place *origin = as_place(around, scope);
    if (origin)
        shape->around = origin->from;
    if (json_is_object(around.json) || shape->around == AROUND_OWNER || shape->around > AROUND_POINT)
        shape->origin = origin;
    shape->toward = as_place(object_get(object, &SHAPE_KEYS.toward), scope);
}

static Shape as_shape(PackValue value, Anchor default_anchor, unsigned scope) {
    Shape shape = {.range = LIMIT_NUMBER, .around = default_anchor};
    PackObject object = object_open(value);
    int type = as_choice_or(object_get(&object, &SHAPE_KEYS.type), -1);
    if (type < 0)
        return shape;
    shape.type = type;
    read_dimensions(&shape, &object);
    if (shape.type != SHAPE_TARGET) {
        read_placement(&shape, &object, scope);
        shape.offset = as_action_vector(object_get(&object, &SHAPE_KEYS.offset), targeting.shape.offset, 1);
    }
    object_close(&object);
    return shape;
}

static void read_projectile(Delivery *delivery, PackObject *object, unsigned scope) {
    delivery->speed =
        as_number_or(action_field(object_get(object, &PROJECTILE_KEYS.speed), targeting.delivery.speed), 1);
    PackValue written = object_get(object, &PROJECTILE_KEYS.range),
              range = action_field(written, targeting.delivery.range);
    double farthest =
        range.json == written.json ? MIN(delivery->speed * LIMIT_DURATION_SECONDS, range.spec->max) : range.spec->max;
    delivery->range = as_number_within(range, range.spec->min, farthest, 0);
    delivery->pierce = as_integer(action_field(object_get(object, &PROJECTILE_KEYS.pierce), targeting.delivery.pierce));
    delivery->turn_rate =
        as_number(action_field(object_get(object, &PROJECTILE_KEYS.homing), targeting.delivery.turn_rate));
    delivery->returns = as_bool(object_get(object, &PROJECTILE_KEYS.returns));
    delivery->on_end = as_actions(object_get(object, &PROJECTILE_KEYS.on_end), scope);
}

static void check_delivery(PackValue value, DeliveryType type, ShapeType shape) {
    if (type == DELIVER_PROJECTILE && shape != SHAPE_SPHERE && shape != SHAPE_TARGET)
        report_fault(value, "a projectile's shape must be a sphere or the named target");
    else if (type == DELIVER_SWEEP && shape != SHAPE_SPHERE && shape != SHAPE_BOX)
        report_fault(value, "a sweep's shape must be a sphere or a box");
    else if (type != DELIVER_PROJECTILE && shape == SHAPE_TARGET)
        report_fault(value, "needs a shape other than the named target");
}

/* A shape that is left out is the target too, but a projectile seldom means that unless it says so. */
static void check_targeted_projectile(PackValue hit, PackValue shape) {
    if (!shape.json)
        report_fault(value_peek(hit, &TARGETING_KEYS.projectile), "needs a shape: a sphere or the named target");
    else if (json_object_get(shape.json, SHAPE_TARGET_KEYS.range.name))
        report_fault(shape, "cannot have a \"range\" with a projectile, which has its own");
}

static Delivery read_delivery(PackObject *object, ShapeType shape, unsigned scope) {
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
        delivery.cue = as_tag(object_get(&inner, &DELIVERY_KEYS.cue), TAG_OF_CUE);
        if (type == DELIVER_PROJECTILE)
            read_projectile(&delivery, &inner, scope);
        else
            delivery.duration_ms = as_time(
                action_field(object_get(&inner, &TIMED_DELIVERY_KEYS.duration), targeting.delivery.duration_ms));
        if (type == DELIVER_ZONE)
            delivery.every_ms =
                as_exact_time(action_field(object_get(&inner, &ZONE_KEYS.every), targeting.delivery.every_ms));
        object_close(&inner);
    }
    return delivery;
}

static Bounce as_bounce(PackValue value, DeliveryType delivery) {
    if (!value.json)
        return (Bounce){};
    if (delivery == DELIVER_SWEEP)
        report_fault(value, "cannot go with \"sweep\": nest a hit that bounces in its \"do\"");
    PackObject object = object_open(value);
    Bounce bounce = {.given = true};
    bounce.times = as_integer(action_field(object_get(&object, &BOUNCE_KEYS.times), targeting.bounce.times));
    bounce.range = as_number(action_field(object_get(&object, &BOUNCE_KEYS.range), targeting.bounce.range));
    object_close(&object);
    return bounce;
}

unsigned targeting_scope(const Targeting *targeting) {
    return targeting->bounce.given || targeting->delivery.returns ? SCOPE_BOUNCE : 0;
}

Targeting read_targeting(PackObject *object, unsigned scope, bool in_timeline) {
    Compiler *compiler = object->value.compiler;
    bool reported = in_timeline && as_bool(object_get(object, &TARGETING_KEYS.reported));
    Targeting targeting = {.shape.range = LIMIT_NUMBER, .delivery.type = DELIVER_REPORTED};
    if (!reported) {
        targeting.shape = as_shape((in_timeline ? object_require : object_get)(object, &TARGETING_KEYS.shape),
                                   in_timeline ? AROUND_SOURCE : AROUND_TARGET, scope);
        skill_require_place(compiler, targeting.shape.origin, in_timeline);
        skill_require_place(compiler, targeting.shape.toward, in_timeline);
        targeting.delivery = read_delivery(object, targeting.shape.type, scope);
        PackValue shape = value_peek(object->value, &TARGETING_KEYS.shape);
        if (targeting.delivery.type == DELIVER_PROJECTILE && targeting.shape.type == SHAPE_TARGET)
            check_targeted_projectile(object->value, shape);
        targeting.bounce = as_bounce(object_get(object, &TARGETING_KEYS.bounce), targeting.delivery.type);
    }
    /* Outside a timeline the rules chose the target, so any will do. In one a player chose it, so it must be hostile.
     */
    unsigned default_relations = targeting.shape.type == SHAPE_TARGET && !in_timeline && !targeting.bounce.given
                                     ? RELATION_ANY
                                     : hostile_relations(compiler->rules);
    targeting.relations = as_relations_or(object_get(object, &FILTERS_KEYS.targets), default_relations);
    targeting.only = as_formula(object_get(object, &FILTERS_KEYS.only), scope | targeting_scope(&targeting));
    targeting.max_targets =
        as_integer_or(action_field(object_get(object, &FILTERS_KEYS.max_targets), targeting.max_targets),
                      targeting.shape.type == SHAPE_RAY ? 1 : 0);
    targeting.skip_target = as_bool(object_get(object, &FILTERS_KEYS.skip_target));
    targeting.dead = as_bool(object_get(object, &FILTERS_KEYS.dead));
    targeting.objects = as_bool(object_get(object, &FILTERS_KEYS.objects));
    if (in_timeline && !reported) {
        compiler->skill->targets_dead |= targeting.dead;
        compiler->skill->needs_target |=
            targeting.shape.type == SHAPE_TARGET || targeting.shape.around == AROUND_TARGET;
        compiler->skill->uses_point |= targeting.shape.around == AROUND_POINT;
    }
    targeting_derive(&targeting);
    return targeting;
}

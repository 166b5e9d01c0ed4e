#include "rules/actions/places.h"

#include "rules/formulas/formulas.h"

static const char *const ANCHORS[AROUND_NAMED] = {
    [AROUND_TARGET] = "target", [AROUND_SOURCE] = "source", [AROUND_OWNER] = "owner",  [AROUND_POINT] = "point",
    [AROUND_IMPACT] = "impact", [AROUND_HOME] = "home",     [AROUND_ORIGIN] = "origin"};

void read_places(PackValue places) {
    Compiler *compiler = places.compiler;
    json_t *members = as_map(places);
    for (Anchor anchor = 0; anchor < AROUND_NAMED; anchor++)
        names_add(&compiler->place_names, ANCHORS[anchor]);
    span_allocate(compiler, &compiler->rules->places, json_object_size(members));
    members_each (name, members) {
        PackValue value = value_member(places, name);
        if (!is_identifier(name))
            report_fault(value, "\"%s\" must be made of letters, digits and underscores", name);
        else if (anchor_named(compiler, name) >= 0)
            report_fault(value, "\"%s\" is built in", name);
        else
            compiler->rules->places.items[names_add(&compiler->place_names, name) - AROUND_NAMED] = as_vector(value);
    }
}

bool is_built_in_place(const char *name) {
    for (Anchor anchor = 0; anchor < AROUND_NAMED; anchor++)
        if (g_str_equal(ANCHORS[anchor], name))
            return true;
    return false;
}

int anchor_named(const Compiler *compiler, const char *name) {
    return names_find(&compiler->place_names, name);
}

int find_anchor(PackValue place, const char *name) {
    return find_name(place, name, &place.compiler->place_names, "place");
}

int as_named_place(PackValue value) {
    int anchor = as_name(value, &value.compiler->place_names, "place");
    if (anchor >= 0 && anchor < AROUND_NAMED)
        report_fault(value, "\"%s\" is built in: name one of the pack's \"places\"", ANCHORS[anchor]);
    return anchor - AROUND_NAMED;
}

static Anchor as_anchor(PackValue value) {
    int anchor = as_name(value, &value.compiler->place_names, "place");
    return anchor < 0 ? AROUND_ORIGIN : (Anchor)anchor;
}

static Shift read_shift(PackObject *object, unsigned scope) {
    Shift shift;
    shift.x = as_formula(object_get(object, &SHIFT_KEYS.x), scope);
    shift.y = as_formula(object_get(object, &SHIFT_KEYS.y), scope);
    shift.z = as_formula(object_get(object, &SHIFT_KEYS.z), scope);
    return shift;
}

const Place *as_place(PackValue value, unsigned scope) {
    if (!value.json)
        return nullptr;
    Place *place = compiler_allocate(value.compiler, 1, sizeof *place);
    if (!json_is_object(value.json)) {
        place->from = as_anchor((PackValue){value.compiler, value.json, value.place, &PLACE_KEYS.from});
        return place;
    }
    PackObject object = object_open(value);
    place->from = as_anchor(object_get(&object, &PLACE_KEYS.from));
    place->shift = read_shift(&object, scope);
    PackObject offset = object_open(object_get(&object, &PLACE_KEYS.offset));
    place->offset = read_shift(&offset, scope);
    object_close(&offset);
    place->within = as_formula(object_get(&object, &PLACE_KEYS.within), scope);
    object_close(&object);
    return place;
}

void skill_require_place(Compiler *compiler, const Place *place, bool in_timeline) {
    if (!place || !compiler->skill)
        return;
    compiler->skill->needs_target |= in_timeline && place->from == AROUND_TARGET;
    compiler->skill->uses_point |= place->from == AROUND_POINT;
}

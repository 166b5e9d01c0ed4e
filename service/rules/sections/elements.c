/* Elements: what can attach to an entity, and how it drains. */
#include "rules/sections/sections.h"

#include "rules/actions/actions.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/formulas.h"

void declare_elements(Rows rows) {
    list_each (row, &rows) {
        Rules *rules = row->compiler->rules;
        PackValue name = value_peek(*row, &ELEMENT_KEYS.tag);
        TagId tag = as_tag(name, TAG_OF_ELEMENT | TAG_OF_ENTITY | TAG_OF_HIT);
        int index = (int)rules->elements.count;
        list_add(&rules->elements, (Element){.tag = tag});
        if (!tag)
            continue;
        if (rules->tags.items[tag].element >= 0)
            report_fault(name, "\"%s\" is defined twice", tag_name(rules, tag));
        rules->tags.items[tag].element = index;
        for (; tag; tag = rules->tags.items[tag].parent)
            rules->tags.items[tag].elements |= element_bit(index);
    }
}

static void read_element(Element *element, PackObject *object) {
    const Tag *tags = object->value.compiler->rules->tags.items;
    for (TagId tag = element->tag; tag; tag = tags[tag].parent)
        element->self_and_ancestors |= tags[tag].element < 0 ? 0 : element_bit(tags[tag].element);
    element->status = as_bool(object_get(object, &ELEMENT_DEFAULTS_KEYS.status));
    element->hidden = as_bool(object_get(object, &ELEMENT_DEFAULTS_KEYS.hidden));
    element->attaches = as_bool(object_get(object, &ELEMENT_DEFAULTS_KEYS.attaches));
    element->duration_ms = as_time_or(object_get(object, &ELEMENT_DEFAULTS_KEYS.duration), NEVER);
    element->attach = as_formula(object_get(object, &ELEMENT_DEFAULTS_KEYS.attach), SCOPE_GAUGE | SCOPE_RANDOM);
    element->decay = as_formula(object_get(object, &ELEMENT_DEFAULTS_KEYS.decay), SCOPE_GAUGE | SCOPE_RANDOM);
    element->drain = as_formula(object_get(object, &ELEMENT_DEFAULTS_KEYS.drain), SCOPE_DECAY);
    element->acceleration = as_number(object_get(object, &ELEMENT_DEFAULTS_KEYS.acceleration));
    element->recovery = as_number(object_get(object, &ELEMENT_DEFAULTS_KEYS.recovery));
    element->max_amount = as_number_or(object_get(object, &ELEMENT_DEFAULTS_KEYS.max_amount), LIMIT_COORDINATE);
    element->refresh = as_choice(object_get(object, &ELEMENT_DEFAULTS_KEYS.refresh));
    element->on_empty = as_actions(object_get(object, &ELEMENT_DEFAULTS_KEYS.on_empty), SCOPE_RANDOM);
}

void read_elements(Rows rows, PackValue defaults) {
    PackObject only_defaults = object_open_defaults(defaults);
    read_element(&(Element){}, &only_defaults);
    object_close(&only_defaults);
    for (size_t i = 0; i < rows.count; i++) {
        PackObject object = object_open(rows.items[i]);
        object_get(&object, &ELEMENT_KEYS.tag);
        object.defaults = only_defaults.defaults;
        read_element(&defaults.compiler->rules->elements.items[i], &object);
        object_close(&object);
    }
}

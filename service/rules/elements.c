/* Elements: what can attach to an entity, and how it drains. */
#include "rules/compiler.h"

void declare_elements(Rows rows) {
    list_each (row, &rows) {
        Rules *rules = row->compiler->rules;
        Value name = member(*row, "tag");
        TagId tag = as_tag(name, TAG_PROVIDED);
        int index = (int)rules->elements.count;
        list_add(&rules->elements, (Element){.tag = tag});
        if (!tag)
            continue;
        if (rules->tags.items[tag].element >= 0)
            fault(name, "\"%s\" is defined twice", tag_name(rules, tag));
        rules->tags.items[tag].element = index;
        for (; tag; tag = rules->tags.items[tag].parent)
            rules->tags.items[tag].elements |= element_bit(index);
    }
}

static void read_element(Element *element, Record *record) {
    const Tag *tags = record->value.compiler->rules->tags.items;
    for (TagId tag = element->tag; tag; tag = tags[tag].parent)
        element->lineage |= tags[tag].element < 0 ? 0 : element_bit(tags[tag].element);
    element->status = as_bool(optional(record, "status"), false);
    element->hidden = as_bool(optional(record, "hidden"), false);
    element->attaches = as_bool(optional(record, "attaches"), true);
    element->duration_ms = as_time(optional(record, "duration"), 1, NEVER);
    element->attach = as_formula(optional(record, "attach"), SCOPE_GAUGE | SCOPE_RANDOM);
    element->decay = as_ranged_formula(optional(record, "decay"), SCOPE_GAUGE | SCOPE_RANDOM, 0, LIMIT_COORDINATE);
    element->drain = as_formula(optional(record, "drain"), SCOPE_DECAY);
    element->acceleration = as_number(optional(record, "acceleration"), 0, LIMIT_COORDINATE, 0);
    element->recovery = as_number(optional(record, "recovery"), 0, LIMIT_COORDINATE, 0);
    element->max_amount = as_number(optional(record, "max_amount"), 1e-6, LIMIT_COORDINATE, LIMIT_COORDINATE);
    element->refresh =
        as_choice(optional(record, "refresh"), CHOICES("larger", "if_stronger", "replace", "add"), REFRESH_LARGER);
    element->on_empty = as_actions(optional(record, "on_empty"), SCOPE_RANDOM);
}

void read_elements(Rows rows, Value defaults) {
    Record alone = record_of_defaults(defaults);
    read_element(&(Element){}, &alone);
    record_close(&alone);
    for (size_t i = 0; i < rows.count; i++) {
        Record record = record_open(rows.items[i]);
        required(&record, "tag");
        record.defaults = alone.defaults;
        read_element(&defaults.compiler->rules->elements.items[i], &record);
        record_close(&record);
    }
}

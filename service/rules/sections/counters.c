/* Counters, which limit how often something happens within a window of time. */
#include "rules/sections/sections.h"

#include "rules/compiler/object.h"

void read_counters(PackValue counters) {
    Compiler *compiler = counters.compiler;
    json_t *members = as_map(counters);
    members_each (name, members) {
        PackObject object = object_open(value_member(counters, name));
        Counter counter = {.name = name, .window_ms = as_time(object_get(&object, &COUNTER_KEYS.window))};
        counter.per = as_choice(object_get(&object, &COUNTER_KEYS.per));
        counter.renews = as_bool(object_get(&object, &COUNTER_KEYS.renew));
        counter.repeats = as_bool(object_get(&object, &COUNTER_KEYS.repeat));
        PackValue sequence = object_get(&object, &COUNTER_KEYS.sequence);
        span_allocate(compiler, &counter.sequence, sequence.json ? value_item_count(sequence) : 1);
        for (size_t i = 0; i < counter.sequence.count; i++)
            counter.sequence.items[i] = as_number(value_item(sequence, i));
        object_close(&object);
        names_add(&compiler->rules->counter_names, name);
        list_add(&compiler->rules->counters, counter);
    }
}

CounterUse as_counter_use(PackValue counter, const char *tag) {
    const Names *names = &counter.compiler->rules->counter_names;
    if (!json_is_object(counter.json))
        return (CounterUse){as_name(counter, names, "counter"), counter_key(tag)};
    PackObject object = object_open(counter);
    CounterUse use = {.counter = as_name(object_get(&object, &COUNTER_USE_KEYS.counter), names, "counter")};
    const char *own_tag = as_text(object_get(&object, &COUNTER_USE_KEYS.tag));
    use.key = counter_key(own_tag ? own_tag : tag);
    object_close(&object);
    return use;
}

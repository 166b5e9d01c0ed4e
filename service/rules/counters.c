/* Window counters, and the keys under which their uses count together. */
#include "rules/compiler.h"

#include <xxhash.h>

uint32_t counter_key(const char *tag) {
    return tag && *tag ? (uint32_t)XXH3_64bits(tag, strlen(tag)) : 0;
}

void read_counters(Value counters) {
    Compiler *compiler = counters.compiler;
    json_t *members = as_members(counters, LIMIT_DEFINITIONS);
    members_each (name, members) {
        Record record = record_open(member(counters, name));
        Counter counter = {.name = name, .window_ms = as_time(required(&record, "window"), 1, 1)};
        counter.per = as_choice(optional(&record, "per"), CHOICES("pair", "target"), PER_PAIR);
        Value sequence = optional(&record, "sequence");
        span_allocate(compiler, &counter.sequence, sequence.json ? item_count(sequence, LIMIT_LIST_LENGTH) : 1);
        for (size_t i = 0; i < counter.sequence.count; i++)
            counter.sequence.items[i] = as_number(item(sequence, i), 0, LIMIT_COORDINATE, 1);
        record_close(&record);
        names_add(&compiler->rules->counter_names, name);
        list_add(&compiler->rules->counters, counter);
    }
}

CounterUse as_counter_use(Value counter, const char *tag) {
    const Names *names = &counter.compiler->rules->counter_names;
    if (!json_is_object(counter.json))
        return (CounterUse){as_name(counter, names, "counter"), counter_key(tag)};
    Record record = record_open(counter);
    CounterUse use = {.counter = as_name(required(&record, "counter"), names, "counter")};
    use.key = counter_key(as_text(optional(&record, "tag"), tag));
    record_close(&record);
    return use;
}

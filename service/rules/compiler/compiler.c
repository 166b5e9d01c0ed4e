#include "rules/compiler/compiler.h"

#include <stdarg.h>

/* The number of names compared, times the length of what they are compared with. */
constexpr int SUGGESTION_BUDGET = 1000000;
constexpr int MAX_CAUSE_BYTES = 1500;

void *compiler_allocate(Compiler *compiler, size_t count, size_t size) {
    void *memory = g_malloc0_n(MAX(count, 1), size);
    g_ptr_array_add(compiler->rules->allocations, memory);
    return memory;
}

const char *compiler_format(Compiler *compiler, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(compiler->rules->allocations, text);
    return text;
}

json_t *compiler_keep(Compiler *compiler, json_t *json) {
    json_array_append_new(compiler->rules->kept_json, json);
    return json;
}

void report_fault(PackValue value, const char *format, ...) {
    Compiler *compiler = value.compiler;
    Diagnostics *faults = compiler->faults;
    size_t count = faults->count - compiler->first_fault;
    if (count > LIMIT_PACK_FAULTS || compiler->work > LIMIT_PACK_VALUES)
        return;
    va_list arguments;
    va_start(arguments, format);
    char cause[MAX_CAUSE_BYTES];
    g_vsnprintf(cause, sizeof cause, format, arguments);
    /* NOLINTNEXTLINE(clang-analyzer-security.VAList): the analyzer misses the va_start above. */
    va_end(arguments);
    g_autofree char *line =
        diagnostic_format("%s: %s: %s", compiler->file, *value.place ? value.place : "top level", cause);
    /* Defaults and for_each templates are read several times, but each fault is reported once. */
    for (size_t i = compiler->first_fault; i < faults->count; i++)
        if (strcmp(faults->items[i], line) == 0)
            return;
    list_add(faults, count < LIMIT_PACK_FAULTS
                         ? g_steal_pointer(&line)
                         : diagnostic_format("%s: top level: there are more faults than these", compiler->file));
}

bool compiler_count_work(PackValue value, size_t amount) {
    Compiler *compiler = value.compiler;
    if (compiler->work + amount > LIMIT_PACK_VALUES)
        report_fault(value, "the pack exceeds the limit of %d values", LIMIT_PACK_VALUES);
    compiler->work += amount;
    return compiler->work <= LIMIT_PACK_VALUES;
}

size_t compiler_suggestion_allowance(PackValue value, const char *wanted, size_t count) {
    value.compiler->suggestion_work += count * (strnlen(wanted, LIMIT_TAG_LENGTH) + 1);
    return value.compiler->suggestion_work <= SUGGESTION_BUDGET ? count : 0;
}

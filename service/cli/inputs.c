/* The files that subcommands read. */
#include "base/assets.h"
#include "base/document.h"
#include "cli/cli.h"
#include <errno.h>
#include <stdio.h>

constexpr int READ_BYTES = 64 << 10;

bool load_packs(Catalog *catalog, char *const *paths) {
    LIST(PackSource) shipped = {};
    for (const Asset *asset = ASSETS; asset->name; asset++)
        if (g_str_has_prefix(asset->name, "rules/"))
            list_add(&shipped, (PackSource){asset->name, asset->text});
    Diagnostics faults = {};
    bool sound = catalog_load(catalog, LAYER_SHIPPED, shipped.items, shipped.count, &faults) &&
                 catalog_load_files(catalog, paths, &faults);
    cli_print_lines("", &faults);
    diagnostics_free(&faults);
    list_free(&shipped);
    return sound;
}

bool read_input(const char *path, size_t limit, Buffer *out) {
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rb");
    while (file && out->count <= limit && !feof(file) && !ferror(file)) {
        list_reserve(out, out->count + READ_BYTES);
        out->count += fread(out->items + out->count, 1, READ_BYTES, file);
    }
    bool read = file && !ferror(file);
    if (!read)
        cli_fail("cannot read %s: %s", path, g_strerror(errno));
    if (file && !is_stdin)
        (void)fclose(file);
    return read;
}

json_t *read_json_file(const char *path) {
    Buffer text = {};
    json_error_t fault;
    bool read = read_input(path, SIZE_MAX, &text);
    json_t *json = read ? document_parse(buffer_from(&text, 0), &fault) : nullptr;
    if (read && !json)
        cli_fail("%s: line %d, column %d: %s", path, fault.line, fault.column, fault.text);
    list_free(&text);
    return json;
}

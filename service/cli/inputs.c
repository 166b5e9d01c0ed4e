/* The files that subcommands read. */
#include "base/assets.h"
#include "base/document.h"
#include "cli/cli.h"
#include <stdio.h>

bool load_packs(Catalog *catalog, char *const *paths) {
    LIST(PackSource) shipped = {0};
    for (const Asset *asset = ASSETS; asset->name; asset++)
        if (g_str_has_prefix(asset->name, "rules/"))
            list_add(&shipped, (PackSource){asset->name, asset_text(asset)});
    Faults faults = {0};
    bool sound = catalog_load(catalog, LAYER_SHIPPED, shipped.items, shipped.count, &faults) &&
                 catalog_load_files(catalog, paths, &faults);
    list_each (fault, &faults)
        (void)fprintf(stderr, "%s\n", *fault);
    faults_free(&faults);
    list_free(&shipped);
    return sound;
}

json_t *read_json_file(const char *path) {
    g_autofree char *bytes = NULL;
    size_t length;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(strcmp(path, "-") == 0 ? "/dev/stdin" : path, &bytes, &length, &error)) {
        cli_fail("%s", error->message);
        return NULL;
    }
    json_error_t fault;
    json_t *json = document_parse((Slice){bytes, length}, &fault);
    if (!json)
        cli_fail("%s: line %d, column %d: %s", path, fault.line, fault.column, fault.text);
    return json;
}

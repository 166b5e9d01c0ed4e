#include "cli/cli.h"
#include <stdio.h>

int run_check(char **arguments) {
    g_auto(GStrv) paths = options_parse(arguments, (GOptionEntry[]){{}});
    if (!paths)
        return EXIT_USAGE;
    if (!paths[0])
        return cli_fail_usage("check", "name at least one pack file or folder");
    g_auto(Catalog) catalog = {};
    if (!load_packs(&catalog, paths))
        return EXIT_FAILURE;
    if (catalog.layers[LAYER_FILES].count == 0)
        return cli_fail("%s holds no .json files", paths[0]);
    list_each (pack, &catalog.layers[LAYER_FILES]) {
        const Rules *rules = (*pack)->rules;
        printf("%s: ok (%zu elements, %zu reaction rows, %zu effects, %zu characters)\n", rules->name,
               rules->elements.count, rules->reactions.count, rules->effects.count, rules->characters.count);
    }
    return EXIT_SUCCESS;
}

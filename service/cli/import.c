#include "import/import.h"
#include "cli/cli.h"
#include <stdio.h>

static int print_import(const ImportRequest *request) {
    g_auto(ImportResult) imported = import_unreal(request);
    cli_print_lines("", &imported.faults);
    if (imported.faults.count)
        return EXIT_FAILURE;
    (void)fwrite(imported.pack.items, 1, imported.pack.count, stdout);
    cli_print_lines("note: ", &imported.notes);
    if (imported.undefined_effects.count)
        (void)fputs("These effects still need defining under \"effects\". An export holds only their names, so for now "
                    "they do nothing:\n",
                    stderr);
    cli_print_lines("  ", &imported.undefined_effects);
    return EXIT_SUCCESS;
}

static int import_files(ImportRequest request, char **paths) {
    request.file_count = g_strv_length(paths);
    PackSource *files = g_new(PackSource, request.file_count);
    request.files = files;
    bool read = true;
    for (size_t i = 0; i < request.file_count; i++) {
        Buffer text = {};
        read &= read_input(paths[i], LIMIT_IMPORT_BYTES, &text);
        files[i] = (PackSource){paths[i], {text.items, text.count}};
    }
    int status = read ? print_import(&request) : EXIT_FAILURE;
    for (size_t i = 0; i < request.file_count; i++)
        g_free((char *)files[i].text.bytes);
    g_free(files);
    return status;
}

int run_import(char **arguments) {
    g_autofree char *name = nullptr;
    g_autofree char *extends = nullptr;
    g_auto(GStrv) rules = nullptr;
    GOptionEntry entries[] = {
        {"name", 0, 0, G_OPTION_ARG_STRING, &name, "The new pack's name", "NAME"},
        {"extends", 0, 0, G_OPTION_ARG_STRING, &extends, "Build on this pack, such as arena", "PACK"},
        RULES_OPTION(&rules),
        {}};
    g_auto(GStrv) paths = options_parse(arguments, entries);
    if (!paths)
        return EXIT_USAGE;
    if (!paths[0])
        return cli_fail_usage("import", "name at least one reaction table (JSON or CSV) or gameplay tag list (.ini)");
    if (!name)
        return cli_fail_usage("import", "give the new pack a name with --name");
    g_auto(Catalog) catalog = {};
    if (extends && !load_packs(&catalog, rules))
        return EXIT_FAILURE;
    return import_files((ImportRequest){name, extends, &catalog}, paths);
}

#include "import/import.h"
#include "cli/cli.h"
#include <errno.h>
#include <stdio.h>

/* Stops just past the limit, so that the importer refuses an endless input at once. */
static bool read_export(const char *path, PackSource *source) {
    FILE *file = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "rb");
    char *bytes = g_malloc(LIMIT_IMPORT_BYTES + 1);
    size_t length = file ? fread(bytes, 1, LIMIT_IMPORT_BYTES + 1, file) : 0;
    bool read = file && !ferror(file);
    if (!read)
        cli_fail("cannot read %s: %s", path, g_strerror(errno));
    if (file)
        (void)fclose(file);
    *source = (PackSource){path, {g_realloc(bytes, length + 1), length}};
    return read;
}

static void print_lines(const char *prefix, const Faults *lines) {
    list_each (line, lines)
        (void)fprintf(stderr, "%s%s\n", prefix, *line);
}

static int print_import(const ImportRequest *request) {
    g_auto(Imported) imported = import_unreal(request);
    print_lines("", &imported.faults);
    if (imported.faults.count)
        return EXIT_FAILURE;
    (void)fwrite(imported.pack.items, 1, imported.pack.count, stdout);
    print_lines("note: ", &imported.notes);
    if (imported.undefined_effects.count)
        (void)fputs("These effects still need defining under \"effects\". An export holds only their names, so for now "
                    "they do nothing:\n",
                    stderr);
    print_lines("  ", &imported.undefined_effects);
    return EXIT_SUCCESS;
}

static int import_files(ImportRequest request, char **paths) {
    request.file_count = g_strv_length(paths);
    PackSource *files = g_new(PackSource, request.file_count);
    request.files = files;
    bool read = true;
    for (size_t i = 0; i < request.file_count; i++)
        read &= read_export(paths[i], &files[i]);
    int status = read ? print_import(&request) : EXIT_FAILURE;
    for (size_t i = 0; i < request.file_count; i++)
        g_free((char *)files[i].text.bytes);
    g_free(files);
    return status;
}

int run_import(char **arguments) {
    g_autofree char *name = NULL;
    g_autofree char *extends = NULL;
    g_auto(GStrv) rules = NULL;
    GOptionEntry entries[] = {
        {"name", 0, 0, G_OPTION_ARG_STRING, &name, "The new pack's name", "NAME"},
        {"extends", 0, 0, G_OPTION_ARG_STRING, &extends, "Build on this pack, such as arena", "PACK"},
        RULES_OPTION(&rules),
        {0}};
    g_auto(GStrv) paths = options_parse(arguments, entries);
    if (!paths)
        return EXIT_USAGE;
    if (!paths[0])
        return cli_fail_usage("import", "name at least one reaction table (JSON or CSV) or gameplay tag list (.ini)");
    if (!name)
        return cli_fail_usage("import", "give the new pack a name with --name");
    g_auto(Catalog) catalog = {0};
    if (extends && !load_packs(&catalog, rules))
        return EXIT_FAILURE;
    return import_files((ImportRequest){name, extends, &catalog}, paths);
}

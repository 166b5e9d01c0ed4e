/* Whatever the files hold, an import gives either faults or a pack that compiles. A form feed starts another file. */
#include "import/import.h"

static const char PARENT[] =
    "{\"name\":\"parent\",\"tags\":\"State.Old\",\"elements\":[{\"tag\":\"Element.Fire\"},{\"tag\":\"Element.Water\"}],"
    "\"reactions\":[{\"existing\":\"Element.Fire\",\"applied\":\"Element.Water\",\"symmetric\":true,"
    "\"reaction\":\"Reaction.Vaporize\",\"effect\":\"GE_Chill\"}],\"effects\":{\"GE_Chill\":{}},\"characters\":{}}";

static void check_import(const ImportRequest *request) {
    g_auto(ImportResult) imported = import_unreal(request);
    g_assert((imported.faults.count == 0) == (imported.pack.count > 0));
    list_each (fault, &imported.faults)
        g_assert(g_utf8_validate(*fault, -1, nullptr) && !strchr(*fault, '\n'));
    if (imported.faults.count)
        return;
    Pack *pack = pack_parse((PackSource){"pack", buffer_from(&imported.pack, 0)}, request->catalog, &imported.faults);
    g_assert(pack);
    pack_release(pack);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Catalog catalog;
    Diagnostics faults = {};
    if (!catalog.layers[LAYER_FILES].count)
        g_assert(catalog_load(&catalog, LAYER_FILES, &(PackSource){"parent", slice_of(PARENT)}, 1, &faults));
    const char *bytes = (const char *)data, *feed = memchr(bytes, '\f', size);
    PackSource files[2] = {{"first", {bytes, feed ? (size_t)(feed - bytes) : size}}};
    if (feed)
        files[1] = (PackSource){"second", {feed + 1, size - files[0].text.length - 1}};
    check_import(&(ImportRequest){"fuzzed", size % 2 ? "parent" : nullptr, &catalog, files, feed ? 2 : 1});
    return 0;
}

/* CPU time to compile packs of growing size: valid ones, children that change every row, and ones full of faults. */
#include "cli/cli.h"
#include <stdio.h>
#include <time.h>

constexpr int ROUNDS = 5;

/* For each list or object of the pack: how it opens, an entry in which # stands for its number, and how it closes. */
static const char *const PARTS[][3] = {
    {"'formulas':{", "'power#(x)':'x * source.attack / (100 + target.attack) + #'", "}"},
    {"'reactions':[",
     "{'existing':'Fire','applied':'Water','reaction':'Reaction.R#','damage_bonus':'power#(consumed)','effect':'Effect."
     "E#'}",
     "]"},
    {"'effects':{",
     "'Effect.E#':{'duration':3,'period':1,'blocked_by':'Water','modifiers':{'attribute':'attack','add':1},"
     "'on_tick':{'hit':{'shape':{'type':'sphere','radius':2},'element':'Fire','damage':'power#(2)'}}}",
     "}"},
    {"'characters':{",
     "'c#':{'attributes':{'attack':#},'skills':{'Slash':{'duration':1,'cooldown':2,"
     "'hits':{'at':0.5,'effect':'Effect.E#','shape':{'type':'cone','range':3,'angle':90}}}}}",
     "}"},
};

static GString *generate(const char *heading, int count) {
    GString *text = g_string_new("{");
    g_string_append(text, heading);
    for (size_t part = 0; part < G_N_ELEMENTS(PARTS); part++) {
        g_string_append_printf(text, ",%s", PARTS[part][0]);
        for (int i = 0; i < count; i++) {
            g_autofree char *number = g_strdup_printf("%d", i);
            g_autoptr(GString) entry = g_string_new(PARTS[part][1]);
            g_string_replace(entry, "#", number, 0);
            g_string_append_printf(text, "%s%s", i ? "," : "", entry->str);
        }
        g_string_append(text, PARTS[part][2]);
    }
    g_strdelimit(g_string_append(text, "}")->str, "'", '"');
    return text;
}

/* The fastest of a few rounds. A valid pack joins the catalog. */
static void measure(Catalog *catalog, const char *kind, const GString *text, bool valid) {
    double best_ms = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        Diagnostics faults = {};
        clock_t began = clock();
        Pack *pack = pack_parse((PackSource){kind, {text->str, text->len}}, catalog, &faults);
        best_ms = fmin(best_ms, (double)(clock() - began) * 1000 / CLOCKS_PER_SEC);
        if (valid != (pack != nullptr))
            g_error("%s", pack ? "a faulty pack compiled" : faults.items[0]);
        if (pack)
            catalog_put(catalog, LAYER_FILES, pack);
        diagnostics_free(&faults);
    }
    printf("%-6s %9zu %8.1f %9.1f\n", kind, text->len, best_ms, best_ms * 1e6 / (double)text->len);
}

int main() {
    /* About the size of a shipped pack, ten times that, and near the limits on rows and tags. */
    static const int COUNTS[] = {40, 400, 2000};
    g_auto(Catalog) catalog = {};
    puts("pack       bytes       ms ns a byte");
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++) {
        g_autoptr(GString) parent = generate("'name':'parent','elements':[{'tag':'Fire'},{'tag':'Water'}]", COUNTS[i]);
        g_autoptr(GString) child = generate("'name':'child','extends':'parent'", COUNTS[i]);
        measure(&catalog, "valid", parent, true);
        measure(&catalog, "child", child, true);
        g_string_replace(parent, "\"effect\":\"Effect", "\"effect\":\"Efect", 0);
        measure(&catalog, "faulty", parent, false);
    }
    return EXIT_SUCCESS;
}

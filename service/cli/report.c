#include "cli/report.h"

#define NORMAL_QUANTILE_975 1.959964

Interval win_rate_interval(int64_t wins, int64_t runs) {
    double z = NORMAL_QUANTILE_975, won = (double)wins, lost = (double)(runs - wins), weight = (double)runs + z * z;
    double middle = (won + z * z / 2) / weight, spread = z * sqrt(won * lost / (double)runs + z * z / 4) / weight;
    return (Interval){MAX(middle - spread, 0), MIN(middle + spread, 1)};
}

static int largest_first(const void *a, const void *b) {
    const TallyRow *first = a, *second = b;
    if (first->damage != second->damage)
        return first->damage > second->damage ? -1 : 1;
    return first->count != second->count ? (first->count > second->count ? -1 : 1) : strcmp(first->name, second->name);
}

/* The caller frees the list. */
static GList *sorted(GHashTable *rows) {
    return g_list_sort(g_hash_table_get_values(rows), largest_first);
}

static int name_width(const GList *rows, const char *heading) {
    size_t width = strlen(heading);
    for (; rows; rows = rows->next)
        width = MAX(width, strlen(((TallyRow *)rows->data)->name));
    return (int)width;
}

static double total_damage(const Tally *tally) {
    g_autoptr(GList) rows = sorted(tally->skills);
    double total = 0;
    for (const GList *at = rows; at; at = at->next)
        total += ((TallyRow *)at->data)->damage;
    return total;
}

static void write_wins(Buffer *out, const Tally *tally) {
    g_autoptr(GList) rows = sorted(tally->wins);
    int width = name_width(rows, "team");
    buffer_printf(out, "\n%-*s %8s %9s  95%% confidence interval\n", width, "team", "wins", "win rate");
    for (const GList *at = rows; at; at = at->next) {
        const TallyRow *row = at->data;
        Interval interval = win_rate_interval(row->count, tally->runs);
        buffer_printf(out, "%-*s %8" G_GINT64_FORMAT " %8.1f%%  %.1f%% to %.1f%%\n", width, row->name, row->count,
                      100 * (double)row->count / (double)tally->runs, 100 * interval.low, 100 * interval.high);
    }
}

static void write_damage(Buffer *out, const Tally *tally, GHashTable *table, const char *heading, const char *counted) {
    g_autoptr(GList) rows = sorted(table);
    int width = name_width(rows, heading);
    double runs = (double)tally->runs, total = total_damage(tally);
    buffer_printf(out, "\n%-*s %12s %14s %7s\n", width, heading, counted, "damage a run", "share");
    for (const GList *at = rows; at; at = at->next) {
        const TallyRow *row = at->data;
        buffer_printf(out, "%-*s %12.1f %14.1f %6.1f%%\n", width, row->name, (double)row->count / runs,
                      row->damage / runs, total > 0 ? 100 * row->damage / total : 0);
    }
}

static void write_count(Buffer *out, const char *name, int64_t count) {
    if (count > 0)
        buffer_printf(out, "%s: %" G_GINT64_FORMAT "\n", name, count);
}

void report_write_text(Buffer *out, const Tally *tally) {
    write_count(out, "runs", tally->runs);
    buffer_printf(out, "length: %.1f s on average, from %.1f s to %.1f s\n",
                  (double)tally->total_ms / 1000 / (double)tally->runs, (double)tally->shortest_ms / 1000,
                  (double)tally->longest_ms / 1000);
    write_count(out, "with no winner", tally->draws);
    write_count(out, "unfinished", tally->unfinished);
    write_count(out, "refused commands", tally->refusals);
    write_count(out, "faults in the pack", tally->faults);
    write_wins(out, tally);
    write_damage(out, tally, tally->skills, "damage by skill", "hits a run");
    write_damage(out, tally, tally->reactions, "damage by reaction", "times a run");
}

static void put_rows(Buffer *out, const Tally *tally, const char *name, GHashTable *table) {
    g_autoptr(GList) rows = sorted(table);
    put_key(out, name);
    buffer_put(out, "[");
    for (const GList *at = rows; at; at = at->next) {
        const TallyRow *row = at->data;
        put_separator(out);
        buffer_put(out, "{");
        put_member(out, "name", string, row->name);
        if (table == tally->wins) {
            Interval interval = win_rate_interval(row->count, tally->runs);
            put_member(out, "wins", integer, row->count);
            put_member(out, "win_rate", number, (double)row->count / (double)tally->runs);
            put_member(out, "low", number, interval.low);
            put_member(out, "high", number, interval.high);
        } else {
            put_member(out, "mean_count", number, (double)row->count / (double)tally->runs);
            put_member(out, "mean_damage", number, row->damage / (double)tally->runs);
        }
        buffer_put(out, "}");
    }
    buffer_put(out, "]");
}

void report_write_json(Buffer *out, const Tally *tally) {
    buffer_put(out, "{");
    put_member(out, "runs", integer, tally->runs);
    put_member(out, "draws", integer, tally->draws);
    put_member(out, "unfinished", integer, tally->unfinished);
    put_member(out, "refusals", integer, tally->refusals);
    put_member(out, "faults", integer, tally->faults);
    put_member(out, "mean_time", seconds, tally->total_ms / tally->runs);
    put_member(out, "min_time", seconds, tally->shortest_ms);
    put_member(out, "max_time", seconds, tally->longest_ms);
    put_rows(out, tally, "teams", tally->wins);
    put_rows(out, tally, "skills", tally->skills);
    put_rows(out, tally, "reactions", tally->reactions);
    buffer_put(out, "}\n");
}

#include "cli/tally.h"

#include "engine/state.h"

#define NORMAL_QUANTILE_975 1.959964

static void row_free(void *row) {
    g_free(((TallyRow *)row)->name);
    g_free(row);
}

static GHashTable *rows_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, row_free);
}

static TallyRow *row_named(GHashTable *rows, const char *name) {
    TallyRow *row = g_hash_table_lookup(rows, name);
    if (!row) {
        row = g_new0(TallyRow, 1);
        row->name = g_strdup(name);
        g_hash_table_insert(rows, row->name, row);
    }
    return row;
}

Tally tally_start(const Setup *setup) {
    return (Tally){setup,
                   .shortest_ms = NEVER,
                   .wins = rows_new(),
                   .skills = rows_new(),
                   .reactions = rows_new(),
                   .characters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void tally_free(Tally *tally) {
    g_hash_table_destroy(tally->wins);
    g_hash_table_destroy(tally->skills);
    g_hash_table_destroy(tally->reactions);
    g_hash_table_destroy(tally->characters);
}

static void count_damage(Tally *tally, const Event *event) {
    const char *character = event->source ? g_hash_table_lookup(tally->characters, event->source) : NULL;
    char name[LIMIT_ID_LENGTH + LIMIT_TAG_LENGTH + 2];
    if (event->skill && character)
        g_snprintf(name, sizeof name, "%s %s", character, event->skill);
    else
        g_strlcpy(name, event->cause ? event->cause : "(other)", sizeof name);
    double damage = event->amount + event->absorbed;
    TallyRow *skill = row_named(tally->skills, name);
    skill->count++;
    skill->damage += damage;
    const char *credited = event->reaction ? event->reaction : event->cause;
    TallyRow *reaction = credited ? g_hash_table_lookup(tally->reactions, credited) : NULL;
    if (reaction)
        reaction->damage += damage;
}

static void count_event(void *context, const Event *event) {
    Tally *tally = context;
    if (event->type == EVENT_DAMAGE)
        count_damage(tally, event);
    else if (event->type == EVENT_REACTION)
        row_named(tally->reactions, event->reaction)->count++;
    else if (event->type == EVENT_ENTITY_ADDED)
        g_hash_table_insert(tally->characters, g_strdup(event->target), (char *)event->character);
    else if (event->type == EVENT_RULE_FAULT)
        tally->faults++;
}

static void count_refusal(void *tally, const TimedCommand *refused, const Problem *problem) {
    (void)refused, (void)problem;
    ((Tally *)tally)->refusals++;
}

bool tally_play(Tally *tally, const Scenario *scenario, int64_t seed, Problem *problem) {
    g_hash_table_remove_all(tally->characters);
    list_each (entity, &tally->setup->entities)
        g_hash_table_insert(tally->characters, g_strdup(entity->id), (char *)entity->character);
    Battle *battle = scenario_play(scenario, seed, (Observer){count_event, NULL, tally}, count_refusal, problem);
    if (!battle)
        return false;
    tally->runs++;
    tally->unfinished += battle->phase != PHASE_ENDED;
    tally->draws += battle->phase == PHASE_ENDED && battle->winner < 0;
    for (int team = 0; team < (int)battle->teams.count; team++)
        row_named(tally->wins, battle->teams.items[team].name)->count += team == battle->winner;
    tally->total_ms += battle->time_ms;
    tally->shortest_ms = MIN(tally->shortest_ms, battle->time_ms);
    tally->longest_ms = MAX(tally->longest_ms, battle->time_ms);
    battle_destroy(battle);
    return true;
}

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

void tally_write_text(Buffer *out, const Tally *tally) {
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

void tally_write_json(Buffer *out, const Tally *tally) {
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

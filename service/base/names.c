#include "base/names.h"

#include <stdio.h>

/* Of letters, digits, underscores and up to three `others`. strspn would build a table on every call. */
static bool is_made_of(const char *text, const char others[3], size_t max_length) {
    const char *at = text;
    while (g_ascii_isalnum(*at) || *at == '_' || *at == others[0] || *at == others[1] || *at == others[2])
        at++;
    return at > text && (size_t)(at - text) <= max_length && *at == '\0';
}

bool is_id(const char *text) {
    return g_ascii_isalnum(text[0]) && is_made_of(text, "-.:", LIMIT_ID_LENGTH);
}

bool is_tag(const char *text) {
    return is_made_of(text, "-._", LIMIT_TAG_LENGTH) && text[0] != '.' && !strstr(text, "..") &&
           text[strlen(text) - 1] != '.';
}

bool is_identifier(const char *text) {
    return !g_ascii_isdigit(text[0]) && is_made_of(text, "___", LIMIT_ID_LENGTH);
}

static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, LIMIT_TAG_LENGTH), b_length = strnlen(b, LIMIT_TAG_LENGTH);
    size_t row[LIMIT_TAG_LENGTH + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(diagonal, row[j]) + 1);
        }
    }
    return row[b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t distance = edit_distance(suggestion->wanted, candidate);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_text(Suggestion *suggestion) {
    if (!suggestion->nearest)
        return "";
    g_snprintf(suggestion->text, sizeof suggestion->text, "; the nearest is \"%s\"", suggestion->nearest);
    return suggestion->text;
}

static guint hash_any_case(gconstpointer name) {
    guint hash = 0;
    for (const unsigned char *at = name; *at; at++)
        hash = hash * 33 + (*at | 0x20U);
    return hash;
}

static gboolean equal_any_case(gconstpointer a, gconstpointer b) {
    return strcasecmp(a, b) == 0;
}

int names_add(Names *names, const char *name) {
    if (!names->numbers)
        names->numbers = names->ignore_case ? g_hash_table_new(hash_any_case, equal_any_case)
                                            : g_hash_table_new(g_str_hash, g_str_equal);
    list_add(&names->list, name);
    g_hash_table_insert(names->numbers, (gpointer)name, GSIZE_TO_POINTER(names->list.count));
    return (int)names->list.count - 1;
}

int names_find(const Names *names, const char *name) {
    return names->numbers ? GPOINTER_TO_INT(g_hash_table_lookup(names->numbers, name)) - 1 : -1;
}

void names_offer(const Names *names, Suggestion *suggestion) {
    list_each (name, &names->list)
        suggestion_offer(suggestion, *name);
}

void names_free(Names *names) {
    list_free(&names->list);
    g_clear_pointer(&names->numbers, g_hash_table_destroy);
}

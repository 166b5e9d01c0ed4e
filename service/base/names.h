/* What ids and tags look like, and sets of names that can suggest the nearest to a misspelt one. */
#pragma once

#include "base/limits.h"
#include "base/list.h"

#define ID_FORM "1 to 64 characters from A-Za-z0-9_-.: that start with a letter or digit"
#define TAG_FORM "a dotted tag such as Element.Fire, of up to 128 characters from A-Za-z0-9_-"

typedef char Id[LIMIT_ID_LENGTH + 1];

bool is_id(const char *text);
bool is_tag(const char *text);
/* Letters, digits and underscores, not starting with a digit: what a formula can name. */
bool is_identifier(const char *text);

/* Finds the nearest of several candidates to `wanted`. Start from `{.wanted = ...}`. */
typedef struct {
    const char *wanted;
    const char *nearest;
    size_t distance;
    char text[LIMIT_TAG_LENGTH + 32];
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
/* The end of an error message: "; the nearest is ...", or nothing where there was no candidate. */
const char *suggestion_text(Suggestion *suggestion);

/* Numbers names from 0 in the order added. It borrows them. A zeroed set is empty. */
typedef struct {
    LIST(const char *) list;
    GHashTable *numbers;
    bool ignore_case;
} Names;

int names_add(Names *names, const char *name);
/* -1 if absent. */
int names_find(const Names *names, const char *name);
void names_offer(const Names *names, Suggestion *suggestion);
void names_free(Names *names);

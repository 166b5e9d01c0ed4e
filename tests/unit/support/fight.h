/* A battle driven and observed through JSON, as clients do. In every text here, ' stands for ". */
#pragma once

#include "engine/view.h"
#include "rules/pack.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

typedef struct {
    Catalog catalog;
    Battle *battle;
    json_t *events; /* all so far; tests may clear it */
    json_t *snapshot;
    Problem problem;
} Fight;

/* `pack` is a pack's text, or nullptr where the setup names a shipped one. */
Fight *fight_start(const char *pack, const char *setup);
void fight_free(Fight *fight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fight, fight_free)

/* Sends a command as `player`, or as the backend if that is nullptr. Gives "ok", "queued" or the problem's code. */
const char *fight_send(Fight *fight, const char *player, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define fight_do(fight, ...) assert_string_equal(fight_send(fight, nullptr, __VA_ARGS__), "ok")
void fight_wait(Fight *fight, double seconds);
/* Saves the battle, and continues from the save with `observer`. */
void fight_restore(Fight *fight, Observer observer);

/* A pattern is an object whose members an event must have. */
size_t fight_count(const Fight *fight, const char *pattern);
/* Fails the test where there is none. */
json_t *fight_last(const Fight *fight, const char *pattern);
/* From a fresh snapshot, and good until the next. */
json_t *fight_entity(Fight *fight, const char *id);

/* The caller frees it. */
char *with_double_quotes(const char *text);
#define number_in(object, name) json_number_value(json_object_get(object, name))
#define assert_near(actual, expected) assert_float_equal(actual, expected, 1e-4)
#define assert_answer(answer, expected) assert_string_equal(answer, expected)
#define assert_events(fight, count, pattern) assert_int_equal(fight_count(fight, pattern), count)
#define TEST(name) static void name(G_GNUC_UNUSED void **state)

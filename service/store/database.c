#include "store/database.h"

void db_fail(Database *database, const char *format, ...) {
    if (database->failed)
        return;
    database->failed = true;
    *database->sqlstate = '\0';
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(database->error, sizeof database->error, format, arguments);
    va_end(arguments);
    g_strchomp(database->error);
}

char *db_spell(const char *sql, const char *const *spellings) {
    GString *text = g_string_new(sql);
    g_string_replace(text, "@", "combatd_", 0);
    for (; *spellings; spellings += 2)
        g_string_replace(text, spellings[0], spellings[1], 0);
    return g_string_free(text, false);
}

void db_take_integer(void *integer, const DbValue *columns) {
    *(int64_t *)integer = columns[0].integer;
}

/* The text forms in which Unreal writes structs, tags, classes and numbers. */
#include "import/importer.h"

#include <math.h>

static bool is_space(const char *at) {
    return g_unichar_isspace(g_utf8_get_char(at));
}

char *unreal_trimmed(const char *text) {
    const char *end = text + strlen(text);
    while (text < end && is_space(text))
        text = g_utf8_next_char(text);
    while (text < end && is_space(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return g_strndup(text, (size_t)(end - text));
}

/* The comma or parenthesis that ends a member, or the end of the text. */
static const char *member_end(const char *at) {
    bool quoted = false;
    for (int depth = 0; *at && (quoted || depth > 0 || !strchr(",)", *at)); at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted)
            depth += (*at == '(') - (*at == ')');
    }
    return at;
}

static char *unquoted(const char *text) {
    g_autofree char *value = unreal_trimmed(text);
    size_t length = strlen(value);
    bool quoted = length >= 2 && value[0] == '"' && value[length - 1] == '"';
    return quoted ? g_strstrip(g_strndup(value + 1, length - 2)) : g_steal_pointer(&value);
}

char *unreal_member(const char *text, const char *name) {
    if (*text != '(')
        return nullptr;
    for (const char *at = text, *end; *at == '(' || *at == ','; at = end) {
        end = member_end(++at);
        g_autofree char *member = g_strndup(at, (size_t)(end - at));
        char *equals = strchr(member, '=');
        if (!equals || !*end)
            continue;
        *equals = '\0';
        if (g_ascii_strcasecmp(g_strstrip(member), name) == 0)
            return unquoted(equals + 1);
    }
    return nullptr;
}

static char *clear_if_unset(char *value) {
    if (g_ascii_strcasecmp(value, "None") == 0 || strcmp(value, "()") == 0)
        *value = '\0';
    return value;
}

char *unreal_tag(const char *text) {
    char *member = unreal_member(text, "TagName");
    return clear_if_unset(member ? member : unquoted(text));
}

char *unreal_class_name(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return clear_if_unset(unquoted(path));
    const char *dot = strrchr(slash, '.'), *name = (dot ? dot : slash) + 1;
    size_t length = strcspn(name, "'\"");
    if (length > 2 && g_ascii_strncasecmp(name + length - 2, "_C", 2) == 0)
        length -= 2;
    return length ? g_strndup(name, length) : g_strdup(path);
}

const char *unreal_number(const char *text, bool decimal_comma, double *number) {
    const char *comma = strchr(text, ',');
    if (comma && !decimal_comma && text[0] != '0' && strspn(comma + 1, G_CSET_DIGITS) == 3 && !comma[4])
        return "may hold a decimal comma or a thousands separator: write it with a decimal point, or with neither";
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    char *end;
    *number = g_ascii_strtod(plain, &end);
    bool is_decimal = end > plain && strspn(plain, G_CSET_DIGITS "+-.eE") >= (size_t)(end - plain);
    g_autofree char *unit = unreal_trimmed(end);
    if (strcmp(unit, "%") == 0)
        *number /= 100;
    else if (*unit)
        is_decimal = false;
    if (!is_decimal)
        return "is not a number such as 1.5";
    if (*number < 0 || *number > LIMIT_COORDINATE)
        return "must be from 0 to " G_STRINGIFY(LIMIT_COORDINATE);
    /* A CSV export has six decimals, and a JSON export shows a float's noise beyond them. */
    *number = round(*number * 1e6) / 1e6;
    return nullptr;
}

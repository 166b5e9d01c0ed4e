#include "support/skill_fixture.h"

Fight *skill_fixture(const char *members, const char *skills) {
    g_autofree char *pack = g_strdup_printf(
        "{'name':'fixture',%s 'elements':[{'tag':'Element.Earth'}],'attributes':{'mana':20},"
        "'effects':{'Stun':{'duration':1,'grants':['State.Stunned']},'Root':{'duration':1,'grants':['State.Rooted']},"
        "  'Slow':{'duration':60,'modifiers':[{'attribute':'speed','multiply':0.5}]},"
        "  'Giant':{'duration':60,'modifiers':[{'attribute':'radius','add':9.5}]}},"
        "'characters':{'hero':{'attributes':{'max_health':1000,'attack':10,'speed':5,'radius':0.5},"
        "  'blocked_by':['State.Stunned'],'interrupted_by':['State.Stunned'],'rooted_by':['State.Rooted'],"
        "  'skills':{%s}},"
        " 'imp':{'attributes':{'attack':7},'lifetime':0.1}}}",
        members, skills);
    return fight_start(pack,
                       "{'rules':'fixture','clock':'manual','entities':[{'id':'a','character':'hero','team':'red'}]}");
}

void add_hero(Fight *fight, const char *id, const char *team, double x, double y) {
    fight_do(fight, "{'type':'add','entity':'%s','character':'hero','team':'%s','position':{'x':%f,'y':%f}}", id, team,
             x, y);
}

void fight_add(Fight *fight, const char *id, const char *character, const char *team, double x, bool bot) {
    fight_do(fight, "{'type':'add','entity':'%s','character':'%s','team':'%s','position':{'x':%f},'bot':%s}", id,
             character, team, x, bot ? "true" : "false");
}

const char *press(Fight *fight, const char *id, const char *skill, const char *more) {
    return fight_send(fight, id, "{'type':'skill','skill':'%s'%s}", skill, more);
}

const char *walk(Fight *fight, const char *id, double x, double y, double z) {
    return fight_send(fight, id, "{'type':'move','position':{'x':%f,'y':%f,'z':%f}}", x, y, z);
}

void place(Fight *fight, const char *id, double x, double y) {
    fight_do(fight, "{'type':'move','entity':'%s','position':{'x':%f,'y':%f}}", id, x, y);
}

void apply_effect_to(Fight *fight, const char *id, const char *effect) {
    fight_do(fight, "{'type':'effect','target':'%s','effect':'%s'}", id, effect);
}

void strike(Fight *fight, const char *source, const char *target, double damage) {
    fight_do(fight, "{'type':'element','entity':'%s','target':'%s','element':'Element.Earth','damage':%f}", source,
             target, damage);
}

double health_of(Fight *fight, const char *id) {
    return number_in(fight_entity(fight, id), "health");
}

double coordinate_of(Fight *fight, const char *id, const char *axis) {
    return number_in(json_object_get(fight_entity(fight, id), "position"), axis);
}

const char *targets_hit(const Fight *fight) {
    static char text[4096];
    *text = '\0';
    size_t index;
    json_t *event;
    json_array_foreach (fight->events, index, event) {
        if (strcmp(json_string_value(json_object_get(event, "type")), "skill_hit") != 0)
            continue;
        g_strlcat(text, *text ? " " : "", sizeof text);
        g_strlcat(text, json_string_value(json_object_get(event, "target")), sizeof text);
    }
    return text;
}

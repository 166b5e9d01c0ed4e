/* Generates a random pack, in which anything may set off anything. */
#pragma once

#include "rules/pack.h"
#include "support/generator.h"

constexpr int MAX_GENERATED_NESTING = 6;

#define INTERCEPTORS                                                                                                   \
    "{'on':'before_hit_taken','when':'chance(0.5)','cancel':true,'do':%A}",                                            \
        "{'on':'before_hit','multiply':%T,'add':%N,'do':[%A,{'heal':'prevented','delay':%T}]}",                        \
        "{'on':'before_heal_taken','add':'incoming','do':%A}", "{'on':'before_effect_taken','add':%N,'do':%A}",        \
        "{'on':'before_effect','match':'F.A','of':'magnitude','add':%N,'do':%A}",                                      \
        "{'on':'before_death','when':'chance(0.5)','cancel':true,'do':%A}"

/* Each capital or digit after a % is a rule of this grammar, and ' stands for ". A rule's first choice uses no rule
 * again. */
static const char *const *const PACK_GRAMMAR['Z' + 1] = {
#define RULE(...) ((const char *const[]){__VA_ARGS__, nullptr})
    ['P'] = RULE("{'name':'random','up':'%U','friendly_fire':%B,'input_buffer':%T,'switch_cooldown':%T,"
                 "'attributes':{'mana':{'max':'attack','keep':%B}},"
                 "'movement':{'bounds':{'min':{'x':-9,'y':-9,'z':-9},'max':{'x':9,'y':9,'z':9}},'max_air_time':%T},"
                 "'elements':[{'tag':'E.A','decay':1,'on_empty':%A},{'tag':'E.B','duration':%T}],"
                 "'reactions':[{'existing':'E.A','applied':'E.B','symmetric':true,'reaction':'R','do':%A}],"
                 "'effects':{'F.A':%F,'F.B':%F,'F.C':{'on_field':%B,'duration':%T,'grants':'S'},'F.D':%4},'scripts':{'"
                 "s':%A,'part':{'"
                 "spawn':'p','attached':true}},"
                 "'places':{'p':{'x':3}},'variables':{'match':{'v':1},'team':{'w':{'keep':%B}}},"
                 "'modes':{'r':%7,'m':{'respawn':%T,'countdown':%T,'win':'team.kills > 20','triggers':%G},'t':%Z}, "
                 "'characters':{'wall':{'object':true,'barrier':'enemy','lifetime':2,'spawn_limit':2,'triggers':{'on':'"
                 "before_hit_taken','reflect':true,'when':'chance(0.5)'}},'c':%C,'d':%C,'p':{'extends':'d','passes':%T,"
                 "'spawn_limit':4,'bot':{'switch':1}},'o':{'"
                 "object':%B,'lifetime':%T,'spawn_limit':%I,'triggers':%G}}}"),
    ['C'] = RULE("{'attributes':{'attack':20,'speed':'owner.attack/"
                 "4','radius':%T},'blocked_by':'S','interrupted_by':'S','lifetime':2,"
                 "'triggers':[%G,%G],'skills':{'x':%K,'y':%K,'z':%J},'bot':{%Y'keep_range':1,'priorities':["
                 "{'skill':'x','target':'%Q'},{'skill':'z','cancels':%B,'when':'target.next_hit < 1 or "
                 "chance(0.3)','aim':'aside'},"
                 "{'skill':'y'}]}}"),
    ['K'] = RULE("{'duration':1,'cooldown':%T,'cancel':[0.1,1],'channel':%B,'hits':[{'at':%T,%H}],'actions':{'do':%A}}",
                 "{'combo':[{'duration':%T,'window':[%T,1],'hits':{%H}},{'duration':0,'actions':{'do':%A}}]}",
                 ("{'speed':%I,'duration':%1,'cancel':[%1,1],'range':'source.health',"
                  "'hits':{'at':'time / 99','repeat':{'every':'source.radius','times':%I},%H}}"),
                 "{'duration':%T,'cost':{'health':1},'grants':'S','hits':{'reported':true,'do':%A}}"),
    ['F'] = RULE("{'duration':%T,'modifiers':%M,'on_apply':%A,'on_end':%A,'shield':5}",
                 "{'duration':2,'period':%1,'on_tick':%A,'modifiers':%M,'stacking':{'limit':3,'expiry':'one'}}",
                 "{'duration':'infinite','while':'target.health > 50','triggers':%G,'modifiers':%M}",
                 "{'modifiers':%M,'on_apply':%A}",
                 "{'duration':3,'triggers':{'on':'%O','do':[{%V,'by':'applier','delay':%T},{%V,'on':'applier'}]}}",
                 "{'duration':%T,'keep':true,'magnitude':%N,'shield':5,'stacking':{'wins':'strongest'},'modifiers':%M}",
                 "{'duration':3,'keep':%B,'on_field':%B,'period':0.333333,'stacking':{'restart':true},'on_tick':%A,'"
                 "modifiers':%M}",
                 "{'duration':2,'stacking':{'by':'source','limit':3},'modifiers':[%M,{'follow':true,"
                 "'attribute':'attack','add':'source.speed + target.own_stacks(F) + target.health / 9'}]}"),
    ['M'] = RULE("{'attribute':'radius','add':%N}", "{'attribute':'speed','multiply':%N}",
                 "{'attribute':'max_health','add':%N}", "{'attribute':'attack','override':%N}",
                 "{'attribute':'mana','add':%N}", "{'attribute':'speed','add':'target.attack / 9'}"),
    ['G'] = RULE("{'on':'%O','do':%A}", INTERCEPTORS, "{'on':'health_below','threshold':0.5,'do':%A}",
                 "{'on':'rise','attribute':'radius','do':%A}", "{'on':'fall','attribute':'health','to':50,'do':%A}"),
    ['O'] = RULE("hit", "hit_taken", "reaction", "kill", "death", "skill", "spawn", "expire", "shield_broken",
                 "switch_in", "switch_out", "effect_given", "effect_gained", "effect_lost", "assist"),
    ['A'] = RULE("{'cue':'Q'}", "{%V}", "{%V,'on':'%W'}", "{%V,'by':'%W','delay':%T}", "{'do':[{%V},{%V,'on':'%W'}]}",
                 "{'pick':[{'do':{%V},'when':'chance(0.5)'},{%V}]}"),
    ['V'] =
        RULE("'interrupt':true", "'hit':{%H}", "'hit':{'damage':60}", "'area':{%S,'do':%A}",
             "'area':{%S,'dead':true,'do':{'revive':0.5}}", "'apply':'F.A'", "'apply':'F.B'", "'apply':'F.C'",
             "'remove':'F'", "'attach':'E.A','amount':%N", "'react':'E.B'", "'heal':'9 * aimed.alive'", "'revive':1",
             "'run':'s'", "'change':'health','amount':%N", "'change':'radius','amount':%N", "'spawn':'o','then':%A",
             "'spawn':'d','when':'chance(0.3)'", "'despawn':true", "'dash':%N,'duration':%T", "'push':%N", "%9", "%L",
             "%L", "%6", "'threat':%N", "'remove':'F','own':true", "'change':'mana','amount':%N"),
    ['H'] = RULE("%S", "%S,'element':'E.A','do':%A", "%S,'element':'E.B','targets':'any','max_targets':2"),
    ['S'] = RULE("'shape':{'type':'target'}", "'shape':{'type':'cone','range':6,'angle':200}",
                 "'shape':{'type':'sphere','radius':2},'projectile':{'speed':20,'range':9,'homing':400,'pierce':1}",
                 "'shape':{'type':'box','size':{'x':4,'y':4}},'sweep':{'duration':%T}",
                 "'shape':{'type':'sphere','radius':4,'around':'point'},'zone':{'duration':1,'every':%T}",
                 "'shape':{'type':'sphere','radius':%1},'projectile':{'speed':%I,'range':%I,'homing':%I,'pierce':%I}",
                 "'shape':{'type':'cone','range':%I,'angle':'360 * random()'},'zone':{'duration':%1,'every':%1}",
                 "'shape':{'type':'ray','range':9},'telegraph':{'duration':%T}"),
    ['Y'] = RULE("", "'sight':%I,'prefer':'target.health','goals':{'path':[{'x':-5},{'y':5},{'x':5}]},",
                 "'only':'not target.has(S)','goals':{'tag':'F','urgent':%B,'range':%T},"),
    /* Skill controls, and the effect that they use. */
    ['J'] =
        RULE("{'hold':{'min':%T,'grants':'H'},'duration':%T,'hits':{'damage':'9 * held',%H}}",
             "{'hold':{'duration':%1,'actions':{'do':%A}},'duration':'held','actions':{'apply':'F.D','on':'target'}}",
             "{'recast':{'of':'x','effect':'F.D','at_source':%B},'duration':%T,'hits':{%H}}",
             "{'toggle':'F.D','duration':0,'cooldown':%T,'charges':2,'when':'source.cooldown(x) == 0'}",
             "{'duration':0,'actions':[{'recharge':['x','z'],'seconds':%N},{'cooldown':'y','duration':%T}]}"),
    ['4'] =
        RULE("{'duration':%T,'forces':{'walk':'towards','use':['x','z']}}", "{'duration':1,'forces':{'walk':'away'}}",
             "{'duration':2,'forces':{'target':true},'on_end':{'recharge':'x','share':%N}}"),
    ['D'] = RULE("'shape':{'type':'target'},'bounce':{'times':%I,'range':9},'only':'bounces < 3'",
                 "'shape':{'type':'target'},'bounce':{'times':1,'range':9},'projectile':{'speed':20,'range':%I}",
                 "'shape':{'type':'sphere','radius':1},'bounce':{'times':2,'range':9},'objects':%B,'projectile':{'"
                 "speed':20,'range':9,'returns':%B}",
                 "'shape':{'type':'sphere','radius':1,'toward':%X},'projectile':{'speed':20,'range':%I,'returns':%B,'"
                 "on_end':%A}"),
    ['L'] = RULE("'hit':{%D}", "'hit':{%D}", "'area':{%D,'do':%A}", "'spawn':'wall'", "'teleport':%X", "'face':%X",
                 "'mark':'p','place':%X", "'push':%N,'to':%X,'duration':%T", "'spawn':'o','place':%X",
                 "'heal':'count(p, 5, angle(target, impact) < distance(home, point))'",
                 "'hit':{'shape':{'type':'ray','range':9,'around':%X,'toward':%X}}"),
    ['X'] = RULE("'p'", "'target'", "'impact'", "{'from':'point','within':3}",
                 "{'from':'owner','offset':{'x':'2 * random()'}}", "{'y':'source.x * 1e12'}"),
    ['Q'] = RULE("nearest", "weakest", "threat", "random", "weakest_ally", "dead_ally", "self"),
    ['W'] = RULE("source", "target", "owner", "aimed"),
    ['N'] = RULE("2", "-3", "0", "0.5", "-100", "1e12", "'4 * random()'"),
    /* A count and a time that are worked out in play. */
    ['I'] = RULE("3", "'source.radius'", "'pow(target.health, 0.2)'"),
    ['1'] = RULE("0.3", "'source.radius'", "'mod(time, 0.7)'"),
    ['T'] = RULE("0.5", "0.1", "0.02", "1"),
    ['B'] = RULE("false", "true"),
    ['Z'] = RULE("{'turns':{}}",
                 "{'turns':{},'time_limit':2,'rounds':{'wins':9,'pause':%T},'schedule':{'every':%T,'do':%8}}",
                 "{'respawn':%T,'turns':{'order':%N,'time_limit':%T,'instant':%B,'refill':{'mana':%N},"
                 "'move_cost':{'mana':%T}},'triggers':[{'on':'turn_start','do':%A},{'on':'walk','do':%A}]}",
                 "{'turns':{'by':'team','time_limit':1,'only':'chance(0.9)'},'triggers':[{'on':'turn_end','do':%A},"
                 "{'on':'hit','do':{'end_turn':true,'on':'%W'}}]}"),
    ['7'] =
        RULE("{'countdown':%T,'time_limit':2,'win':'team.w > 1','score':'team.health','rounds':{'wins':3,'pause':%T,"
             "'limit':30,'keep':['mana','max_health'],'do':%8},'schedule':[{'do':%8},{'at':%T,'every':0.7,'do':%8}]}"),
    ['8'] = RULE("{'change':'match.v','amount':%N}", "{'set':'team.w','to':%N}", "{'spawn':'d','then':%2}",
                 "{'spawn':'c','team':'red'}", "{'area':{'shape':{'type':'sphere','radius':9},'do':%2}}"),
    /* A mode has no source, which only a script may read all the same. */
    ['2'] = RULE("{'run':'s'}", "{'by':'target','do':%A}"),
    ['6'] = RULE("'equip':'F.A'", "'unequip':'F.A'", "'forget':'y'", "'learn':'y'", "'party':%A",
                 "'party':{'switch':true,'when':'target.knows(x) and not target.on_field'}",
                 "'spawn':'p','attached':true,'offset':{'x':1}"),
    ['9'] = RULE("'change':'team.w','amount':'match.v + teams.red.alive'", "'set':'health','to':%N",
                 "'set':'match.v','to':'target.team.w + match.time'", "'spawn':'o','team':'blue'"),
    ['U'] = RULE("z", "y"),
#undef RULE
};

static inline void generate_expand(Generator *generator, Buffer *out, char rule, int depth) {
    const char *const *choices = PACK_GRAMMAR[(int)rule];
    size_t count = depth < MAX_GENERATED_NESTING || rule != 'A' ? g_strv_length((char **)choices) : 1;
    for (const char *at = choices[generate_index(generator, count)]; *at; at++) {
        if (*at == '%')
            generate_expand(generator, out, *++at, depth + 1);
        else
            list_add(out, *at == '\'' ? '"' : *at);
    }
}

static inline Pack *generate_pack(Generator *generator) {
    Buffer text = {};
    Diagnostics faults = {};
    generate_expand(generator, &text, 'P', 0);
    Pack *pack = pack_parse((PackSource){"random", buffer_from(&text, 0)}, nullptr, &faults);
    if (!pack)
        g_error("%s", faults.items[0]);
    list_free(&text);
    return pack;
}

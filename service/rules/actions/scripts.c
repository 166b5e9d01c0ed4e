#include "rules/actions/scripts.h"

#include "rules/actions/actions.h"
#include "rules/formulas/formulas.h"

void declare_scripts(PackValue scripts) {
    json_t *members = as_map(scripts);
    members_each (name, members)
        names_add(&scripts.compiler->script_names, name);
}

void read_scripts(PackValue scripts) {
    Compiler *compiler = scripts.compiler;
    list_each (name, &compiler->script_names.list) {
        const Action *script = as_actions(value_member(scripts, *name), SCOPE_RANDOM | SCOPE_IN_SCRIPT);
        list_add(&compiler->rules->scripts, script);
    }
}

int as_script_to_run(PackValue value, unsigned scope) {
    Compiler *compiler = value.compiler;
    int script = as_name(value, &compiler->script_names, "script");
    if (script >= 0)
        list_add(&compiler->script_runs,
                 (ScriptRun){script, compiler->rules->scripts.count, scope | compiler->added_scope});
    return script;
}

void check_script_reads(Compiler *compiler) {
    if (compiler->script_reads.count == 0)
        return;
    /* 0 for a script that nothing runs, which a child pack may. */
    g_autofree unsigned *scopes = g_new0(unsigned, compiler->rules->scripts.count);
    for (int depth = 0; depth <= LIMIT_CHAIN_DEPTH; depth++)
        list_each (run, &compiler->script_runs)
            if (!(run->scope & SCOPE_IN_SCRIPT) || scopes[run->caller])
                scopes[run->script] |= run->scope | (run->scope & SCOPE_IN_SCRIPT ? scopes[run->caller] : 0);
    list_each (read, &compiler->script_reads) {
        unsigned scope = scopes[read->script];
        if (scope && !(scope & SCOPE_IN_TRIGGER) && (read->needed_scope & ~scope))
            lint(((PackValue){compiler, nullptr, read->place}), "%s has no value wherever this script is run",
                 read->name);
    }
}

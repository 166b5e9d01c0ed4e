/* Scripts: named lists of actions. A script reads the values of whatever runs it. */
#pragma once

#include "rules/compiler/compiler.h"

void declare_scripts(PackValue scripts);
void read_scripts(PackValue scripts);
/* The index of the script that `value` names, which an action with `scope` runs. */
int as_script_to_run(PackValue value, unsigned scope);
/* Once the whole pack has been read: reports each value that a script reads and nothing that runs it has. */
void check_script_reads(Compiler *compiler);

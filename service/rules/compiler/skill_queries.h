/* Places that name skills, by name or by tag. They may be read before any character is. */
#pragma once

#include "rules/compiler/compiler.h"

/* An index into Rules.skill_queries. */
int use_skill_query(PackValue place, const char *name);
Indices as_skill_queries(PackValue list);
/* Runs once the whole pack has been read. It is a fault if a query matches no skill. */
void resolve_skill_queries(Compiler *compiler);

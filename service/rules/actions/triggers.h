/* Triggers: which event runs which actions. */
#pragma once

#include "rules/compiler/compiler.h"

Triggers as_triggers(PackValue value, unsigned scope);

/* The backend's list of matches, a page at a time in order of id. */
#pragma once

#include "runtime/runtime.h"

void serve_listing(Runtime *runtime, Call *call);

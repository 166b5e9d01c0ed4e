/* The operator's switch that has a node give up its matches and streams, and go on running. Any node can set it. */
#pragma once

#include "cluster/membership.h"

void serve_drain(Runtime *runtime, const Membership *membership, Call *call);

/* The backend's lists: of matches, a page at a time in order of id, and of nodes. */
#pragma once

#include "runtime/runtime.h"

void serve_listing(Runtime *runtime, Call *call);
/* Sums the nodes up for the metrics. */
void count_nodes(Metrics *metrics, const Nodes *nodes);

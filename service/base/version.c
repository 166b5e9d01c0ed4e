#include "base/version.h"

const char RELEASE_VERSION[] = COMBATD_VERSION;

/* Stored matches and replays name the revision under which they were played. */
#pragma once

/* Raised by any change that makes the same pack and commands play differently. A new event or field is not one. */
constexpr int ENGINE_REVISION = 2;

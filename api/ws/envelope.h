/* Calls and answers as they cross a link. Two nodes speak the older of their data versions. */
#pragma once

#include "base/codec.h"
#include "runtime/call.h"

/* Each writes or reads, and begins with the codec's version. Reading fills a zeroed call, and gives a request that
 * this program does not know a problem. */
void request_code(Codec *codec, Call *call, int64_t *from_node, int64_t *key, Slice *credential);
void answer_code(Codec *codec, Call *call);

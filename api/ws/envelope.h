/* Calls and answers as they cross a link. */
#pragma once

#include "base/codec.h"
#include "match/call.h"

/* Each writes or reads. Reading fills a zeroed call. */
void question_code(Codec *codec, Call *call, int64_t *key, Slice *credential);
void answer_code(Codec *codec, Call *call);

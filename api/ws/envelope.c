#include "ws/envelope.h"

#include "wire/requests.h"

static void buffer_code(Codec *codec, Buffer *buffer) {
    Slice bytes = buffer_from(buffer, 0);
    codec_slice(codec, &bytes);
    if (codec_reading(codec))
        buffer_put_slice(buffer, bytes);
}

void question_code(Codec *codec, Call *call, int64_t *key, Slice *credential) {
    codec_integer(codec, &call->kind, 0, CALL_LIST_MATCHES - 1);
    codec_text(codec, call->name, sizeof call->name);
    codec_integer(codec, &call->number, call->kind == CALL_ADMIT ? -1 : 0,
                  call->kind == CALL_COMMAND ? ANY_COMMAND : INT64_MAX);
    codec_bool(codec, &call->brief);
    buffer_code(codec, &call->body);
    codec_natural(codec, key);
    codec_slice(codec, credential);
    codec->failed |= !is_id(call->name);
}

void answer_code(Codec *codec, Call *call) {
    Problem *problem = &call->problem;
    codec_integer(codec, &call->status, 200, 599);
    codec_integer(codec, &problem->code, 0, PROBLEM_COUNT - 1);
    codec_text(codec, problem->detail, sizeof problem->detail);
    codec_bool(codec, &problem->has_position);
    if (problem->has_position)
        codec_vector(codec, &problem->position);
    buffer_code(codec, &call->answer);
    codec_natural(codec, &call->key);
    codec_natural(codec, &call->seq);
    codec_natural(codec, &call->age_ms);
    codec_text(codec, call->command, sizeof call->command);
    codec_bool(codec, &call->quiet);
    codec_bool(codec, &call->over);
    codec_bool(codec, &call->moved);
}

#include "ws/envelope.h"

#include "wire/requests.h"

constexpr int FIRST_LINK_VERSION = 2;

static void buffer_code(Codec *codec, Buffer *buffer) {
    Slice bytes = buffer_from(buffer, 0);
    codec_slice(codec, &bytes);
    if (codec_reading(codec))
        buffer_put_slice(buffer, bytes);
}

/* Sets the version in which the rest is coded. */
static void version_code(Codec *codec) {
    codec->version = codec_ranged(codec, codec->version, FIRST_LINK_VERSION, DATA_VERSION);
}

static bool is_known(const Call *call) {
    return call->kind < CALL_KIND_COUNT && CALL_RULES[call->kind].topic == TOPIC_MATCH &&
           call->command_type < COMMAND_TYPE_COUNT;
}

void request_code(Codec *codec, Call *call, int64_t *from_node, int64_t *key, Slice *credential) {
    version_code(codec);
    codec_integer(codec, &call->kind, 0, UINT8_MAX);
    codec_text(codec, call->match_id, sizeof call->match_id);
    codec_integer(codec, &call->command_type, ANY_COMMAND, UINT8_MAX);
    codec_integer(codec, &call->after_seq, call->kind == CALL_ADMIT ? -1 : 0, INT64_MAX);
    codec_natural(codec, &call->after_epoch);
    codec_bool(codec, &call->from_stream);
    codec_bool(codec, &call->no_wait);
    buffer_code(codec, &call->body);
    codec_integer(codec, from_node, 1, INT64_MAX);
    codec_natural(codec, key);
    codec_slice(codec, credential);
    codec->failed |= !is_id(call->match_id);
    if (!is_known(call))
        refuse(&call->problem, PROBLEM_UNAVAILABLE, "the match's host runs an older combatd, which lacks this request");
}

void answer_code(Codec *codec, Call *call) {
    Problem *problem = &call->problem;
    version_code(codec);
    codec_integer(codec, &call->status, 200, 599);
    /* The public name is the fixed code, and lets a node pass on a problem that it does not know. */
    typeof(problem->foreign.name) name;
    g_strlcpy(name, problem_name(problem), sizeof name);
    codec_text(codec, name, sizeof name);
    if (codec_reading(codec))
        problem_set_name(problem, name, call->status);
    codec_text(codec, problem->detail, sizeof problem->detail);
    codec_bool(codec, &problem->has_position);
    if (problem->has_position)
        codec_vector(codec, &problem->position);
    buffer_code(codec, &call->answer);
    buffer_code(codec, &call->bookmark);
    codec_natural(codec, &call->key);
    codec_natural(codec, &call->seq);
    codec_natural(codec, &call->epoch);
    codec_bool(codec, &call->diverged);
    codec_natural(codec, &call->age_ms);
    codec_text(codec, call->command_id, sizeof call->command_id);
    codec_bool(codec, &call->needs_no_reply);
    codec_bool(codec, &call->end_of_match);
    codec_bool(codec, &call->not_hosted);
}

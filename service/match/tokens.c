/* The tokens that a match gives out. */
#include "match/state.h"
#include "wire/fields.h"

void put_token(HostedMatch *match, const char *entity, int64_t seconds, Buffer *out) {
    Caller claims = {entity ? ROLE_PLAYER : ROLE_SPECTATOR, .key = match->key};
    g_strlcpy(claims.match, match->id, sizeof claims.match);
    g_strlcpy(claims.entity, entity ? entity : "", sizeof claims.entity);
    put_key(out, entity ? entity : "spectator_token");
    match->scheduler->settings.mint(match->scheduler->settings.context, &claims, seconds, out);
}

/* A match with turns may take days, with no backend at hand to renew its tokens. */
int64_t default_token_seconds(const HostedMatch *match) {
    return battle_turn_wait_ms(match->battle) ? LIMIT_TOKEN_SECONDS : DEFAULT_TOKEN_SECONDS;
}

/* `wanted` is a set of ids, or nullptr for all. */
static void put_tokens(HostedMatch *match, GHashTable *wanted, int64_t seconds, Buffer *out) {
    buffer_put(out, "{");
    put_identity(out, match->id, match->key);
    buffer_put(out, ",\"tokens\":{");
    for (size_t slot = 0; slot < battle_slot_count(match->battle); slot++) {
        const char *player = battle_player_at(match->battle, slot);
        if (player && (!wanted || g_hash_table_contains(wanted, player)))
            put_token(match, player, seconds, out);
    }
    buffer_put(out, "}");
    put_token(match, nullptr, seconds, out);
    buffer_put(out, "}");
}

void put_all_tokens(HostedMatch *match, Buffer *out) {
    put_tokens(match, nullptr, default_token_seconds(match), out);
}

typedef struct {
    MaybeInteger seconds;
    Strings entities;
} TokenRequest;

void serve_tokens(HostedMatch *match, Call *call) {
    static const Field FIELDS[] = {
        {"expires_in", FIELD_INTEGER, offsetof(TokenRequest, seconds), .min = 1, .max = LIMIT_TOKEN_SECONDS},
        {"entities", FIELD_IDS, offsetof(TokenRequest, entities), .min = 0, .max = LIMIT_ENTITIES},
        {}};
    g_auto(ParsedJson) parsed = {};
    TokenRequest request = {{false, default_token_seconds(match)}};
    if (!parsed_json_load(&parsed, buffer_from(&call->body, 0), &call->problem) ||
        !fields_read(&parsed, parsed.json, FIELDS, &request, &call->problem))
        return;
    g_autoptr(GHashTable) wanted = request.entities.count > 0 ? g_hash_table_new(g_str_hash, g_str_equal) : nullptr;
    list_each (id, &request.entities) {
        g_hash_table_add(wanted, (char *)*id);
        if (!battle_has_player(match->battle, *id)) {
            refuse(&call->problem, PROBLEM_UNKNOWN_NAME, "entities: unknown entity \"%s\"", *id);
            return;
        }
    }
    put_tokens(match, wanted, request.seconds.value, &call->answer);
}

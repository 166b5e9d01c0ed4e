/* The tokens that a match gives out. */
#include "match/hosting.h"
#include "wire/fields.h"

void put_player_token(Game *game, const char *entity, int64_t seconds, Buffer *out) {
    Caller claims = {entity ? ROLE_PLAYER : ROLE_SPECTATOR, .key = game->key};
    g_strlcpy(claims.match, game->match->id, sizeof claims.match);
    g_strlcpy(claims.entity, entity ? entity : "", sizeof claims.entity);
    put_key(out, entity ? entity : "spectator_token");
    game->host->ports.mint(game->host->ports.context, &claims, seconds, out);
}

/* `wanted` is a set of ids, or nullptr for all. */
static void put_tokens(Game *game, GHashTable *wanted, int64_t seconds, Buffer *out) {
    buffer_put(out, "{");
    put_identity(out, game->match->id, game->key);
    buffer_put(out, ",\"tokens\":{");
    for (size_t slot = 0; slot < battle_slot_count(game->battle); slot++) {
        const char *id = battle_player_at(game->battle, slot);
        if (id && (!wanted || g_hash_table_contains(wanted, id)))
            put_player_token(game, id, seconds, out);
    }
    buffer_put(out, "}");
    put_player_token(game, nullptr, seconds, out);
    buffer_put(out, "}");
}

void put_all_tokens(Game *game, Buffer *out) {
    put_tokens(game, nullptr, DEFAULT_TOKEN_SECONDS, out);
}

typedef struct {
    MaybeInteger seconds;
    Strings entities;
} TokenRequest;

void serve_tokens(Game *game, Call *call) {
    static const Field FIELDS[] = {
        {"expires_in", FIELD_INTEGER, offsetof(TokenRequest, seconds), ANY_VARIANT, 0, 1, LIMIT_TOKEN_SECONDS},
        {"entities", FIELD_IDS, offsetof(TokenRequest, entities), ANY_VARIANT, 0, 0, LIMIT_ENTITIES},
        {}};
    g_auto(Reading) reading = {};
    TokenRequest request = {{false, DEFAULT_TOKEN_SECONDS}};
    if (!reading_open(&reading, buffer_from(&call->body, 0), &call->problem) ||
        !record_read(&reading, reading.json, FIELDS, ANY_VARIANT, &request, &call->problem))
        return;
    g_autoptr(GHashTable) wanted = request.entities.count > 0 ? g_hash_table_new(g_str_hash, g_str_equal) : nullptr;
    list_each (id, &request.entities) {
        g_hash_table_add(wanted, (char *)*id);
        if (!battle_has_player(game->battle, *id)) {
            refuse(&call->problem, PROBLEM_UNKNOWN_NAME, "entities: unknown entity \"%s\"", *id);
            return;
        }
    }
    put_tokens(game, wanted, request.seconds.value, &call->answer);
}

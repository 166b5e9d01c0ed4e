#include "auth/auth.h"

#include <jwt.h>
#include <openssl/crypto.h>
#include <time.h>
#include <xxhash.h>

#define AUDIENCE "combatd"

constexpr int REMEMBERED_TOKENS = 100000;
constexpr int CLOCK_SKEW_SECONDS = 30;

struct Auth {
    char *const *keys;
    Caller *backends[2]; /* by the key and by the old key */
    /* Tokens that have been verified: those used since the last sweep, and those last used before it. */
    GHashTable *recent, *older;
};

static guint hash_token(gconstpointer token) {
    return (guint)XXH3_64bits(token, strlen(token));
}

static gboolean equal_in_constant_time(gconstpointer a, gconstpointer b) {
    size_t length = strlen(a);
    return length == strlen(b) && CRYPTO_memcmp(a, b, length) == 0;
}

static GHashTable *tokens_new() {
    return g_hash_table_new_full(hash_token, equal_in_constant_time, nullptr, (GDestroyNotify)caller_release);
}

Auth *auth_create(char *const keys[KEY_COUNT]) {
    Auth *auth = g_new(Auth, 1);
    Caller backend = {ROLE_BACKEND, .expires_s = NEVER};
    *auth = (Auth){
        keys,
        {caller_new(&backend, keys[KEY_API]), keys[KEY_OLD_API] ? caller_new(&backend, keys[KEY_OLD_API]) : nullptr},
        tokens_new(),
        tokens_new()};
    return auth;
}

void auth_destroy(Auth *auth) {
    caller_release(auth->backends[0]);
    caller_release(auth->backends[1]);
    g_hash_table_destroy(auth->recent);
    g_hash_table_destroy(auth->older);
    g_free(auth);
}

void auth_sweep(Auth *auth) {
    g_hash_table_destroy(auth->older);
    auth->older = auth->recent;
    auth->recent = tokens_new();
}

const char *auth_api_key(const Auth *auth) {
    return auth->keys[KEY_API];
}

bool has_expired(int64_t expires_s) {
    return expires_s <= time(nullptr);
}

static json_t *verified_claims(const char *token, const char *secret) {
    jwt_t *jwt = nullptr;
    if (!secret || jwt_decode(&jwt, token, (const unsigned char *)secret, (int)strlen(secret)) != 0)
        return nullptr;
    /* The library lets a token choose its algorithm. */
    char *text = jwt_get_alg(jwt) == JWT_ALG_HS256 ? jwt_get_grants_json(jwt, nullptr) : nullptr;
    json_t *claims = text ? json_loads(text, 0, nullptr) : nullptr;
    free(text);
    jwt_free(jwt);
    return claims;
}

static bool unauthorized(Problem *problem, const char *cause) {
    return refuse(problem, PROBLEM_UNAUTHORIZED, "authorization: %s", cause);
}

/* RFC 7519, 4.1.3: `aud` is optional, and is one name or a list of them. */
static bool is_for_this_service(const json_t *audience) {
    for (size_t i = 0; i < json_array_size(audience); i++)
        if (g_strcmp0(json_string_value(json_array_get(audience, i)), AUDIENCE) == 0)
            return true;
    return !audience || json_is_null(audience) || g_strcmp0(json_string_value(audience), AUDIENCE) == 0;
}

static bool read_claims(json_t *json, Caller *claims, Problem *problem) {
    const char *match = json_string_value(json_object_get(json, "match"));
    const char *role = json_string_value(json_object_get(json, "role"));
    const char *entity = json_string_value(json_object_get(json, "sub"));
    json_t *expires = json_object_get(json, "exp");
    *claims = (Caller){g_strcmp0(role, "player") == 0 ? ROLE_PLAYER : ROLE_SPECTATOR,
                       .key = instance_read(json_string_value(json_object_get(json, "instance"))),
                       .expires_s = (int64_t)CLAMP(json_number_value(expires), 0, LIMIT_NUMBER)};
    if (!is_for_this_service(json_object_get(json, "aud")))
        return unauthorized(problem, "the token is for another service: its aud must be " AUDIENCE ", or be left out");
    if (!match || !is_id(match) || !claims->key)
        return unauthorized(problem, "the token needs the match and instance that the create returned");
    if (claims->role != ROLE_PLAYER && g_strcmp0(role, "spectator") != 0)
        return unauthorized(problem, "the token's role must be player or spectator");
    if (claims->role == ROLE_PLAYER && (!entity || !is_id(entity)))
        return unauthorized(problem, "a player's token needs its entity as sub");
    if (!json_is_number(expires))
        return unauthorized(problem, "the token needs exp");
    if (json_number_value(json_object_get(json, "nbf")) > (double)(time(nullptr) + CLOCK_SKEW_SECONDS))
        return unauthorized(problem, "the token is not valid yet");
    g_strlcpy(claims->match, match, sizeof claims->match);
    g_strlcpy(claims->entity, claims->role == ROLE_PLAYER ? entity : "", sizeof claims->entity);
    return true;
}

static Caller *verify(Auth *auth, const char *token, Problem *problem) {
    if (strlen(token) > LIMIT_TOKEN_BYTES) {
        refuse(problem, PROBLEM_UNAUTHORIZED, "authorization: exceeds the limit of %d bytes", LIMIT_TOKEN_BYTES);
        return nullptr;
    }
    json_auto_t *json = verified_claims(token, auth->keys[KEY_SECRET]);
    if (!json)
        json = verified_claims(token, auth->keys[KEY_OLD_SECRET]);
    Caller claims;
    if (json ? !read_claims(json, &claims, problem)
             : !unauthorized(problem, "neither the backend key nor a token signed with this service's secret (HS256)"))
        return nullptr;
    while (g_hash_table_size(auth->recent) + g_hash_table_size(auth->older) >= REMEMBERED_TOKENS)
        auth_sweep(auth);
    return caller_new(&claims, token);
}

static Caller *recall_or_verify(Auth *auth, const char *token, Problem *problem) {
    Caller *caller = g_hash_table_lookup(auth->recent, token);
    if (caller)
        return caller;
    if (!g_hash_table_steal_extended(auth->older, token, nullptr, (void **)&caller))
        caller = verify(auth, token, problem);
    if (caller)
        g_hash_table_insert(auth->recent, caller->credential, caller);
    return caller;
}

Caller *auth_check(Auth *auth, const char *credential, Caller *likely, Problem *problem) {
    if (!credential || !*credential) {
        unauthorized(problem, "send the backend key or a token as Authorization: Bearer");
        return nullptr;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(auth->backends); i++)
        if (auth->backends[i] && equal_in_constant_time(credential, auth->backends[i]->credential))
            return auth->backends[i];
    Caller *caller = likely && equal_in_constant_time(credential, likely->credential)
                         ? likely
                         : recall_or_verify(auth, credential, problem);
    if (!caller || !has_expired(caller->expires_s))
        return caller;
    unauthorized(problem, "the token has expired");
    return nullptr;
}

void token_mint(const char *secret, const Caller *claims, int64_t seconds, Buffer *out) {
    InstanceText instance;
    instance_write(claims->key, instance);
    /* Places for streams are shared out by token, so two that are signed in one second must differ. */
    g_autofree char *serial = claims->role == ROLE_SPECTATOR ? g_uuid_string_random() : nullptr;
    jwt_t *jwt = nullptr;
    char *token = nullptr;
    if (jwt_new(&jwt) || jwt_set_alg(jwt, JWT_ALG_HS256, (const unsigned char *)secret, (int)strlen(secret)) ||
        jwt_add_grant(jwt, "match", claims->match) || jwt_add_grant(jwt, "instance", instance) ||
        jwt_add_grant(jwt, "role", claims->role == ROLE_PLAYER ? "player" : "spectator") ||
        (claims->role == ROLE_PLAYER && jwt_add_grant(jwt, "sub", claims->entity)) ||
        (serial && jwt_add_grant(jwt, "jti", serial)) || jwt_add_grant_int(jwt, "exp", time(nullptr) + seconds) ||
        !(token = jwt_encode_str(jwt)))
        g_error("cannot sign a token");
    buffer_put(out, token);
    free(token);
    jwt_free(jwt);
}

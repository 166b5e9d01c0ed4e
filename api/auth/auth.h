/* Turns a credential into a caller: the backend's key, or an HS256 token. */
#pragma once

#include "auth/keys.h"
#include "runtime/call.h"

typedef struct Auth Auth;

/* Borrows the keys. The old ones may be nullptr, and are accepted but never used. */
Auth *auth_create(char *const keys[KEY_COUNT]);
void auth_destroy(Auth *auth);

/* nullptr, with `problem` filled, where it proves nothing. The result is borrowed until the next check or sweep.
 * `likely`, if not nullptr, is an earlier result that saves a search where the credential is the same. */
Caller *auth_check(Auth *auth, const char *credential, Caller *likely, Problem *problem);
/* A token is verified once and remembered. This forgets those that have not been used since the last sweep. */
void auth_sweep(Auth *auth);
const char *auth_api_key(const Auth *auth);

bool has_expired(int64_t expires_s);

/* Appends the bare token. */
void token_mint(const char *secret, const Caller *claims, int64_t seconds, Buffer *out);

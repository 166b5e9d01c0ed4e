/* How long a node remembers a token that it has verified. */
#include "auth/auth.h"
#include "support/fight.h"

static char *const KEYS[KEY_COUNT] = {[KEY_API] = "the backend's key", [KEY_SECRET] = "the secret that signs tokens"};

static char *token_for(const char *entity) {
    Caller claims = {ROLE_PLAYER, "match", .key = 1};
    g_strlcpy(claims.entity, entity, sizeof claims.entity);
    Buffer token = {};
    token_mint(KEYS[KEY_SECRET], &claims, 3600, &token);
    list_add(&token, '\0');
    return token.items;
}

static void a_token_is_remembered_only_while_it_is_used(void **) {
    Auth *auth = auth_create(KEYS);
    Problem problem = {};
    char *busy = token_for("busy"), *gone = token_for("gone");
    g_autoptr(Caller) first_busy = caller_keep(auth_check(auth, busy, nullptr, &problem));
    g_autoptr(Caller) first_gone = caller_keep(auth_check(auth, gone, nullptr, &problem));
    for (int sweeps = 0; sweeps < 2; sweeps++) {
        auth_sweep(auth);
        assert_ptr_equal(auth_check(auth, busy, nullptr, &problem), first_busy);
    }
    const Caller *again = auth_check(auth, gone, nullptr, &problem);
    assert_ptr_not_equal(again, first_gone);
    assert_string_equal(again->entity, "gone");
    assert_int_equal(problem.code, PROBLEM_NONE);
    auth_destroy(auth);
    g_free(busy);
    g_free(gone);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_token_is_remembered_only_while_it_is_used)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

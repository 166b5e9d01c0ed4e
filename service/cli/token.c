#include "auth/auth.h"
#include "cli/cli.h"
#include "host/host.h"
#include <stdio.h>

int run_token(char **arguments) {
    g_autofree char *data = nullptr, *match = nullptr, *instance = nullptr, *entity = nullptr, *error = nullptr;
    int seconds = DEFAULT_TOKEN_SECONDS;
    g_auto(GStrv) operands = options_parse(
        arguments,
        (GOptionEntry[]){
            {"match", 0, 0, G_OPTION_ARG_STRING, &match, "The match's id", "ID"},
            {"instance", 0, 0, G_OPTION_ARG_STRING, &instance, "As the create returned it", "INSTANCE"},
            {"entity", 0, 0, G_OPTION_ARG_STRING, &entity, "The player's entity; leave out for a spectator", "ID"},
            {"expires-in", 0, 0, G_OPTION_ARG_INT, &seconds, "How long it lasts (86400)", "SECONDS"},
            DATA_OPTION(&data),
            {}});
    if (!operands)
        return EXIT_USAGE;
    Caller claims = {entity ? ROLE_PLAYER : ROLE_SPECTATOR, .key = instance_read(instance)};
    if (operands[0] || !match || !claims.key)
        return cli_fail_usage("token", "give --match and --instance, as the create returned them");
    if (!is_id(match) || (entity && !is_id(entity)))
        return cli_fail_usage("token", "%s: must be " ID_FORM, is_id(match) ? "--entity" : "--match");
    if (seconds < 1 || seconds > LIMIT_TOKEN_SECONDS)
        return cli_fail_usage("token", "--expires-in: must be from 1 to %d", LIMIT_TOKEN_SECONDS);
    g_autofree char *secret = key_load(KEY_SECRET, KEY_OR_FOLDER, data ? data : DEFAULT_DATA, &error);
    if (!secret)
        return cli_fail("%s", error);
    g_strlcpy(claims.match, match, sizeof claims.match);
    g_strlcpy(claims.entity, entity ? entity : "", sizeof claims.entity);
    Buffer token = {};
    token_mint(secret, &claims, seconds, &token);
    printf("%.*s\n", (int)token.count, token.items);
    list_free(&token);
    return EXIT_SUCCESS;
}

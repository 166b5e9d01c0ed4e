/* Commands and match setups, from JSON and back. Every way into the engine reads them here. */
#pragma once

#include "wire/request_specs.h"

/* In place of a CommandType where the command's own `type` decides. */
constexpr int ANY_COMMAND = -1;

/* `player` is the entity whose player sent it, or nullptr for the backend. */
[[nodiscard]] bool command_read(ParsedJson *parsed, json_t *object, int type, const char *player, Command *command,
                                Problem *problem);
/* Equal commands give equal text. */
void command_write(Buffer *out, const Command *command);
/* The `id` of a command that may be invalid, so that its refusal can name it. */
const char *command_id_in(json_t *object);

[[nodiscard]] bool setup_read(ParsedJson *parsed, json_t *object, Setup *setup, Problem *problem);
void setup_write(Buffer *out, const Setup *setup);

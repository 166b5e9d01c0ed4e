/* The fields of each command, and of a match's setup. */
#pragma once

#include "wire/fields.h"

/* The record that a command's fields describe. */
typedef struct {
    const char *type;
    Command command;
} TypedCommand;

typedef struct {
    const Field *fields;
    bool for_players; /* the backend may send every command */
    bool needs_entity;
} CommandSpec;

extern const CommandSpec COMMAND_SPECS[COMMAND_TYPE_COUNT];

/* Each ends with nullptr. */
extern const char *const COMMAND_TYPES[COMMAND_TYPE_COUNT + 1];
extern const char *const COMMAND_FIELD_NAMES[];

extern const Field SETUP_FIELDS[];

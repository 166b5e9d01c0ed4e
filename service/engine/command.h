/* What the world asks of a battle. Strings are borrowed, and nullptr where left out; the battle resolves them. */
#pragma once

#include "base/list.h"
#include "base/vector.h"
#include <stdint.h>

/* Links carry these numbers, so a new type goes last. */
typedef enum : uint8_t {
    COMMAND_SKILL = 0,
    COMMAND_ELEMENT = 1,
    COMMAND_MOVE = 2,
    COMMAND_FORFEIT = 3,
    COMMAND_PING = 4,
    COMMAND_ADVANCE = 5,
    COMMAND_EFFECT = 6,
    COMMAND_CLEANSE = 7,
    COMMAND_HIT = 8,
    COMMAND_REVIVE = 9,
    COMMAND_ADD = 10,
    COMMAND_REMOVE = 11,
    COMMAND_BOT = 12,
    COMMAND_END = 13,
    COMMAND_TYPE_COUNT
} CommandType;

typedef struct {
    bool given;
    bool value;
} MaybeBool;
typedef struct {
    bool given;
    double value;
} MaybeNumber;
typedef struct {
    bool given;
    int64_t value;
} MaybeInteger;
typedef struct {
    bool given;
    Vec3 value;
} MaybeVector;

typedef struct {
    const char *name;
    double value;
} NamedNumber;

typedef SPAN(NamedNumber) NamedNumbers;
typedef SPAN(const char *) Strings;

typedef struct {
    const char *id, *character, *team;
    MaybeBool bot;
    MaybeVector position, facing;
    NamedNumbers attributes;
} EntitySetup;

typedef struct {
    const char *rules, *mode, *clock;
    MaybeInteger seed;
    MaybeBool explain; /* damage events carry their factors */
    SPAN(EntitySetup) entities;
} Setup;

typedef struct {
    CommandType type;
    const char *player; /* the entity whose player sent it; nullptr for the backend */
    const char *id, *entity, *target, *skill, *element, *effect, *tag, *icd, *icd_tag, *character, *team, *winner,
        *cause;
    MaybeVector aim, point, position, facing;
    MaybeNumber amount, damage, magnitude, health;
    MaybeInteger duration_ms, seconds_ms, seen_ms, stacks, cast, hit;
    MaybeBool airborne, bot;
    Strings tags, targets;
    NamedNumbers attributes;
} Command;

/* Generated from proto/definitions by proto/generate/index.js. Do not edit. */
#pragma once

#include "engine/command_values.h"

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
    COMMAND_END_TURN = 14,
    COMMAND_RELEASE = 15,
    COMMAND_CANCEL = 16,
    COMMAND_EQUIP = 17,
    COMMAND_UNEQUIP = 18,
    COMMAND_SWITCH = 19,
    COMMAND_TYPE_COUNT
} CommandType;

/* One of the entities with which a match begins. */
typedef struct {
    const char *id;
    const char *character;
    const char *team;
    MaybeBool bot;
    MaybeVector position;
    MaybeVector facing;
    NamedNumbers attributes;
    Strings effects;
    Strings tags;
    Strings skills;
    const char *party;
} EntitySetup;

/* The body of a request that creates a match. */
typedef struct {
    const char *rules;
    const char *mode;
    const char *clock;
    MaybeInteger seed;
    MaybeBool explain;
    SPAN(EntitySetup) entities;
} Setup;

/* The fields of every command. Strings are borrowed, and nullptr where left out; the battle resolves them. */
typedef struct {
    CommandType type;
    const char *player; /* the entity whose player sent it; nullptr for the backend */
    const char *id;
    const char *entity;
    const char *target;
    const char *skill;
    MaybeVector aim;
    MaybeVector point;
    MaybeInteger seen_ms;
    MaybeInteger hold_ms;
    const char *element;
    MaybeNumber amount;
    MaybeInteger duration_ms;
    MaybeNumber damage;
    Strings tags;
    const char *icd;
    const char *icd_tag;
    MaybeVector position;
    MaybeVector facing;
    MaybeBool airborne;
    MaybeInteger seconds_ms;
    const char *effect;
    MaybeNumber magnitude;
    MaybeInteger stacks;
    const char *tag;
    MaybeInteger cast;
    MaybeInteger hit;
    Strings targets;
    MaybeNumber health;
    const char *character;
    const char *team;
    MaybeBool bot;
    NamedNumbers attributes;
    Strings effects;
    Strings skills;
    const char *party;
    const char *winner;
    const char *cause;
} Command;

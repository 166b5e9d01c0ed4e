/* The limits that users meet. docs/limits.md states them. */
#pragma once

#include <stdint.h>

/* Names */
constexpr int LIMIT_ID_LENGTH = 64;
constexpr int LIMIT_TAG_LENGTH = 128;
constexpr int LIMIT_ANIMATION_LENGTH = 256;

/* Packs */
constexpr int LIMIT_PACK_BYTES = 2 << 20;
constexpr int LIMIT_PACK_VALUES = 500000;
constexpr int LIMIT_PACK_FAULTS = 200;
constexpr int LIMIT_TAGS = 4096;
constexpr int LIMIT_GRANTED_TAG_BYTES = 40000;
constexpr int LIMIT_ELEMENTS = 64;
constexpr int LIMIT_REACTIONS = 2048;
constexpr int LIMIT_ATTRIBUTES = 256;
constexpr int LIMIT_VARIABLES = 64;
constexpr int LIMIT_ANCESTORS = 8; /* of a character */
constexpr int LIMIT_LOADOUT = 32;
constexpr int LIMIT_PARTY = 8;
constexpr int LIMIT_DEFINITIONS = 4096;
constexpr int LIMIT_LIST_LENGTH = 256;
constexpr int LIMIT_PLACES = 256;
constexpr int LIMIT_BOUNCES = 64;
constexpr int LIMIT_SKILLS = 128;
constexpr int LIMIT_TRIGGERS = 64;
constexpr int LIMIT_MODIFIERS = 8;
constexpr int LIMIT_HIT_TAGS = 4;
constexpr int LIMIT_STACKS = 1000;
constexpr int LIMIT_NESTING = 32;
constexpr int LIMIT_FORMULA_LENGTH = 1024;
constexpr int LIMIT_FORMULA_OPERATIONS = 1000;
constexpr int LIMIT_FORMULA_ARGUMENTS = 4;
constexpr int LIMIT_MIN_PERIOD_MS = 10;
constexpr int LIMIT_IMPORT_BYTES = 8 << 20;

/* Matches */
constexpr int LIMIT_ENTITIES = 1024;
constexpr int LIMIT_SPAWNED = 512;
constexpr int LIMIT_EFFECTS = 64;
constexpr int LIMIT_COUNTERS = 4096;
constexpr int LIMIT_TIMELINE = 1024; /* of a cast whose times are formulas */
constexpr int LIMIT_TIMERS = 8192;
constexpr int LIMIT_VOLUMES = 2048;
constexpr int LIMIT_REWIND_MS = 200;
constexpr int LIMIT_CHAIN_DEPTH = 32;
constexpr int LIMIT_CHAIN_STEPS = 50000;
constexpr int LIMIT_STEPS_A_SECOND = 200000;
constexpr int LIMIT_ADVANCE_STEPS = 1000000;
constexpr int LIMIT_ADVANCE_SECONDS = 3600;
constexpr int LIMIT_DURATION_SECONDS = 86400;
constexpr int LIMIT_TURN_PLAY_OUT_MS = 10000;
constexpr int LIMIT_TURN_BOT_DECISIONS = 32;
constexpr int LIMIT_TURN_LEAP_MS = 120000;
constexpr int LIMIT_TURN_LEAP_STEPS = 20000;
constexpr int LIMIT_FACTOR_LINES = 200;
constexpr int LIMIT_FACTOR_BYTES = 8000;
constexpr int LIMIT_RECEIPTS = 100000;
constexpr int LIMIT_RECEIPT_AGE_MS = 60000;

/* Requests and streams */
constexpr int LIMIT_HEAD_BYTES = 8 << 10;
constexpr int LIMIT_HEAD_FIELDS = 200; /* headers, cookies and query parameters */
constexpr int LIMIT_COMMAND_BYTES = 16 << 10;
constexpr int LIMIT_SETUP_BYTES = 1 << 20;
constexpr int LIMIT_MESSAGE_BYTES = 60000;
constexpr int LIMIT_PAGE_BYTES = 256 << 10;
constexpr int LIMIT_LIST_PAGE = 1000;
constexpr int LIMIT_TOKEN_BYTES = 2048;
constexpr int LIMIT_TOKEN_SECONDS = 30 * 86400;
constexpr int LIMIT_REQUEST_SECONDS = 15;
constexpr int LIMIT_KEEP_ALIVE_SECONDS = 620;
constexpr int LIMIT_PLAYER_STREAMS = 8;
constexpr int LIMIT_SPECTATOR_STREAMS = 2000;
constexpr int LIMIT_STREAM_CALLS = 256;
constexpr int LIMIT_STREAM_REFUSALS = 2000;
constexpr int LIMIT_RESUME_EVENTS = 100000;
constexpr int LIMIT_STALL_SECONDS = 10;
constexpr int LIMIT_SILENCE_SECONDS = 60;

/* Nodes */
constexpr int LIMIT_UPLOADED_PACKS = 256;
constexpr int LIMIT_WAITING_CALLS = 50000;
constexpr int LIMIT_BODY_MEMORY = 128 << 20;
constexpr int LIMIT_DESCRIPTORS = 200000;
constexpr int LIMIT_RESERVE_BYTES = 256 << 20;
constexpr int LIMIT_DATABASE_SILENCE_MS = 3000;
constexpr int LIMIT_STANDBY_LAG_MS = 5000;
constexpr int LIMIT_REPAIR_WAIT_MS = 10000;
constexpr int LIMIT_STALLED_LOOP_MS = 10000;
constexpr int LIMIT_ROUTING_MS = 4000;
constexpr int LIMIT_LAG_MS = 250;
constexpr int LIMIT_HEAVY_MATCHES = 32;
constexpr int LIMIT_COMMAND_WAIT_MS = 100;
constexpr int LIMIT_WEBHOOK_SECONDS = 15;
constexpr int LIMIT_CRASHES = 3;

/* Six decimals of these still fit an integer, which keeps written numbers exact. */
constexpr double LIMIT_NUMBER = 1e12;
constexpr double LIMIT_COORDINATE = 1e9;
constexpr double LIMIT_SEED = 9007199254740991.0;

constexpr int64_t NEVER = INT64_MAX;

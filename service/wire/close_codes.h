/* Generated from proto/definitions by proto/generate/index.js. Do not edit. */
#pragma once

typedef enum {
    CLOSE_NONE = 0,
    CLOSE_MATCH_OVER = 1000,
    CLOSE_TOO_LARGE = 1009,
    CLOSE_DAMAGED = 1011,
    CLOSE_RESTART = 1012,
    CLOSE_TOO_SLOW = 1013,
    CLOSE_TOKEN_EXPIRED = 4401,
    CLOSE_MATCH_GONE = 4404,
    CLOSE_REPLACED = 4409,
} CloseCode;

/* The text that goes with the code in a close frame. */
const char *close_reason(CloseCode code);

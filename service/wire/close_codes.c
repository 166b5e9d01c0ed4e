/* Generated from proto/definitions by proto/generate/index.js. Do not edit. */
#include "wire/close_codes.h"

const char *close_reason(CloseCode code) {
    switch (code) {
    case CLOSE_MATCH_OVER:
        return "the match has ended";
    case CLOSE_TOO_LARGE:
        return "a message exceeds the limit of 16384 bytes";
    case CLOSE_DAMAGED:
        return "the stored match is damaged";
    case CLOSE_RESTART:
        return "service restart";
    case CLOSE_TOO_SLOW:
        return "too slow; resume with after";
    case CLOSE_TOKEN_EXPIRED:
        return "the token has expired";
    case CLOSE_MATCH_GONE:
        return "the match has been purged";
    case CLOSE_REPLACED:
        return "a newer stream has replaced this one: a player's limit is 8, and spectators share a match's";
    default:
        return "";
    }
}

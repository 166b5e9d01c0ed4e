# Every reason for which a request is refused. README.md explains the keys.

malformed: {number: 1, status: 400, description: "The body is not a JSON object, or the headers conflict."}
invalid_field: {number: 2, status: 400, description: "A field is missing, of the wrong type or out of range."}
unknown_field: {number: 3, status: 400, description: A field or query parameter does not belong here.}
unknown_name: {number: 4, status: 400, description: "No such entity, skill, element, pack or the like."}
invalid_pack: {number: 5, status: 400, description: The pack has faults.}
unauthorized:
  number: 6
  status: 401
  description: The credential is missing, wrong or expired, or is for an earlier match with this id.
forbidden: {number: 7, status: 403, description: The credential does not allow this.}
not_found: {number: 8, status: 404, description: "No such match, pack or path."}
method_not_allowed: {number: 9, status: 405, description: See the `Allow` header.}
match_exists: {number: 10, status: 409, description: The id was created with another body.}
id_reused: {number: 11, status: 409, description: The command's id was used for another command.}
running: {number: 12, status: 409, description: There is no result yet.}
ended: {number: 13, status: 409, description: The match takes no more commands.}
real_time: {number: 14, status: 409, description: Only a manual clock can be advanced.}
locked: {number: 15, status: 409, description: "The entity is in a cast, a dash or a push."}
cooldown: {number: 16, status: 409, description: The skill or element is not ready.}
blocked: {number: 17, status: 409, description: "A tag forbids it, or a required tag is missing."}
cost: {number: 18, status: 409, description: The entity cannot pay for the skill.}
not_airborne: {number: 19, status: 409, description: The skill works only in the air.}
airborne: {number: 20, status: 409, description: The skill works only on the ground.}
dead: {number: 21, status: 409, description: The entity or its target is dead.}
out_of_range: {number: 22, status: 409, description: The target or point is too far away.}
bad_target: {number: 23, status: 409, description: It cannot be done to that entity.}
not_started: {number: 24, status: 409, description: The countdown is still running.}
too_fast: {number: 25, status: 409, description: The entity cannot have got there yet.}
out_of_bounds: {number: 26, status: 409, description: The position is outside the pack's bounds.}
air_time: {number: 27, status: 409, description: The entity has been aloft for too long.}
bot: {number: 28, status: 409, description: A bot plays this entity.}
entity_exists: {number: 29, status: 409, description: The match already has that id.}
cast_over: {number: 30, status: 409, description: "The entity is not in that cast, or has none to release or cancel."}
limit: {number: 31, status: 409, description: "A limit on entities, teams, packs or a replay's size is reached."}
history_expired: {number: 32, status: 410, description: The history is no longer kept; the result is.}
too_large: {number: 33, status: 413, description: The body passes this path's limit.}
upgrade_required: {number: 34, status: 426, description: The path is a WebSocket.}
rate_limited:
  number: 35
  status: 429
  description: The caller has made too many requests, or the match has too many spectators.
damaged: {number: 36, status: 500, description: The stored match fails its checksums.}
unavailable:
  number: 37
  status: 503
  description: "The match has no host just now. The command may have run: retry with its id."
overloaded: {number: 38, status: 503, description: The node is at a limit.}
storage_full: {number: 39, status: 503, description: The disk is too full for new matches.}
head_too_large: {number: 40, status: 431, description: The request's line and headers exceed their limit.}
not_your_turn: {number: 41, since: 2, status: 409, description: "It is not the entity's turn, or the match has no turns."}
condition: {number: 42, since: 2, status: 409, description: The skill's `when` does not hold.}

# Every code with which the server closes a stream. README.md explains the keys.

match_over:
  number: 1000
  reason: the match has ended
  description: The match ended about 10 s ago, and every event has been sent. Do not reconnect.
too_large:
  number: 1009
  reason: a message exceeds the limit of {COMMAND_BYTES} bytes
  description: The client sent a message of over {COMMAND_BYTES} bytes. Resume with `after`, without that command.
damaged:
  number: 1011
  reason: the stored match is damaged
  description: The stored match is damaged. Do not reconnect.
restart:
  number: 1012
  reason: service restart
  description: The node is stopping or draining, or another has joined that may take this stream. Resume with `after`, after a random delay.
too_slow:
  number: 1013
  reason: too slow; resume with after
  description: The client read nothing for 10 s or fell behind. Resume with `after`.
token_expired:
  number: 4401
  reason: the token has expired
  description: The token has expired. Get a new one and resume.
match_gone:
  number: 4404
  reason: the match has been purged
  description: The match has been purged. Do not reconnect.
replaced:
  number: 4409
  reason: "a newer stream has replaced this one: a player's limit is {PLAYER_STREAMS}, and spectators share a match's"
  description: This was the oldest stream of a player who opened over {PLAYER_STREAMS}, or of the spectator's token with the most when the match was full. Do not reconnect.

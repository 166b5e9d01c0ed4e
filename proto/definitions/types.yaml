# Types that several fields have. Each becomes a schema of the same name. README.md explains the keys.

Serial: {type: integer, min: 1}
Quantity: {type: number, min: 0}
Amount: {type: number, min: 0.000001, max: COORDINATE, default: 1, description: How much of an element.}
CommandId:
  type: id
  description: >-
    Makes a retry safe. An accepted command that the same caller sends again with its id changes nothing and gets the
    same answer, on any node and across restarts. An id is kept for 60 s of real time and 60 s of match time.
Actor: {type: id, description: Who acts. The backend must name it; a player's is its own.}
Seen:
  type: duration
  min: 0
  max: COORDINATE
  description: The match time that the player was looking at. Targets are rewound to it, by 0.2 s at most.
EndCause:
  type: choice
  choices: [victory, draw, time_limit, deleted, idle, runaway, aborted]
  description: >-
    `deleted`: the backend ended it with no winner. `idle`: no command or stream for too long. `runaway`: its rules did
    too much work. `aborted`: it could not be recovered.

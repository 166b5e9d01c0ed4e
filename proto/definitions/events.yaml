# Every event. Each also has `seq`, `time`, `type` and perhaps `command`. README.md explains the keys.

skill_started:
  number: 0
  description: A cast begins.
  sentence: "{source} starts [to hold {holding}]{skill}[, held for {held} s][, step {combo_step}][, on {target}][, at {point}]"
  fields:
    source: {type: id, required: true}
    skill: {type: id, required: true}
    animation: {type: text, required: true}
    cast: {type: Serial, required: true, description: Ties the cast's later events to it.}
    combo_step: {type: Serial}
    target: {type: id}
    duration: {type: seconds}
    cooldown: {type: seconds, description: Of the charge that it used.}
    facing: {type: direction, required: true}
    point: {type: point}
    holding: {type: flag, since: 2, description: "It is held, for `duration` at most. The release starts another cast."}
    held: {type: seconds, since: 2, description: "For a release: how long it was held."}

skill_hit:
  number: 1
  description: One of a cast's hits lands.
  sentence: "[{source}|the world] hits {target} with {skill}"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    skill: {type: id, required: true}
    cast: {type: Serial, required: true}

skill_interrupted:
  number: 2
  description: A cast ends early. One that runs its time has no event.
  sentence: "{source}'s {skill} is interrupted ({cause})"
  fields:
    source: {type: id, required: true}
    skill: {type: id, required: true}
    cast: {type: Serial, required: true}
    cause:
      type: text
      required: true
      description: "`cancelled`, `interrupted`, `moved`, `died`, `removed`, `switched`, or the tag that stopped it."

skill_dropped:
  number: 3
  description: A queued press will not start.
  sentence: "{source}'s queued {skill} is dropped ({cause})"
  fields:
    source: {type: id, required: true}
    skill: {type: id, required: true}
    cause: {type: text, required: true, description: "`replaced`, an interruption's cause, or a problem's code."}

cooldown_changed:
  number: 4
  description: >-
    A rule changes a cooldown. It also follows `skill_started`, for each other skill on the same cooldown, and for a skill
    with charges.
  sentence: "{target}'s {skill} is fully recharged in {full} {unit}"
  fields:
    target: {type: id, required: true}
    skill: {type: id, required: true}
    cooldown: {type: seconds, required: true, description: For one charge.}
    full: {type: seconds, required: true, description: Until all its charges are back.}
    max_charges: {type: Serial, required: true}

element_applied:
  number: 5
  description: An element attaches or is topped up.
  sentence: "{target} has {amount} {element}[ from {source}][, for {duration} {unit}][, draining {decay} a {one_unit}]"
  fields:
    source: {type: id}
    gauge: {include: Gauge}

element_changed:
  number: 6
  description: A gauge's rate of decay changes.
  sentence: "{target} now has {amount} {element}[, for {duration} {unit}][, draining {decay} a {one_unit}]"
  fields:
    gauge: {include: Gauge}

element_removed:
  number: 7
  description: Some or all of a gauge is taken.
  sentence: "{target} loses {amount} {element} ({cause}), leaving {remaining}"
  fields:
    gauge: {include: Gauge}
    remaining: {type: Quantity, required: true}
    cause: {type: choice, required: true, choices: [reaction, expired, drained, removed, died]}

reaction:
  number: 8
  description: A hit matches one of the pack's reactions.
  sentence: "[{source}|the world] causes {reaction} on {target}: [{element}|a hit] meets {existing}, x{multiplier}"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    reaction: {type: tag, required: true}
    existing: {type: tag, required: true, description: The element that was attached.}
    element: {type: tag, description: The element that the hit brought.}
    multiplier: {type: number, required: true}

cue:
  number: 9
  description: Something for clients to show or play.
  sentence: "cue {cue}[ begins{lasting}][ on {target}| at {location}]"
  fields:
    source: {type: id, required: true, nullable: true}
    target: {type: id, required: true, nullable: true, description: "Null where there is none, or it has left."}
    cue: {type: tag, required: true}
    location: {type: point, required: true}
    magnitude:
      type: number
      required: true
      description: A reaction's damage, an effect's magnitude, or what the action gives.
    lasting: {type: flag, description: It goes on until `cue_ended`.}
    instance: {type: Serial, description: "For a lasting cue: its effect's."}

cue_ended:
  number: 10
  description: A lasting cue stops.
  sentence: "cue {cue} ends on {target}"
  fields:
    target: {type: id, required: true}
    cue: {type: tag, required: true}
    instance: {type: Serial, required: true}

damage:
  number: 11
  description: The target takes damage. There is one for each hit and target.
  sentence: "[{source}|the world] deals {amount} [critical {critical}][{element} ]damage to {target}[ through {part}][ with {skill}]\
    [ by {cause}][ ({reaction})][, and a shield takes {absorbed}]; {health} left"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    amount: {type: Quantity, required: true, description: After shields.}
    health: {type: Quantity, required: true, description: What is left.}
    element: {type: tag}
    skill: {type: id}
    cast: {type: Serial}
    reaction: {type: tag, description: The reaction that changed the amount.}
    cause: {type: tag, description: "The hit's label, or the reaction or effect that dealt it."}
    absorbed: {type: Quantity, description: What shields took.}
    critical: {type: flag}
    factors:
      type: text
      annotation: true
      description: "With `explain`: how it was worked out, a factor a line, indented by two spaces a level."
    part: {type: id, since: 2, description: The attached entity that passed it on.}

healed:
  number: 12
  description: Health is restored.
  sentence: "[{source}|the world] heals {target} for {amount}[ by {cause}]; now {health}"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    amount: {type: Quantity, required: true}
    health: {type: Quantity, required: true}
    cause: {type: tag}

immune:
  number: 13
  description: A hit or an effect is resisted.
  sentence: "{target} is immune to [{effect}|{element}|a hit][ from {source}]"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    element: {type: tag}
    effect: {type: tag}
    cast: {type: Serial}

died:
  number: 14
  description: The target dies; the source is its killer.
  sentence: "{target} dies[, killed by {source}][, and respawns in {respawn} {unit}]"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    respawn: {type: seconds, description: Until it comes back.}
    team: {type: id, since: 2, description: "The side that the source struck for, if it is no longer on it."}
    unscored: {type: flag, since: 2, description: "It is no contestant, though no entity owns it."}

revived:
  number: 15
  description: The target is alive again.
  sentence: "{target} is revived[ by {source}] with {health} health"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    health: {type: Quantity, required: true}

effect_applied:
  number: 16
  description: A lasting effect begins, or is applied again.
  sentence: "{target} gains {effect}[ x{stacks}][, for {duration} {unit}][, with a shield of {shield}][, from {source}]"
  fields:
    state: {include: EffectState}

effect_changed:
  number: 17
  description: An effect loses stacks or some of its shield.
  sentence: "{target} now has {effect}[ x{stacks}][, for {duration} {unit}][, with a shield of {shield}]"
  fields:
    state: {include: EffectState}

effect_removed:
  number: 18
  description: An effect ends.
  sentence: "{target} loses {effect} ({cause})"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    effect: {type: tag, required: true}
    instance: {type: Serial, required: true, description: The same from its application to its removal.}
    cause: {type: choice, required: true, choices: [expired, removed, broken, lapsed, died, switched]}

attribute_changed:
  number: 19
  description: An attribute changes. Health has this event only where a lower `max_health` cuts it.
  sentence: "{target}'s {attribute} is now {value}"
  fields:
    target: {type: id, required: true}
    attribute: {type: text, required: true}
    value: {type: number, required: true}

moved:
  number: 20
  description: An entity moves, turns, jumps or lands. Only what has changed is given.
  sentence: "{target} [moves to {destination} in {duration} s|is at {position}|faces {facing}|\
    leaves the ground{airborne}|lands][ ({cause})]"
  fields:
    target: {type: id, required: true}
    position: {type: point}
    facing: {type: direction}
    airborne: {type: boolean}
    destination: {type: point, description: "The server moves it there, in a straight line, over `duration`."}
    duration: {type: seconds}
    cause: {type: choice, choices: [dash, push, teleport]}

projectile_launched:
  number: 21
  description: A projectile sets off along `facing`.
  sentence: "[{source}|the world] launches projectile {instance}[ of {skill}] from {position}[, after {target}]"
  fields:
    volume: {include: Volume}
    speed: {type: Quantity, required: true}
    target: {type: id, description: Whom it homes on.}

projectile_turned:
  number: 22
  description: A homing projectile changes course.
  sentence: "projectile {instance} turns to {facing}"
  fields:
    instance: {type: Serial, required: true}
    position: {type: point, required: true}
    facing: {type: direction, required: true}

projectile_ended:
  number: 23
  description: A projectile is spent.
  sentence: "projectile {instance} ends at {position}"
  fields:
    instance: {type: Serial, required: true}
    position: {type: point, required: true}
    facing: {type: direction, required: true}

zone_started:
  number: 24
  description: A zone or a telegraph appears.
  sentence: "[{source}|the world] [marks{telegraph}|opens] zone {instance}[ of {skill}], a {shape} at {position}\
    [, for {duration} {unit}]"
  fields:
    volume: {include: Volume}
    shape: {type: choice, required: true, choices: [sphere, box, cone, ray]}
    range: {type: Quantity, description: Of a cone or a ray.}
    angle: {type: Quantity, description: "A cone's whole opening, in degrees."}
    size: {type: vector, description: Of a box; x lies along `facing`.}
    telegraph: {type: flag, description: "It is a warning, and lands when its time is up."}

zone_ended:
  number: 25
  description: A zone or a telegraph is gone.
  sentence: "zone {instance} ends"
  fields:
    instance: {type: Serial, required: true}

entity_added:
  number: 26
  description: The target joins; the source spawned it. `attribute_changed` follows for its other non-zero attributes.
  sentence: "{target} ({character}) joins {team} at {position}[, spawned by {source}]"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}
    character: {type: id, required: true}
    team: {type: id, required: true}
    position: {type: point, required: true}
    facing: {type: direction, required: true}
    health: {type: Quantity, required: true}
    max_health: {type: Quantity, required: true}
    bot: {type: flag}
    duration: {type: seconds, description: Its lifetime.}
    unscored: {type: flag, since: 2, description: "It is no contestant, though no entity owns it."}
    carrier: {type: id, since: 2, description: What it is attached to.}
    party: {type: id, since: 2, description: "The leader of its party. It starts off the field, where that party is."}

entity_removed:
  number: 27
  description: An entity leaves.
  sentence: "{target} leaves ({cause})"
  fields:
    target: {type: id, required: true}
    cause: {type: choice, required: true, choices: [removed, despawned, died, expired, evicted, reset]}

bot_changed:
  number: 28
  description: A bot takes an entity over, or hands it back.
  sentence: "[a bot{bot}|its player] takes over {target}"
  fields:
    target: {type: id, required: true}
    bot: {type: boolean, required: true}

forfeited:
  number: 29
  description: An entity gives up.
  sentence: "{target} forfeits"
  fields:
    target: {type: id, required: true}

assist:
  number: 30
  description: The source helped to kill the target.
  sentence: "{source} assists in killing {target}"
  fields:
    source: {type: id, required: true, nullable: true, description: Null where no one did it.}
    target: {type: id, required: true}

match_started:
  number: 31
  description: A mode's countdown ends.
  sentence: "the match starts[, with a limit of {duration} s]"
  fields:
    duration: {type: seconds, description: The time limit.}

match_ended:
  number: 32
  description: The match ends. It is the last event.
  sentence: "the match ends ({cause}): [{winner}|no one] wins"
  fields:
    winner: {type: id, required: true, nullable: true, description: A team.}
    cause: {type: EndCause, required: true}

rule_fault:
  number: 33
  description: A formula failed, or the pack asked for more than a limit allows and that part was skipped.
  sentence: "FAULT in the pack: {cause} at {place}"
  fields:
    cause:
      type: choice
      required: true
      choices: [chain_depth, chain_steps, too_many_effects, too_many_entities, too_many_timers, too_many_volumes,
        division_by_zero, negative_root, overflow]
      description: A formula that fails gives 0.
    place: {type: text, required: true, description: Where in the pack.}

order_changed:
  number: 34
  since: 2
  description: Before a cycle's first turn, for each entity whose place in the order of turns changes.
  sentence: "{target} [takes place {place} in|leaves] the order"
  fields:
    target: {type: id, required: true}
    place: {type: Serial, description: Entities with one place act together. Absent where it takes no turns.}

cycle_started:
  number: 35
  since: 2
  description: A cycle begins, in which each place in the order has one turn.
  sentence: "cycle {cycle} begins"
  fields:
    cycle: {type: Serial, required: true}

turn_started:
  number: 36
  since: 2
  description: The target may act.
  sentence: "{target}'s turn starts[, with a limit of {duration} s]"
  fields:
    target: {type: id, required: true}
    duration: {type: seconds, description: The time limit.}

turn_ended:
  number: 37
  since: 2
  description: The target's turn is over, and what lasts on it has one turn less.
  sentence: "{target}'s turn ends ({cause})"
  fields:
    target: {type: id, required: true}
    cause:
      type: choice
      required: true
      choices: [done, time_limit, blocked, died, action]
      description: "`done`: its player or bot ended it. `blocked`: a tag did, such as a stun's. `action`: the rules did."

turn_skipped:
  number: 38
  since: 2
  description: The target is dead or off the field when its turn comes. It counts as a turn that starts and ends.
  sentence: "{target} misses a turn"
  fields:
    target: {type: id, required: true}

variable_changed:
  number: 39
  since: 2
  description: A variable of the match or of a team changes. A team that joins late gets one for each.
  sentence: "[{team}|the match]'s {variable} is now {value}"
  fields:
    team: {type: id}
    variable: {type: text, required: true}
    value: {type: number, required: true}

round_started:
  number: 40
  since: 2
  description: A round's countdown ends. From the second round on, teams' `kills` and `deaths` start again from 0.
  sentence: "round {round} starts[, with a limit of {duration} s]"
  fields:
    round: {type: Serial, required: true}
    duration: {type: seconds, description: The time limit.}

round_ended:
  number: 41
  since: 2
  description: A round is decided. Unless it was the last, the match is in a countdown again.
  sentence: "round {round} ends ({cause}): [{winner}|no one] wins[, and the next starts in {next} s]"
  fields:
    round: {type: Serial, required: true}
    winner: {type: id, required: true, nullable: true, description: A team.}
    cause: {type: choice, required: true, choices: [victory, draw, time_limit]}
    next: {type: seconds, description: Until the next round starts.}

loadout_changed:
  number: 42
  since: 2
  description: The target gains or loses one effect, tag or skill of its loadout. It also follows `entity_added`.
  sentence: "{target} [gives up{lost}|takes up] [{effect}][{tag}][{skill}]"
  fields:
    target: {type: id, required: true}
    effect: {type: tag}
    tag: {type: tag}
    skill: {type: id}
    lost: {type: flag}

switched:
  number: 43
  since: 2
  description: The target takes the field from the source, another member of its party. Its `moved` follows.
  sentence: "{target} takes the field from {source}"
  fields:
    source: {type: id, required: true}
    target: {type: id, required: true}
    cooldown: {type: seconds, description: Until the party may switch again.}

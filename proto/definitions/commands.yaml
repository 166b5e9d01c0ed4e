# Every command. Each also has `type` and `id`. README.md explains the keys.

skill:
  number: 0
  sender: player
  path: skills
  description: Presses a skill. A press within the input buffer or a combo's window is queued.
  fields:
    entity: {type: Actor, required: true}
    target: {type: id}
    skill: {type: id, required: true}
    aim: {type: direction, description: A direction to face; by default towards the point or the target.}
    point: {type: point, description: "A place, for a skill that lands on one."}
    seen: {type: Seen}
    hold:
      type: seconds
      since: 2
      min: 0
      max: DURATION_SECONDS
      description: For a skill that is held. It is released after this long, with no `release` command.

element:
  number: 1
  sender: player
  path: elements
  description: A hit that applies an element. A player is limited by its character's `applies`.
  fields:
    entity: {type: Actor, required: true}
    target: {type: id, required: true}
    element: {type: tag, required: true}
    seen: {type: Seen}
    amount: {type: Amount}
    duration: {type: duration, min: 0, max: DURATION_SECONDS, description: In place of the element's own.}
    damage:
      type: number
      min: 0
      max: NUMBER
      default: 0
      description: Backend only. Replaces attack times multiplier.
    tags: {type: tags, max: HIT_TAGS, description: Backend only. The hit's tags.}
    icd: {type: text, description: "Backend only. One of the pack's counters, as an internal cooldown."}
    icd_tag: {type: text, description: Hits with one `icd` and one `icd_tag` count together.}

move:
  number: 2
  sender: player
  description: Reports where an entity is. A player's report is checked against the pack's `movement`.
  fields:
    entity: {type: Actor, required: true}
    position: {type: point}
    facing: {type: direction}
    airborne: {type: boolean}

forfeit:
  number: 3
  sender: player
  description: The entity dies and does not come back.
  fields:
    entity: {type: Actor, required: true}

ping:
  number: 4
  sender: player
  description: Changes nothing, and answers with the match's `time`.
  fields:
    entity: {type: id}

advance:
  number: 5
  sender: backend
  description: Moves a manual clock, running all that is due up to and including the new time.
  fields:
    seconds: {type: seconds, required: true, min: 0, max: ADVANCE_SECONDS}

effect:
  number: 6
  sender: backend
  description: Puts one of the pack's effects on the target.
  fields:
    entity: {type: id, description: Its source.}
    target: {type: id, required: true}
    duration: {type: duration, min: 0, max: DURATION_SECONDS, description: In place of the effect's own.}
    effect: {type: tag, required: true}
    magnitude: {type: number, min: -NUMBER, max: NUMBER, description: In place of the effect's own.}
    stacks: {type: integer, min: 1, max: STACKS, default: 1}

cleanse:
  number: 7
  sender: backend
  description: Takes away the target's effects and elements that match a tag.
  fields:
    target: {type: id, required: true}
    stacks: {type: integer, min: 1, max: STACKS, description: All by default.}
    tag: {type: tag, required: true}

hit:
  number: 8
  sender: backend
  description: Reports whom a `reported` hit of a running cast has touched. Each is hit once.
  fields:
    entity: {type: id, required: true}
    cast: {type: integer, required: true, min: 1, max: SEED, description: From `skill_started`.}
    hit: {type: integer, min: 0, max: LIST_LENGTH, default: 0, description: Its index in the skill's `hits`.}
    targets: {type: ids, required: true, max: ENTITIES}

revive:
  number: 9
  sender: backend
  description: Brings a dead entity back where it lies.
  fields:
    entity: {type: id, required: true}
    health: {type: number, min: 0.000001, max: NUMBER, description: Full by default.}

add:
  number: 10
  sender: backend
  description: Adds an entity, as in `EntitySetup`, and answers with its token.
  fields:
    entity: {type: id, required: true}
    position: {type: point}
    facing: {type: direction}
    character: {type: id, required: true}
    team: {type: id}
    bot: {type: boolean}
    attributes: {type: numbers}
    effects: {type: tags, since: 2, max: LOADOUT}
    tags: {type: tags, since: 2, max: LOADOUT}
    skills: {type: ids, since: 2, min: 1, max: SKILLS}
    party: {type: id, since: 2}

remove:
  number: 11
  sender: backend
  description: Takes an entity out of the match.
  fields:
    entity: {type: id, required: true}

bot:
  number: 12
  sender: backend
  description: Hands an entity to its bot, or back to its player.
  fields:
    entity: {type: id, required: true}
    bot: {type: boolean, required: true}

end:
  number: 13
  sender: backend
  description: Ends the match.
  fields:
    winner: {type: id, description: A team.}
    cause: {type: choice, choices: [deleted, idle], default: deleted, description: Where there is no winner.}

end_turn:
  number: 14
  since: 2
  sender: player
  description: Ends the entity's turn, once what it has begun has played out.
  fields:
    entity: {type: Actor, required: true}

release:
  number: 15
  since: 2
  sender: player
  description: Releases the skill that is held. It keeps the press's target and point, unless it may use those given here.
  fields:
    entity: {type: Actor, required: true}
    target: {type: id}
    skill: {type: id, description: Only this skill; by default whichever is held.}
    aim: {type: direction}
    point: {type: point}
    seen: {type: Seen}

cancel:
  number: 16
  since: 2
  sender: player
  description: Drops a queued press, and ends a cast that is a `channel` or is in its `cancel` window.
  fields:
    entity: {type: Actor, required: true}

equip:
  number: 17
  since: 2
  sender: backend
  description: Adds to an entity's loadout.
  fields:
    entity: {type: id, required: true}
    effects: {type: tags, max: LOADOUT, description: It gets these now and in each life.}
    tags: {type: tags, max: LOADOUT, description: It has these from now on.}
    skills: {type: ids, min: 1, max: SKILLS, description: It learns these.}

unequip:
  number: 18
  since: 2
  sender: backend
  description: Takes from an entity's loadout. What it does not have is ignored.
  fields:
    entity: {type: id, required: true}
    effects: {type: tags, max: LOADOUT, description: It loses one of each.}
    tags: {type: tags, max: LOADOUT, description: It loses these.}
    skills: {type: ids, min: 1, max: SKILLS, description: It forgets these.}

switch:
  number: 19
  since: 2
  sender: player
  description: Puts another member of the entity's party on the field.
  fields:
    entity: {type: Actor, required: true}
    target: {type: id, required: true}

# What a match is created from. README.md explains the keys.

EntitySetup:
  description: One of the entities with which a match begins.
  fields:
    id: {type: id, required: true}
    character: {type: id, required: true, description: One of the pack's characters.}
    team: {type: id, description: "Its own id by default, or `neutral` for a neutral character."}
    bot: {type: boolean, default: false, description: Whether the pack's bot plays it.}
    position: {type: point, description: The origin by default.}
    facing: {type: direction}
    attributes: {type: numbers, description: "Starting values, in place of the character's."}
    effects: {type: tags, since: 2, max: LOADOUT, description: It gets these at the start of each life.}
    tags: {type: tags, since: 2, max: LOADOUT, description: It always has these.}
    skills: {type: ids, since: 2, min: 1, max: SKILLS, description: It knows only these of its character's skills.}
    party: {type: id, since: 2, description: "An earlier entity, whose team, place and token it shares."}

Setup:
  description: The body of a request that creates a match.
  fields:
    rules: {type: id, required: true, description: A pack's name.}
    mode: {type: id, description: One of the pack's modes. Without one the match runs until it is deleted or idle.}
    clock:
      type: choice
      choices: [real_time, manual]
      default: real_time
      description: A manual clock moves only by `advance`.
    seed: {type: integer, min: -SEED, max: SEED, description: Securely random if left out. Tokens never see it.}
    explain: {type: boolean, default: false, description: Gives damage events their `factors`.}
    entities: {type: list, of: EntitySetup, max: ENTITIES}

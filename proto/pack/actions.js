// Actions: what reactions, effects, triggers and skills do. An action has one verb, and the keys that go `with` it.
import { LIMIT } from "./limits.js";
import {
  actions,
  attributeName,
  choiceOf,
  counterUse,
  duration,
  durationFormula,
  effectName,
  effectNames,
  elementName,
  elementNames,
  flag,
  formula,
  healthFormula,
  id,
  inPlay,
  integer,
  listOf,
  object,
  onlyTrue,
  place,
  quantityFormula,
  queriedTags,
  secondsFormula,
  skillQueries,
  tag,
  text,
  vector,
} from "./types.js";

const PARTY = { name: "Party", prefix: "PARTY", values: { target: {}, source: {}, owner: {}, aimed: {}, applier: {} } };

const elsewhere = { place: { ...place, operand: "where", description: "Where, if not at the target" } };

const moveKeys = {
  to: { ...place, operand: "where", description: "It goes towards this instead, and no further" },
  duration: { ...secondsFormula, operand: "duration", description: "Seconds that the move takes" },
};

const attributeOrVariable = { ...attributeName, operand: "quantity", label: "attribute or variable" };
const variableTeam = {
  team: { ...id, operand: "team", description: "For a team's variable: this team, in place of the target's" },
};

const VERBS = {
  do: { ...actions, operand: "children", description: "Runs them in order" },
  run: { ...text, operand: "script", label: "script", description: "Runs the script's actions in order" },
  hit: { ...object("hit"), operand: "hit", description: "Deals a hit" },
  area: {
    ...object("area"),
    operand: "area",
    description: "Runs its `effect` and `do` on each entity that it reaches, without a hit",
  },
  apply: {
    ...effectName,
    operand: "effect",
    description: "Applies the effect to the target",
    with: {
      magnitude: { ...formula, operand: "amount", description: "In place of the effect's own" },
      duration: { ...durationFormula, operand: "duration", description: "In place of the effect's own" },
      stacks: { ...inPlay(integer(1, LIMIT.STACKS)), operand: "stacks", default: 1, description: "How many to add" },
      reset_period: { ...flag, operand: "reset_period", default: false, description: "Restarts the effect's period" },
    },
  },
  remove: {
    ...queriedTags,
    operand: "tags",
    description: "Cleanses the target's effects and elements that have these tags",
    with: {
      stacks: {
        ...inPlay(integer(1, LIMIT.STACKS)),
        operand: "stacks",
        default: LIMIT.STACKS,
        description: "How many to take; the default takes all",
      },
      own: {
        ...flag,
        operand: "own",
        default: false,
        description: "Takes only the effects that the source applied, and no elements",
      },
    },
  },
  attach: {
    ...elementName,
    operand: "element",
    description: "Attaches the element, with no reaction",
    with: {
      amount: { ...formula, operand: "amount", required: true, description: "Exactly how much attaches" },
      decay: { ...formula, operand: "decay", description: "In place of the element's own" },
    },
  },
  drain: {
    ...elementNames,
    operand: "elements",
    description: "Takes from these elements' gauges",
    with: {
      amount: { ...formula, operand: "amount", required: true, description: "How much to take from each" },
    },
  },
  react: {
    ...elementName,
    operand: "element",
    description: "The attached element goes through the reactions as a hit would, and pays for them",
  },
  heal: { ...healthFormula, operand: "amount", description: "Restores that much health" },
  change: {
    ...attributeOrVariable,
    description: "Adds to the attribute's base value, or to the [variable](modes.md#variables)",
    with: {
      amount: { ...formula, operand: "amount", required: true, description: "How much to add" },
      ...variableTeam,
    },
  },
  cue: {
    ...tag,
    operand: "tag",
    description: "Fires a cue",
    with: {
      magnitude: { ...formula, operand: "amount", description: "Passed to clients with the cue" },
      ...elsewhere,
    },
  },
  spawn: {
    ...id,
    operand: "character",
    label: "character",
    description: "Makes an entity at the target, owned by the source and in its team",
    with: {
      ...elsewhere,
      offset: { ...inPlay(vector), operand: "offset", description: "Shifts where it appears" },
      then: { ...actions, operand: "then", description: "Run with the new entity as the target" },
      attached: {
        ...flag,
        operand: "attached",
        default: false,
        description: "It is a [part](roster.md#parts) of the target, which must be alive",
      },
      team: {
        ...id,
        operand: "team",
        description: "It joins this team, and belongs to the match instead of the source",
      },
    },
  },
  despawn: { ...onlyTrue, operand: "true", description: "Removes the target, if it was spawned" },
  dash: {
    ...formula,
    operand: "amount",
    description: "Moves the target that far along its facing",
    with: moveKeys,
  },
  push: {
    ...formula,
    operand: "amount",
    description:
      "Moves the target that far from a blast's centre, along a projectile's flight, or else away from the source. A negative distance pulls it towards the source.",
    with: moveKeys,
  },
  interrupt: { ...onlyTrue, operand: "true", description: "Ends the target's cast" },
  revive: {
    ...healthFormula,
    operand: "amount",
    description: "Brings a dead target back with that share of its `max_health`",
  },
  threat: { ...formula, operand: "amount", description: "Adds to the source's threat on the target" },
  end_turn: { ...onlyTrue, operand: "true", description: "Ends the target's [turn](turns.md), if it has one now" },
  set: {
    ...attributeOrVariable,
    description: "Sets the attribute's base value, or the variable",
    with: { to: { ...formula, operand: "amount", required: true, description: "The new value" }, ...variableTeam },
  },
  recharge: {
    ...skillQueries,
    operand: "skills",
    description:
      "Shortens the target's [cooldowns](skill-controls.md#cooldowns). With none of the keys below, it resets them.",
    with: {
      seconds: {
        ...formula,
        operand: "duration",
        description: "By this long. A negative time lengthens one that is running.",
      },
      share: { ...formula, operand: "amount", description: "By this share of what is left" },
      charges: { ...formula, operand: "charges", description: "By this many charges, or a part of one" },
    },
  },
  cooldown: {
    ...skillQueries,
    operand: "skills",
    description: "Puts the target's skills on cooldown, with no charge left. It never shortens one.",
    with: {
      duration: { ...secondsFormula, operand: "duration", description: "In place of each skill's own `cooldown`" },
    },
  },
  equip: { ...effectName, operand: "effect", description: "Adds it to the target's [loadout](roster.md#loadouts)" },
  unequip: { ...effectName, operand: "effect", description: "Takes one from the target's loadout" },
  learn: { ...skillQueries, operand: "skills", description: "The target learns these of its character's skills" },
  forget: { ...skillQueries, operand: "skills", description: "The target forgets these skills" },
  party: {
    ...actions,
    operand: "then",
    description: "Runs them on each member of the target's [party](roster.md#parties)",
  },
  switch: { ...onlyTrue, operand: "true", description: "Puts the target on the field, for its party" },
  teleport: { ...place, operand: "where", description: "Puts the target there at once" },
  face: { ...place, operand: "where", description: "Turns the target towards it" },
  mark: {
    ...text,
    operand: "place_name",
    label: "name",
    description: "Moves one of the pack's `places` to the target, [for the source alone](places.md#remembering)",
    with: elsewhere,
  },
  pick: {
    ...actions,
    operand: "children",
    description: "Runs one at random, of those whose `when` holds. List one twice to double its odds.",
  },
};

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  action: {
    oneOf: { name: "ActionType", prefix: "ACTION", values: VERBS },
    keys: {
      when: { ...formula, description: "A condition, tested before `on`, `by` and `delay`" },
      on: {
        ...choiceOf(PARTY),
        description:
          "Who becomes its target; `owner` is whoever spawned the source, `aimed` is the target before any `on`, and in an effect `applier` is whoever applied it. Left out, it is the target, or the caster in a skill's timeline.",
      },
      by: { ...choiceOf(PARTY), default: "source", description: "Who becomes its source" },
      limit: { ...counterUse, description: "It does not run while this gives 0. The count is kept on its target." },
      delay: { ...secondsFormula, default: 0, description: "Runs it this much later" },
    },
  },

  area: {
    includes: ["targeting", "filters"],
    keys: {
      effect: { ...effectNames, description: "Applied to each target" },
      do: { ...actions, description: "Run for each target" },
    },
  },

  hit: {
    includes: ["area"],
    keys: {
      multiplier: {
        ...quantityFormula,
        description: "`hit.base` is `attack x multiplier + damage`. Left out, it is 1, or 0 where there is `damage`.",
      },
      damage: { ...healthFormula, default: 0, description: "Flat damage" },
      element: { ...elementName, description: "The element that it applies" },
      amount: {
        ...quantityFormula,
        default: 1,
        description:
          "How much of the element. With 0 it counts as that element but applies none, and its shape ignores objects.",
      },
      duration: {
        ...inPlay(duration),
        description: "How long the element stays, in place of the element's own duration",
      },
      icd: { ...counterUse, description: "An internal cooldown, which scales its amount" },
      damage_limit: { ...counterUse, description: "Scales its damage" },
      label: { ...tag, description: "Its damage event's `cause`; the reaction or effect that made it, if left out" },
      tags: {
        ...listOf(tag, LIMIT.HIT_TAGS),
        description:
          "For `hit.has`, `match` and immunities, which also see its label, its element and its skill's tags",
      },
    },
  },
};

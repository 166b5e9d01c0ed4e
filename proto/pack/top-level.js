// The top level of a pack, the names that it defines for formulas, and small objects that are used throughout.
import { LIMIT } from "./limits.js";
import { namedPlaces } from "./places.js";
import {
  actions,
  choiceOf,
  coordinate,
  duration,
  flag,
  formula,
  givenTags,
  id,
  identifier,
  integer,
  listOf,
  mapOf,
  number,
  object,
  pairOf,
  quantity,
  seconds,
  secondsFormula,
  tag,
  text,
  triggers,
} from "./types.js";

const UP_AXIS = { name: "UpAxis", prefix: "UP", values: { z: {}, y: {} } };
const COUNTER_SCOPE = { name: "CounterScope", prefix: "PER", values: { pair: {}, target: {} } };

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  // Every object has these.
  common: { keys: { description: { ...text, description: "A note for readers, which the engine ignores" } } },

  pack: {
    keys: {
      $schema: { ...text, description: "Where an editor finds the JSON Schema" },
      extends: { ...id, description: "The [parent pack](rules-reference.md#extending)" },
      name: { ...id, required: true, description: "The name by which matches and other packs ask for it" },
      data_version: {
        ...integer(2, 2),
        description:
          "combatd adds this to a pack that it stores, where [an earlier release](upgrades.md#stored-packs) would read it differently",
      },
      up: { ...choiceOf(UP_AXIS), default: "z", description: "The axis that points up" },
      friendly_fire: {
        ...flag,
        default: false,
        description: "Whether hits [reach allies](skills.md#filters) by default",
      },
      input_buffer: {
        ...seconds,
        default: 0,
        description: "A press that is this early is [buffered](skills.md#buffered-presses) instead of refused",
      },
      elements: {
        ...listOf(object("element"), LIMIT.ELEMENTS),
        mergesByRow: true,
        description: "What can attach to an entity",
      },
      effects: {
        ...mapOf(object("effect"), LIMIT.DEFINITIONS, tag),
        description: "Buffs, debuffs, shields and instant changes",
      },
      characters: {
        ...mapOf(object("character"), LIMIT.DEFINITIONS, id),
        required: true,
        description: "What entities are [made from](skills.md#characters)",
      },
      scripts: { ...mapOf(actions, LIMIT.DEFINITIONS), description: "Lists of actions that `run` can name" },
      tags: {
        ...givenTags,
        description:
          "Tags that come from outside the pack: those that the backend puts on hits, or a loadout on entities",
      },
      attributes: {
        ...mapOf(object("attribute"), LIMIT.ATTRIBUTES, identifier),
        description: "New attributes, and settings for built-in ones",
      },
      switch_cooldown: {
        ...secondsFormula,
        default: 0,
        description: "The time between a [party's](roster.md#parties) switches",
      },
      variables: {
        ...object("variables"),
        description: "Numbers that the match and each team [keep](modes.md#variables)",
      },
      counters: {
        ...mapOf(object("counter"), LIMIT.DEFINITIONS),
        description: "Windows that limit how often something happens",
      },
      places: { ...namedPlaces, description: "Points of the arena that [rules can name](places.md#places)" },
      constants: {
        ...mapOf(object("constant"), LIMIT.DEFINITIONS, identifier),
        description: "Numbers that formulas can [name](rules-reference.md#named-formulas)",
      },
      formulas: {
        ...mapOf(object("named_formula"), LIMIT.DEFINITIONS),
        description: "Formulas that others can call, each named like `name` or `name(a, b)`",
      },
      tables: {
        ...mapOf(object("table"), LIMIT.DEFINITIONS, identifier),
        description: "Curves that formulas call as `name(x)`",
      },
      damage: { ...formula, default: "(hit.base + hit.bonus) * hit.multiplier", description: "A hit's damage" },
      critical: {
        ...formula,
        description: "Whether a hit is critical; never, if left out. It only sets `hit.critical`, for `damage` to use.",
      },
      threat: { ...formula, description: "What a hit adds to its source's threat; its damage, if left out" },
      movement: {
        ...object("movement"),
        description: "[Checks on players' moves](matches.md#movement). Left out, their speed and position are trusted.",
      },
      element_defaults: {
        ...object("element_defaults"),
        description: "Keys for each element that lacks them. An element's `null` declines one.",
      },
      reactions: {
        ...listOf(object("reaction"), LIMIT.REACTIONS),
        mergesByRow: true,
        description: "What happens when a hit meets an attached element",
      },
      reaction_defaults: {
        ...object("reaction_defaults"),
        description: "Keys for each reaction that lacks them. A reaction's `null` declines one.",
      },
      triggers: { ...triggers, description: "Triggers that every entity has" },
      modes: {
        ...mapOf(object("mode"), LIMIT.LIST_LENGTH, id),
        description: "How a match [starts and is won](matches.md#modes)",
      },
    },
  },

  template: {
    keys: {
      for_each: {
        ...listOf({ type: "variables", max: LIMIT.LIST_LENGTH }, LIMIT.ELEMENTS),
        description:
          "Makes one copy of this entry for each object here, with every `{name}` replaced by that object's value",
      },
    },
  },

  merged_row: {
    keys: {
      remove: { ...flag, description: "In a child pack: removes the parent's matching row" },
    },
  },

  attribute: {
    shorthand: "default",
    keys: {
      min: { ...number, description: "The lowest value" },
      max: { ...formula, label: "number or attribute", description: "The highest value" },
      default: {
        ...number,
        description: "The starting value. Left out, it is 0, or full where `max` names an attribute.",
      },
      keep: {
        ...flag,
        default: false,
        description: "It [outlasts death](effects.md#outlasting-death): a respawn does not reset it",
      },
      per_element: {
        ...flag,
        default: false,
        description:
          "Also makes `name:Element.X` for each element. In a formula, `name` adds those of the hit's element and of the elements above it.",
      },
    },
  },

  variables: {
    keys: {
      match: { ...mapOf(object("variable"), LIMIT.VARIABLES, identifier), description: "One of each for the match" },
      team: { ...mapOf(object("variable"), LIMIT.VARIABLES, identifier), description: "One of each for every team" },
    },
  },

  variable: {
    shorthand: "default",
    keys: {
      default: { ...number, default: 0, description: "In a variable: its starting value" },
      keep: { ...flag, default: false, description: "In a variable: it keeps its value from one round to the next" },
    },
  },

  counter: {
    keys: {
      window: {
        ...duration,
        required: true,
        description: "Opens at the first use. When it ends, the sequence starts again.",
      },
      renew: {
        ...flag,
        default: false,
        description: "Each use restarts the window, unless it is past the sequence's end",
      },
      repeat: { ...flag, default: false, description: "The sequence starts again after its last number" },
      per: {
        ...choiceOf(COUNTER_SCOPE),
        default: "pair",
        description: "`pair` counts for each source and target, `target` for all sources together",
      },
      sequence: {
        ...listOf(quantity, LIMIT.LIST_LENGTH),
        default: 1,
        description: "What each use in a window gives. Past its end uses give 0.",
      },
    },
  },

  counter_use: {
    shorthand: "counter",
    keys: {
      counter: { ...text, required: true, description: "The counter's name" },
      tag: {
        ...text,
        description: "Each tag is counted separately. For a skill's `icd` it is the skill's name, if left out.",
      },
    },
  },

  constant: { shorthand: "value", keys: { value: { ...number, required: true, description: "The number" } } },

  named_formula: {
    shorthand: "formula",
    keys: { formula: { ...formula, required: true, description: "The formula" } },
  },

  table: {
    shorthand: "points",
    keys: {
      points: {
        ...listOf(pairOf(number), LIMIT.DEFINITIONS),
        min: 1,
        required: true,
        description: "`[x, y]` pairs, with x rising",
      },
    },
  },

  vector: {
    keys: {
      x: { ...coordinate, default: 0, description: "Along x, which is forwards in an offset or a size" },
      y: { ...coordinate, default: 0, description: "Along y" },
      z: { ...coordinate, default: 0, description: "Along z" },
    },
  },
};

// Elements, and the reactions between them.
import {
  actions,
  choiceOf,
  counterUse,
  duration,
  effectNames,
  elementAmount,
  elementNames,
  flag,
  formula,
  quantity,
  quantityFormula,
  tag,
} from "./types.js";

const REFRESH = { name: "Refresh", prefix: "REFRESH", values: { larger: {}, if_stronger: {}, replace: {}, add: {} } };

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  element: {
    includes: ["element_defaults", "template", "merged_row"],
    keys: {
      tag: {
        ...tag,
        required: true,
        description: "Its name, such as `Element.Fire`. An entity has this tag while the element is attached.",
      },
    },
  },

  element_defaults: {
    keys: {
      attaches: { ...flag, default: true, description: "Whether a hit leaves it on the target" },
      duration: {
        ...duration,
        description: "When it goes, whatever is left; never, if left out. A hit may bring its own.",
      },
      attach: { ...formula, description: "How much of a hit's `amount` attaches; all, if left out" },
      decay: { ...quantityFormula, default: 0, description: "Its own rate of loss, in units a second, from `amount`" },
      drain: {
        ...formula,
        description:
          "The rate in force, from `decay` and the entity. It is worked out again whenever the entity changes.",
      },
      acceleration: { ...quantity, default: 0, description: "What `decay` gains each second" },
      recovery: {
        ...quantity,
        default: 0,
        description:
          "If set, the rate outlives the element and falls by this each second; the next attachment starts from it",
      },
      max_amount: { ...elementAmount, description: "A cap on the gauge" },
      refresh: {
        ...choiceOf(REFRESH),
        default: "larger",
        description:
          "When it is attached already: `larger` keeps the larger amount and the old rate; `add` sums the amounts and keeps the old rate; `replace` takes the new amount, rate and duration; `if_stronger` does so unless the new amount is smaller",
      },
      on_empty: {
        ...actions,
        description: "Run when it goes for any cause but death, with the entity as source and target",
      },
      status: {
        ...flag,
        default: false,
        description: "It is a state, such as frozen, and not a kind of hit, so it never matches rows for `any`",
      },
      hidden: { ...flag, default: false, description: "Events and snapshots leave it out" },
    },
  },

  reaction: { includes: ["reaction_defaults", "template", "merged_row"], hasDefaults: true, keys: {} },

  reaction_defaults: {
    hasDefaults: true,
    keys: {
      existing: {
        ...elementNames,
        required: true,
        description: "The attached element. A parent tag stands for the elements under it.",
      },
      applied: {
        ...elementNames,
        required: true,
        description: "The hit's element. `any` is every hit, even one with no element or no amount.",
      },
      reaction: { ...tag, description: "The tag in its event. Required unless the row is `silent`." },
      silent: { ...flag, default: false, description: "It has no `reaction` and no event" },
      symmetric: { ...flag, default: false, description: "It also holds with `existing` and `applied` swapped" },
      when: { ...formula, description: "The row is skipped unless this holds" },
      limit: { ...counterUse, description: "The row is skipped while this gives 0" },
      consume: {
        ...quantity,
        default: 1,
        description: "What the gauges lose for each unit of the hit. The hit loses what they lost, divided by this.",
      },
      consume_flat: { ...quantity, description: "In place of `consume`: a fixed amount, which costs the hit nothing" },
      also_consumes: { ...elementNames, description: "More elements to drain, which are not enough to match" },
      in_turn: {
        ...flag,
        default: false,
        description:
          "Several gauges drain one after another. Otherwise they drain together, and the hit pays for the largest.",
      },
      carry: { ...flag, default: false, description: "What is left of the hit goes on to later rows" },
      attach: { ...flag, default: false, description: "What is left of the hit may still attach" },
      damage_multiplier: {
        ...quantityFormula,
        default: 1.5,
        description: "Multiplies `hit.multiplier`. For a silent row the default is 1.",
      },
      damage_bonus: { ...formula, default: 0, description: "Adds to `hit.bonus`" },
      effect: { ...effectNames, description: "Applied to the target" },
      do: { ...actions, description: "Run when the row matches" },
      cue: { ...tag, description: "A cue for clients, whose magnitude is the hit's damage" },
    },
  },
};

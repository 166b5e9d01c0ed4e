// Effects, with their modifiers and stacking, and triggers.
import { LIMIT } from "./limits.js";
import {
  actions,
  attributeName,
  choiceOf,
  counterUse,
  durationFormula,
  flag,
  formula,
  givenTags,
  healthFormula,
  inPlay,
  integer,
  listOf,
  number,
  object,
  period,
  quantityFormula,
  queriedTags,
  seconds,
  skillQueries,
  tag,
  triggers,
} from "./types.js";

const STACK_BY = {
  name: "StackBy",
  prefix: "STACK_BY",
  values: { target: {}, source: {}, none: {} },
};
const STACK_EXPIRY = { name: "StackExpiry", prefix: "EXPIRE", values: { all: {}, one: {} } };
const STACK_WINNER = { name: "StackWinner", prefix: "WINS", values: { newest: {}, strongest: {} } };
const FORCED_WALK = { name: "ForcedWalk", prefix: "WALK", values: { none: {}, towards: {}, away: {} } };
const TRIGGER_ACTOR = { name: "TriggerActor", prefix: "TRIGGER_BY", values: { bearer: {}, applier: {} } };

const attributeChange = {
  attribute: { ...attributeName, required: true, description: "The attribute to watch" },
  to: { ...formula, description: "It fires only on reaching or passing this value. Left out, any change counts." },
};

const RESCALED = { name: "Rescaled", prefix: "RESCALE", values: { duration: {}, magnitude: {} } };

const TRIGGER_EVENT = {
  name: "TriggerEvent",
  prefix: "ON",
  values: {
    hit: { description: "It lands a hit. The target is the victim, and `match` tests the hit." },
    hit_taken: { description: "It takes a hit. The target is the attacker, and `match` tests the hit." },
    reaction: { description: "It causes a reaction. The target is the victim, and `match` tests the reaction." },
    reaction_taken: {
      description: "It suffers a reaction. The target is the attacker, and `match` tests the reaction.",
    },
    health_below: {
      description:
        "Its health falls under `threshold`, and it lives. The target is the attacker, and `match` tests the hit.",
      with: {
        threshold: { ...inPlay(number), min: 0, max: 1, required: true, description: "A share of `max_health`" },
      },
    },
    kill: { description: "It kills. The target is the victim, and `match` tests the hit." },
    death: { description: "It dies. The target is the killer, and `match` tests the hit." },
    skill: { description: "It starts a skill. The target is the skill's, and `match` tests the skill's tags." },
    spawn: { description: "It begins a life. The target is its owner, or itself." },
    expire: { description: "It reaches its `lifetime`, or is evicted. The target is itself." },
    rise: {
      description: "An attribute goes up, by `amount`. The target is whoever changed it, or else itself.",
      with: attributeChange,
    },
    fall: { description: "An attribute goes down, in the same way", with: attributeChange },
    effect_given: {
      description: "It applies an effect. The target is the effect's bearer, and `match` tests the effect.",
    },
    effect_gained: {
      description: "An effect is applied to it, even once more. The target applied it, and `match` tests the effect.",
    },
    effect_lost: { description: "One of its effects ends. The target applied it, and `match` tests the effect." },
    assist: { description: "It is credited with an assist. The target is the victim." },
    element_expired: {
      description: "One of its elements runs out by itself. The target is itself, and `match` tests the element.",
    },
    shield_broken: {
      description: "One of its shields is used up. The target is the attacker, and `match` tests the effect.",
    },
    turn_start: { description: "Its [turn](turns.md) starts, even one that it must skip. The target is itself." },
    turn_end: { description: "Its turn is about to end. The target is itself." },
    walk: { description: "It finishes a walk in its turn. The target is itself." },
    switch_in: {
      description: "It takes the field for its [party](roster.md#parties). The target is the one that left.",
    },
    switch_out: { description: "It leaves the field alive. The target is the one that came on." },
    before_hit: { description: "It is about to land a hit. The target is the victim, and `match` tests the hit." },
    before_hit_taken: {
      description: "It is about to take a hit. The target is the attacker, and `match` tests the hit.",
    },
    before_heal: {
      description:
        "It is about to heal. The target is who gains, and `match` tests the effect, skill or hit that heals.",
    },
    before_heal_taken: { description: "It is about to be healed. The target is the healer, and `match` is as above." },
    before_effect: {
      description: "It is about to apply an effect. The target is who gets it, and `match` tests the effect.",
    },
    before_effect_taken: {
      description: "It is about to get an effect. The target is who applies it, and `match` tests the effect.",
    },
    before_death: {
      description: "It is about to lose its last health. The target is the attacker, and `match` tests the hit.",
    },
  },
};

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  effect: {
    includes: ["template"],
    keys: {
      duration: { ...durationFormula, description: 'Seconds, or `"infinite"`. Left out, the effect is instant.' },
      keep: { ...flag, default: false, description: "It [outlasts its bearer's death](effects.md#outlasting-death)" },
      diminish: { ...counterUse, description: "Scales the duration" },
      while: {
        ...formula,
        description: "It ends when this fails. It is tested whenever the bearer changes, and not as time passes.",
      },
      period: {
        ...inPlay(period),
        description: "The time between ticks. A tick that falls on the effect's end still runs.",
      },
      first_tick: { ...inPlay(seconds), description: "The time until the first tick; one period, if left out" },
      on_tick: { ...actions, description: "Run on each tick" },
      magnitude: {
        ...formula,
        default: 1,
        description: "Kept as `effect.magnitude`. An `apply` action or `effect` command may give its own.",
      },
      modifiers: { ...listOf(object("modifier"), LIMIT.MODIFIERS), description: "Changes to attributes" },
      stacking: { ...object("stacking"), description: "What a second application does" },
      tags: { ...givenTags, description: "Tags that describe it" },
      grants: { ...givenTags, description: "Tags that its bearer has while it lasts" },
      requires: { ...queriedTags, description: "The target must have all of these when it is applied" },
      blocked_by: { ...queriedTags, description: "The target must have none of these when it is applied" },
      removes: { ...queriedTags, description: "Effects and elements that it cleanses when applied" },
      immune_to: {
        ...queriedTags,
        description: "Effects, hits and attached elements that it keeps out. `Hit` is every hit.",
      },
      shield: { ...healthFormula, description: "Damage that it absorbs. It ends when that is used up." },
      shield_efficiency: {
        ...formula,
        default: 1,
        description: "Damage absorbed for each point of the shield, given the hit",
      },
      cue: {
        ...tag,
        description:
          "Fires once for an instant effect. Otherwise it lasts, is in snapshots, and ends with `cue_ended`.",
      },
      on_field: {
        ...flag,
        default: false,
        description: "It passes as it is to whoever takes the field for its bearer's [party](roster.md#parties)",
      },
      forces: {
        ...object("force"),
        description:
          "What its bearer [must do](skill-controls.md#forced-targets-and-movement), as in a taunt or a fear",
      },
      on_apply: { ...actions, description: "Run on each application" },
      on_expire: { ...actions, description: "Run when its time is up" },
      on_end: { ...actions, description: "Run when it ends in any way" },
      triggers: { ...triggers, description: "Triggers that its bearer has while it lasts" },
    },
  },

  modifier: {
    keys: {
      attribute: { ...attributeName, required: true, description: "The attribute to change" },
      each_tick: {
        ...flag,
        description:
          "In an effect with a period: whether it changes the base value on each tick, or is held while the effect lasts. Left out, `add`, `override` and any change to `health` run on each tick, and the rest are held.",
      },
      follow: { ...flag, default: false, description: "It is worked out again as its inputs change" },
    },
    oneOf: {
      name: "ModifierKind",
      prefix: "MODIFY",
      values: {
        add: { ...formula, description: "Adds to it" },
        multiply: { ...formula, description: "Multiplies it. Lasting multipliers add up: two of 1.5 give 2." },
        divide: { ...formula, description: "Divides it. Lasting divisors add up in the same way." },
        compound: { ...formula, description: "Multiplies it on top of all others: two of 1.5 give 2.25" },
        override: { ...formula, description: "Sets it, whatever other modifiers say. The newest wins." },
      },
    },
  },

  force: {
    needsAnyOf: ["walk", "use", "target"],
    keys: {
      walk: {
        ...choiceOf(FORCED_WALK),
        default: "none",
        description: "It walks `towards` the effect's source, or `away` from it",
      },
      use: { ...skillQueries, description: "It uses the first of its skills among these that it can, on the source" },
      target: {
        ...flag,
        default: false,
        description: "It keeps control, but the source is the only enemy that it may name as a target",
      },
    },
  },

  stacking: {
    keys: {
      by: {
        ...choiceOf(STACK_BY),
        default: "target",
        description:
          "`target`: one stack for the bearer. `source`: one for each source. `none`: each application stands alone.",
      },
      limit: { ...inPlay(integer(1, LIMIT.STACKS)), default: 1, description: "The most stacks" },
      refresh: { ...flag, default: true, description: "A new application renews the duration, but never shortens it" },
      reset_period: { ...flag, default: false, description: "A new application restarts the period" },
      restart: {
        ...flag,
        default: false,
        description: "A new application starts the ticks over, with a wait of `first_tick`",
      },
      expiry: {
        ...choiceOf(STACK_EXPIRY),
        default: "all",
        description: "At the end of the duration `all` stacks go, or `one` does and the duration starts again",
      },
      wins: {
        ...choiceOf(STACK_WINNER),
        default: "newest",
        description: "Which application is in force: the `newest`, or the `strongest`, which has the largest magnitude",
      },
    },
  },

  trigger: {
    includes: ["template"],
    keys: {
      on: { ...choiceOf(TRIGGER_EVENT), label: "event", required: true, description: "What sets it off" },
      match: {
        ...queriedTags,
        description: "It fires only for a hit, reaction, skill, element or effect with one of these",
      },
      by: {
        ...choiceOf(TRIGGER_ACTOR),
        default: "bearer",
        description: "Only in an effect: `applier` makes whoever applied it the source, and the bearer the target",
      },
      when: { ...formula, description: "It fires only if this holds" },
      limit: { ...counterUse, description: "It does not fire while this gives 0. The count is kept on the bearer." },
      do: { ...actions, description: "What it does. Required, unless it cancels or rescales." },
      cancel: {
        ...flag,
        default: false,
        description: "For a `before_` event: [stops it](interception.md) from happening",
      },
      reflect: {
        ...flag,
        default: false,
        description:
          "For `before_hit_taken`: it fires only for a projectile, and [sends that back](places.md#projectiles)",
      },
      multiply: {
        ...quantityFormula,
        default: 1,
        description: "For a `before_` event: multiplies the damage, the healing or the effect's duration",
      },
      add: { ...formula, default: 0, description: "Adds to the same, after `multiply`" },
      of: {
        ...choiceOf(RESCALED),
        default: "duration",
        description: "For an effect: what `multiply` and `add` change",
      },
    },
  },
};

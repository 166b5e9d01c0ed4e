// Modes, the checks on movement, and bots.
import { LIMIT } from "./limits.js";
import {
  actions,
  attributeName,
  choiceOf,
  coordinate,
  duration,
  flag,
  formula,
  id,
  inPlay,
  integer,
  listOf,
  object,
  period,
  quantity,
  seconds,
  secondsFormula,
  tag,
  triggers,
  vector,
} from "./types.js";

const BOT_TARGET = {
  name: "BotTarget",
  prefix: "PICK",
  values: {
    nearest: { description: "The nearest enemy" },
    weakest: { description: "The enemy with the lowest share of health" },
    threat: {
      description:
        "The enemy with most threat against it, or else the nearest. Hits add the pack's `threat` formula, and the `threat` action adds more.",
    },
    random: { description: "Any enemy" },
    weakest_ally: { description: "The ally, itself included, with the lowest share of health" },
    dead_ally: { description: "The nearest dead ally" },
    self: { description: "Itself" },
  },
};

const BOT_AIM = { name: "BotAim", prefix: "AIM", values: { towards: {}, away: {}, aside: {} } };

const botTarget = { ...choiceOf(BOT_TARGET), label: "bot target" };

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  mode: {
    includes: ["template"],
    keys: {
      countdown: {
        ...seconds,
        default: 0,
        description: "The time before `match_started`. Players may move; skills and elements get `not_started`.",
      },
      time_limit: { ...duration, description: "The time of play after the countdown" },
      respawn: {
        ...inPlay(period),
        description:
          "The time until the dead return to where they began, with full health and their first attributes, but for those with `keep`. Cooldowns run on. Left out, they do not return.",
      },
      assist_window: {
        ...seconds,
        default: 10,
        description:
          "An enemy who hit the victim or used `threat` on it this recently gets an assist. A periodic modifier of `health` is no hit.",
      },
      win: { ...formula, description: "A team for which this holds wins" },
      lose: { ...formula, description: "A team for which this holds is out" },
      score: { ...formula, description: "Ranks teams at the time limit, or where several win at once" },
      triggers: { ...triggers, description: "Triggers that every entity has in this mode" },
      turns: { ...object("turns"), description: "Makes the match [turn-based](turns.md)" },
      schedule: {
        ...listOf(object("scheduled"), LIMIT.LIST_LENGTH),
        description: "What the match itself [does, and when](modes.md#the-schedule)",
      },
      rounds: { ...object("rounds"), description: "Makes the match a series of [rounds](modes.md#rounds)" },
    },
  },

  scheduled: {
    includes: ["template"],
    keys: {
      at: { ...seconds, default: 0, description: "When it first runs, from the end of each countdown" },
      every: { ...period, description: "The time until it runs again. Left out, it runs once a round." },
      do: { ...actions, required: true, description: "What it does" },
    },
  },

  rounds: {
    keys: {
      wins: { ...integer(1, LIMIT.LIST_LENGTH), required: true, description: "How many rounds win the match" },
      limit: {
        ...integer(1, 2 * LIMIT.LIST_LENGTH),
        description: "After this many rounds, the team that has won most wins. Left out, it is `2 x wins - 1`.",
      },
      pause: { ...period, default: 3, description: "The time from the end of a round until everyone is reset" },
      keep: {
        ...listOf(attributeName, LIMIT.LIST_LENGTH),
        description: "Attributes whose base values each entity takes into the next round, such as money",
      },
      do: { ...actions, description: "Run after each reset, before the next countdown" },
    },
  },

  movement: {
    keys: {
      tolerance: {
        ...quantity,
        max: 100,
        default: 0.1,
        description:
          "An entity earns distance at `speed x (1 + tolerance)`, and none while it is held. Refusal: `too_fast`.",
      },
      burst: {
        ...duration,
        default: 1.5,
        description: "How many seconds of unused distance it can keep, so that reports may arrive bunched",
      },
      bounds: {
        ...object("bounds"),
        description: "A box to stay within. Dashes and knockbacks stop at it. Refusal: `out_of_bounds`.",
      },
      max_air_time: {
        ...secondsFormula,
        description: "Seconds for which it may be `airborne`, or above `ground`. Refusal: `air_time`.",
      },
      ground: {
        ...coordinate,
        description: "The height above which it counts as airborne. Put it above the highest floor.",
      },
    },
  },

  bounds: {
    keys: {
      min: { ...vector, required: true, description: "In `bounds`: the lowest corner" },
      max: { ...vector, required: true, description: "In `bounds`: the highest corner" },
    },
  },

  bot: {
    keys: {
      think: {
        ...period,
        default: 0.25,
        description: "The time between decisions, give or take half by the match's seed",
      },
      approach: { ...botTarget, default: "nearest", description: "Whom it walks towards" },
      keep_range: { ...inPlay(quantity), description: "How near it walks. Left out, it stands still." },
      sight: { ...inPlay(quantity), description: "It ignores enemies that are farther away" },
      only: { ...formula, description: "It ignores enemies for which this fails" },
      prefer: { ...formula, description: "It takes the enemy for which this is highest. The bot target breaks ties." },
      goals: {
        ...listOf(object("goal"), LIMIT.SKILLS),
        description: "Where it goes while it has no one to approach: to the first of these that applies",
      },
      switch: {
        ...formula,
        description: "It switches to the first of its [party](roster.md#parties) for which this holds",
      },
      priorities: {
        ...listOf(object("priority"), LIMIT.SKILLS),
        required: true,
        description: "It uses the first of these that it can",
      },
    },
  },

  goal: {
    needsAnyOf: ["tag", "path"],
    keys: {
      tag: { ...tag, description: "It walks to the nearest living entity or object with this tag, of any team" },
      path: {
        ...listOf(vector, LIMIT.LIST_LENGTH),
        min: 1,
        description: "A place, or a lane of several. It follows a lane away from the end nearer to where it began.",
      },
      when: { ...formula, description: "Only if this holds. The target is the entity with the `tag`, or else itself." },
      range: { ...inPlay(quantity), default: 0, description: "How near it walks to the entity, or to the path's end" },
      urgent: { ...flag, default: false, description: "It goes there even if it has someone to approach" },
    },
  },

  priority: {
    keys: {
      skill: { ...id, label: "skill", required: true, description: "The skill to use" },
      target: { ...botTarget, description: "On whom; as `approach`, if left out" },
      range: { ...inPlay(quantity), description: "Only if the target is this near" },
      when: { ...formula, description: "Only if this holds" },
      prefer: { ...formula, description: "In place of the bot's `prefer`, and for allies too" },
      aim: {
        ...choiceOf(BOT_AIM),
        default: "towards",
        description: "Which way it faces, as seen from itself to the target. `away` and `aside` suit a dodge.",
      },
      cancels: {
        ...flag,
        default: false,
        description: "It is tried during another cast too, which it ends if that one's `cancel` allows",
      },
      hold: {
        ...secondsFormula,
        description:
          "How long it holds the skill. Left out, for the hold's `duration`, or where there is none, while `when` holds.",
      },
    },
  },
};

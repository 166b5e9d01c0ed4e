// Characters, their skills, and the skills' timelines.
import { LIMIT } from "./limits.js";
import { targetGroups } from "./targeting.js";
import {
  choiceOf,
  duration,
  effectName,
  elementAmount,
  elementNames,
  flag,
  formula,
  givenTags,
  healthFormula,
  id,
  inPlay,
  integer,
  listOf,
  mapOf,
  number,
  object,
  pairOf,
  period,
  quantity,
  queriedTags,
  seconds,
  secondsFormula,
  tag,
  text,
  triggers,
} from "./types.js";

const SPAWN_SCOPE = { name: "SpawnScope", prefix: "SPAWNS_PER", values: { team: {}, owner: {} } };

const timeWindow = pairOf(inPlay(seconds));

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  character: {
    keys: {
      extends: {
        ...id,
        label: "character",
        description: "Another that it is [built on](roster.md#extending-a-character)",
      },
      attributes: {
        ...mapOf(inPlay(number), LIMIT.ATTRIBUTES),
        description: "Starting values, over the pack's defaults",
      },
      tags: { ...givenTags, description: "Tags that it always has" },
      effects: { ...listOf(effectName, LIMIT.EFFECTS), description: "Effects that it gets at the start of each life" },
      innate: {
        ...mapOf(elementAmount, LIMIT.ELEMENTS),
        description: "Elements that it gets at the start of each life, with their amounts",
      },
      blocked_by: {
        ...queriedTags,
        description: "Tags that stop it from using skills, applying elements, walking and turning",
      },
      interrupted_by: { ...queriedTags, description: "Tags that end its cast" },
      rooted_by: { ...queriedTags, description: "Tags that stop it from walking" },
      immune_to: {
        ...queriedTags,
        description: "Tags of hits and effects that do nothing to it. `Hit` matches every hit.",
      },
      applies: {
        ...object("element_grant"),
        description: "What its player may do with an `element` command; nothing, if left out",
      },
      triggers: { ...triggers, description: "Its own [triggers](rules-reference.md#triggers)" },
      skills: {
        ...mapOf(object("skill"), LIMIT.SKILLS, id),
        description: "Its skills, by the names that commands use",
      },
      bot: { ...object("bot"), description: "How a [bot](matches.md#bots) plays it" },
      lifetime: { ...inPlay(duration), description: "For one that is spawned: how long it stays" },
      spawn_limit: {
        ...inPlay(integer(1, LIMIT.SPAWNED)),
        description: "For one that is spawned: how many there may be before the oldest goes",
      },
      spawn_limit_per: {
        ...choiceOf(SPAWN_SCOPE),
        default: "team",
        description: "Whether `spawn_limit` counts those of a `team`, or those of one `owner`",
      },
      passes: {
        ...formula,
        description: "For a [part](roster.md#parts): the share of its lost health that its carrier loses too",
      },
      neutral: {
        ...flag,
        default: false,
        description: "It fights, but is no [contestant](matches.md#contestants). Its team is `neutral` by default.",
      },
      object: {
        ...flag,
        default: false,
        description:
          "A thing such as a bomb, and no [contestant](matches.md#contestants). Hits only fire its triggers. Bots ignore it, and so do areas, rays, projectiles and hits with `max_targets`; a `target` shape always reaches it, as does anything with `objects`. Clients get only its built-in attributes.",
      },
      barrier: {
        ...targetGroups,
        description: "For an object: whose projectiles [end on it](places.md#walls-and-surfaces)",
      },
    },
  },

  element_grant: {
    keys: {
      elements: { ...elementNames, required: true, description: "What the player may apply" },
      max_amount: { ...elementAmount, default: 1, description: "The greatest amount" },
      max_duration: { ...duration, description: "The longest duration; the element's own, if left out" },
      range: { ...inPlay(quantity), description: "How far the target may be; any distance, if left out" },
      cooldown: { ...inPlay(seconds), default: 0, description: "The time between applications" },
      damage: { ...healthFormula, default: 0, description: "The damage of each. A player never chooses it." },
      targets: {
        ...targetGroups,
        description:
          "Whom they may be applied to. Left out, enemies, and allies too where the pack has `friendly_fire`.",
      },
    },
  },

  skill: {
    includes: ["step"],
    needsAnyOf: ["duration", "combo"],
    keys: {
      cooldown: {
        ...secondsFormula,
        default: 0,
        description: "Seconds for one charge to return. Refusal: `cooldown`.",
      },
      charges: {
        ...integer(1, LIMIT.STACKS),
        default: 1,
        description: "How many uses it stores. They return one after another.",
      },
      cooldown_tag: { ...tag, description: "A character's skills with one tag share a cooldown" },
      cost: {
        ...mapOf(healthFormula, LIMIT.MODIFIERS),
        description: "What it takes from each attribute. A cost in `health` never kills. Refusal: `cost`.",
      },
      requires: { ...queriedTags, description: "The caster must have all of these. Refusal: `blocked`." },
      blocked_by: { ...queriedTags, description: "The caster must have none of these. Refusal: `blocked`." },
      airborne: {
        ...flag,
        description:
          "`true` for only in the air, `false` for only on the ground. Refusals: `not_airborne`, `airborne`.",
      },
      range: { ...inPlay(quantity), description: "How far its target or point may be. Refusal: `out_of_range`." },
      targets: { ...targetGroups, default: "any", description: "Whom it may be aimed at. Refusal: `bad_target`." },
      tags: { ...givenTags, description: "Tags of the skill and its hits" },
      grants: { ...givenTags, description: "Tags that the caster has during the cast" },
      interrupted_by: { ...queriedTags, description: "Tags that end it, beside the character's" },
      unblockable: {
        ...flag,
        default: false,
        description: "The character's `blocked_by` and `interrupted_by` do not count",
      },
      speed: {
        ...inPlay(quantity),
        min: 0.01,
        max: 100,
        default: 1,
        description: "Divides its `duration`, `at`, `every`, `window` and `cancel`, in every step",
      },
      known: {
        ...flag,
        default: true,
        description: "If `false`, it must be [learned](roster.md#loadouts). Refusal: `blocked`.",
      },
      channel: { ...flag, default: false, description: "Walking or a `cancel` command ends it" },
      when: { ...formula, description: "It can be used only if this holds. Refusal: `condition`." },
      hold: {
        ...object("hold"),
        description: "A press [holds it](skill-controls.md#hold-and-release), and its timeline starts on release",
      },
      recast: {
        ...object("recast"),
        description: "Makes it the [second press](skill-controls.md#recasts) of another skill",
      },
      toggle: {
        ...effectName,
        description: "A press gives the caster this effect, and [the next](skill-controls.md#toggles) takes it away",
      },
      combo: {
        ...listOf(object("combo_step"), LIMIT.LIST_LENGTH),
        min: 1,
        description: "Steps, each with its own `animation`, `duration`, `window`, `cancel`, `hits` and `actions`",
      },
    },
  },

  step: {
    keys: {
      animation: {
        ...text,
        max: LIMIT.ANIMATION_LENGTH,
        description: "Passed to clients; the skill's name, if left out",
      },
      duration: {
        ...inPlay(seconds),
        description:
          "How long the caster is locked. Required in a combo's step, and in a skill with no `combo`. Refusal: `locked`.",
      },
      cancel: {
        ...timeWindow,
        description: "`[from, to]`: in this part of the cast, another skill or a `cancel` command may end it",
      },
      hits: { ...listOf(object("timeline_hit"), LIMIT.LIST_LENGTH), description: "The hits on its timeline" },
      actions: { ...listOf(object("timeline_action"), LIMIT.LIST_LENGTH), description: "The actions on its timeline" },
    },
  },

  hold: {
    includes: ["step"],
    keys: {
      min: { ...inPlay(seconds), default: 0, description: "An earlier release waits until this time" },
      grants: { ...givenTags, description: "Tags that the caster has only while it holds" },
    },
  },

  recast: {
    keys: {
      of: { ...id, label: "skill", required: true, description: "The skill whose press uses this one instead" },
      effect: {
        ...effectName,
        required: true,
        description: "The window: the caster must have it, and each use takes a stack",
      },
      at_source: {
        ...flag,
        default: false,
        description: "Its target is that effect's source, whatever the press names",
      },
    },
  },

  combo_step: {
    includes: ["step"],
    needsAnyOf: ["duration"],
    keys: {
      window: {
        ...timeWindow,
        description: "`[from, to]`: when a press leads to the next step. Every step but the last needs one.",
      },
    },
  },

  timing: {
    keys: {
      at: { ...inPlay(seconds), default: 0, description: "When it happens, from the start of the skill or step" },
      repeat: { ...object("repeat"), description: "Makes it happen several times" },
    },
  },

  repeat: {
    keys: {
      every: { ...inPlay(period), required: true, description: "In `repeat`: the time from each to the next" },
      times: { ...inPlay(integer(1, LIMIT.LIST_LENGTH)), required: true, description: "In `repeat`: how many in all" },
    },
  },

  timeline_hit: {
    includes: ["timing", "hit"],
    needsAnyOf: ["shape", "reported"],
    keys: {
      when: { ...formula, description: "It happens only if this holds" },
    },
  },

  timeline_action: { includes: ["timing", "action"], keys: {} },
};

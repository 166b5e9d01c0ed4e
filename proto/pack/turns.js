// Turns, which a mode may have.
import { LIMIT } from "./limits.js";
import { choiceOf, duration, flag, formula, healthFormula, mapOf, period, queriedTags } from "./types.js";

const TURNS_BY = { name: "TurnsBy", prefix: "TURNS_BY", values: { entity: {}, team: {} } };
const DAY = 86400;

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  turns: {
    keys: {
      order: {
        ...formula,
        description:
          "Worked out for each entity as a cycle starts. The highest goes first, and of equals the oldest. It may roll.",
      },
      by: {
        ...choiceOf(TURNS_BY),
        default: "entity",
        description: "`team`: a team's members act at the same time, in the place of the first of them",
      },
      only: { ...formula, description: "An entity has a place in a cycle only if this holds as the cycle starts" },
      time_limit: { ...period, description: "Seconds after which a turn ends by itself; never, if left out" },
      refill: {
        ...mapOf(formula, LIMIT.MODIFIERS),
        description: "What is added to each attribute as a turn starts, up to its `max`",
      },
      move_cost: {
        ...mapOf(healthFormula, LIMIT.MODIFIERS),
        description:
          "What walking takes from each attribute, for each unit of distance. Refusal: `cost`. Left out, an entity may walk as far as its `speed` in each turn. Refusal: `too_fast`.",
      },
      skipped_by: {
        ...queriedTags,
        description: "Tags that end an entity's turn at once; its character's `blocked_by`, if left out",
      },
      anytime: { ...queriedTags, description: "Skills with one of these tags may be used out of turn" },
      instant: {
        ...flag,
        default: false,
        description: "After a command, the match's time leaps to when a player next has to act",
      },
      idle_timeout: {
        ...duration,
        max: 30 * DAY,
        default: 7 * DAY,
        description: "How long past `time_limit` the match waits with no command or stream before it ends as `idle`",
      },
    },
  },
};

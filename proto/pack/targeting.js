// Whom a hit or an area reaches: its shape, how the shape is delivered, and filters.
import { LIMIT } from "./limits.js";
import {
  actions,
  choiceOf,
  duration,
  flag,
  formula,
  inPlay,
  integer,
  listOf,
  object,
  period,
  place,
  quantity,
  tag,
  vector,
} from "./types.js";

const TARGET_GROUP = { name: "TargetGroup", prefix: "TARGETS", values: { enemy: {}, ally: {}, self: {}, any: {} } };

export const targetGroups = listOf(choiceOf(TARGET_GROUP), Object.keys(TARGET_GROUP.values).length);

const SHAPE_TYPE = {
  name: "ShapeType",
  prefix: "SHAPE",
  values: {
    target: {
      description: "The named target, if it is still in range",
      without: ["around", "toward", "offset"],
      with: {
        range: { ...inPlay(quantity), description: "How far it may be; any distance, if left out" },
      },
    },
    sphere: {
      description: "A sphere around the origin",
      with: {
        radius: { ...inPlay(quantity), required: true, description: "Its radius" },
      },
    },
    box: {
      description: "A box centred on the origin, which stays level",
      with: {
        size: {
          ...inPlay(vector),
          min: 0,
          required: true,
          description: "Its whole size. `x` is its length along the facing.",
        },
      },
    },
    cone: {
      description: "A cone along the facing",
      with: {
        range: { ...inPlay(quantity), required: true, description: "Its length" },
        angle: { ...inPlay(quantity), max: 360, required: true, description: "The whole opening, in degrees" },
      },
    },
    ray: {
      description: "A cylinder along the facing, and only its first target unless `max_targets` says more",
      with: {
        range: { ...inPlay(quantity), required: true, description: "Its length" },
        radius: { ...inPlay(quantity), default: 0.5, description: "Its radius" },
      },
    },
  },
};

// Half a turn in each of a projectile's 20 ms steps.
const MAX_HOMING = 9000;

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  shape: {
    keys: {
      type: { ...choiceOf(SHAPE_TYPE), label: "shape type", required: true, description: "The kind of shape" },
      around: {
        ...place,
        description: "Its origin. Left out, it is the source in a skill's timeline, and the target elsewhere.",
      },
      toward: { ...place, description: "What it faces, in place of the source's facing" },
      offset: {
        ...inPlay(vector),
        description: "Moves the origin as seen by a caster who faces +x, and turns with the facing",
      },
    },
  },

  targeting: {
    keys: {
      shape: {
        ...object("shape"),
        description: "Where it lands. Required in a skill's timeline. Elsewhere it is the target alone, if left out.",
      },
      sweep: {
        ...object("timed_delivery"),
        description:
          "A sphere or box follows the caster, and lands once on each that it meets. With a `dash` action, it hits along the path.",
      },
      projectile: {
        ...object("projectile"),
        description:
          "A sphere flies along the facing. With a `target` shape it [follows its target](places.md#projectiles).",
      },
      zone: {
        ...object("zone"),
        description: "The shape stays in place, and strikes at its start and then at intervals",
      },
      telegraph: { ...object("timed_delivery"), description: "Marks a place, and strikes it once at the end" },
      bounce: {
        ...object("bounce"),
        description: "It [goes on](places.md#chains) from its last target to the nearest that it has not reached yet",
      },
      reported: {
        ...flag,
        default: false,
        description: "Only in a skill's `hits`. It has no shape or time: the backend names the targets.",
      },
    },
  },

  filters: {
    keys: {
      targets: {
        ...targetGroups,
        description:
          "Whom it may reach. Left out, a shape reaches enemies, and allies too where the pack has `friendly_fire`.",
      },
      only: { ...formula, description: "A condition on each target" },
      max_targets: {
        ...inPlay(integer(1, LIMIT.ENTITIES + LIMIT.SPAWNED)),
        description:
          "The nearest that pass; of those equally near, the oldest. A projectile goes by its `pierce` instead.",
      },
      skip_target: { ...flag, default: false, description: "Leaves out the named target" },
      dead: { ...flag, default: false, description: "Reaches the dead in place of the living, for `revive`" },
      objects: {
        ...flag,
        default: false,
        description: "Also reaches [objects](places.md#walls-and-surfaces), of any team",
      },
    },
  },

  bounce: {
    keys: {
      times: { ...inPlay(integer(0, LIMIT.BOUNCES)), required: true, description: "How often it may bounce" },
      range: { ...inPlay(quantity), required: true, description: "How far it looks for the next target" },
    },
  },

  delivery: { keys: { cue: { ...tag, description: "What clients draw for a projectile, a zone or a telegraph" } } },

  timed_delivery: {
    includes: ["delivery"],
    keys: {
      duration: { ...inPlay(duration), required: true, description: "How long a sweep, a zone or a telegraph lasts" },
    },
  },

  zone: {
    includes: ["timed_delivery"],
    keys: {
      every: { ...inPlay(period), required: true, description: "The time between a zone's strikes" },
    },
  },

  projectile: {
    includes: ["delivery"],
    keys: {
      speed: { ...inPlay(quantity), min: 0.001, required: true, description: "How far a projectile flies in a second" },
      range: { ...inPlay(quantity), required: true, description: "How far it flies in all" },
      pierce: {
        ...inPlay(integer(0, LIMIT.ENTITIES)),
        default: 0,
        description: "How many targets it passes through. It stops at the next.",
      },
      homing: {
        ...inPlay(quantity),
        max: MAX_HOMING,
        default: 0,
        description: "Degrees a second by which it may turn towards its target",
      },
      returns: {
        ...flag,
        default: false,
        description: "Once spent, it [flies back](places.md#projectiles) to its source, through everyone in its way",
      },
      on_end: { ...actions, description: "Run where it ends, with no target" },
    },
  },
};

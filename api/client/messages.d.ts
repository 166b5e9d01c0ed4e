// Generated from proto/definitions by proto/generate/index.js. Do not edit.
import type { Vector } from "./protocol.js";

/** One of the entities with which a match begins. */
export interface EntitySetup {
  id: string;
  /** One of the pack's characters. */
  character: string;
  /** Its own id by default, or `neutral` for a neutral character. */
  team?: string;
  /** Whether the pack's bot plays it. Default: `false`. */
  bot?: boolean;
  /** The origin by default. */
  position?: Partial<Vector>;
  facing?: Partial<Vector>;
  /** Starting values, in place of the character's. */
  attributes?: Record<string, number>;
  /** It gets these at the start of each life. */
  effects?: string[];
  /** It always has these. */
  tags?: string[];
  /** It knows only these of its character's skills. */
  skills?: string[];
  /** An earlier entity, whose team, place and token it shares. */
  party?: string;
}

/** The body of a request that creates a match. */
export interface Setup {
  /** A pack's name. */
  rules: string;
  /** One of the pack's modes. Without one the match runs until it is deleted or idle. */
  mode?: string;
  /** A manual clock moves only by `advance`. Default: `real_time`. */
  clock?: "real_time" | "manual";
  /** Securely random if left out. Tokens never see it. */
  seed?: number;
  /** Gives damage events their `factors`. Default: `false`. */
  explain?: boolean;
  entities?: EntitySetup[];
}

interface CommandFields {
  /** Presses a skill. A press within the input buffer or a combo's window is queued. */
  skill: {
    target?: string;
    skill: string;
    /** A direction to face; by default towards the point or the target. */
    aim?: Partial<Vector>;
    /** A place, for a skill that lands on one. */
    point?: Partial<Vector>;
    /** The match time that the player was looking at. Targets are rewound to it, by 0.2 s at most. */
    seen?: number;
    /** For a skill that is held. It is released after this long, with no `release` command. */
    hold?: number;
  };
  /** A hit that applies an element. A player is limited by its character's `applies`. */
  element: {
    target: string;
    element: string;
    /** The match time that the player was looking at. Targets are rewound to it, by 0.2 s at most. */
    seen?: number;
    /** How much of an element. Default: `1`. */
    amount?: number;
    /** In place of the element's own. */
    duration?: number;
    /** Backend only. Replaces attack times multiplier. Default: `0`. */
    damage?: number;
    /** Backend only. The hit's tags. */
    tags?: string[];
    /** Backend only. One of the pack's counters, as an internal cooldown. */
    icd?: string;
    /** Hits with one `icd` and one `icd_tag` count together. */
    icd_tag?: string;
  };
  /** Reports where an entity is. A player's report is checked against the pack's `movement`. */
  move: {
    position?: Partial<Vector>;
    facing?: Partial<Vector>;
    airborne?: boolean;
  };
  /** The entity dies and does not come back. */
  forfeit: {};
  /** Changes nothing, and answers with the match's `time`. */
  ping: {};
  /** Moves a manual clock, running all that is due up to and including the new time. Backend only. */
  advance: {
    seconds: number;
  };
  /** Puts one of the pack's effects on the target. Backend only. */
  effect: {
    target: string;
    /** In place of the effect's own. */
    duration?: number;
    effect: string;
    /** In place of the effect's own. */
    magnitude?: number;
    /** Default: `1`. */
    stacks?: number;
  };
  /** Takes away the target's effects and elements that match a tag. Backend only. */
  cleanse: {
    target: string;
    /** All by default. */
    stacks?: number;
    tag: string;
  };
  /** Reports whom a `reported` hit of a running cast has touched. Each is hit once. Backend only. */
  hit: {
    /** From `skill_started`. */
    cast: number;
    /** Its index in the skill's `hits`. Default: `0`. */
    hit?: number;
    targets: string[];
  };
  /** Brings a dead entity back where it lies. Backend only. */
  revive: {
    /** Full by default. */
    health?: number;
  };
  /** Adds an entity, as in `EntitySetup`, and answers with its token. Backend only. */
  add: {
    position?: Partial<Vector>;
    facing?: Partial<Vector>;
    character: string;
    team?: string;
    bot?: boolean;
    attributes?: Record<string, number>;
    effects?: string[];
    tags?: string[];
    skills?: string[];
    party?: string;
  };
  /** Takes an entity out of the match. Backend only. */
  remove: {};
  /** Hands an entity to its bot, or back to its player. Backend only. */
  bot: {
    bot: boolean;
  };
  /** Ends the match. Backend only. */
  end: {
    /** A team. */
    winner?: string;
    /** Where there is no winner. Default: `deleted`. */
    cause?: "deleted" | "idle";
  };
  /** Ends the entity's turn, once what it has begun has played out. */
  end_turn: {};
  /**
   * Releases the skill that is held. It keeps the press's target and point, unless it may use those given
   * here.
   */
  release: {
    target?: string;
    /** Only this skill; by default whichever is held. */
    skill?: string;
    aim?: Partial<Vector>;
    point?: Partial<Vector>;
    /** The match time that the player was looking at. Targets are rewound to it, by 0.2 s at most. */
    seen?: number;
  };
  /** Drops a queued press, and ends a cast that is a `channel` or is in its `cancel` window. */
  cancel: {};
  /** Adds to an entity's loadout. Backend only. */
  equip: {
    /** It gets these now and in each life. */
    effects?: string[];
    /** It has these from now on. */
    tags?: string[];
    /** It learns these. */
    skills?: string[];
  };
  /** Takes from an entity's loadout. What it does not have is ignored. Backend only. */
  unequip: {
    /** It loses one of each. */
    effects?: string[];
    /** It loses these. */
    tags?: string[];
    /** It forgets these. */
    skills?: string[];
  };
  /** Puts another member of the entity's party on the field. */
  switch: {
    target: string;
  };
}

export type CommandType = keyof CommandFields;

/** A player's token may leave `entity` out. An `id` makes a retry safe. */
export type Command<Type extends CommandType = CommandType> = {
  [T in Type]: { type: T; id?: string; entity?: string } & CommandFields[T];
}[Type];

/** An attached element. After t seconds the amount has fallen by `decay * t + acceleration * t * t / 2`. */
export interface Gauge {
  target: string;
  element: string;
  /** What is attached; in `element_removed`, what was taken. */
  amount: number;
  /** Until it is gone; absent if never. */
  duration?: number;
  decay?: number;
  acceleration?: number;
}

/** A lasting effect as it stands. */
export interface EffectState {
  /** Null where no one did it. */
  source: string | null;
  target: string;
  effect: string;
  /** The same from its application to its removal. */
  instance: number;
  stacks: number;
  magnitude: number;
  /** What is left; absent if infinite. */
  duration?: number;
  /** What is left. */
  shield?: number;
  cue?: string;
}

/** What projectiles and zones have in common. */
export interface Volume {
  instance: number;
  position: Vector;
  facing: Vector;
  source: string | null;
  skill?: string;
  cast?: number;
  /** What to draw. */
  cue?: string;
  /** What is left, at most. */
  duration?: number;
  radius?: number;
}

/** A reaction that a hit sets off. */
export interface Reaction {
  /** Null where no one did it. */
  source: string | null;
  target: string;
  reaction: string;
  /** The element that was attached. */
  existing: string;
  /** The element that the hit brought. */
  element?: string;
  multiplier: number;
}

/** Something for clients to show or play. */
export interface Cue {
  source: string | null;
  /** Null where there is none, or it has left. */
  target: string | null;
  cue: string;
  /** A reaction's damage, an effect's magnitude, or what the action gives. */
  magnitude: number;
  /** For a lasting cue: its effect's. */
  instance?: number;
}

/** A projectile in flight. */
export interface Projectile {
  instance: number;
  position: Vector;
  facing: Vector;
  source: string | null;
  skill?: string;
  cast?: number;
  /** What to draw. */
  cue?: string;
  /** What is left, at most. */
  duration?: number;
  radius?: number;
  speed: number;
  /** Whom it homes on. */
  target?: string;
}

/** A zone or a telegraph. */
export interface Zone {
  instance: number;
  position: Vector;
  facing: Vector;
  source: string | null;
  skill?: string;
  cast?: number;
  /** What to draw. */
  cue?: string;
  /** What is left, at most. */
  duration?: number;
  radius?: number;
  shape: "sphere" | "box" | "cone" | "ray";
  /** Of a cone or a ray. */
  range?: number;
  /** A cone's whole opening, in degrees. */
  angle?: number;
  /** Of a box; x lies along `facing`. */
  size?: Vector;
  /** It is a warning, and lands when its time is up. */
  telegraph?: boolean;
}

interface EventFields {
  /** A cast begins. */
  skill_started: {
    source: string;
    skill: string;
    animation: string;
    /** Ties the cast's later events to it. */
    cast: number;
    combo_step?: number;
    target?: string;
    duration?: number;
    /** Of the charge that it used. */
    cooldown?: number;
    facing: Vector;
    point?: Vector;
    /** It is held, for `duration` at most. The release starts another cast. */
    holding?: boolean;
    /** For a release: how long it was held. */
    held?: number;
  };
  /** One of a cast's hits lands. */
  skill_hit: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    skill: string;
    cast: number;
  };
  /** A cast ends early. One that runs its time has no event. */
  skill_interrupted: {
    source: string;
    skill: string;
    cast: number;
    /** `cancelled`, `interrupted`, `moved`, `died`, `removed`, `switched`, or the tag that stopped it. */
    cause: string;
  };
  /** A queued press will not start. */
  skill_dropped: {
    source: string;
    skill: string;
    /** `replaced`, an interruption's cause, or a problem's code. */
    cause: string;
  };
  /**
   * A rule changes a cooldown. It also follows `skill_started`, for each other skill on the same cooldown,
   * and for a skill with charges.
   */
  cooldown_changed: {
    target: string;
    skill: string;
    /** For one charge. */
    cooldown: number;
    /** Until all its charges are back. */
    full: number;
    max_charges: number;
  };
  /** An element attaches or is topped up. */
  element_applied: Gauge & {
    source?: string;
  };
  /** A gauge's rate of decay changes. */
  element_changed: Gauge;
  /** Some or all of a gauge is taken. */
  element_removed: Gauge & {
    remaining: number;
    cause: "reaction" | "expired" | "drained" | "removed" | "died";
  };
  /** A hit matches one of the pack's reactions. */
  reaction: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    reaction: string;
    /** The element that was attached. */
    existing: string;
    /** The element that the hit brought. */
    element?: string;
    multiplier: number;
  };
  /** Something for clients to show or play. */
  cue: {
    source: string | null;
    /** Null where there is none, or it has left. */
    target: string | null;
    cue: string;
    location: Vector;
    /** A reaction's damage, an effect's magnitude, or what the action gives. */
    magnitude: number;
    /** It goes on until `cue_ended`. */
    lasting?: boolean;
    /** For a lasting cue: its effect's. */
    instance?: number;
  };
  /** A lasting cue stops. */
  cue_ended: {
    target: string;
    cue: string;
    instance: number;
  };
  /** The target takes damage. There is one for each hit and target. */
  damage: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    /** After shields. */
    amount: number;
    /** What is left. */
    health: number;
    element?: string;
    skill?: string;
    cast?: number;
    /** The reaction that changed the amount. */
    reaction?: string;
    /** The hit's label, or the reaction or effect that dealt it. */
    cause?: string;
    /** What shields took. */
    absorbed?: number;
    critical?: boolean;
    /** The attached entity that passed it on. */
    part?: string;
  };
  /** Health is restored. */
  healed: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    amount: number;
    health: number;
    cause?: string;
  };
  /** A hit or an effect is resisted. */
  immune: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    element?: string;
    effect?: string;
    cast?: number;
  };
  /** The target dies; the source is its killer. */
  died: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    /** Until it comes back. */
    respawn?: number;
    /** The side that the source struck for, if it is no longer on it. */
    team?: string;
    /** It is no contestant, though no entity owns it. */
    unscored?: boolean;
  };
  /** The target is alive again. */
  revived: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    health: number;
  };
  /** A lasting effect begins, or is applied again. */
  effect_applied: EffectState;
  /** An effect loses stacks or some of its shield. */
  effect_changed: EffectState;
  /** An effect ends. */
  effect_removed: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    effect: string;
    /** The same from its application to its removal. */
    instance: number;
    cause: "expired" | "removed" | "broken" | "lapsed" | "died" | "switched";
  };
  /** An attribute changes. Health has this event only where a lower `max_health` cuts it. */
  attribute_changed: {
    target: string;
    attribute: string;
    value: number;
  };
  /** An entity moves, turns, jumps or lands. Only what has changed is given. */
  moved: {
    target: string;
    position?: Vector;
    facing?: Vector;
    airborne?: boolean;
    /** The server moves it there, in a straight line, over `duration`. */
    destination?: Vector;
    duration?: number;
    cause?: "dash" | "push" | "teleport";
  };
  /** A projectile sets off along `facing`. */
  projectile_launched: Volume & {
    speed: number;
    /** Whom it homes on. */
    target?: string;
  };
  /** A homing projectile changes course. */
  projectile_turned: {
    instance: number;
    position: Vector;
    facing: Vector;
  };
  /** A projectile is spent. */
  projectile_ended: {
    instance: number;
    position: Vector;
    facing: Vector;
  };
  /** A zone or a telegraph appears. */
  zone_started: Volume & {
    shape: "sphere" | "box" | "cone" | "ray";
    /** Of a cone or a ray. */
    range?: number;
    /** A cone's whole opening, in degrees. */
    angle?: number;
    /** Of a box; x lies along `facing`. */
    size?: Vector;
    /** It is a warning, and lands when its time is up. */
    telegraph?: boolean;
  };
  /** A zone or a telegraph is gone. */
  zone_ended: {
    instance: number;
  };
  /** The target joins; the source spawned it. `attribute_changed` follows for its other non-zero attributes. */
  entity_added: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
    character: string;
    team: string;
    position: Vector;
    facing: Vector;
    health: number;
    max_health: number;
    bot?: boolean;
    /** Its lifetime. */
    duration?: number;
    /** It is no contestant, though no entity owns it. */
    unscored?: boolean;
    /** What it is attached to. */
    carrier?: string;
    /** The leader of its party. It starts off the field, where that party is. */
    party?: string;
  };
  /** An entity leaves. */
  entity_removed: {
    target: string;
    cause: "removed" | "despawned" | "died" | "expired" | "evicted" | "reset";
  };
  /** A bot takes an entity over, or hands it back. */
  bot_changed: {
    target: string;
    bot: boolean;
  };
  /** An entity gives up. */
  forfeited: {
    target: string;
  };
  /** The source helped to kill the target. */
  assist: {
    /** Null where no one did it. */
    source: string | null;
    target: string;
  };
  /** A mode's countdown ends. */
  match_started: {
    /** The time limit. */
    duration?: number;
  };
  /** The match ends. It is the last event. */
  match_ended: {
    /** A team. */
    winner: string | null;
    /**
     * `deleted`: the backend ended it with no winner. `idle`: no command or stream for too long. `runaway`: its
     * rules did too much work. `aborted`: it could not be recovered.
     */
    cause: "victory" | "draw" | "time_limit" | "deleted" | "idle" | "runaway" | "aborted";
  };
  /** A formula failed, or the pack asked for more than a limit allows and that part was skipped. */
  rule_fault: {
    /** A formula that fails gives 0. */
    cause:
      | "chain_depth"
      | "chain_steps"
      | "too_many_effects"
      | "too_many_entities"
      | "too_many_timers"
      | "too_many_volumes"
      | "division_by_zero"
      | "negative_root"
      | "overflow";
    /** Where in the pack. */
    place: string;
  };
  /** Before a cycle's first turn, for each entity whose place in the order of turns changes. */
  order_changed: {
    target: string;
    /** Entities with one place act together. Absent where it takes no turns. */
    place?: number;
  };
  /** A cycle begins, in which each place in the order has one turn. */
  cycle_started: {
    cycle: number;
  };
  /** The target may act. */
  turn_started: {
    target: string;
    /** The time limit. */
    duration?: number;
  };
  /** The target's turn is over, and what lasts on it has one turn less. */
  turn_ended: {
    target: string;
    /** `done`: its player or bot ended it. `blocked`: a tag did, such as a stun's. `action`: the rules did. */
    cause: "done" | "time_limit" | "blocked" | "died" | "action";
  };
  /** The target is dead or off the field when its turn comes. It counts as a turn that starts and ends. */
  turn_skipped: {
    target: string;
  };
  /** A variable of the match or of a team changes. A team that joins late gets one for each. */
  variable_changed: {
    team?: string;
    variable: string;
    value: number;
  };
  /** A round's countdown ends. From the second round on, teams' `kills` and `deaths` start again from 0. */
  round_started: {
    round: number;
    /** The time limit. */
    duration?: number;
  };
  /** A round is decided. Unless it was the last, the match is in a countdown again. */
  round_ended: {
    round: number;
    /** A team. */
    winner: string | null;
    cause: "victory" | "draw" | "time_limit";
    /** Until the next round starts. */
    next?: number;
  };
  /** The target gains or loses one effect, tag or skill of its loadout. It also follows `entity_added`. */
  loadout_changed: {
    target: string;
    effect?: string;
    tag?: string;
    skill?: string;
    lost?: boolean;
  };
  /** The target takes the field from the source, another member of its party. Its `moved` follows. */
  switched: {
    source: string;
    target: string;
    /** Until the party may switch again. */
    cooldown?: number;
  };
}

export type EventType = keyof EventFields;

interface EventHeader<Type> {
  seq: number;
  time: number;
  type: Type;
  command?: string;
  /** With `explain`: how it was worked out, a factor a line, indented by two spaces a level. */
  factors?: string;
}

/** Narrow it by `type`, and ignore types that you do not know. */
export type MatchEvent<Type extends EventType = EventType> = { [T in Type]: EventHeader<T> & EventFields[T] }[Type];

export {};

// The messages of the HTTP and WebSocket API, as openapi.yaml states them. Times are seconds.

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export interface EntitySetup {
  id: string;
  character: string;
  team?: string;
  bot?: boolean;
  position?: Partial<Vector>;
  facing?: Partial<Vector>;
  attributes?: Record<string, number>;
}

export interface MatchSetup {
  rules: string;
  mode?: string;
  clock?: "real_time" | "manual";
  seed?: number;
  /** Gives `damage` events their `factors`. */
  explain?: boolean;
  entities?: EntitySetup[];
}

export interface Tokens {
  id: string;
  instance: string;
  tokens: Record<string, string>;
  spectator_token: string;
}

export interface Movement {
  position?: Partial<Vector>;
  facing?: Partial<Vector>;
  airborne?: boolean;
}

/** A player's token may leave `entity` out. */
export type Command = { id?: string; entity?: string } & (
  | { type: "skill"; skill: string; target?: string; aim?: Partial<Vector>; point?: Partial<Vector>; seen?: number }
  | {
      type: "element";
      target: string;
      element: string;
      amount?: number;
      duration?: number;
      damage?: number;
      tags?: string[];
      icd?: string;
      icd_tag?: string;
      seen?: number;
    }
  | ({ type: "move" } & Movement)
  | { type: "forfeit" | "ping" | "remove" }
  | { type: "advance"; seconds: number }
  | { type: "effect"; target: string; effect: string; duration?: number; magnitude?: number; stacks?: number }
  | { type: "cleanse"; target: string; tag: string; stacks?: number }
  | { type: "hit"; cast: number; hit?: number; targets: string[] }
  | { type: "revive"; health?: number }
  | ({ type: "add" } & Omit<EntitySetup, "id">)
  | { type: "bot"; bot: boolean }
  | { type: "end"; winner?: string; cause?: "deleted" | "idle" }
);

interface Accepted {
  command: string;
  queued?: boolean;
  /** An `advance` stopped early. */
  partial?: boolean;
  /** Of `ping` and `advance`. */
  time?: number;
  /** Of `add`. */
  tokens?: Record<string, string>;
}

export interface Answer extends Accepted {
  events: MatchEvent[];
}

export interface Reply extends Accepted {
  status: number;
  seq: number;
}

export interface Problem {
  status: number;
  code: string;
  detail: string;
  position?: Vector;
  faults?: string[];
}

interface Parties {
  source: string | null;
  target: string;
}

/** It falls by `decay` a second, and that rate rises by `acceleration`. */
export interface Gauge {
  target: string;
  element: string;
  amount: number;
  duration?: number;
  decay?: number;
  acceleration?: number;
}

export interface Effect extends Parties {
  effect: string;
  instance: number;
  stacks: number;
  magnitude: number;
  duration?: number;
  shield?: number;
  cue?: string;
}

export interface Cue {
  source: string | null;
  /** Null where there is none, or it has left. */
  target: string | null;
  cue: string;
  magnitude: number;
  instance?: number;
}

export interface Cast {
  cast: number;
  skill: string;
  animation: string;
  /** When it began. */
  time: number;
  duration: number;
  combo_step?: number;
  target?: string;
  point?: Vector;
}

export interface Cooldown {
  skill: string;
  /** Until it can be used; 0 while it has a charge. */
  remaining: number;
  /** Until every charge is back. */
  full: number;
  /** What one charge takes. */
  cooldown: number;
  charges: number;
  max_charges: number;
}

interface Volume {
  instance: number;
  source: string | null;
  position: Vector;
  facing: Vector;
  skill?: string;
  cast?: number;
  cue?: string;
  duration?: number;
  radius?: number;
}

export interface Projectile extends Volume {
  speed: number;
  target?: string;
}

export interface Zone extends Volume {
  shape: "sphere" | "box" | "cone" | "ray";
  range?: number;
  angle?: number;
  size?: Vector;
  telegraph?: boolean;
}

export interface Reaction extends Parties {
  reaction: string;
  existing: string;
  element?: string;
  multiplier: number;
}

interface EventFields {
  skill_started: Omit<Cast, "duration"> & { source: string; duration?: number; cooldown?: number; facing: Vector };
  skill_hit: Parties & { skill: string; cast: number };
  skill_interrupted: { source: string; skill: string; cast: number; cause: string };
  skill_dropped: { source: string; skill: string; cause: string };
  cooldown_changed: { target: string } & Omit<Cooldown, "remaining" | "charges">;
  element_applied: Gauge & { source?: string };
  element_changed: Gauge;
  /** `amount` is what was taken. */
  element_removed: Gauge & { remaining: number; cause: string };
  reaction: Reaction;
  cue: Cue & { location: Vector; lasting?: boolean };
  cue_ended: { target: string; cue: string; instance: number };
  damage: Parties & {
    amount: number;
    health: number;
    element?: string;
    skill?: string;
    cast?: number;
    reaction?: string;
    cause?: string;
    absorbed?: number;
    critical?: boolean;
  };
  healed: Parties & { amount: number; health: number; cause?: string };
  immune: Parties & { element?: string; effect?: string; cast?: number };
  died: Parties & { respawn?: number };
  revived: Parties & { health: number };
  effect_applied: Effect;
  effect_changed: Effect;
  effect_removed: Parties & { effect: string; instance: number; cause: string };
  attribute_changed: { target: string; attribute: string; value: number };
  moved: {
    target: string;
    position?: Vector;
    facing?: Vector;
    airborne?: boolean;
    destination?: Vector;
    duration?: number;
    cause?: string;
  };
  projectile_launched: Projectile;
  projectile_turned: { instance: number; position: Vector; facing: Vector };
  projectile_ended: { instance: number; position: Vector; facing: Vector };
  zone_started: Zone;
  zone_ended: { instance: number };
  entity_added: Parties & {
    character: string;
    team: string;
    position: Vector;
    facing: Vector;
    health: number;
    max_health: number;
    bot?: boolean;
    duration?: number;
  };
  entity_removed: { target: string; cause: string };
  bot_changed: { target: string; bot: boolean };
  forfeited: { target: string };
  assist: Parties;
  match_started: { duration?: number };
  match_ended: { winner: string | null; cause: string };
  rule_fault: { cause: string; place: string };
}

export type EventType = keyof EventFields;

/** Narrow it by `type`, and ignore types that you do not know. */
export type MatchEvent<Type extends EventType = EventType> = {
  [T in Type]: { seq: number; time: number; type: T; command?: string; factors?: string } & EventFields[T];
}[Type];

export interface Entity {
  id: string;
  character: string;
  team: string;
  health: number;
  max_health: number;
  alive: boolean;
  bot: boolean;
  position: Vector;
  facing: Vector;
  airborne: boolean;
  /** Where the server is moving it, and in how long it gets there. */
  destination?: Vector;
  arrival?: number;
  respawn?: number;
  lifetime?: number;
  /** Who spawned it; null once they have left. */
  owner?: string | null;
  forfeited?: boolean;
  cast?: Cast;
  /** One that is missing is 0. */
  attributes: Record<string, number>;
  elements: Gauge[];
  effects: Effect[];
  cues: Cue[];
  cooldowns: Cooldown[];
  /** Events do not tell tags, so a mirror has none. */
  tags?: string[];
}

export interface Team {
  name: string;
  kills: number;
  deaths: number;
}

export interface Snapshot {
  seq: number;
  time: number;
  rules: string;
  mode: string | null;
  clock: "real_time" | "manual";
  phase: "countdown" | "running" | "ended";
  starts?: number;
  ends?: number;
  winner?: string | null;
  entities: Entity[];
  teams: Team[];
  projectiles: Projectile[];
  zones: Zone[];
}

export interface Statistics {
  id: string;
  character: string;
  team: string;
  alive: boolean;
  forfeited: boolean;
  damage_dealt: number;
  damage_taken: number;
  healing: number;
  kills: number;
  deaths: number;
  assists: number;
  reactions: number;
}

export interface Result {
  id: string;
  instance: string;
  rules: string;
  mode: string | null;
  winner: string | null;
  cause: string;
  time: number;
  entities: Statistics[];
}

export interface Preview {
  reaction: string | null;
  damage_multiplier: number;
  reactions: Reaction[];
}

/** See the server's /rules.schema.json. */
export type Pack = Record<string, any>;

export interface PackSummary {
  name: string;
  hash: string;
  origin: "shipped" | "file" | "uploaded";
  description: string | null;
}

export interface Replay {
  format: number;
  id: string;
  instance: string;
  pack: Pack;
  setup: MatchSetup;
  /** The match as it began. */
  snapshot: Snapshot;
  events: MatchEvent[];
  commands: unknown[];
  time: number;
}

export interface MatchPage {
  matches: {
    id: string;
    instance: string;
    rules: string;
    state: "running" | "ended" | "damaged";
    created: string;
    ended: string | null;
  }[];
  /** The `after` of the next page. */
  next: string | null;
}

export {};

// The messages of the HTTP and WebSocket API, as openapi.yaml states them. Times are seconds.
import type { Cue, EffectState, Gauge, MatchEvent, Projectile, Reaction, Setup, Zone } from "./messages.js";

export * from "./messages.js";

export interface Vector {
  x: number;
  y: number;
  z: number;
}

export type MatchSetup = Setup;
export type Effect = EffectState;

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
  /** It is held, for `duration` at most. */
  holding?: boolean;
  /** How long it was held before this release. */
  held?: number;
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

export interface Loadout {
  effects: string[];
  tags: string[];
  /** The skills of its character that it does not know. */
  unlearned: string[];
}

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
  /** In a mode with turns: its place in the order, whether it is its turn, and the seconds left of that. */
  place?: number;
  acting?: boolean;
  turn_left?: number;
  /** What it is attached to. */
  carrier?: string;
  /** The leader of the party that it has joined. The leader itself has none. */
  party?: string;
  /** Another of its party is on the field, and gives it its position. Do not draw it. */
  off_field?: boolean;
  /** Seconds until it may switch with another of its party. */
  switch_cooldown?: number;
  loadout?: Loadout;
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
  /** How many it has won, where the mode has rounds. */
  rounds?: number;
  variables?: Record<string, number>;
}

export interface Snapshot {
  seq: number;
  /** Changes each time that the store loses some of the match's events for good. Absent means 0. */
  epoch?: number;
  time: number;
  rules: string;
  mode: string | null;
  clock: "real_time" | "manual";
  phase: "countdown" | "running" | "ended";
  starts?: number;
  ends?: number;
  /** Only in a mode with turns, where what lasts is counted in turns. */
  cycle?: number;
  /** From 1, in a mode with rounds. */
  round?: number;
  /** The match's own. Each team has its own too. */
  variables?: Record<string, number>;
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
  variables?: Record<string, number>;
  /** Where there are rounds or team variables. */
  teams?: Team[];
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
    /** The id of its node, until it ends. */
    host: number | null;
    created: string;
    ended: string | null;
  }[];
  /** The `after` of the next page. */
  next: string | null;
}

export {};

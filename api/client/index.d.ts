// The package's interface. The sources take their signatures from here, so the type check keeps the two in step.
import type * as Wire from "./protocol.js";

export * from "./protocol.js";

export interface ClientOptions {
  /** Such as `http://127.0.0.1:8080`. */
  url: string;
  /** The backend key or a match's token. A function is called before each attempt, so it can renew a token. */
  token: string | (() => string | Promise<string>);
  /** The class that streams connect with; the global `WebSocket` by default. Another must have the standard interface. */
  WebSocket?: new (url: string, protocols: string[]) => unknown;
  /** How long a request or command is retried; 30 by default. Keep it under the 60 s for which the server remembers ids. */
  retrySeconds?: number;
  /** How long a connection may be silent, in mid-response too, before it counts as lost; 10 by default. */
  timeoutSeconds?: number;
  /** Called once for each HTTP request, however often it is retried. */
  onRequest?: (request: SentRequest) => void;
}

export interface SentRequest {
  method: string;
  path: string;
  body?: string;
}

/** A refusal, or with status 0 and the code `unreachable` or `closed`, a request whose outcome is unknown. */
export class CombatError extends Error {
  constructor(problem: Wire.Problem, options?: { cause?: unknown });
  status: number;
  code: string;
  /** Where an entity really is, after a refused move. */
  position: Wire.Vector | undefined;
  /** What is wrong with a refused pack. */
  faults: string[];
}

export class Client {
  constructor(options: ClientOptions);
  /** Generates an id if none is given, so that a retry cannot create a second match. */
  createMatch(setup: Wire.MatchSetup, id?: string): Promise<Wire.Tokens>;
  listMatches(page?: { after?: string; limit?: number }): Promise<Wire.MatchPage>;
  /** A handle for a match. Makes no request. */
  match(id: string): Match;
  listRules(): Promise<Wire.PackSummary[]>;
  /** `merged` gives the pack with what it extends merged in. */
  readRules(name: string, options?: { merged?: boolean }): Promise<Wire.Pack>;
  /** Text is sent as it is, so that faults name its lines. */
  putRules(name: string, pack: Wire.Pack | string): Promise<Wire.PackSummary>;
  deleteRules(name: string): Promise<Wire.PackSummary>;
}

export interface Match {
  readonly id: string;
  /** Gives the command an id if it has none, so that it runs once however often it is retried. */
  send(command: Wire.Command): Promise<Wire.Answer>;
  /** Opens a stream. With the `mirror` of an earlier one, it resumes where that one stopped. */
  stream(options?: { mirror?: Mirror }): Stream;
  snapshot(): Promise<Wire.Snapshot>;
  /** Every event after that `seq`, fetched a page at a time. A new epoch midway throws `history_changed`. */
  events(after?: number): AsyncGenerator<Wire.MatchEvent, void>;
  previewReaction(hit: { target: string; element: string; entity?: string; amount?: number }): Promise<Wire.Preview>;
  result(): Promise<Wire.Result>;
  replay(): Promise<Wire.Replay>;
  tokens(request?: { entities?: string[]; expires_in?: number }): Promise<Wire.Tokens>;
  /** Ends the match, and keeps its history and result. */
  end(): Promise<Wire.Result>;
  /** Deletes the match, with its history and result. */
  purge(): Promise<void>;
}

export type StreamStatus = "connecting" | "open" | "closed";

export interface StreamNotices {
  /** Each event once and in order, after the mirror has applied it. */
  event: Wire.MatchEvent;
  /** The mirror was reset: at the start, or after a disconnection too long to resume from. */
  snapshot: Wire.Snapshot;
  status: StreamStatus;
  /** A `move` was refused. Snap to its `position`. */
  correction: CombatError;
}

export interface Stream {
  readonly status: StreamStatus;
  readonly mirror: Mirror;
  readonly clock: Clock;
  /** Resolves once the mirror holds the match, and rejects if the stream closes first. */
  readonly ready: Promise<void>;
  /** Resolves with why the stream gave up, or with nothing after the match's end or `close`. */
  readonly closed: Promise<CombatError | undefined>;
  /** Returns a function that removes the listener. */
  on<Kind extends keyof StreamNotices>(kind: Kind, listener: (notice: StreamNotices[Kind]) => void): () => void;
  /** Resolves after the command's events have been delivered. It is sent again, with its id, after a reconnect. */
  send(command: Wire.Command): Promise<Wire.Reply>;
  /** Sent once, or not at all while there is no connection, since the next move replaces it. */
  move(movement: Wire.Movement & { entity?: string }): void;
  /** The match at the clock's present time. */
  view(): Wire.Snapshot;
  close(): void;
}

export interface Clock {
  /** The match's time. */
  now(): number;
  /** The last ping's round trip time, in seconds. Spectators have none. */
  readonly roundTrip: number | undefined;
}

/** A match's state, kept from a snapshot and the events after it. */
export class Mirror {
  constructor(snapshot?: Wire.Snapshot);
  /** Of the last event applied; -1 before a snapshot. */
  readonly seq: number;
  readonly time: number;
  readonly phase: Wire.Snapshot["phase"] | undefined;
  reset(snapshot: Wire.Snapshot): void;
  /** Ignores an event that it has seen, and throws if one was missed. */
  apply(event: Wire.MatchEvent): void;
  /** What the server's snapshot says at `time`, if no other event comes first. Treat it as read-only. */
  view(time?: number): Wire.Snapshot;
}

/** @import * as Api from "./index.js" */
/** @import { Transport } from "./transport.js" */
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { Outbox } from "./outbox.js";
import { CombatError } from "./problem.js";
import { localSeconds, newId } from "./retry.js";

/** Pings also keep a quiet connection from counting as lost. */
const PINGS_A_TIMEOUT = 4;

/**
 * A large entity is spread over several parts.
 * @param {(Api.Snapshot & {more?: boolean})[]} parts
 * @returns {Api.Snapshot}
 */
function joined(parts) {
  const entities = new Map();
  for (const entity of parts.flatMap((part) => part.entities))
    entities.set(entity.id, { ...entities.get(entity.id), ...entity });
  return {
    ...parts[parts.length - 1],
    entities: [...entities.values()],
    teams: parts.flatMap((part) => part.teams),
    projectiles: parts.flatMap((part) => part.projectiles),
    zones: parts.flatMap((part) => part.zones),
  };
}

/** @implements {Api.Stream} */
export class Stream {
  /** @type {Api.StreamStatus} */
  status = "connecting";
  clock = new Clock();
  /** @type {Set<{kind: string, listener: (notice: any) => void}>} */
  #listeners = new Set();
  /** @type {Api.Snapshot[]} */
  #parts = [];
  /** @type {{id: string, askedAt: number} | undefined} */
  #ping;
  #mayPing = true;
  #quiet = true;
  /** @type {CombatError | undefined} */
  #failure;
  #connection;
  #outbox;
  #pinger;

  /**
   * @param {Transport} transport
   * @param {string} path the match's
   * @param {Api.Mirror} mirror
   */
  constructor(transport, path, mirror) {
    this.mirror = mirror;
    this.#outbox = new Outbox((text) => this.#connection.write(text), transport.retrySeconds);
    this.#connection = new Connection(transport, path, {
      resumeAfter: () => (mirror.seq < 0 ? undefined : mirror.seq),
      opened: () => this.#opened(),
      heard: (message) => this.#heard(message),
      lost: () => this.#lost(),
      failed: (error) => this.#finish(error),
    });
    this.#pinger = setInterval(() => this.#keepInTouch(), (transport.timeoutSeconds * 1000) / PINGS_A_TIMEOUT);
    /** @type {Promise<CombatError | undefined>} */
    this.closed = new Promise((resolve) => this.on("status", (now) => now === "closed" && resolve(this.#failure)));
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      if (mirror.seq >= 0) resolve();
      this.on("snapshot", () => resolve());
      this.closed.then(() => reject(this.#closedError()));
    });
    // Waiting for it is optional.
    this.ready.catch(() => {});
    this.#restartClock();
  }

  /** @type {Api.Stream["on"]} */
  on(kind, listener) {
    const entry = { kind, listener };
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** @type {Api.Stream["send"]} */
  send(command) {
    return this.status === "closed" ? Promise.reject(this.#closedError()) : this.#outbox.send(command);
  }

  /** @type {Api.Stream["move"]} */
  move(movement) {
    this.#connection.write(JSON.stringify({ type: "move", ...movement }));
  }

  view() {
    return this.mirror.view(this.clock.now());
  }

  close() {
    this.#finish();
  }

  /**
   * @template {keyof Api.StreamNotices} Kind
   * @param {Kind} kind
   * @param {Api.StreamNotices[Kind]} notice
   */
  #tell(kind, notice) {
    for (const entry of this.#listeners) {
      try {
        if (entry.kind === kind) entry.listener(notice);
      } catch (error) {
        // Reported as uncaught, without costing the stream the rest of its message.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  /** @param {Api.StreamStatus} status */
  #become(status) {
    if (this.status !== status) this.#tell("status", (this.status = status));
  }

  #restartClock() {
    const live = this.status === "open" && this.mirror.seq >= 0 && this.mirror.phase !== "ended";
    this.clock.restart(live && this.mirror.view().clock === "real_time", Math.max(this.mirror.time, 0));
  }

  #opened() {
    this.#outbox.resend();
    this.#become("open");
    this.#restartClock();
    this.#quiet = true;
    if (this.mirror.seq >= 0) this.#keepInTouch();
  }

  #lost() {
    this.#parts = [];
    this.#ping = undefined;
    if (this.mirror.phase === "ended") return this.#finish();
    this.clock.restart(false, this.clock.now());
    this.#become("connecting");
  }

  /** A spectator's ping is refused, but the refusal still shows that the server is there. */
  #keepInTouch() {
    if (this.status === "open" && !this.#ping && (this.#mayPing || this.#quiet)) {
      this.#ping = { id: newId(), askedAt: localSeconds() };
      this.#connection.write(JSON.stringify({ type: "ping", id: this.#ping.id }));
    }
    this.#quiet = true;
  }

  /** @param {{snapshot?: Api.Snapshot, more?: boolean, events: Api.MatchEvent[], replies: any[]}} message */
  #heard({ snapshot, more, events, replies }) {
    this.#quiet = false;
    if (snapshot) this.#parts.push(snapshot);
    if (snapshot && !more) this.#takeSnapshot(joined(this.#parts.splice(0)));
    for (const event of events) {
      if (this.status === "closed") return;
      this.mirror.apply(event);
      this.clock.observe(event.time);
      if (event.type === "match_ended") this.#restartClock();
      this.#tell("event", event);
    }
    for (const reply of replies) this.#takeReply(reply);
    if (this.mirror.phase === "ended" && this.#outbox.isEmpty) this.#finish();
  }

  /** @param {Api.Snapshot} snapshot */
  #takeSnapshot(snapshot) {
    this.mirror.reset(snapshot);
    this.#restartClock();
    this.clock.observe(snapshot.time);
    this.#keepInTouch();
    this.#tell("snapshot", snapshot);
  }

  /** @param {Api.Reply & Api.Problem} reply */
  #takeReply(reply) {
    const ping = reply.command === this.#ping?.id ? this.#ping : undefined;
    if (reply.time !== undefined) this.clock.observe(reply.time, ping?.askedAt);
    if (ping) {
      this.#ping = undefined;
      this.#mayPing = reply.status !== 403;
    } else if (reply.command === null) {
      this.#tell("correction", new CombatError(reply));
    } else {
      this.#outbox.receive(reply);
    }
  }

  #closedError() {
    if (this.#failure) return this.#failure;
    return this.mirror.phase === "ended"
      ? new CombatError({ status: 409, code: "ended", detail: "the match has ended" })
      : new CombatError({ status: 0, code: "closed", detail: "the stream is closed" });
  }

  /** @param {CombatError} [failure] */
  #finish(failure) {
    if (this.status === "closed") return;
    this.#failure = failure;
    clearInterval(this.#pinger);
    this.#connection.close();
    this.#outbox.abandon(this.#closedError());
    this.clock.restart(false, this.clock.now());
    this.#become("closed");
  }
}

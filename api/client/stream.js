/** @import * as Api from "./index.js" */
/** @import { Transport } from "./transport.js" */
import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { PendingCommands } from "./pending-commands.js";
import { CombatError } from "./problem.js";
import { localSeconds, newId } from "./retry.js";

/** Pings also keep an idle connection from counting as lost. */
const PINGS_PER_TIMEOUT = 4;
/** However long the timeout is, the clock needs pings. */
const MAX_PING_SECONDS = 60;

/**
 * Joins the parts of a large snapshot. One entity may be spread over several parts.
 * @param {(Api.Snapshot & {more?: boolean})[]} parts
 * @returns {Api.Snapshot}
 */
function joinSnapshot(parts) {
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
  /** @type {Set<{kind: string, listener: (payload: any) => void}>} */
  #listeners = new Set();
  /** @type {Api.Snapshot[]} */
  #snapshotParts = [];
  /** @type {{id: string, sentAt: number} | undefined} */
  #ping;
  #mayPing = true;
  #idle = true;
  /** @type {CombatError | undefined} */
  #failure;
  #connection;
  #pending;
  #pingTimer;

  /**
   * @param {Transport} transport
   * @param {string} path the match's URL path
   * @param {Api.Mirror} mirror
   */
  constructor(transport, path, mirror) {
    this.mirror = mirror;
    this.#pending = new PendingCommands((text) => this.#connection.write(text), transport.retrySeconds);
    this.#connection = new Connection(transport, path, {
      resumePoint: () => (mirror.seq < 0 ? {} : { after: mirror.seq, epoch: mirror.view().epoch || undefined }),
      onOpen: () => this.#onOpen(),
      onMessage: (message) => this.#onMessage(message),
      onDisconnect: () => this.#onDisconnect(),
      onFatalError: (error) => this.#finish(error),
    });
    const pingSeconds = Math.min(transport.timeoutSeconds / PINGS_PER_TIMEOUT, MAX_PING_SECONDS);
    this.#pingTimer = setInterval(() => this.#heartbeat(), pingSeconds * 1000);
    /** @type {Promise<CombatError | undefined>} */
    this.closed = new Promise((resolve) => this.on("status", (now) => now === "closed" && resolve(this.#failure)));
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      if (mirror.seq >= 0) resolve();
      this.on("snapshot", () => resolve());
      this.closed.then(() => reject(this.#closedError()));
    });
    // Awaiting `ready` is optional, so its rejection must not count as unhandled.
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
    return this.status === "closed" ? Promise.reject(this.#closedError()) : this.#pending.send(command);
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
   * @param {Api.StreamNotices[Kind]} payload
   */
  #emit(kind, payload) {
    for (const entry of this.#listeners) {
      try {
        if (entry.kind === kind) entry.listener(payload);
      } catch (error) {
        // Rethrown later, so that a failing listener does not stop the rest of the message from being handled.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  /** @param {Api.StreamStatus} status */
  #setStatus(status) {
    if (this.status !== status) this.#emit("status", (this.status = status));
  }

  #restartClock() {
    const live = this.status === "open" && this.mirror.seq >= 0 && this.mirror.phase !== "ended";
    this.clock.restart(live && this.mirror.view().clock === "real_time", Math.max(this.mirror.time, 0));
  }

  #onOpen() {
    this.#pending.resend();
    this.#setStatus("open");
    this.#restartClock();
    this.#idle = true;
    if (this.mirror.seq >= 0) this.#heartbeat();
  }

  #onDisconnect() {
    this.#snapshotParts = [];
    this.#ping = undefined;
    if (this.mirror.phase === "ended") return this.#finish();
    this.clock.restart(false, this.clock.now());
    this.#setStatus("connecting");
  }

  /** A spectator's ping is refused, but the refusal still shows that the server is there. */
  #heartbeat() {
    if (this.status === "open" && !this.#ping && (this.#mayPing || this.#idle)) {
      this.#ping = { id: newId(), sentAt: localSeconds() };
      this.#connection.write(JSON.stringify({ type: "ping", id: this.#ping.id }));
    }
    this.#idle = true;
  }

  /** @param {{snapshot?: Api.Snapshot, more?: boolean, events: Api.MatchEvent[], replies: any[]}} message */
  #onMessage({ snapshot, more, events, replies }) {
    this.#idle = false;
    if (snapshot) this.#snapshotParts.push(snapshot);
    if (snapshot && !more) this.#onSnapshot(joinSnapshot(this.#snapshotParts.splice(0)));
    for (const event of events) {
      if (this.status === "closed") return;
      this.mirror.apply(event);
      this.clock.observe(event.time);
      if (event.type === "match_ended") this.#restartClock();
      this.#emit("event", event);
    }
    for (const reply of replies) this.#onReply(reply);
    if (this.mirror.phase === "ended" && this.#pending.isEmpty) this.#finish();
  }

  /** @param {Api.Snapshot} snapshot */
  #onSnapshot(snapshot) {
    this.mirror.reset(snapshot);
    this.#restartClock();
    this.clock.observe(snapshot.time);
    this.#heartbeat();
    this.#emit("snapshot", snapshot);
  }

  /** @param {Api.Reply & Api.Problem} reply */
  #onReply(reply) {
    const ping = reply.command === this.#ping?.id ? this.#ping : undefined;
    if (reply.time !== undefined) this.clock.observe(reply.time, ping?.sentAt);
    if (ping) {
      this.#ping = undefined;
      this.#mayPing = reply.status !== 403;
    } else if (reply.command === null) {
      this.#emit("correction", new CombatError(reply));
    } else {
      this.#pending.receive(reply);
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
    clearInterval(this.#pingTimer);
    this.#connection.close();
    this.#pending.rejectAll(this.#closedError());
    this.clock.restart(false, this.clock.now());
    this.#setStatus("closed");
  }
}

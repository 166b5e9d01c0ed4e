// A bare subscriber that keeps all that it is sent.
import assert from "node:assert/strict";
import WebSocket from "ws";

export class Stream {
  messages = [];
  snapshots = [];
  events = [];
  replies = [];
  #waiters = new Set();

  constructor(socket) {
    this.socket = socket;
    this.closed = new Promise((resolve) =>
      socket.on("close", (code, reason) => {
        resolve((this.ending = { code, reason: reason.toString() }));
        this.#notify();
      }),
    );
    socket.on("message", (bytes) => {
      assert.ok(bytes.length <= 60000, "a message passes 60,000 bytes");
      const message = JSON.parse(bytes.toString());
      this.messages.push(message);
      if (message.snapshot) this.snapshots.push(message.snapshot);
      this.events.push(...message.events);
      this.replies.push(...message.replies);
      this.#notify();
    });
  }

  #notify() {
    for (const check of this.#waiters) check();
  }

  /** Resolves with what `condition` gives, once it gives something. Rejects if the stream closes first. */
  until(condition, limitMs = 30000) {
    return new Promise((resolve, reject) => {
      const settle = (how, value) => (clearTimeout(timer), this.#waiters.delete(check), how(value));
      const timer = setTimeout(() => settle(reject, new Error(`gave up waiting for ${condition}`)), limitMs);
      const check = () => {
        const value = condition(this);
        if (value) settle(resolve, value);
        else if (this.ending) settle(reject, new Error(`the stream closed: ${JSON.stringify(this.ending)}`));
      };
      this.#waiters.add(check);
      check();
    });
  }

  get seq() {
    return Math.max(this.events.at(-1)?.seq ?? -1, this.snapshots.at(-1)?.seq ?? -1);
  }

  reach(seq) {
    return this.until(() => this.seq >= seq);
  }

  send(command) {
    this.socket.send(typeof command === "string" ? command : JSON.stringify(command));
  }

  /** Sends a command, and gives the next reply. */
  ask(command) {
    const index = this.replies.length;
    this.send(command);
    return this.until(() => this.replies[index]);
  }

  close() {
    this.socket.terminate();
    return this.closed;
  }
}

/** `options` are the ws package's, and `protocols`. A refused handshake rejects with an error that has `status`. */
export function openStream(url, { protocols, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url, protocols, options);
    const stream = new Stream(socket);
    socket.on("open", () => resolve(stream));
    socket.on("error", reject);
    socket.on("unexpected-response", (request, response) => {
      reject(Object.assign(new Error(`refused with ${response.statusCode}`), { status: response.statusCode }));
      socket.terminate();
    });
  });
}

/** @import { Transport } from "./transport.js" */
import { CombatError } from "./problem.js";
import { backOff, schedule } from "./retry.js";
import { withQuery } from "./transport.js";

/**
 * Close codes after which another connection would fare no better.
 * @type {Record<number, {status: number, code: string} | undefined>}
 */
const FINAL_CODES = {
  1009: { status: 413, code: "too_large" },
  1011: { status: 500, code: "damaged" },
  4404: { status: 404, code: "not_found" },
  4409: { status: 409, code: "replaced" },
};

/** Refusals that no wait will mend. */
const FINAL_STATUSES = [400, 401, 403, 404];

/**
 * @typedef {object} Owner
 * @property {() => number | undefined} resumeAfter
 * @property {() => void} opened
 * @property {(message: any) => void} heard
 * @property {() => void} lost
 * @property {(error: CombatError) => void} failed
 */

/** A WebSocket that comes back until it is closed, or the server turns it away for good. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof schedule> | undefined} */
  #timer;
  #failures = 0;
  #closed = false;
  #transport;
  #path;
  #owner;
  #WebSocket;

  /**
   * @param {Transport} transport
   * @param {string} path the match's
   * @param {Owner} owner
   */
  constructor(transport, path, owner) {
    if (!transport.WebSocket) throw new TypeError("WebSocket: is required where there is no global one");
    this.#WebSocket = transport.WebSocket;
    this.#transport = transport;
    this.#path = path;
    this.#owner = owner;
    this.#open();
  }

  async #open() {
    // A function that renews tokens may fail for a while, as the network does.
    const token = await this.#transport.token().catch(() => undefined);
    if (this.#closed) return;
    if (token === undefined) return this.#tryLater();
    const target = withQuery(`${this.#path}/stream`, { token, after: this.#owner.resumeAfter() });
    const socket = (this.#socket = new this.#WebSocket(this.#transport.url.replace(/^http/, "ws") + target));
    let opened = false;
    socket.onerror = () => {};
    socket.onopen = () => {
      opened = true;
      this.#owner.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#watchSilence();
      this.#owner.heard(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      const final = FINAL_CODES[code];
      if (final) return this.#owner.failed(new CombatError({ ...final, detail: reason }));
      this.reopen();
      if (!opened) this.#askWhyRefused();
    };
    this.#watchSilence();
  }

  #watchSilence() {
    clearTimeout(this.#timer);
    this.#timer = schedule(this.#transport.timeoutSeconds, () => this.reopen());
  }

  #tryLater() {
    this.#timer = schedule(backOff(this.#failures++), () => this.#open());
  }

  /** Browsers hide why a handshake failed, so the same credential asks for an empty page of events. */
  async #askWhyRefused() {
    const path = withQuery(`${this.#path}/events`, { after: Number.MAX_SAFE_INTEGER });
    const outcome = await this.#transport.attempt({ method: "GET", path }).catch(() => undefined);
    if (!this.#closed && outcome?.error && FINAL_STATUSES.includes(outcome.error.status))
      this.#owner.failed(outcome.error);
  }

  #drop() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#socket = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  reopen() {
    this.#drop();
    this.#tryLater();
    this.#owner.lost();
  }

  /** @param {string} text */
  write(text) {
    if (this.#socket?.readyState === this.#WebSocket.OPEN) this.#socket.send(text);
  }

  close() {
    this.#closed = true;
    this.#drop();
  }
}

/** @import { Transport } from "./transport.js" */
import { CombatError } from "./problem.js";
import { backoffSeconds, schedule } from "./retry.js";
import { withQuery } from "./transport.js";

/**
 * Close codes after which reconnecting cannot help.
 * @type {Record<number, {status: number, code: string} | undefined>}
 */
const FATAL_CLOSE_CODES = {
  1009: { status: 413, code: "too_large" },
  1011: { status: 500, code: "damaged" },
  4404: { status: 404, code: "not_found" },
  4409: { status: 409, code: "replaced" },
};

/** HTTP statuses after which reconnecting cannot help. */
const FATAL_STATUSES = [400, 401, 403, 404];

/**
 * Proxies log URLs, and this is the only header that a browser lets a WebSocket set. The server chooses the first.
 * @param {string} token
 */
function subprotocolsFor(token) {
  // Of what encodeURIComponent leaves, a subprotocol may not hold parentheses.
  const encoded = encodeURIComponent(token).replaceAll("(", "%28").replaceAll(")", "%29");
  return ["combatd", `combatd.token.${encoded}`];
}

/**
 * @typedef {object} ConnectionHandlers
 * @property {() => {after?: number, epoch?: number}} resumePoint
 * @property {() => void} onOpen
 * @property {(message: any) => void} onMessage
 * @property {() => void} onDisconnect
 * @property {(error: CombatError) => void} onFatalError
 */

/** A WebSocket that reconnects until it is closed, or the server refuses it permanently. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof schedule> | undefined} */
  #timer;
  #failures = 0;
  #closed = false;
  #transport;
  #path;
  #handlers;
  #WebSocket;

  /**
   * @param {Transport} transport
   * @param {string} path the match's URL path
   * @param {ConnectionHandlers} handlers
   */
  constructor(transport, path, handlers) {
    if (!transport.WebSocket) throw new TypeError("WebSocket: is required where there is no global one");
    this.#WebSocket = transport.WebSocket;
    this.#transport = transport;
    this.#path = path;
    this.#handlers = handlers;
    this.#open();
  }

  async #open() {
    // A function that renews tokens may fail temporarily, so its failure is retried like a network error.
    const token = await this.#transport.token().catch(() => undefined);
    if (this.#closed) return;
    if (token === undefined) return this.#scheduleReconnect();
    const target = withQuery(`${this.#path}/stream`, this.#handlers.resumePoint());
    const url = this.#transport.url.replace(/^http/, "ws") + target;
    const socket = (this.#socket = new this.#WebSocket(url, subprotocolsFor(token)));
    let opened = false;
    socket.onerror = () => {};
    socket.onopen = () => {
      opened = true;
      this.#handlers.onOpen();
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#resetIdleTimer();
      this.#handlers.onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      const fatal = FATAL_CLOSE_CODES[code];
      if (fatal) return this.#handlers.onFatalError(new CombatError({ ...fatal, detail: reason }));
      this.reconnect();
      if (!opened) this.#diagnoseHandshake();
    };
    this.#resetIdleTimer();
  }

  #resetIdleTimer() {
    clearTimeout(this.#timer);
    this.#timer = schedule(this.#transport.timeoutSeconds, () => this.reconnect());
  }

  #scheduleReconnect() {
    this.#timer = schedule(backoffSeconds(this.#failures++), () => this.#open());
  }

  /** Browsers hide why a handshake failed. To find out, this requests an empty page of events with the same token. */
  async #diagnoseHandshake() {
    const path = withQuery(`${this.#path}/events`, { after: Number.MAX_SAFE_INTEGER });
    const outcome = await this.#transport.attempt({ method: "GET", path }).catch(() => undefined);
    if (!this.#closed && outcome?.error && FATAL_STATUSES.includes(outcome.error.status))
      this.#handlers.onFatalError(outcome.error);
  }

  #closeSocket() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#socket = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  reconnect() {
    this.#closeSocket();
    this.#scheduleReconnect();
    this.#handlers.onDisconnect();
  }

  /** @param {string} text */
  write(text) {
    if (this.#socket?.readyState === this.#WebSocket.OPEN) this.#socket.send(text);
  }

  close() {
    this.#closed = true;
    this.#closeSocket();
  }
}

/** @import * as Api from "./index.js" */
import { CombatError, unreachable } from "./problem.js";
import { backOff, isPassing, localSeconds, schedule } from "./retry.js";

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean | undefined>} query
 */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}` : path;
}

/**
 * @param {Response} response
 * @param {string} text
 */
function refusalIn(response, text) {
  const { status } = response;
  return new CombatError(
    response.headers.get("content-type") === "application/problem+json"
      ? JSON.parse(text)
      : { status, code: "http_error", detail: `${response.url} answered with status ${status}` },
  );
}

/** The way to one server with one credential. Every request that it carries must be safe to repeat. */
export class Transport {
  #options;

  /** @param {Api.ClientOptions} options */
  constructor(options) {
    if (!/^https?:\/\//.test(options.url)) throw new TypeError("url: must start with http:// or https://");
    if (!options.token) throw new TypeError("token: is required, as the backend key or a match's token");
    this.#options = options;
    this.url = new URL(options.url).href.replace(/\/$/, "");
    this.retrySeconds = options.retrySeconds ?? 30;
    this.timeoutSeconds = options.timeoutSeconds ?? 10;
    this.WebSocket = /** @type {typeof WebSocket | undefined} */ (options.WebSocket ?? globalThis.WebSocket);
  }

  async token() {
    const { token } = this.#options;
    return (typeof token === "function" ? await token() : token).trim();
  }

  /**
   * One try. `wait` is the server's Retry-After.
   * @param {Api.SentRequest} request
   * @returns {Promise<{text?: string, error?: CombatError, wait?: number}>}
   */
  async attempt({ method, path, body }) {
    const headers = new Headers({ authorization: `Bearer ${await this.token()}` });
    if (body !== undefined) headers.set("content-type", "application/json");
    const patience = new AbortController();
    const timer = schedule(this.timeoutSeconds, () => patience.abort());
    try {
      const response = await fetch(this.url + path, { method, headers, body, signal: patience.signal });
      // A replay may take long to arrive once it has begun.
      if (method === "GET") clearTimeout(timer);
      const text = await response.text();
      if (response.ok) return { text };
      return { error: refusalIn(response, text), wait: Number(response.headers.get("retry-after")) || 0 };
    } catch (cause) {
      return { error: unreachable(`no answer from ${this.url}`, cause) };
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object | string} [body]
   * @returns {Promise<any>}
   */
  async request(method, path, body) {
    const request = { method, path, body: typeof body === "object" ? JSON.stringify(body) : body };
    const deadline = localSeconds() + this.retrySeconds;
    this.#options.onRequest?.(request);
    for (let failures = 0; ; failures++) {
      const { text, error, wait = 0 } = await this.attempt(request);
      if (!error) return text ? JSON.parse(text) : undefined;
      const pause = wait + backOff(failures);
      if (!isPassing(error) || localSeconds() + pause > deadline) throw error;
      await new Promise((resume) => schedule(pause, resume));
    }
  }
}

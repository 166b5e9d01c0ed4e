/** @import * as Api from "./index.js" */
import { CombatError, unreachable } from "./problem.js";
import { backoffSeconds, isRetryable, localSeconds, schedule } from "./retry.js";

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
function errorFrom(response, text) {
  const { status } = response;
  return new CombatError(
    response.headers.get("content-type") === "application/problem+json"
      ? JSON.parse(text)
      : { status, code: "http_error", detail: `${response.url} answered with status ${status}` },
  );
}

/**
 * @param {Response} response
 * @param {() => void} onProgress called at the start, and after each piece of the body
 */
async function readText(response, onProgress) {
  onProgress();
  if (!response.body) return response.text();
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  for (let text = ""; ; onProgress()) {
    const { done, value } = await reader.read();
    text += decoder.decode(value, { stream: !done });
    if (done) return text;
  }
}

/** Sends HTTP requests to one server with one credential. It retries them, so each must be idempotent. */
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
    if (!(this.retrySeconds >= 0)) throw new TypeError("retrySeconds: must be a number, 0 or more");
    if (!(this.timeoutSeconds > 0)) throw new TypeError("timeoutSeconds: must be a number above 0");
    this.WebSocket = /** @type {typeof WebSocket | undefined} */ (options.WebSocket ?? globalThis.WebSocket);
  }

  async token() {
    const { token } = this.#options;
    return (typeof token === "function" ? await token() : token).trim();
  }

  /**
   * One attempt. `wait` is the server's Retry-After, in seconds.
   * @param {Api.SentRequest} request
   * @returns {Promise<{text?: string, error?: CombatError, wait?: number}>}
   */
  async attempt({ method, path, body }) {
    const headers = new Headers({ authorization: `Bearer ${await this.token()}` });
    if (body !== undefined) headers.set("content-type", "application/json");
    const timeout = new AbortController();
    const startTimer = () => schedule(this.timeoutSeconds, () => timeout.abort());
    let timer = startTimer();
    try {
      const response = await fetch(this.url + path, { method, headers, body, signal: timeout.signal });
      // Only silence counts, since a replay can take long to download.
      const text = await readText(response, () => {
        clearTimeout(timer);
        timer = startTimer();
      });
      if (response.ok) return { text };
      return { error: errorFrom(response, text), wait: Number(response.headers.get("retry-after")) || 0 };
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
      const pause = wait + backoffSeconds(failures);
      if (!isRetryable(error) || localSeconds() + pause > deadline) throw error;
      await new Promise((resume) => schedule(pause, resume));
    }
  }
}

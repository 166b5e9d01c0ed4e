/** @import * as Api from "./index.js" */
import { CombatError, unreachable } from "./problem.js";
import { backOff, isPassing, schedule, withId } from "./retry.js";

/** The server closes a stream that sends more. */
const MESSAGE_BYTES = 16384;

/**
 * @typedef {object} Letter
 * @property {string} text
 * @property {number} failures
 * @property {Promise<Api.Reply>} reply
 * @property {(outcome: Api.Reply | CombatError) => void} settle
 * @property {CombatError} [refusal] the last passing one
 * @property {ReturnType<typeof schedule>} [retry]
 */

/** A stream's commands, kept until each has its reply. */
export class Outbox {
  /** @type {Map<string, Letter>} */
  #letters = new Map();
  #write;
  #retrySeconds;

  /**
   * @param {(text: string) => void} write drops the text while there is no connection
   * @param {number} retrySeconds
   */
  constructor(write, retrySeconds) {
    this.#write = write;
    this.#retrySeconds = retrySeconds;
  }

  get isEmpty() {
    return this.#letters.size === 0;
  }

  /** @param {Api.Command} unnamed */
  async send(unnamed) {
    const command = withId(unnamed);
    const text = JSON.stringify(command);
    const earlier = this.#letters.get(command.id);
    if (new TextEncoder().encode(text).length > MESSAGE_BYTES)
      throw new CombatError({ status: 413, code: "too_large", detail: `a command's limit is ${MESSAGE_BYTES} bytes` });
    // The server's refusal of such an id could not name it, and so would never find its way here.
    if (!/^[A-Za-z0-9][\w.:-]{0,63}$/.test(command.id) || typeof command.id !== "string")
      throw new CombatError({ status: 400, code: "invalid_field", detail: `id: "${command.id}" is not an id` });
    if (earlier && earlier.text !== text)
      throw new CombatError({ status: 409, code: "id_reused", detail: `id: "${command.id}" is another command's` });
    return (earlier ?? this.#post(command.id, text)).reply;
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  #post(id, text) {
    /** @type {PromiseWithResolvers<Api.Reply>} */
    const { promise, resolve, reject } = Promise.withResolvers();
    const limit = schedule(this.#retrySeconds, () => letter.settle(letter.refusal ?? unreachable(`no reply to ${id}`)));
    /** @type {Letter} */
    const letter = {
      text,
      failures: 0,
      reply: promise,
      settle: (outcome) => {
        clearTimeout(limit);
        clearTimeout(letter.retry);
        this.#letters.delete(id);
        if (outcome instanceof CombatError) reject(outcome);
        else resolve(outcome);
      },
    };
    this.#letters.set(id, letter);
    this.#write(text);
    return letter;
  }

  /** @param {Api.Reply & Api.Problem} reply */
  receive(reply) {
    const letter = this.#letters.get(reply.command);
    if (!letter) return;
    if (!isPassing(reply)) return letter.settle(reply.code ? new CombatError(reply) : reply);
    letter.refusal = new CombatError(reply);
    letter.retry = schedule(backOff(letter.failures++), () => this.#transmit(letter));
  }

  /** @param {Letter} letter */
  #transmit(letter) {
    clearTimeout(letter.retry);
    letter.refusal = undefined;
    this.#write(letter.text);
  }

  resend() {
    for (const letter of this.#letters.values()) this.#transmit(letter);
  }

  /** @param {CombatError} error */
  abandon(error) {
    for (const letter of this.#letters.values()) letter.settle(error);
  }
}

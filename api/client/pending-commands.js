/** @import * as Api from "./index.js" */
import { CombatError, unreachable } from "./problem.js";
import { backoffSeconds, isRetryable, schedule, withId } from "./retry.js";

/** The server closes a stream that sends a larger message. */
const MAX_MESSAGE_BYTES = 16384;

/**
 * @typedef {object} PendingCommand
 * @property {string} text
 * @property {number} failures
 * @property {Promise<Api.Reply>} reply
 * @property {(outcome: Api.Reply | CombatError) => void} settle
 * @property {CombatError} [refusal] the last retryable refusal
 * @property {ReturnType<typeof schedule>} [retry]
 */

/** A stream's commands, kept until each has its reply. */
export class PendingCommands {
  /** @type {Map<string, PendingCommand>} */
  #byId = new Map();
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
    return this.#byId.size === 0;
  }

  /** @param {Api.Command} original */
  async send(original) {
    const command = withId(original);
    const text = JSON.stringify(command);
    const earlier = this.#byId.get(command.id);
    if (new TextEncoder().encode(text).length > MAX_MESSAGE_BYTES)
      throw new CombatError({
        status: 413,
        code: "too_large",
        detail: `a command's limit is ${MAX_MESSAGE_BYTES} bytes`,
      });
    // The server does not echo an invalid id, so its refusal could not be matched to this command.
    if (!/^[A-Za-z0-9][\w.:-]{0,63}$/.test(command.id) || typeof command.id !== "string")
      throw new CombatError({ status: 400, code: "invalid_field", detail: `id: "${command.id}" is not an id` });
    if (earlier && earlier.text !== text)
      throw new CombatError({ status: 409, code: "id_reused", detail: `id: "${command.id}" is another command's` });
    return (earlier ?? this.#add(command.id, text)).reply;
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  #add(id, text) {
    /** @type {PromiseWithResolvers<Api.Reply>} */
    const { promise, resolve, reject } = Promise.withResolvers();
    const timeout = schedule(this.#retrySeconds, () =>
      pending.settle(pending.refusal ?? unreachable(`no reply to ${id}`)),
    );
    /** @type {PendingCommand} */
    const pending = {
      text,
      failures: 0,
      reply: promise,
      settle: (outcome) => {
        clearTimeout(timeout);
        clearTimeout(pending.retry);
        this.#byId.delete(id);
        if (outcome instanceof CombatError) reject(outcome);
        else resolve(outcome);
      },
    };
    this.#byId.set(id, pending);
    this.#write(text);
    return pending;
  }

  /** @param {Api.Reply & Api.Problem} reply */
  receive(reply) {
    const pending = this.#byId.get(reply.command);
    if (!pending) return;
    if (!isRetryable(reply)) return pending.settle(reply.code ? new CombatError(reply) : reply);
    pending.refusal = new CombatError(reply);
    pending.retry = schedule(backoffSeconds(pending.failures++), () => this.#transmit(pending));
  }

  /** @param {PendingCommand} pending */
  #transmit(pending) {
    clearTimeout(pending.retry);
    pending.refusal = undefined;
    this.#write(pending.text);
  }

  resend() {
    for (const pending of this.#byId.values()) this.#transmit(pending);
  }

  /** @param {CombatError} error */
  rejectAll(error) {
    for (const pending of this.#byId.values()) pending.settle(error);
  }
}

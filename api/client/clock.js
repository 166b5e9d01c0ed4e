/** @import * as Api from "./index.js" */
import { localSeconds } from "./retry.js";

/** The resolution of match time. */
const RESOLUTION_SECONDS = 0.001;

/** Without pings, a message this late is taken to mean that the match's clock was paused. */
const STALL_SECONDS = 1;

/**
 * Estimates the offset from local time to match time. Every message gives a lower bound, since its time is already past
 * when it arrives, and every ping gives an upper bound. The estimate is midway between the tightest bounds, so it
 * depends on the fastest trip each way, and a slow trip does no harm.
 * @implements {Api.Clock}
 */
export class Clock {
  /** @type {number | undefined} */
  roundTrip;
  /** False for a manual clock, after the end, and while there is no connection. */
  #running = false;
  #latest = 0;
  #minOffset = -Infinity;
  #maxOffset = Infinity;

  now() {
    if (!this.#running || this.#minOffset === -Infinity) return this.#latest;
    const offset = this.#maxOffset === Infinity ? this.#minOffset : (this.#minOffset + this.#maxOffset) / 2;
    return Math.max(this.#latest, localSeconds() + offset);
  }

  /**
   * Forgets the bounds, since a match's time stands still while it has no host.
   * @param {boolean} running
   * @param {number} time
   */
  restart(running, time) {
    this.#running = running;
    this.#latest = time;
    this.#minOffset = -Infinity;
    this.#maxOffset = Infinity;
  }

  /**
   * @param {number} time the match time in a message that has just arrived
   * @param {number} [sentAt] if it answers a ping, the local time at which that was sent
   */
  observe(time, sentAt) {
    const receivedAt = localSeconds();
    const lowerBound = time - receivedAt;
    const upperBound = sentAt === undefined ? Infinity : time + RESOLUTION_SECONDS - sentAt;
    const stalled = this.#maxOffset === Infinity && lowerBound < this.#minOffset - STALL_SECONDS;
    if (stalled || lowerBound > this.#maxOffset || upperBound < this.#minOffset)
      this.restart(this.#running, this.#latest);
    this.#minOffset = Math.max(this.#minOffset, lowerBound);
    this.#maxOffset = Math.min(this.#maxOffset, upperBound);
    this.#latest = Math.max(this.#latest, time);
    if (sentAt !== undefined) this.roundTrip = receivedAt - sentAt;
  }
}

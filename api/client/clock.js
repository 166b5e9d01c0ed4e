/** @import * as Api from "./index.js" */
import { localSeconds } from "./retry.js";

/** Match time is rounded to this. */
const GRAIN_SECONDS = 0.001;

/** With no pings to go by, a message this late means that the match's clock stood still. */
const STALL_SECONDS = 1;

/**
 * Match time less local time lies between two bounds. Every message raises the lower, since its time has passed when
 * it arrives, and every ping lowers the upper. So the quickest trip each way counts, and a slow one does no harm.
 * @implements {Api.Clock}
 */
export class Clock {
  /** @type {number | undefined} */
  roundTrip;
  /** False for a manual clock, after the end, and while there is no connection. */
  #runs = false;
  #latest = 0;
  #least = -Infinity;
  #most = Infinity;

  now() {
    if (!this.#runs || this.#least === -Infinity) return this.#latest;
    const offset = this.#most === Infinity ? this.#least : (this.#least + this.#most) / 2;
    return Math.max(this.#latest, localSeconds() + offset);
  }

  /**
   * Forgets the bounds, since a match's time stands still while it has no host.
   * @param {boolean} runs
   * @param {number} time
   */
  restart(runs, time) {
    this.#runs = runs;
    this.#latest = time;
    this.#least = -Infinity;
    this.#most = Infinity;
  }

  /**
   * @param {number} time a match time that has just been heard
   * @param {number} [askedAt] the local time of the ping that it answers
   */
  observe(time, askedAt) {
    const heardAt = localSeconds();
    const least = time - heardAt;
    const most = askedAt === undefined ? Infinity : time + GRAIN_SECONDS - askedAt;
    const stalled = this.#most === Infinity && least < this.#least - STALL_SECONDS;
    if (stalled || least > this.#most || most < this.#least) this.restart(this.#runs, this.#latest);
    this.#least = Math.max(this.#least, least);
    this.#most = Math.min(this.#most, most);
    this.#latest = Math.max(this.#latest, time);
    if (askedAt !== undefined) this.roundTrip = heardAt - askedAt;
  }
}

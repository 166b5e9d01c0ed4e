/** @import { Entity, Movement, Stream } from "../client/index.js" */
/** @import { Spot } from "./ground.js" */
/** @import { Kit } from "./kit.js" */
import { flat, inBounds, solid } from "./ground.js";

const REPORT_SECONDS = 1 / 20;
const JUMP_SECONDS = 0.7;
/** Beyond the round trip: when the server has surely heard the last report. */
const SETTLE_SECONDS = 0.3;

/** Moves the player at once on screen, reports it, and gives way to the server. */
export class Walker {
  /** Where the player is, while that is ahead of what the server has confirmed. @type {Spot | undefined} */
  #ahead;
  /** Refused, as by a stun. It keeps trying, but shows no step until one is accepted. */
  #held = false;
  #stillSeconds = 0;
  #airSeconds = 0;
  #unreportedSeconds = 0;
  /** @type {Movement} */
  #report = {};
  #stream;
  #kit;
  #onReport;

  /**
   * @param {Stream} stream
   * @param {string} id
   * @param {Kit} kit
   * @param {(movement: Movement) => void} onReport
   */
  constructor(stream, id, kit, onReport) {
    this.#stream = stream;
    this.#kit = kit;
    this.#onReport = onReport;
    stream.on("correction", () => {
      this.#ahead = undefined;
      this.#held = true;
    });
    stream.on("event", (event) => {
      if (event.type === "moved" && event.target === id && event.position) this.#held = false;
    });
  }

  jump() {
    if (this.#airSeconds < -REPORT_SECONDS) this.#airSeconds = JUMP_SECONDS;
  }

  /**
   * @param {Entity} self as the server has it
   * @param {Spot | undefined} direction
   * @param {Spot | undefined} lookingAt
   * @param {number} seconds
   * @returns {Entity} as it should be drawn
   */
  step(self, direction, lookingAt, seconds) {
    const { ground, freeSpeed } = this.#kit;
    const isFree = self.alive && !self.bot && !self.destination && this.#stream.status === "open";
    this.#airSeconds -= seconds;
    this.#unreportedSeconds += seconds;
    this.#stillSeconds = direction ? 0 : this.#stillSeconds + seconds;
    if (!isFree || this.#stillSeconds > SETTLE_SECONDS + (this.#stream.clock.roundTrip ?? 0)) this.#ahead = undefined;
    this.#report = isFree ? this.#report : {};
    if (!isFree) return self;

    let spot = this.#ahead ?? flat(ground, self.position);
    if (direction) {
      const stride = (self.attributes.speed || freeSpeed) * seconds;
      spot = this.#ahead = inBounds(ground, { x: spot.x + direction.x * stride, y: spot.y + direction.y * stride });
      this.#report.position = solid(ground, spot, self.position);
    }
    // A cast keeps the aim that it began with.
    const heading = self.cast
      ? undefined
      : lookingAt
        ? { x: lookingAt.x - spot.x, y: lookingAt.y - spot.y }
        : direction;
    const facing = heading ? solid(ground, heading) : self.facing;
    this.#report.facing = isTurned(flat(ground, self.facing), heading) ? facing : undefined;
    const airborne = this.#airSeconds > 0;
    this.#report.airborne = airborne === self.airborne ? undefined : airborne;
    if (this.#unreportedSeconds >= REPORT_SECONDS) this.report();
    return this.#held ? self : { ...self, position: solid(ground, spot, self.position), facing, airborne };
  }

  /** Also before a skill, so that it starts where the player sees themselves. */
  report() {
    const report = this.#report;
    this.#report = {};
    if (Object.values(report).every((value) => value === undefined)) return;
    this.#unreportedSeconds = 0;
    this.#stream.move(report);
    this.#onReport(report);
  }
}

/** About three degrees. */
const SAME_HEADING = 0.9986;

/** @type {(facing: Spot, heading: Spot | undefined) => boolean} */
const isTurned = (facing, heading) =>
  heading !== undefined &&
  (facing.x * heading.x + facing.y * heading.y) / Math.hypot(heading.x, heading.y) < SAME_HEADING;

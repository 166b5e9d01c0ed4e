/** @import { Entity, Movement, Stream } from "../../client/index.js" */
/** @import { Kit, Vec2 } from "../pack/index.js" */
import { clampToBounds, toGround, toWorld } from "../pack/index.js";

const SEND_INTERVAL_SECONDS = 1 / 20;
const JUMP_SECONDS = 0.7;
/** This long after the last move, plus the round trip, the server's position has caught up with the prediction. */
const SETTLE_SECONDS = 0.3;

/** Client-side prediction: moves the player on screen at once, sends the moves, and accepts the server's corrections. */
export class MovementPredictor {
  /** The player's position, while it is ahead of what the server has confirmed. @type {Vec2 | undefined} */
  #predicted;
  /** A move was refused, as during a stun. Moves are still sent, but none is shown until one is accepted. */
  #isBlocked = false;
  #stillSeconds = 0;
  #airSeconds = 0;
  #secondsSinceSend = 0;
  /** @type {Movement} */
  #pending = {};
  /** Whom the player steers, which a switch changes. @type {string | undefined} */
  #id;
  #stream;
  #kit;
  #onSend;

  /**
   * @param {Stream} stream
   * @param {Kit} kit
   * @param {(movement: Movement) => void} onSend
   */
  constructor(stream, kit, onSend) {
    this.#stream = stream;
    this.#kit = kit;
    this.#onSend = onSend;
    stream.on("correction", () => {
      this.#predicted = undefined;
      this.#isBlocked = true;
    });
    stream.on("event", (event) => {
      if (event.type === "moved" && event.target === this.#id && event.position) this.#isBlocked = false;
    });
  }

  jump() {
    if (this.#airSeconds < -SEND_INTERVAL_SECONDS) this.#airSeconds = JUMP_SECONDS;
  }

  /**
   * @param {Entity} self as the server has it
   * @param {Vec2 | undefined} direction
   * @param {Vec2 | undefined} lookingAt
   * @param {number} seconds
   * @param {boolean} mustWait for its turn
   * @returns {Entity} as it should be drawn
   */
  update(self, direction, lookingAt, seconds, mustWait) {
    const { ground, freeSpeed } = this.#kit;
    const canMove = self.alive && !mustWait && !self.bot && !self.destination && this.#stream.status === "open";
    if (self.id !== this.#id) this.#isBlocked = false;
    this.#id = self.id;
    this.#airSeconds -= seconds;
    this.#secondsSinceSend += seconds;
    this.#stillSeconds = direction ? 0 : this.#stillSeconds + seconds;
    if (!canMove || this.#stillSeconds > SETTLE_SECONDS + (this.#stream.clock.roundTrip ?? 0))
      this.#predicted = undefined;
    this.#pending = canMove ? this.#pending : {};
    if (!canMove) return self;

    let point = this.#predicted ?? toGround(ground, self.position);
    if (direction) {
      const stepLength = (self.attributes.speed || freeSpeed) * seconds;
      point = this.#predicted = clampToBounds(ground, {
        x: point.x + direction.x * stepLength,
        y: point.y + direction.y * stepLength,
      });
      this.#pending.position = toWorld(ground, point, self.position);
    }
    // A cast keeps the aim that it began with, but a hold is still being aimed.
    const heading =
      self.cast && !self.cast.holding
        ? undefined
        : lookingAt
          ? { x: lookingAt.x - point.x, y: lookingAt.y - point.y }
          : direction;
    const facing = heading ? toWorld(ground, heading) : self.facing;
    this.#pending.facing = hasTurned(toGround(ground, self.facing), heading) ? facing : undefined;
    const airborne = this.#airSeconds > 0;
    this.#pending.airborne = airborne === self.airborne ? undefined : airborne;
    if (this.#secondsSinceSend >= SEND_INTERVAL_SECONDS) this.flush();
    return this.#isBlocked ? self : { ...self, position: toWorld(ground, point, self.position), facing, airborne };
  }

  /** Sends the pending move. Call it before a skill too, so that the skill starts where the player is drawn. */
  flush() {
    const movement = this.#pending;
    this.#pending = {};
    if (Object.values(movement).every((value) => value === undefined)) return;
    this.#secondsSinceSend = 0;
    this.#stream.move(movement);
    this.#onSend(movement);
  }
}

/** The cosine of about three degrees. */
const SAME_HEADING_COSINE = 0.9986;

/** @type {(facing: Vec2, heading: Vec2 | undefined) => boolean} */
const hasTurned = (facing, heading) =>
  heading !== undefined &&
  (facing.x * heading.x + facing.y * heading.y) / Math.hypot(heading.x, heading.y) < SAME_HEADING_COSINE;

/** @import { Spot } from "./ground.js" */
import { between } from "./ground.js";

/** In metres: the room left around the fighters, and the least that is shown. */
const MARGIN = 1.5;
const LEAST_SPAN = 13;
/** The share of the canvas, each way, that the cards and buttons leave clear. */
const CLEAR = 0.62;
const EASE_A_SECOND = 1.5;

/** Keeps every fighter in view, and maps the floor to the canvas's CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  /** Pixels for each of the pack's units; 0 until the first frame. */
  zoom = 0;
  #middle = { x: 0, y: 0 };

  /**
   * @param {Spot[]} spots
   * @param {number} metre
   * @param {number} seconds since the last frame
   */
  follow(spots, metre, seconds) {
    const [across, along] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const values = spots.length > 0 ? spots.map((spot) => spot[axis]) : [0];
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return { middle: (low + high) / 2, span: Math.max(high - low + 2 * MARGIN * metre, LEAST_SPAN * metre) };
    });
    const share = this.zoom ? 1 - Math.exp(-EASE_A_SECOND * seconds) : 1;
    this.zoom += (CLEAR * Math.min(this.width / across.span, this.height / along.span) - this.zoom) * share;
    this.#middle = between(this.#middle, { x: across.middle, y: along.middle }, share);
  }

  /** @param {Spot} spot */
  toScreen({ x, y }) {
    return {
      x: this.width / 2 + (x - this.#middle.x) * this.zoom,
      y: this.height / 2 - (y - this.#middle.y) * this.zoom,
    };
  }

  /** @param {Spot} pixel */
  toFloor({ x, y }) {
    return {
      x: this.#middle.x + (x - this.width / 2) / this.zoom,
      y: this.#middle.y - (y - this.height / 2) / this.zoom,
    };
  }
}

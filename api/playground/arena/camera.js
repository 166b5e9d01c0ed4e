/** @import { Vec2 } from "../pack/index.js" */
import { lerp } from "../pack/index.js";

/** In metres: the margin around the entities, and the smallest span that is shown. */
const MARGIN = 1.5;
const MIN_SPAN = 13;
/** What the HUD leaves uncovered: the width between the two rosters, and a fraction of the height. */
const ROSTER_PIXELS = 217;
const MIN_UNCOVERED_WIDTH = 0.4;
const UNCOVERED_HEIGHT = 0.62;
const SMOOTHING_PER_SECOND = 1.5;

/** Keeps every entity in view, and maps the ground plane to the canvas's CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  /** Pixels per world unit; 0 until the first frame. */
  zoom = 0;
  #center = { x: 0, y: 0 };

  /**
   * @param {Vec2[]} points
   * @param {number} metre
   * @param {number} seconds since the last frame
   */
  follow(points, metre, seconds) {
    const [horizontal, vertical] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const values = points.length > 0 ? points.map((point) => point[axis]) : [0];
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return { center: (low + high) / 2, span: Math.max(high - low + 2 * MARGIN * metre, MIN_SPAN * metre) };
    });
    const fraction = this.zoom ? 1 - Math.exp(-SMOOTHING_PER_SECOND * seconds) : 1;
    const width = Math.max(this.width - 2 * ROSTER_PIXELS, MIN_UNCOVERED_WIDTH * this.width);
    const zoom = Math.min(width / horizontal.span, (UNCOVERED_HEIGHT * this.height) / vertical.span);
    this.zoom += (zoom - this.zoom) * fraction;
    this.#center = lerp(this.#center, { x: horizontal.center, y: vertical.center }, fraction);
  }

  /** The next `follow` jumps to its goal. */
  snap() {
    this.zoom = 0;
  }

  /** @param {Vec2} point */
  groundToScreen({ x, y }) {
    return {
      x: this.width / 2 + (x - this.#center.x) * this.zoom,
      y: this.height / 2 - (y - this.#center.y) * this.zoom,
    };
  }

  /** @param {Vec2} pixel */
  screenToGround({ x, y }) {
    return {
      x: this.#center.x + (x - this.width / 2) / this.zoom,
      y: this.#center.y - (y - this.height / 2) / this.zoom,
    };
  }
}

/** @import { Spot } from "./ground.js" */

/** By place on the keyboard, so that they suit any layout. @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

/** The key of each ability, in order. */
export const ABILITY_KEYS = [..."1234567890"];

/** The keyboard and the mouse. */
export class Input {
  /** On the canvas, in pixels. @type {Spot | undefined} */
  pointer;
  isPressing = false;
  /** @type {Set<string>} */
  #held = new Set();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{jump: () => void, use: (ability: number) => void}} actions
   * @param {AbortSignal} signal
   */
  constructor(canvas, actions, signal) {
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const ability = ABILITY_KEYS.findIndex((key) => event.code === `Digit${key}`);
      const isTyping =
        event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
      if (isTyping || document.body.dataset.screen !== "play" || event.ctrlKey || event.metaKey || event.altKey) return;
      if (DIRECTIONS[event.code]) this.#held.add(event.code);
      else if (event.code !== "Space" && ability < 0) return;
      event.preventDefault();
      if (event.code === "Space") actions.jump();
      if (ability >= 0 && !event.repeat) actions.use(ability);
    };
    /** @param {PointerEvent} event */
    const point = ({ offsetX, offsetY, buttons }) => {
      this.pointer = { x: offsetX, y: offsetY };
      this.isPressing = buttons === 1;
    };
    addEventListener("keydown", press, { signal });
    addEventListener("keyup", (event) => this.#held.delete(event.code), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
    canvas.addEventListener("pointermove", point, { signal });
    canvas.addEventListener("pointerup", point, { signal });
    canvas.addEventListener("pointerdown", (event) => (point(event), this.isPressing && actions.use(0)), { signal });
    canvas.addEventListener("pointerleave", () => ((this.pointer = undefined), (this.isPressing = false)), { signal });
  }

  /** Of length 1, or nothing. @returns {Spot | undefined} */
  get direction() {
    const [x, y] = [0, 1].map((axis) =>
      [...this.#held].reduce((sum, code) => sum + (DIRECTIONS[code]?.[axis] ?? 0), 0),
    );
    const length = Math.hypot(x, y);
    return length ? { x: x / length, y: y / length } : undefined;
  }
}

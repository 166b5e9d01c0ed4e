/** @import { Vec2 } from "../pack/index.js" */
import { currentScreen } from "../ui/index.js";

/** By physical key, so that they work on any keyboard layout. @type {Record<string, [number, number] | undefined>} */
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

/** The key of each ability, in order. With Shift, they choose a member of the party. */
export const ABILITY_KEYS = [..."1234567890"];

/** @param {KeyboardEvent} event */
const abilityOf = (event) => ABILITY_KEYS.findIndex((key) => event.code === `Digit${key}`);

/**
 * @typedef {object} Actions
 * @property {() => void} jump
 * @property {() => void} cancel
 * @property {(member: number) => void} switchTo
 * @property {(ability: number) => void} use
 * @property {(ability?: number) => void} release by default, whichever is held
 */

/** The keyboard and the mouse. */
export class Input {
  /** On the canvas, in pixels. @type {Vec2 | undefined} */
  pointer;
  isMouseDown = false;
  /** @type {Set<string>} */
  #heldKeys = new Set();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Actions} actions
   * @param {AbortSignal} signal
   */
  constructor(canvas, actions, signal) {
    /** @param {KeyboardEvent} event */
    const onKeyDown = (event) => {
      const ability = abilityOf(event);
      const isTyping =
        event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
      if (isTyping || currentScreen() !== "play" || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === "KeyX" && !event.repeat) actions.cancel();
      if (DIRECTIONS[event.code]) this.#heldKeys.add(event.code);
      else if (event.code !== "Space" && ability < 0) return;
      event.preventDefault();
      if (event.code === "Space") actions.jump();
      if (ability >= 0 && !event.repeat) (event.shiftKey ? actions.switchTo : actions.use)(ability);
    };
    /** @param {KeyboardEvent} event */
    const onKeyUp = (event) => {
      this.#heldKeys.delete(event.code);
      actions.release(abilityOf(event));
    };
    /** @param {boolean} isDown */
    const setMouseDown = (isDown) => {
      if (this.isMouseDown && !isDown) actions.release(0);
      this.isMouseDown = isDown;
    };
    /** @param {PointerEvent} event */
    const onPointer = ({ offsetX, offsetY, buttons }) => {
      this.pointer = { x: offsetX, y: offsetY };
      setMouseDown(buttons === 1);
    };
    addEventListener("keydown", onKeyDown, { signal });
    addEventListener("keyup", onKeyUp, { signal });
    addEventListener("blur", () => (this.#heldKeys.clear(), actions.release()), { signal });
    canvas.addEventListener("pointermove", onPointer, { signal });
    canvas.addEventListener("pointerup", onPointer, { signal });
    canvas.addEventListener("pointerdown", (event) => (onPointer(event), this.isMouseDown && actions.use(0)), {
      signal,
    });
    canvas.addEventListener("pointerleave", () => (setMouseDown(false), (this.pointer = undefined)), { signal });
  }

  /** A unit vector, or undefined when standing still. @returns {Vec2 | undefined} */
  get direction() {
    const [x, y] = [0, 1].map((axis) =>
      [...this.#heldKeys].reduce((sum, code) => sum + (DIRECTIONS[code]?.[axis] ?? 0), 0),
    );
    const length = Math.hypot(x, y);
    return length ? { x: x / length, y: y / length } : undefined;
  }
}

/** @import { MatchEvent, Pack, Snapshot } from "../../client/index.js" */
/** @import { Ground, Vec2 } from "../pack/index.js" */
import { ArenaRenderer } from "../arena/index.js";
import { currenciesOf } from "../pack/index.js";
import { CombatLog } from "./combat-log.js";
import { Hud } from "./hud.js";

/** Caps the time step, so that nothing jumps after a pause, such as in a hidden tab. */
const MAX_FRAME_SECONDS = 0.25;

const log = new CombatLog();

/** Shows one match, live or replayed: the arena, the HUD and the combat log. */
export class MatchViewer {
  #hud;
  #closer = new AbortController();
  #renderer;
  /** Aborts when the viewer closes. */
  signal = this.#closer.signal;

  /**
   * @param {Ground} ground
   * @param {Pack} pack
   */
  constructor(ground, pack) {
    this.#renderer = new ArenaRenderer(ground, pack);
    this.#hud = new Hud(currenciesOf(pack));
    log.clear();
  }

  get canvas() {
    return this.#renderer.canvas;
  }

  /** @param {Vec2} pixel on the canvas */
  screenToGround(pixel) {
    return this.#renderer.screenToGround(pixel);
  }

  snapCamera() {
    this.#renderer.snapCamera();
  }

  /**
   * Runs the render loop until `close`.
   * @param {(seconds: number) => {view: Snapshot, self?: string, target?: string}} update returns each frame's state,
   *   in which `self` is the leader of the player's party
   */
  run(update) {
    let last = performance.now();
    const frame = () => {
      if (this.signal.aborted) return;
      const seconds = Math.min((performance.now() - last) / 1000, MAX_FRAME_SECONDS);
      last = performance.now();
      const { view, ...focus } = update(seconds);
      this.#renderer.draw(view, seconds, focus);
      this.#hud.draw(view, focus.self);
      log.draw(view, focus.self);
      requestAnimationFrame(frame);
    };
    frame();
  }

  /** @param {MatchEvent} event */
  onEvent(event) {
    this.#renderer.onEvent(event);
    log.add(event);
  }

  /** Call it before seeking backwards. */
  reset() {
    this.#renderer.reset();
    log.clear();
  }

  close() {
    this.#closer.abort();
  }
}

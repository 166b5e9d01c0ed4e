/** @import { MatchEvent, Pack, Snapshot } from "../client/index.js" */
/** @import { Ground } from "./ground.js" */
import { Arena } from "./arena.js";
import { Log } from "./log.js";
import { Scoreboard } from "./scoreboard.js";

/** After a pause, such as in a hidden tab, nothing should leap. */
const LONGEST_FRAME_SECONDS = 0.25;

const log = new Log();

/** All that shows one match, live or replayed. */
export class Stage {
  #scoreboard = new Scoreboard();
  #life = new AbortController();
  /** Aborts when the stage closes. */
  signal = this.#life.signal;

  /**
   * @param {Ground} ground
   * @param {Pack} pack
   */
  constructor(ground, pack) {
    this.arena = new Arena(ground, pack);
    log.clear();
  }

  /** @param {(seconds: number) => {view: Snapshot, self?: string, target?: string}} step gives each frame */
  run(step) {
    let last = performance.now();
    const frame = () => {
      if (this.signal.aborted) return;
      const seconds = Math.min((performance.now() - last) / 1000, LONGEST_FRAME_SECONDS);
      last = performance.now();
      const { view, ...focus } = step(seconds);
      this.arena.draw(view, seconds, focus);
      this.#scoreboard.draw(view, focus.self);
      log.draw(view, focus.self);
      requestAnimationFrame(frame);
    };
    frame();
  }

  /** @param {MatchEvent} event */
  hear(event) {
    this.arena.hear(event);
    log.add(event);
  }

  /** Before going to another time. */
  cut() {
    this.arena.cut();
    log.clear();
  }

  close() {
    this.#life.abort();
  }
}

/** @import { Entity, Snapshot } from "../../client/index.js" */
import { byId } from "../ui/index.js";

/** "End turn", which shows only in a mode with turns. */
export class TurnButton {
  #button = byId("end-turn", HTMLButtonElement);

  /** @param {() => void} endTurn */
  constructor(endTurn) {
    this.#button.onclick = endTurn;
  }

  /**
   * @param {Snapshot} view
   * @param {Entity} self
   */
  draw(view, self) {
    this.#button.hidden = view.cycle === undefined;
    this.#button.disabled = !self.acting;
  }
}

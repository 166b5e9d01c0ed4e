/** @import { Entity } from "../../client/index.js" */
import { byId, createElement, setFill, setText } from "../ui/index.js";

/** A button for each member of the player's party, with its health and the wait for the next switch. */
export class PartyBar {
  #bar = byId("party-bar");
  /** @type {{id: string, status: HTMLElement, button: HTMLButtonElement}[]} */
  #slots = [];
  #switchTo;

  /** @param {(index: number) => void} switchTo */
  constructor(switchTo) {
    this.#switchTo = switchTo;
  }

  /** @param {Entity[]} members */
  #build(members) {
    this.#slots = members.map(({ id, character }, index) => {
      const status = createElement("output");
      const properties = { title: id, onclick: () => this.#switchTo(index) };
      const key = createElement("kbd", {}, `Shift ${index + 1}`);
      const button = createElement("button", properties, key, createElement("span", {}, character), status);
      return { id, status, button };
    });
    this.#bar.hidden = members.length < 2;
    this.#bar.replaceChildren(...this.#slots.map(({ button }) => button));
  }

  /**
   * @param {Entity[]} members
   * @param {Entity} self the one on the field
   */
  draw(members, { switch_cooldown: wait }) {
    if (members.length !== this.#slots.length || members.some(({ id }, index) => id !== this.#slots[index].id))
      this.#build(members);
    members.forEach(({ alive, off_field, health, max_health }, index) => {
      const { status, button } = this.#slots[index];
      setText(status, alive && off_field && wait ? wait.toFixed(1) : "");
      setFill(button, health / max_health);
      button.disabled = !alive;
      button.ariaPressed = `${!off_field}`;
    });
  }
}

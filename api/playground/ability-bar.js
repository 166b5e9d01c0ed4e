/** @import { Entity } from "../client/index.js" */
/** @import { Ability } from "./kit.js" */
import { byId, make, setFill, setText, tinted } from "./dom.js";
import { ABILITY_KEYS } from "./input.js";
import { elementColor, label } from "./looks.js";

/** A button for each skill and element, with its cooldown. */
export class AbilityBar {
  #slots;

  /**
   * @param {Ability[]} abilities
   * @param {(index: number) => void} use
   */
  constructor(abilities, use) {
    this.#slots = abilities.map((ability, index) => {
      const status = make("output");
      const title = ability.description ?? (ability.type === "element" ? `Apply ${ability.name}` : ability.name);
      const key = ABILITY_KEYS[index] && make("kbd", {}, ABILITY_KEYS[index]);
      const properties = { className: ability.type, title, onclick: () => use(index) };
      const button = make("button", properties, key, status, make("span", {}, label(ability.name)));
      return { ability, status, button: tinted(button, elementColor(ability.element)) };
    });
    byId("abilities").replaceChildren(...this.#slots.map(({ button }) => button));
  }

  /** @param {Entity} self */
  draw(self) {
    for (const { ability, status, button } of this.#slots) {
      const {
        remaining = 0,
        cooldown = 1,
        charges = 0,
      } = self.cooldowns.find(({ skill }) => skill === ability.name) ?? {};
      setText(status, remaining > 0 ? remaining.toFixed(1) : charges > 0 ? `×${charges}` : "");
      setFill(button, self.alive ? remaining / cooldown : 1);
      button.classList.toggle("casting", self.cast?.skill === ability.name);
    }
  }
}

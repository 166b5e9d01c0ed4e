/** @import { Entity } from "../../client/index.js" */
/** @import { Ability } from "../pack/index.js" */
import { byId, createElement, displayName, elementColor, setFill, setText, withTint } from "../ui/index.js";
import { ABILITY_KEYS } from "./input.js";

/**
 * How far it has saved up, as "80/250", for the first fixed cost that it cannot pay.
 * @param {Ability} ability
 * @param {Entity} self
 */
function shortfallOf({ cost }, { attributes }) {
  const unpaid = Object.entries(cost ?? {}).find(([name, price]) => attributes[name] < Number(price));
  return unpaid ? `${Math.floor(attributes[unpaid[0]])}/${unpaid[1]}` : "";
}

/** A button for each skill and element, with its cooldown or what it lacks. */
export class AbilityBar {
  #slots;

  /**
   * @param {Ability[]} abilities
   * @param {(index: number) => void} use
   */
  constructor(abilities, use) {
    this.#slots = abilities.map((ability, index) => {
      const status = createElement("output");
      const title = ability.description ?? (ability.type === "element" ? `Apply ${ability.name}` : ability.name);
      const key = ABILITY_KEYS[index] && createElement("kbd", {}, ABILITY_KEYS[index]);
      const properties = { className: ability.type, title, onclick: () => use(index) };
      const button = createElement(
        "button",
        properties,
        key,
        status,
        createElement("span", {}, displayName(ability.name)),
      );
      return { ability, status, button: withTint(button, elementColor(ability.element)) };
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
      const isActive = self.effects.some(({ effect }) => ability.activeWith?.includes(effect));
      const ready = shortfallOf(ability, self) || (charges > 0 ? `×${charges}` : "");
      setText(status, isActive ? "on" : remaining > 0 ? remaining.toFixed(self.place ? 0 : 1) : ready);
      setFill(button, !self.alive ? 1 : isActive ? 0 : remaining / cooldown);
      button.classList.toggle("casting", isActive || self.cast?.skill === ability.name);
    }
  }
}

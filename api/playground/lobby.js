/** @import { Pack } from "../client/index.js" */
/** @import { Row } from "./pack.js" */
import { byId, make, setOptions, tinted } from "./dom.js";
import { starOf } from "./lineup.js";
import { elementColor, label } from "./looks.js";
import { charactersOf, membersOf, modesOf, valuesUnder } from "./pack.js";

const FREE_PLAY = "No winner and no time limit, and you may apply any element.";

/**
 * @param {Row} character
 * @param {boolean} checked
 */
function cardFor({ name, description, skills }, checked) {
  const elements = [...new Set(valuesUnder(skills, "element"))];
  return make(
    "label",
    { className: "character" },
    make("input", { type: "radio", name: "character", value: name, checked }),
    make("strong", {}, name),
    make(
      "span",
      { className: "chips" },
      ...elements.map((tag) => tinted(make("span", { className: "chip" }, label(tag)), elementColor(tag))),
    ),
    make(
      "small",
      {},
      description ??
        membersOf(skills)
          .map(([skill]) => label(skill))
          .join(", "),
    ),
  );
}

/** The form that says who fights whom. */
export class Lobby {
  #mode = byId("mode", HTMLSelectElement);
  #opponent = byId("opponent", HTMLSelectElement);
  #allies = byId("allies", HTMLInputElement);
  #opponents = byId("opponents", HTMLInputElement);
  /** @type {Pack} */
  #pack = {};

  constructor() {
    this.#mode.onchange = () => this.#suggestTeams();
  }

  /**
   * @param {Pack} pack
   * @param {boolean} isEdit an edit keeps the choices that still make sense
   */
  show(pack, isEdit) {
    const characters = charactersOf(pack);
    const chosen = (isEdit && characters.find(({ name }) => name === this.choices.character)) || characters[0];
    this.#pack = pack;
    if (!isEdit) this.#mode.replaceChildren();
    byId("pack-description").textContent = pack.description ?? "";
    byId("characters").replaceChildren(...characters.map((character) => cardFor(character, character === chosen)));
    setOptions(this.#mode, [...modesOf(pack).map(({ name }) => this.#option(name)), ["", "free play"]]);
    setOptions(this.#opponent, [["", "a mix"], ...characters.map(({ name }) => this.#option(name))]);
    if (isEdit) this.#describeMode();
    else this.#suggestTeams();
  }

  /** @type {(name: string) => [string, string]} */
  #option(name) {
    return [name, name];
  }

  #describeMode() {
    const mode = modesOf(this.#pack).find(({ name }) => name === this.#mode.value);
    byId("mode-description").textContent = mode ? (mode.description ?? "") : FREE_PLAY;
    return mode;
  }

  #suggestTeams() {
    const mode = this.#describeMode();
    const star = starOf(this.#pack, mode);
    const hasBots = charactersOf(this.#pack).some(({ bot }) => bot);
    const [allies, opponents] = star ? [3, 1] : mode && hasBots ? [2, 3] : [0, hasBots ? 1 : 3];
    this.#allies.valueAsNumber = allies;
    this.#opponents.valueAsNumber = opponents;
    this.#opponent.value = star?.name ?? "";
  }

  /** @returns {import("./lineup.js").Choices} */
  get choices() {
    return {
      mode: this.#mode.value,
      character: `${new FormData(byId("lobby", HTMLFormElement)).get("character")}`,
      opponent: this.#opponent.value,
      allies: this.#allies.valueAsNumber || 0,
      opponents: this.#opponents.valueAsNumber || 1,
      secondTab: byId("rival", HTMLSelectElement).value === "tab",
    };
  }
}

/** @import { Pack } from "../../client/index.js" */
/** @import { PackObject } from "../pack/index.js" */
/** @import { Choices } from "./match-setup.js" */
import { charactersOf, entriesOf, modesOf, valuesOfKey } from "../pack/index.js";
import { byId, createElement, displayName, elementColor, setOptions, withTint } from "../ui/index.js";
import { MAX_PARTY, featuredCharacter, partyCharacters } from "./match-setup.js";

const FREE_PLAY_DESCRIPTION = "No winner and no time limit, and you may apply any element.";

/**
 * @param {PackObject} character
 * @param {boolean} checked
 */
function cardFor({ name, description, skills }, checked) {
  const elements = [...new Set(valuesOfKey(skills, "element"))];
  return createElement(
    "label",
    { className: "character" },
    createElement("input", { type: "radio", name: "character", value: name, checked }),
    createElement("strong", {}, name),
    createElement(
      "span",
      { className: "chips" },
      ...elements.map((tag) =>
        withTint(createElement("span", { className: "chip" }, displayName(tag)), elementColor(tag)),
      ),
    ),
    createElement(
      "small",
      {},
      description ??
        entriesOf(skills)
          .map(([skill]) => displayName(skill))
          .join(", "),
    ),
  );
}

/** The form for a new match: its mode, characters, party and team sizes. */
export class Lobby {
  #form = byId("lobby", HTMLFormElement);
  #mode = byId("mode", HTMLSelectElement);
  #opponent = byId("opponent", HTMLSelectElement);
  #allies = byId("allies", HTMLInputElement);
  #opponents = byId("opponents", HTMLInputElement);
  /** @type {Pack} */
  #pack = {};

  constructor() {
    this.#mode.onchange = () => this.#suggestTeams();
    this.#form.onchange = () => this.#limitParty();
  }

  /**
   * @param {Pack} pack
   * @param {boolean} isEdit an edit keeps the choices that still make sense
   */
  show(pack, isEdit) {
    const characters = charactersOf(pack);
    const chosen = (isEdit && characters.find(({ name }) => name === this.choices.character)) || characters[0];
    const party = [...byId("party").querySelectorAll("input")].flatMap(({ checked, value }) => (checked ? value : []));
    this.#pack = pack;
    if (!isEdit) this.#mode.replaceChildren();
    byId("pack-description").textContent = pack.description ?? "";
    byId("characters").replaceChildren(...characters.map((character) => cardFor(character, character === chosen)));
    this.#showParty(party);
    setOptions(this.#mode, [...modesOf(pack).map(({ name }) => this.#option(name)), ["", "free play"]]);
    setOptions(this.#opponent, [["", "a mix"], ...characters.map(({ name }) => this.#option(name))]);
    if (isEdit) this.#describeMode();
    else this.#suggestTeams();
  }

  /** @param {string[]} chosen */
  #showParty(chosen) {
    const characters = charactersOf(this.#pack);
    const boxes = characters.map(({ name }) => {
      const box = createElement("input", {
        type: "checkbox",
        name: "party",
        value: name,
        checked: chosen.includes(name),
      });
      return createElement("label", {}, box, name);
    });
    byId("party").replaceChildren(...(characters.length > 1 ? boxes : []));
    this.#limitParty();
  }

  /** The player's own character leads, so it is no choice, and nor is any other once the party is full. */
  #limitParty() {
    const boxes = [...byId("party").querySelectorAll("input")];
    const { character } = this.choices;
    const members = boxes.filter(({ checked, value }) => checked && value !== character).slice(0, MAX_PARTY - 1);
    for (const box of boxes)
      box.disabled = box.value === character || (members.length === MAX_PARTY - 1 && !members.includes(box));
  }

  /** @type {(name: string) => [string, string]} */
  #option(name) {
    return [name, name];
  }

  #describeMode() {
    const mode = modesOf(this.#pack).find(({ name }) => name === this.#mode.value);
    byId("mode-description").textContent = mode ? (mode.description ?? "") : FREE_PLAY_DESCRIPTION;
    return mode;
  }

  #suggestTeams() {
    const mode = this.#describeMode();
    const featured = featuredCharacter(this.#pack, mode);
    const hasBots = charactersOf(this.#pack).some(({ bot }) => bot);
    const party = mode ? partyCharacters(this.#pack).map(({ name }) => name) : [];
    const isTeamFight = mode && hasBots && party.length < 2;
    const [allies, opponents] = featured ? [3, 1] : isTeamFight ? [2, 3] : [0, hasBots ? 1 : 3];
    if (party.length > 1 && !party.includes(this.choices.character))
      for (const radio of byId("characters").querySelectorAll("input")) radio.checked = radio.value === party[0];
    this.#showParty(party.length > 1 ? party : []);
    this.#allies.valueAsNumber = allies;
    this.#opponents.valueAsNumber = opponents;
    this.#opponent.value = featured?.name ?? "";
  }

  /** @returns {Choices} */
  get choices() {
    const form = new FormData(this.#form);
    return {
      mode: this.#mode.value,
      character: `${form.get("character")}`,
      party: form.getAll("party").map(String),
      opponent: this.#opponent.value,
      allies: this.#allies.valueAsNumber || 0,
      opponents: this.#opponents.valueAsNumber || 1,
      secondTab: byId("opponent-control", HTMLSelectElement).value === "tab",
    };
  }
}

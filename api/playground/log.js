// The combat log.
/** @import { MatchEvent, Snapshot } from "../client/index.js" */
import { byId, make, tinted } from "./dom.js";
import { GOLD, HEALING, MUTED, elementColor, formatNumber, label, teamColor } from "./looks.js";

const KEPT_LINES = 300;
/** While someone reads, lines stay where they are. */
const KEPT_WHILE_READ = 3000;

/** @type {(text: string, color: string) => HTMLElement} */
const strong = (text, color) => tinted(make("b", {}, text), color);

/**
 * @param {MatchEvent} event
 * @param {(id: string | null) => Node | string} who
 * @returns {(Node | string | false | undefined)[] | undefined}
 */
function wordsFor(event, who) {
  switch (event.type) {
    case "damage": {
      const cause = event.skill ?? event.cause ?? event.element;
      const amount = tinted(
        make("b", { className: "amount" }, formatNumber(event.amount)),
        elementColor(event.element),
      );
      const notes = [
        cause && label(cause),
        event.critical && "critical",
        event.absorbed && `${formatNumber(event.absorbed)} absorbed`,
      ];
      return [
        who(event.source),
        " hits ",
        who(event.target),
        " ",
        make("small", {}, notes.filter(Boolean).join(" · ")),
        amount,
      ];
    }
    case "healed":
      return [
        who(event.source),
        " heals ",
        who(event.target),
        tinted(make("b", { className: "amount" }, `+${formatNumber(event.amount)}`), HEALING),
      ];
    case "reaction":
      return [who(event.source), " sets off ", strong(label(event.reaction), GOLD), " on ", who(event.target)];
    case "effect_applied":
      return [who(event.target), ` gains ${label(event.effect)}`];
    case "immune":
      return [who(event.target), ` is immune to ${label(event.effect ?? event.element ?? "a hit")}`];
    case "skill_interrupted":
      return event.cause === "cancelled" ? undefined : [who(event.source), ` breaks off ${label(event.skill)}`];
    case "died":
      return [who(event.target), strong(" dies", GOLD)];
    case "revived":
      return [who(event.target), strong(" is back", HEALING)];
    case "entity_added":
      return [who(event.target), " arrives"];
    case "match_started":
      return [strong("The match starts", GOLD)];
    case "match_ended":
      return [strong(event.winner ? `${event.winner} wins` : "The match ends", GOLD)];
    case "rule_fault":
      return [strong("Fault in the pack", GOLD), ` at ${event.place}: ${event.cause}`];
  }
}

export class Log {
  #list = byId("log");
  /** @type {MatchEvent[]} */
  #waiting = [];

  constructor() {
    this.#list.addEventListener(
      "toggle",
      ({ target }) => /** @type {Element} */ (target).scrollIntoView({ block: "nearest" }),
      true,
    );
    byId("log-panel").addEventListener("shown", () => (this.#list.scrollTop = this.#list.scrollHeight));
  }

  clear() {
    this.#waiting = [];
    this.#list.replaceChildren();
  }

  /** @param {MatchEvent} event */
  add(event) {
    if (event.type === "moved") return;
    // A hidden tab draws no frames.
    if (this.#waiting.push(event) > KEPT_WHILE_READ) this.#waiting.splice(0, KEPT_WHILE_READ / 2);
  }

  /**
   * @param {Snapshot} view
   * @param {string} [self]
   */
  draw(view, self) {
    const list = this.#list;
    const lines = this.#waiting.splice(0).flatMap((event) => this.#lineFor(event, view, self));
    if (lines.length === 0) return;
    const isRead = list.matches(":hover") || list.querySelector("details[open]") !== null;
    list.append(...lines.slice(-KEPT_LINES));
    for (let extra = list.childElementCount - (isRead ? KEPT_WHILE_READ : KEPT_LINES); extra > 0; extra--)
      list.firstElementChild?.remove();
    if (!isRead) list.scrollTop = list.scrollHeight;
  }

  /**
   * @param {MatchEvent} event
   * @param {Snapshot} view
   * @param {string} [self]
   */
  #lineFor(event, view, self) {
    let isMine = false;
    const words = wordsFor(event, (id) => {
      const team = view.entities.find((entity) => entity.id === id)?.team;
      isMine ||= id === self;
      return strong(id ?? "the match", team ? teamColor(view, team) : MUTED);
    });
    if (!words) return [];
    const parts = [make("time", {}, event.time.toFixed(1)), make("span", {}, ...words)];
    const line =
      event.type === "damage" && event.factors
        ? make("details", {}, make("summary", {}, ...parts), make("pre", {}, event.factors))
        : make("div", {}, ...parts);
    return [make("li", { className: isMine ? "mine" : "" }, line)];
  }
}

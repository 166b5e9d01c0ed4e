// The combat log.
/** @import { MatchEvent, Snapshot } from "../../client/index.js" */
import {
  ACCENT_COLOR,
  HEALING_COLOR,
  MUTED_COLOR,
  byId,
  createElement,
  displayName,
  elementColor,
  formatNumber,
  leaderOf,
  teamColor,
  withTint,
} from "../ui/index.js";

const MAX_LINES = 300;
/** A higher limit while the user is reading, so that lines do not move under the pointer. */
const MAX_LINES_WHILE_READING = 3000;

/** @type {(text: string, color: string) => HTMLElement} */
const strong = (text, color) => withTint(createElement("b", {}, text), color);

/**
 * @param {MatchEvent} event
 * @param {(id: string | null) => Node | string} nameOf
 * @returns {(Node | string | false | undefined)[] | undefined}
 */
function describeEvent(event, nameOf) {
  switch (event.type) {
    case "damage": {
      const cause = event.skill ?? event.cause ?? event.element;
      const amount = withTint(
        createElement("b", { className: "amount" }, formatNumber(event.amount)),
        elementColor(event.element),
      );
      const notes = [
        cause && displayName(cause),
        event.critical && "critical",
        event.absorbed && `${formatNumber(event.absorbed)} absorbed`,
      ];
      return [
        nameOf(event.source),
        " hits ",
        nameOf(event.target),
        " ",
        createElement("small", {}, notes.filter(Boolean).join(" · ")),
        amount,
      ];
    }
    case "healed":
      return [
        nameOf(event.source),
        " heals ",
        nameOf(event.target),
        withTint(createElement("b", { className: "amount" }, `+${formatNumber(event.amount)}`), HEALING_COLOR),
      ];
    case "reaction":
      return [
        nameOf(event.source),
        " sets off ",
        strong(displayName(event.reaction), ACCENT_COLOR),
        " on ",
        nameOf(event.target),
      ];
    case "effect_applied":
      return [nameOf(event.target), ` gains ${displayName(event.effect)}`];
    case "immune":
      return [nameOf(event.target), ` is immune to ${displayName(event.effect ?? event.element ?? "a hit")}`];
    case "skill_interrupted":
      return event.cause === "cancelled"
        ? undefined
        : [nameOf(event.source), ` breaks off ${displayName(event.skill)}`];
    case "died":
      return [nameOf(event.target), strong(" dies", ACCENT_COLOR)];
    case "revived":
      return [nameOf(event.target), strong(" is back", HEALING_COLOR)];
    case "entity_added":
      return [nameOf(event.target), " arrives"];
    case "turn_started":
      return [nameOf(event.target), strong(" has the turn", ACCENT_COLOR)];
    case "switched":
      return [nameOf(event.target), " takes the field from ", nameOf(event.source)];
    case "round_started":
      return [strong(`Round ${event.round} starts`, ACCENT_COLOR)];
    case "round_ended":
      return [strong(event.winner ? `${event.winner} wins the round` : "The round is drawn", ACCENT_COLOR)];
    case "match_started":
      return [strong("The match starts", ACCENT_COLOR)];
    case "match_ended":
      return [strong(event.winner ? `${event.winner} wins` : "The match ends", ACCENT_COLOR)];
    case "rule_fault":
      return [strong("Fault in the pack", ACCENT_COLOR), ` at ${event.place}: ${event.cause}`];
  }
}

export class CombatLog {
  #list = byId("log");
  /** @type {MatchEvent[]} */
  #queue = [];

  constructor() {
    this.#list.addEventListener(
      "toggle",
      ({ target }) => /** @type {Element} */ (target).scrollIntoView({ block: "nearest" }),
      true,
    );
    byId("log-panel").addEventListener("shown", () => (this.#list.scrollTop = this.#list.scrollHeight));
  }

  clear() {
    this.#queue = [];
    this.#list.replaceChildren();
  }

  /** @param {MatchEvent} event */
  add(event) {
    if (event.type === "moved") return;
    // A hidden tab draws no frames, so the queue needs a limit.
    if (this.#queue.push(event) > MAX_LINES_WHILE_READING) this.#queue.splice(0, MAX_LINES_WHILE_READING / 2);
  }

  /**
   * @param {Snapshot} view
   * @param {string} [self]
   */
  draw(view, self) {
    const list = this.#list;
    const lines = this.#queue.splice(0).flatMap((event) => this.#lineFor(event, view, self));
    if (lines.length === 0) return;
    const isBeingRead = list.matches(":hover") || list.querySelector("details[open]") !== null;
    list.append(...lines.slice(-MAX_LINES));
    for (let extra = list.childElementCount - (isBeingRead ? MAX_LINES_WHILE_READING : MAX_LINES); extra > 0; extra--)
      list.firstElementChild?.remove();
    if (!isBeingRead) list.scrollTop = list.scrollHeight;
  }

  /**
   * @param {MatchEvent} event
   * @param {Snapshot} view
   * @param {string} [self]
   */
  #lineFor(event, view, self) {
    let isMine = false;
    const description = describeEvent(event, (id) => {
      const entity = view.entities.find((entity) => entity.id === id);
      isMine ||= (entity ? leaderOf(entity) : id) === self;
      return strong(id ?? "the match", entity ? teamColor(view, entity.team) : MUTED_COLOR);
    });
    if (!description) return [];
    const parts = [createElement("time", {}, event.time.toFixed(1)), createElement("span", {}, ...description)];
    const line =
      event.type === "damage" && event.factors
        ? createElement("details", {}, createElement("summary", {}, ...parts), createElement("pre", {}, event.factors))
        : createElement("div", {}, ...parts);
    return [createElement("li", { className: isMine ? "mine" : "" }, line)];
  }
}

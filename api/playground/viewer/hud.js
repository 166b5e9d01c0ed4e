// The HUD over the arena: the clock, the score and a card for each entity.
/** @import { Entity, Snapshot } from "../../client/index.js" */
import {
  MUTED_COLOR,
  byId,
  createElement,
  displayName,
  elementColor,
  formatNumber,
  formatTime,
  gaugeFraction,
  setFill,
  setText,
  shieldOf,
  teamColor,
  withTint,
} from "../ui/index.js";

/** Text need not be updated on every frame. */
const REDRAW_MS = 100;
const MAX_CARDS_PER_SIDE = 10;

/** @type {(text: string, color: string, fraction: number) => HTMLElement} */
const chip = (text, color, fraction) =>
  setFill(withTint(createElement("span", { className: "chip" }, text), color), fraction);

/**
 * The fraction left of each resource: an attribute with a `max_` counterpart, such as mana.
 * @param {Entity} entity
 */
const resourcesOf = ({ attributes }) =>
  Object.keys(attributes)
    .filter((name) => name.startsWith("max_") && name !== "max_health" && attributes[name] > 0)
    .map((name) => (attributes[name.slice("max_".length)] ?? 0) / attributes[name]);

/**
 * @param {Entity} entity
 * @param {Snapshot} view
 */
function cardFor(entity, view) {
  const { id, character, health, max_health, alive, respawn, elements, effects } = entity;
  const shield = shieldOf(entity);
  const dead = respawn ? `back in ${Math.ceil(respawn)}` : "dead";
  const card = createElement(
    "li",
    { className: alive ? "" : "dead" },
    createElement(
      "div",
      { className: "row" },
      createElement("strong", {}, id),
      createElement("small", {}, character),
      createElement(
        "span",
        { className: "health" },
        alive ? formatNumber(health) + (shield ? ` +${formatNumber(shield)}` : "") : dead,
      ),
    ),
    setFill(createElement("div", { className: "bar" }), health / max_health),
    ...resourcesOf(entity).map((fraction) => setFill(createElement("div", { className: "bar resource" }), fraction)),
    createElement(
      "div",
      { className: "chips" },
      ...elements.map((gauge) =>
        chip(
          `${displayName(gauge.element)} ${gauge.amount.toFixed(1)}`,
          elementColor(gauge.element),
          gaugeFraction(gauge),
        ),
      ),
      ...effects.map(({ effect, stacks }) =>
        chip(displayName(effect) + (stacks > 1 ? ` ×${stacks}` : ""), MUTED_COLOR, 0),
      ),
    ),
  );
  card.dataset.entity = id;
  return withTint(card, teamColor(view, entity.team));
}

/**
 * @param {Snapshot} view
 * @param {string} [self]
 */
function bannerFor({ phase, time, starts = 0, entities }, self) {
  if (phase === "countdown") return `${Math.max(Math.ceil(starts - time), 1)}`;
  const player = entities.find(({ id }) => id === self);
  return player?.respawn ? `Back in ${Math.ceil(player.respawn)}` : "";
}

export class Hud {
  #drawnAt = -Infinity;

  /**
   * @param {Snapshot} view
   * @param {string} [self]
   */
  draw(view, self) {
    if (performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    const played = Math.max(view.time, view.starts ?? 0);
    setText(byId("timer"), formatTime(view.ends ? Math.max(view.ends - played, 0) : view.time));
    setText(byId("banner"), bannerFor(view, self));
    for (const [side, teams] of Object.entries({ own: view.teams.slice(0, 1), other: view.teams.slice(1) })) {
      const members = view.entities.filter(({ team, owner }) => !owner && teams.some(({ name }) => name === team));
      byId(`${side}-roster`).replaceChildren(
        ...members.slice(0, MAX_CARDS_PER_SIDE).map((entity) => cardFor(entity, view)),
      );
      setText(
        withTint(byId(`${side}-score`), teamColor(view, teams[0]?.name)),
        teams
          .slice(0, 4)
          .map(({ kills }) => kills)
          .join(" · "),
      );
    }
  }
}

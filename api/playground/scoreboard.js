// The clock, the score and a card for each fighter, laid over the arena.
/** @import { Entity, Snapshot } from "../client/index.js" */
import { byId, make, setFill, setText, tinted } from "./dom.js";
import { MUTED, elementColor, formatNumber, formatTime, gaugeShare, label, shieldOf, teamColor } from "./looks.js";

/** Text is read, not watched, so it need not change on every frame. */
const REDRAW_MS = 100;
const CARDS_A_SIDE = 10;

/** @type {(words: string, color: string, share: number) => HTMLElement} */
const chip = (words, color, share) => setFill(tinted(make("span", { className: "chip" }, words), color), share);

/**
 * The share left of each attribute that has a `max_` partner, as mana does.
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
  const card = make(
    "li",
    { className: alive ? "" : "dead" },
    make(
      "div",
      { className: "row" },
      make("strong", {}, id),
      make("small", {}, character),
      make(
        "span",
        { className: "health" },
        alive ? formatNumber(health) + (shield ? ` +${formatNumber(shield)}` : "") : dead,
      ),
    ),
    setFill(make("div", { className: "bar" }), health / max_health),
    ...resourcesOf(entity).map((share) => setFill(make("div", { className: "bar resource" }), share)),
    make(
      "div",
      { className: "chips" },
      ...elements.map((gauge) =>
        chip(`${label(gauge.element)} ${gauge.amount.toFixed(1)}`, elementColor(gauge.element), gaugeShare(gauge)),
      ),
      ...effects.map(({ effect, stacks }) => chip(label(effect) + (stacks > 1 ? ` ×${stacks}` : ""), MUTED, 0)),
    ),
  );
  card.dataset.entity = id;
  return tinted(card, teamColor(view, entity.team));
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

export class Scoreboard {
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
      byId(`${side}-roster`).replaceChildren(...members.slice(0, CARDS_A_SIDE).map((entity) => cardFor(entity, view)));
      setText(
        tinted(byId(`${side}-score`), teamColor(view, teams[0]?.name)),
        teams
          .slice(0, 4)
          .map(({ kills }) => kills)
          .join(" · "),
      );
    }
  }
}

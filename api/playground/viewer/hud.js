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
  leaderOf,
  onFieldOf,
  setFill,
  setText,
  shieldOf,
  teamColor,
  withTint,
} from "../ui/index.js";

/** Text need not be updated on every frame. */
const REDRAW_MS = 100;
const MAX_CARDS_PER_SIDE = 10;
const MAX_TEAMS = 4;

/** @type {(text: string, color: string, fraction: number) => HTMLElement} */
const chip = (text, color, fraction) =>
  setFill(withTint(createElement("span", { className: "chip" }, text), color), fraction);

/**
 * A labelled meter for each attribute that has a `max_` counterpart, such as mana, or that pays for skills, such as gold.
 * @param {Entity} entity
 * @param {string[]} currencies
 */
function metersFor({ attributes }, currencies) {
  const bounded = Object.keys(attributes).flatMap((name) =>
    name.startsWith("max_") && attributes[name] > 0 ? name.slice("max_".length) : [],
  );
  const names = new Set([...bounded, ...currencies.filter((name) => attributes[name])]);
  names.delete("health");
  return [...names].map((name) => {
    const value = attributes[name] ?? 0;
    const label = [createElement("span", {}, displayName(name)), createElement("b", {}, formatNumber(value))];
    const max = attributes[`max_${name}`];
    return setFill(createElement("div", { className: "meter" }, ...label), max ? value / max : 0);
  });
}

/**
 * @param {Entity} entity
 * @param {Snapshot} view
 * @param {string[]} currencies
 */
function cardFor(entity, view, currencies) {
  const { id, character, health, max_health, alive, respawn, elements, effects } = entity;
  const shield = shieldOf(entity);
  const dead = respawn ? `back in ${Math.ceil(respawn)}` : "dead";
  const card = createElement(
    "li",
    { className: !alive ? "dead" : entity.acting ? "acting" : "" },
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
    createElement("div", { className: "meters" }, ...metersFor(entity, currencies)),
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
  card.classList.toggle("off-field", Boolean(entity.off_field));
  card.dataset.entity = id;
  return withTint(card, teamColor(view, entity.team));
}

/**
 * @param {Snapshot} view
 * @param {string} [self]
 */
function bannerFor(view, self) {
  const { phase, time, starts = 0 } = view;
  if (phase === "countdown") return `${Math.max(Math.ceil(starts - time), 1)}`;
  const player = onFieldOf(view, self);
  return player?.respawn ? `Back in ${Math.ceil(player.respawn)}` : "";
}

/**
 * Whose turn it is, in a mode that has turns.
 * @param {Snapshot} view
 * @param {string} [self]
 */
function turnLineFor({ cycle, phase, entities }, self) {
  const acting = entities.filter(({ acting }) => acting);
  if (phase !== "running" || acting.length === 0) return "";
  const ids = acting.map(({ id }) => id);
  const whose = acting.some((entity) => leaderOf(entity) === self) ? "Your turn" : `Turn of ${ids.join(", ")}`;
  const left = acting[0].turn_left;
  return [`Cycle ${cycle}`, whose, left && formatTime(Math.ceil(left))].filter(Boolean).join(" · ");
}

/**
 * The round, the teams' wins, and the variables of the teams and of the match that are not 0.
 * @param {Snapshot} view
 */
function standingsFor({ round, teams, variables = {} }) {
  const shown = teams.slice(0, MAX_TEAMS);
  /** @type {(name: string, values: number[]) => string[]} */
  const describe = (name, values) =>
    values.some(Boolean) ? [`${displayName(name)} ${values.map((value) => formatNumber(value)).join("–")}`] : [];
  return [
    ...(round ? [`Round ${round}`, `won ${shown.map(({ rounds = 0 }) => rounds).join("–")}`] : []),
    ...Object.keys(teams[0]?.variables ?? {}).flatMap((name) =>
      describe(
        name,
        shown.map((team) => team.variables?.[name] ?? 0),
      ),
    ),
    ...Object.entries(variables).flatMap(([name, value]) => describe(name, [value])),
  ];
}

/**
 * What a mode spawns has no owner, but is named after its character like all that is spawned.
 * @param {Entity} entity
 */
const isSpawned = ({ id, character, owner }) => Boolean(owner) || id.startsWith(`${character}:`);

export class Hud {
  #drawnAt = -Infinity;
  #currencies;

  /** @param {string[]} currencies the attributes that pay for skills */
  constructor(currencies) {
    this.#currencies = currencies;
  }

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
    setText(byId("turn"), [turnLineFor(view, self), ...standingsFor(view)].filter(Boolean).join(" · "));
    for (const [side, teams] of Object.entries({ own: view.teams.slice(0, 1), other: view.teams.slice(1) })) {
      const members = view.entities.filter(
        (entity) => !isSpawned(entity) && teams.some(({ name }) => name === entity.team),
      );
      byId(`${side}-roster`).replaceChildren(
        ...members.slice(0, MAX_CARDS_PER_SIDE).map((entity) => cardFor(entity, view, this.#currencies)),
      );
      setText(
        withTint(byId(`${side}-score`), teamColor(view, teams[0]?.name)),
        teams
          .slice(0, MAX_TEAMS)
          .map(({ kills }) => kills)
          .join(" · "),
      );
    }
  }
}

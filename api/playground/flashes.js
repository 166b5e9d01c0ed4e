// What an event shows for a moment: numbers, reactions, cues and the reach of a blow. They run on match time, so a
// paused replay holds them.
/** @import { MatchEvent, Snapshot } from "../client/index.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Figure } from "./fighters.js" */
/** @import { Row } from "./pack.js" */
import { flat } from "./ground.js";
import { GOLD, HEALING, MUTED, elementColor, formatNumber, label } from "./looks.js";

const KEPT_FLASHES = 300;
const BLOW_SECONDS = 0.25;
const DEFAULT_RAY_RADIUS = 0.5;
/** An entity's numbers take these in turn, as a side and a height, so that they do not cover each other. */
const PLACES = [
  [1, 8],
  [-1, -14],
  [1, -36],
  [-1, 8],
  [1, -14],
  [-1, -36],
];

/** Names of reactions are wide, so all share one set of turns. No entity has this id. */
const REACTIONS = "";

/**
 * @typedef {object} Flash
 * @property {string} on the entity that it follows
 * @property {number} start
 * @property {number} seconds
 * @property {(brush: Brush, figure: Figure, progress: number) => void} draw
 */

/** @type {(words: string, size: number, color: string, place: number[]) => Flash["draw"]} */
const rising =
  (words, size, color, [side, lift]) =>
  (brush, { at, radius }, progress) => {
    const eased = 1 - (1 - progress) ** 3;
    const spot = { x: at.x + side * (radius + 22 + 16 * eased), y: at.y - lift - 26 * eased - (side ? 0 : radius) };
    brush.text(words, spot, size, color, Math.min(3 * (1 - progress), 1));
  };

/** @type {(color: string, reach: number) => Flash["draw"]} */
const ripple =
  (color, reach) =>
  (brush, { at, radius }, progress) =>
    brush.arc(at, radius + reach * Math.sqrt(progress), {
      stroke: color,
      width: 5 * (1 - progress),
      alpha: 1 - progress,
    });

/** @type {(hit: Row, cast: number) => Flash["draw"]} */
const blow =
  ({ shape, element }, cast) =>
  (brush, { at, entity, color }, progress) => {
    if (entity.cast?.cast !== cast) return;
    const angle = brush.angleOf(entity.facing);
    const { x: ahead, y: aside } = flat(brush.ground, shape.offset ?? {});
    const [cos, sin] = [Math.cos(angle) * brush.camera.zoom, Math.sin(angle) * brush.camera.zoom];
    const origin = { x: at.x + ahead * cos + aside * sin, y: at.y + ahead * sin - aside * cos };
    const paint = { fill: element ? elementColor(element) : color, alpha: 0.3 * (1 - progress) };
    brush.shape({ radius: DEFAULT_RAY_RADIUS, ...shape, shape: shape.type }, origin, angle, paint);
  };

/** @param {Row} hit */
const strikesAroundCaster = ({ shape, projectile, zone, telegraph }) =>
  shape && (shape.around ?? "source") === "source" && !projectile && !zone && !telegraph;

/**
 * @param {MatchEvent} event
 * @param {Row[]} hits those of a skill that has started
 * @param {(target: string) => number[]} nextPlace
 * @returns {Flash[]}
 */
function flashesFor(event, hits, nextPlace) {
  const start = event.time;
  /** @type {(on: string, seconds: number, draw: Flash["draw"]) => Flash} */
  const flash = (on, seconds, draw) => ({ on, start, seconds, draw });
  /** @type {(on: string, words: string, size: number, color: string) => Flash} */
  const aside = (on, words, size, color) => flash(on, 0.9, rising(words, size, color, nextPlace(on)));
  switch (event.type) {
    case "damage": {
      const words = formatNumber(event.amount + (event.absorbed ?? 0)) + (event.critical ? "!" : "");
      const size = event.critical || event.reaction ? 22 : 15;
      return [aside(event.target, words, size, event.amount ? elementColor(event.element) : MUTED)];
    }
    case "healed":
      return [aside(event.target, `+${formatNumber(event.amount)}`, 15, HEALING)];
    case "immune":
      return [aside(event.target, "immune", 12, MUTED)];
    case "reaction":
      return [
        flash(event.target, 0.7, ripple(elementColor(event.existing), 70)),
        flash(event.target, 0.6, ripple(elementColor(event.element), 46)),
        flash(
          event.target,
          1.4,
          rising(label(event.reaction).toUpperCase(), 17, GOLD, [0, 54 - nextPlace(REACTIONS)[1]]),
        ),
      ];
    case "cue":
      return event.target ? [flash(event.target, 0.5, ripple(GOLD, 24))] : [];
    case "skill_started":
      return hits.filter(strikesAroundCaster).flatMap((hit) =>
        Array.from({ length: hit.repeat?.times ?? 1 }, (_, round) => ({
          ...flash(event.source, BLOW_SECONDS, blow(hit, event.cast)),
          start: start + (hit.at ?? 0) + round * (hit.repeat?.every ?? 0),
        })),
      );
    default:
      return [];
  }
}

export class Flashes {
  /** @type {Flash[]} */
  #all = [];
  /** @type {Map<string, number>} */
  #turns = new Map();

  /** @param {string} target */
  #nextPlace(target) {
    const turn = this.#turns.get(target) ?? 0;
    this.#turns.set(target, turn + 1);
    return PLACES[turn % PLACES.length];
  }

  /**
   * @param {MatchEvent} event
   * @param {Row[]} hits
   */
  add(event, hits) {
    this.#all.push(...flashesFor(event, hits, (target) => this.#nextPlace(target)));
    this.#all.splice(0, this.#all.length - KEPT_FLASHES);
  }

  /**
   * @param {Brush} brush
   * @param {Snapshot} view
   * @param {Map<string, Figure>} figures
   */
  draw(brush, { time }, figures) {
    this.#all = this.#all.filter(({ start, seconds }) => time < start + seconds);
    for (const { on, start, seconds, draw } of this.#all) {
      const figure = figures.get(on);
      if (figure && time >= start) draw(brush, figure, (time - start) / seconds);
    }
  }
}

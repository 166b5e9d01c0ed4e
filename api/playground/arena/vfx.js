// Short visual effects for events: floating numbers, reactions, cues and the area of a melee hit. They run on match
// time, so they freeze when a replay is paused.
/** @import { MatchEvent, Snapshot } from "../../client/index.js" */
/** @import { PackObject } from "../pack/index.js" */
/** @import { Sprite } from "./entities.js" */
/** @import { Painter } from "./painter.js" */
import { toGround } from "../pack/index.js";
import { ACCENT_COLOR, HEALING_COLOR, MUTED_COLOR, displayName, elementColor, formatNumber } from "../ui/index.js";

const MAX_EFFECTS = 300;
const HIT_AREA_SECONDS = 0.25;
const DEFAULT_RAY_RADIUS = 0.5;
/** An entity's floating texts cycle through these offsets (a side and a height), so that they do not overlap. */
const TEXT_OFFSETS = [
  [1, 8],
  [-1, -14],
  [1, -36],
  [-1, 8],
  [1, -14],
  [-1, -36],
];

/** Reaction names are wide, so they share one cycle of offsets across all entities. No entity has this id. */
const REACTION_CYCLE = "";

/**
 * @typedef {object} VisualEffect
 * @property {string} entityId the entity that it follows
 * @property {number} start
 * @property {number} seconds
 * @property {(painter: Painter, sprite: Sprite, progress: number) => void} draw
 */

/** @type {(text: string, size: number, color: string, offset: number[]) => VisualEffect["draw"]} */
const floatingText =
  (text, size, color, [side, lift]) =>
  (painter, { center, radius }, progress) => {
    const eased = 1 - (1 - progress) ** 3;
    const position = {
      x: center.x + side * (radius + 22 + 16 * eased),
      y: center.y - lift - 26 * eased - (side ? 0 : radius),
    };
    painter.text(text, position, size, color, Math.min(3 * (1 - progress), 1));
  };

/** @type {(color: string, growth: number) => VisualEffect["draw"]} */
const ripple =
  (color, growth) =>
  (painter, { center, radius }, progress) =>
    painter.arc(center, radius + growth * Math.sqrt(progress), {
      stroke: color,
      width: 5 * (1 - progress),
      alpha: 1 - progress,
    });

/** @type {(hit: PackObject, cast: number) => VisualEffect["draw"]} */
const hitArea =
  ({ shape, element }, cast) =>
  (painter, { center, entity, color }, progress) => {
    if (entity.cast?.cast !== cast) return;
    const angle = painter.angleOf(entity.facing);
    const { x: forward, y: sideways } = toGround(painter.ground, shape.offset ?? {});
    const [cos, sin] = [Math.cos(angle) * painter.camera.zoom, Math.sin(angle) * painter.camera.zoom];
    const origin = { x: center.x + forward * cos + sideways * sin, y: center.y + forward * sin - sideways * cos };
    const style = { fill: element ? elementColor(element) : color, alpha: 0.3 * (1 - progress) };
    painter.shape({ radius: DEFAULT_RAY_RADIUS, ...shape, shape: shape.type }, origin, angle, style);
  };

/** @param {PackObject} hit */
const isMeleeHit = ({ shape, projectile, zone, telegraph }) =>
  shape && (shape.around ?? "source") === "source" && !projectile && !zone && !telegraph;

/**
 * @param {MatchEvent} event
 * @param {PackObject[]} hits the skill's hits, if the event is `skill_started`
 * @param {(target: string) => number[]} nextOffset
 * @returns {VisualEffect[]}
 */
function effectsFor(event, hits, nextOffset) {
  const start = event.time;
  /** @type {(entityId: string, seconds: number, draw: VisualEffect["draw"]) => VisualEffect} */
  const effect = (entityId, seconds, draw) => ({ entityId, start, seconds, draw });
  /** @type {(entityId: string, text: string, size: number, color: string) => VisualEffect} */
  const sideText = (entityId, text, size, color) =>
    effect(entityId, 0.9, floatingText(text, size, color, nextOffset(entityId)));
  switch (event.type) {
    case "damage": {
      const text = formatNumber(event.amount + (event.absorbed ?? 0)) + (event.critical ? "!" : "");
      const size = event.critical || event.reaction ? 22 : 15;
      return [sideText(event.target, text, size, event.amount ? elementColor(event.element) : MUTED_COLOR)];
    }
    case "healed":
      return [sideText(event.target, `+${formatNumber(event.amount)}`, 15, HEALING_COLOR)];
    case "immune":
      return [sideText(event.target, "immune", 12, MUTED_COLOR)];
    case "reaction":
      return [
        effect(event.target, 0.7, ripple(elementColor(event.existing), 70)),
        effect(event.target, 0.6, ripple(elementColor(event.element), 46)),
        effect(
          event.target,
          1.4,
          floatingText(displayName(event.reaction).toUpperCase(), 17, ACCENT_COLOR, [
            0,
            54 - nextOffset(REACTION_CYCLE)[1],
          ]),
        ),
      ];
    case "cue":
      return event.target ? [effect(event.target, 0.5, ripple(ACCENT_COLOR, 24))] : [];
    case "skill_started":
      return hits.filter(isMeleeHit).flatMap((hit) =>
        Array.from({ length: hit.repeat?.times ?? 1 }, (_, round) => ({
          ...effect(event.source, HIT_AREA_SECONDS, hitArea(hit, event.cast)),
          start: start + (hit.at ?? 0) + round * (hit.repeat?.every ?? 0),
        })),
      );
    default:
      return [];
  }
}

export class VisualEffects {
  /** @type {VisualEffect[]} */
  #active = [];
  /** @type {Map<string, number>} */
  #textCounts = new Map();

  /** @param {string} target */
  #nextOffset(target) {
    const count = this.#textCounts.get(target) ?? 0;
    this.#textCounts.set(target, count + 1);
    return TEXT_OFFSETS[count % TEXT_OFFSETS.length];
  }

  /**
   * @param {MatchEvent} event
   * @param {PackObject[]} hits
   */
  add(event, hits) {
    this.#active.push(...effectsFor(event, hits, (target) => this.#nextOffset(target)));
    this.#active.splice(0, this.#active.length - MAX_EFFECTS);
  }

  /**
   * @param {Painter} painter
   * @param {Snapshot} view
   * @param {Map<string, Sprite>} sprites
   */
  draw(painter, { time }, sprites) {
    this.#active = this.#active.filter(({ start, seconds }) => time < start + seconds);
    for (const { entityId, start, seconds, draw } of this.#active) {
      const sprite = sprites.get(entityId);
      if (sprite && time >= start) draw(painter, sprite, (time - start) / seconds);
    }
  }
}

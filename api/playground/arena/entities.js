// Draws entities. Bodies and labels are separate passes, so that no body covers a label.
/** @import { Entity } from "../../client/index.js" */
/** @import { Vec2 } from "../pack/index.js" */
/** @import { Painter } from "./painter.js" */
import {
  ACCENT_COLOR,
  BACKGROUND_COLOR,
  MUTED_COLOR,
  TEXT_COLOR,
  displayName,
  elementColor,
  gaugeFraction,
  shieldOf,
} from "../ui/index.js";

/**
 * An entity as it appears on the canvas, in pixels.
 * @typedef {{entity: Entity, center: Vec2, radius: number, color: string, isSelf: boolean}} Sprite
 */

const JUMP_PIXELS = 12;

/**
 * @param {Painter} painter
 * @param {Sprite} sprite
 */
export function drawBody(painter, { entity, center: foot, radius, color, isSelf }) {
  if (!entity.alive) {
    painter.arc(foot, radius, { stroke: color, alpha: 0.35, dash: [3, 5] });
    return painter.text("×", foot, radius * 1.3, MUTED_COLOR, 0.7);
  }
  const center = { x: foot.x, y: foot.y - (entity.airborne ? JUMP_PIXELS : 0) };
  const angle = painter.angleOf(entity.facing);
  painter.arc({ x: foot.x, y: foot.y + 3 }, radius + 2, { fill: "#000", alpha: 0.35 });
  painter.path(
    (context) => {
      context.arc(center.x, center.y, radius, angle + 0.55, angle - 0.55);
      context.lineTo(center.x + Math.cos(angle) * (radius + 9), center.y + Math.sin(angle) * (radius + 9));
      context.closePath();
    },
    { fill: color, stroke: isSelf ? TEXT_COLOR : BACKGROUND_COLOR, width: 2.5 },
  );
  painter.arc(center, radius * 0.68, { fill: BACKGROUND_COLOR });
  painter.text(entity.character[0].toUpperCase(), { x: center.x, y: center.y + 1 }, radius * 0.8, color);
  entity.elements.forEach((gauge, ring) => {
    const style = { stroke: elementColor(gauge.element), width: 3.5 };
    painter.arc(center, radius + 6 + ring * 5, style, -Math.PI / 2, Math.PI * (2 * gaugeFraction(gauge) - 0.5));
  });
  if (shieldOf(entity) > 0) painter.arc(center, radius + 12, { fill: ACCENT_COLOR, alpha: 0.18 });
}

/**
 * An object lies on the ground, and may be as wide as a puddle that others stand in.
 * @param {Painter} painter
 * @param {Sprite} sprite
 */
export function drawObject(painter, { entity, center, radius }) {
  const color = elementColor(entity.character);
  painter.arc(center, radius, { fill: color, alpha: 0.18 });
  painter.arc(center, radius, { stroke: color, alpha: 0.6 });
  painter.text(displayName(entity.character), { x: center.x, y: center.y + radius + 8 }, 10, color);
}

/**
 * @param {Painter} painter
 * @param {Sprite} sprite
 * @param {number} time
 */
export function drawLabels(painter, { entity, center: { x, y }, radius, color, isSelf }, time) {
  if (!entity.alive) return;
  const width = Math.max(radius * 2, entity.owner ? 28 : 48);
  const top = y - radius - 18;
  painter.bar({ x, y: top }, width, 5, entity.health / entity.max_health, color);
  if (!entity.owner) painter.text(entity.id, { x, y: top - 9 }, 11, isSelf ? TEXT_COLOR : color);
  if (!entity.cast || entity.owner) return;
  painter.bar({ x, y: y + radius + 12 }, width, 3, (time - entity.cast.time) / entity.cast.duration, TEXT_COLOR);
  painter.text(displayName(entity.cast.skill), { x, y: y + radius + 25 }, 10, MUTED_COLOR);
}

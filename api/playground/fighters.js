// Draws entities: first every body, and then every label, so that no body hides one.
/** @import { Entity } from "../client/index.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Spot } from "./ground.js" */
import { GOLD, INK, MUTED, NIGHT, elementColor, gaugeShare, label, shieldOf } from "./looks.js";

/** @typedef {{entity: Entity, at: Spot, radius: number, color: string, isSelf: boolean}} Figure */

const JUMP_PIXELS = 12;

/**
 * @param {Brush} brush
 * @param {Figure} figure
 */
export function drawBody(brush, { entity, at: foot, radius, color, isSelf }) {
  if (!entity.alive) {
    brush.arc(foot, radius, { stroke: color, alpha: 0.35, dash: [3, 5] });
    return brush.text("×", foot, radius * 1.3, MUTED, 0.7);
  }
  const at = { x: foot.x, y: foot.y - (entity.airborne ? JUMP_PIXELS : 0) };
  const angle = brush.angleOf(entity.facing);
  brush.arc({ x: foot.x, y: foot.y + 3 }, radius + 2, { fill: "#000", alpha: 0.35 });
  brush.path(
    (context) => {
      context.arc(at.x, at.y, radius, angle + 0.55, angle - 0.55);
      context.lineTo(at.x + Math.cos(angle) * (radius + 9), at.y + Math.sin(angle) * (radius + 9));
      context.closePath();
    },
    { fill: color, stroke: isSelf ? INK : NIGHT, width: 2.5 },
  );
  brush.arc(at, radius * 0.68, { fill: NIGHT });
  brush.text(entity.character[0].toUpperCase(), { x: at.x, y: at.y + 1 }, radius * 0.8, color);
  entity.elements.forEach((gauge, ring) => {
    const paint = { stroke: elementColor(gauge.element), width: 3.5 };
    brush.arc(at, radius + 6 + ring * 5, paint, -Math.PI / 2, Math.PI * (2 * gaugeShare(gauge) - 0.5));
  });
  if (shieldOf(entity) > 0) brush.arc(at, radius + 12, { fill: GOLD, alpha: 0.18 });
}

/**
 * @param {Brush} brush
 * @param {Figure} figure
 * @param {number} time
 */
export function drawLabels(brush, { entity, at: { x, y }, radius, color, isSelf }, time) {
  if (!entity.alive) return;
  const width = Math.max(radius * 2, entity.owner ? 28 : 48);
  const top = y - radius - 18;
  brush.bar({ x, y: top }, width, 5, entity.health / entity.max_health, color);
  if (!entity.owner) brush.text(entity.id, { x, y: top - 9 }, 11, isSelf ? INK : color);
  if (!entity.cast || entity.owner) return;
  brush.bar({ x, y: y + radius + 12 }, width, 3, (time - entity.cast.time) / entity.cast.duration, INK);
  brush.text(label(entity.cast.skill), { x, y: y + radius + 25 }, 10, MUTED);
}

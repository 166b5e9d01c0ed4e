// Draws the ground, and the zones and projectiles on it.
/** @import { Projectile, Zone } from "../../client/index.js" */
/** @import { Painter } from "./painter.js" */
import { MUTED_COLOR, TEXT_COLOR } from "../ui/index.js";

const MIN_GRID_PIXELS = 36;
const TRAIL_PIXELS = 42;

/** @param {Painter} painter */
export function drawGround(painter) {
  const { camera, ground } = painter;
  const [first, last] = [
    camera.screenToGround({ x: 0, y: camera.height }),
    camera.screenToGround({ x: camera.width, y: 0 }),
  ];
  const step = ground.metre * 2 ** Math.ceil(Math.log2(MIN_GRID_PIXELS / camera.zoom / ground.metre));
  const [low, high] = [camera.groundToScreen(ground.min ?? first), camera.groundToScreen(ground.max ?? last)];
  /** @param {CanvasRenderingContext2D} context */
  const outline = (context) => context.rect(low.x, high.y, high.x - low.x, low.y - high.y);
  painter.path(outline, { fill: "#131a28", stroke: ground.min && "#3b4a68", width: 3 });
  painter.path(
    (context) => {
      for (let column = Math.ceil(first.x / step); column * step < last.x; column++) {
        const { x } = camera.groundToScreen({ x: column * step, y: 0 });
        context.moveTo(x, 0);
        context.lineTo(x, camera.height);
      }
      for (let row = Math.ceil(first.y / step); row * step < last.y; row++) {
        const { y } = camera.groundToScreen({ x: 0, y: row * step });
        context.moveTo(0, y);
        context.lineTo(camera.width, y);
      }
    },
    { stroke: MUTED_COLOR, alpha: 0.08, width: 1 },
  );
}

/**
 * A telegraph fills from its centre, and hits when it is full.
 * @param {Painter} painter
 * @param {Zone} zone
 * @param {string} color
 * @param {number} progress
 */
export function drawZone(painter, zone, color, progress) {
  const [origin, angle] = [painter.worldToScreen(zone.position), painter.angleOf(zone.facing)];
  painter.shape(zone, origin, angle, { fill: color, alpha: 0.1 });
  painter.shape(zone, origin, angle, { stroke: color, alpha: 0.7, width: 2, dash: zone.telegraph ? [8, 7] : [] });
  if (zone.telegraph) painter.shape(zone, origin, angle, { fill: color, alpha: 0.22 }, progress);
}

/**
 * @param {Painter} painter
 * @param {Projectile} projectile
 * @param {string} color
 */
export function drawProjectile(painter, { position, facing, radius = 0 }, color) {
  const [head, angle] = [painter.worldToScreen(position), painter.angleOf(facing)];
  const tail = { x: head.x - Math.cos(angle) * TRAIL_PIXELS, y: head.y - Math.sin(angle) * TRAIL_PIXELS };
  const size = Math.max(radius * painter.camera.zoom * 0.7, 3.5);
  painter.line(tail, head, { stroke: color, width: size * 1.3, alpha: 0.35 });
  painter.arc(head, size * 2, { fill: color, alpha: 0.2 });
  painter.arc(head, size, { fill: TEXT_COLOR, stroke: color, width: 3 });
}

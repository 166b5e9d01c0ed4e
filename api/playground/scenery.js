// Draws the floor, and the zones and projectiles on it.
/** @import { Projectile, Zone } from "../client/index.js" */
/** @import { Brush } from "./brush.js" */
import { INK, MUTED } from "./looks.js";

const LEAST_GRID_PIXELS = 36;
const TRAIL_PIXELS = 42;

/** @param {Brush} brush */
export function drawFloor(brush) {
  const { camera, ground } = brush;
  const [first, last] = [camera.toFloor({ x: 0, y: camera.height }), camera.toFloor({ x: camera.width, y: 0 })];
  const step = ground.metre * 2 ** Math.ceil(Math.log2(LEAST_GRID_PIXELS / camera.zoom / ground.metre));
  const [low, high] = [camera.toScreen(ground.min ?? first), camera.toScreen(ground.max ?? last)];
  /** @param {CanvasRenderingContext2D} context */
  const outline = (context) => context.rect(low.x, high.y, high.x - low.x, low.y - high.y);
  brush.path(outline, { fill: "#131a28", stroke: ground.min && "#3b4a68", width: 3 });
  brush.path(
    (context) => {
      for (let column = Math.ceil(first.x / step); column * step < last.x; column++) {
        const { x } = camera.toScreen({ x: column * step, y: 0 });
        context.moveTo(x, 0);
        context.lineTo(x, camera.height);
      }
      for (let row = Math.ceil(first.y / step); row * step < last.y; row++) {
        const { y } = camera.toScreen({ x: 0, y: row * step });
        context.moveTo(0, y);
        context.lineTo(camera.width, y);
      }
    },
    { stroke: MUTED, alpha: 0.08, width: 1 },
  );
  brush.arc(camera.toScreen({ x: 0, y: 0 }), 4 * ground.metre * camera.zoom, { stroke: MUTED, alpha: 0.12, width: 2 });
}

/**
 * A telegraph fills from its middle, and strikes when it is full.
 * @param {Brush} brush
 * @param {Zone} zone
 * @param {string} color
 * @param {number} progress
 */
export function drawZone(brush, zone, color, progress) {
  const [origin, angle] = [brush.at(zone.position), brush.angleOf(zone.facing)];
  brush.shape(zone, origin, angle, { fill: color, alpha: 0.1 });
  brush.shape(zone, origin, angle, { stroke: color, alpha: 0.7, width: 2, dash: zone.telegraph ? [8, 7] : [] });
  if (zone.telegraph) brush.shape(zone, origin, angle, { fill: color, alpha: 0.22 }, progress);
}

/**
 * @param {Brush} brush
 * @param {Projectile} projectile
 * @param {string} color
 */
export function drawProjectile(brush, { position, facing, radius = 0 }, color) {
  const [head, angle] = [brush.at(position), brush.angleOf(facing)];
  const tail = { x: head.x - Math.cos(angle) * TRAIL_PIXELS, y: head.y - Math.sin(angle) * TRAIL_PIXELS };
  const size = Math.max(radius * brush.camera.zoom * 0.7, 3.5);
  brush.line(tail, head, { stroke: color, width: size * 1.3, alpha: 0.35 });
  brush.arc(head, size * 2, { fill: color, alpha: 0.2 });
  brush.arc(head, size, { fill: INK, stroke: color, width: 3 });
}

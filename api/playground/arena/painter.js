// Drawing primitives over the canvas's 2D context.
/** @import { Vector, Zone } from "../../client/index.js" */
/** @import { Ground, Vec2 } from "../pack/index.js" */
/** @import { Camera } from "./camera.js" */
import { toGround } from "../pack/index.js";
import { BACKGROUND_COLOR } from "../ui/index.js";

/** @typedef {{fill?: string | CanvasGradient, stroke?: string, width?: number, alpha?: number, dash?: number[]}} Style */
/** @typedef {Pick<Zone, "shape" | "radius" | "range" | "angle" | "size">} Shape */

const FONT = getComputedStyle(document.body).fontFamily;

export class Painter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Ground} ground
   */
  constructor(context, camera, ground) {
    this.context = context;
    this.camera = camera;
    this.ground = ground;
  }

  /** @param {Vector} position */
  worldToScreen(position) {
    return this.camera.groundToScreen(toGround(this.ground, position));
  }

  /** @param {Vector} facing */
  angleOf(facing) {
    const { x, y } = toGround(this.ground, facing);
    return Math.atan2(-y, x);
  }

  /**
   * @param {(context: CanvasRenderingContext2D) => void} trace
   * @param {Style} style
   */
  path(trace, { fill, stroke, width = 1.5, alpha = 1, dash = [] }) {
    const { context } = this;
    context.save();
    context.beginPath();
    trace(context);
    Object.assign(context, { globalAlpha: alpha, lineWidth: width, lineCap: "round", lineJoin: "round" });
    context.setLineDash(dash);
    if (fill) Object.assign(context, { fillStyle: fill }).fill();
    if (stroke) Object.assign(context, { strokeStyle: stroke }).stroke();
    context.restore();
  }

  /** @type {(center: Vec2, radius: number, style: Style, from?: number, to?: number) => void} */
  arc({ x, y }, radius, style, from = 0, to = 2 * Math.PI) {
    this.path((context) => context.arc(x, y, Math.max(radius, 0), from, to), style);
  }

  /** @type {(from: Vec2, to: Vec2, style: Style) => void} */
  line(from, to, style) {
    this.path((context) => (context.moveTo(from.x, from.y), context.lineTo(to.x, to.y)), style);
  }

  /** @type {(center: Vec2, width: number, height: number, fraction: number, color: string) => void} */
  bar({ x, y }, width, height, fraction, color) {
    const left = x - width / 2;
    this.path((context) => context.roundRect(left - 1, y - 1, width + 2, height + 2, 3), {
      fill: BACKGROUND_COLOR,
      alpha: 0.85,
    });
    this.path((context) => context.roundRect(left, y, width * Math.min(Math.max(fraction, 0), 1), height, 2), {
      fill: color,
    });
  }

  /** @type {(text: string, center: Vec2, size: number, color: string, alpha?: number) => void} */
  text(text, { x, y }, size, color, alpha = 1) {
    const { context } = this;
    context.save();
    Object.assign(context, { font: `700 ${size}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, {
      globalAlpha: alpha,
      lineWidth: 3,
      lineJoin: "round",
      strokeStyle: BACKGROUND_COLOR,
      fillStyle: color,
    });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
    context.restore();
  }

  /** @type {(shape: Shape, origin: Vec2, angle: number, style: Style, scale?: number) => void} */
  shape({ shape, radius = 0, range = 0, angle: opening = 0, size }, origin, angle, style, scale = 1) {
    const zoom = this.camera.zoom * scale;
    this.path((context) => {
      context.translate(origin.x, origin.y);
      context.rotate(angle);
      if (shape === "sphere") context.arc(0, 0, radius * zoom, 0, 2 * Math.PI);
      if (shape === "ray") context.rect(0, -radius * zoom, range * zoom, 2 * radius * zoom);
      if (shape === "box" && size) {
        const { x, y } = toGround(this.ground, size);
        context.rect((-x * zoom) / 2, (-y * zoom) / 2, x * zoom, y * zoom);
      }
      if (shape === "cone") {
        context.moveTo(0, 0);
        context.arc(0, 0, range * zoom, (-opening * Math.PI) / 360, (opening * Math.PI) / 360);
        context.closePath();
      }
    }, style);
  }
}

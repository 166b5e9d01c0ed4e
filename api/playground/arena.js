/** @import { Entity, MatchEvent, Pack, Projectile, Snapshot } from "../client/index.js" */
/** @import { Figure } from "./fighters.js" */
/** @import { Ground, Spot } from "./ground.js" */
import { Brush } from "./brush.js";
import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { drawBody, drawLabels } from "./fighters.js";
import { Flashes } from "./flashes.js";
import { between, flat } from "./ground.js";
import { INK, MUTED, elementColor, teamColor } from "./looks.js";
import { hitsOf } from "./pack.js";
import { drawFloor, drawProjectile, drawZone } from "./scenery.js";

/** Other players' reports come a few frames apart, and this hides the steps. */
const EASE_A_SECOND = 25;
const LEAST_RADIUS_PIXELS = 13;

/** The canvas. */
export class Arena {
  canvas = byId("arena", HTMLCanvasElement);
  camera = new Camera();
  #flashes = new Flashes();
  /** @type {Map<string, Spot>} */
  #spots = new Map();
  /** @type {Map<string, string>} */
  #characters = new Map();
  /** How long each zone had left when it was first seen. @type {Map<number, number>} */
  #zoneSeconds = new Map();
  #brush;
  #pack;

  /**
   * @param {Ground} ground
   * @param {Pack} pack empty where the viewer may not read it
   */
  constructor(ground, pack) {
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.#brush = new Brush(context, this.camera, ground);
    this.#pack = pack;
  }

  /** @param {MatchEvent} event */
  hear(event) {
    if (event.type === "zone_started") this.#zoneSeconds.set(event.instance, event.duration ?? 0);
    if (event.type === "zone_ended") this.#zoneSeconds.delete(event.instance);
    const hits = event.type === "skill_started" ? hitsOf(this.#pack, this.#characters.get(event.source), event) : [];
    this.#flashes.add(event, hits);
  }

  /** After a jump in time. */
  cut() {
    this.#flashes = new Flashes();
    this.#spots.clear();
    this.camera.zoom = 0;
  }

  /**
   * @param {Snapshot} view
   * @param {number} seconds since the last frame
   * @param {{self?: string, target?: string}} focus
   */
  draw(view, seconds, { self, target }) {
    const brush = this.#brush;
    this.#fitCanvas();
    this.#track(view.entities, seconds);
    this.camera.follow([...this.#spots.values()], brush.ground.metre, seconds);
    const figures = new Map(view.entities.map((entity) => [entity.id, this.#figureOf(entity, view, self)]));
    // The dead lie beneath, and the player stands on top.
    const ordered = [...figures.values()].sort((a, b) => +a.entity.alive - +b.entity.alive || +a.isSelf - +b.isSelf);
    const aimedAt = figures.get(target ?? "");

    drawFloor(brush);
    for (const zone of view.zones) {
      const progress = 1 - (zone.duration ?? 0) / (this.#zoneSeconds.get(zone.instance) || zone.duration || 1);
      drawZone(brush, zone, figures.get(zone.source ?? "")?.color ?? MUTED, progress);
    }
    if (aimedAt) brush.arc(aimedAt.at, aimedAt.radius + 14, { stroke: INK, alpha: 0.45, dash: [2, 7], width: 2 });
    for (const figure of ordered) drawBody(brush, figure);
    for (const projectile of view.projectiles) drawProjectile(brush, projectile, this.#colorOf(projectile, figures));
    for (const figure of ordered) drawLabels(brush, figure, view.time);
    this.#flashes.draw(brush, view, figures);
  }

  #fitCanvas() {
    const { canvas, camera } = this;
    camera.width = Math.max(canvas.clientWidth, 1);
    camera.height = Math.max(canvas.clientHeight, 1);
    const [width, height] = [camera.width, camera.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#brush.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#brush.context.clearRect(0, 0, camera.width, camera.height);
  }

  /**
   * @param {Entity[]} entities
   * @param {number} seconds
   */
  #track(entities, seconds) {
    const share = 1 - Math.exp(-EASE_A_SECOND * seconds);
    this.#characters = new Map(entities.map(({ id, character }) => [id, character]));
    this.#spots = new Map(
      entities.map(({ id, position }) => {
        const spot = flat(this.#brush.ground, position);
        return [id, between(this.#spots.get(id) ?? spot, spot, share)];
      }),
    );
  }

  /** @type {(entity: Entity, view: Snapshot, self?: string) => Figure} */
  #figureOf(entity, view, self) {
    const radius = entity.attributes.radius || (entity.owner ? 0 : this.#brush.ground.metre / 2);
    return {
      entity,
      at: this.camera.toScreen(/** @type {Spot} */ (this.#spots.get(entity.id))),
      radius: Math.max(radius * this.camera.zoom, LEAST_RADIUS_PIXELS * (entity.owner ? 0.7 : 1)),
      color: teamColor(view, entity.team),
      isSelf: entity.id === self,
    };
  }

  /** @type {(projectile: Projectile, figures: Map<string, Figure>) => string} */
  #colorOf({ source, skill = "" }, figures) {
    const caster = figures.get(source ?? "");
    const element = hitsOf(this.#pack, caster?.entity.character, { skill }).find((hit) => hit.element)?.element;
    return element ? elementColor(element) : (caster?.color ?? MUTED);
  }
}

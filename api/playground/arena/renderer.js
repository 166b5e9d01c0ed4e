/** @import { Entity, MatchEvent, Pack, Projectile, Snapshot } from "../../client/index.js" */
/** @import { Ground, Vec2 } from "../pack/index.js" */
/** @import { Sprite } from "./entities.js" */
import { hitsOf, lerp, objectsOf, toGround } from "../pack/index.js";
import { MUTED_COLOR, TEXT_COLOR, byId, elementColor, leaderOf, teamColor } from "../ui/index.js";
import { Camera } from "./camera.js";
import { drawBody, drawLabels, drawObject } from "./entities.js";
import { Painter } from "./painter.js";
import { VisualEffects } from "./vfx.js";
import { drawGround, drawProjectile, drawZone } from "./world.js";

/** Other players' moves arrive a few frames apart. Smoothing hides the steps between them. */
const SMOOTHING_PER_SECOND = 25;
const MIN_RADIUS_PIXELS = 13;

/** Draws a match on the canvas, from above. */
export class ArenaRenderer {
  canvas = byId("arena", HTMLCanvasElement);
  #camera = new Camera();
  #vfx = new VisualEffects();
  /** Smoothed, by entity. @type {Map<string, Vec2>} */
  #positions = new Map();
  /** @type {Map<string, string>} */
  #characters = new Map();
  /** Each zone's full duration. @type {Map<number, number>} */
  #zoneSeconds = new Map();
  #painter;
  #pack;
  #objects;

  /**
   * @param {Ground} ground
   * @param {Pack} pack empty if this tab may not read it
   */
  constructor(ground, pack) {
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.#painter = new Painter(context, this.#camera, ground);
    this.#pack = pack;
    this.#objects = objectsOf(pack);
  }

  /** @param {MatchEvent} event */
  onEvent(event) {
    if (event.type === "zone_started") this.#zoneSeconds.set(event.instance, event.duration ?? 0);
    if (event.type === "zone_ended") this.#zoneSeconds.delete(event.instance);
    const hits = event.type === "skill_started" ? hitsOf(this.#pack, this.#characters.get(event.source), event) : [];
    this.#vfx.add(event, hits);
  }

  /** @param {Vec2} pixel on the canvas */
  screenToGround(pixel) {
    return this.#camera.screenToGround(pixel);
  }

  /** The next frame places the camera at once, with no smoothing. */
  snapCamera() {
    this.#camera.snap();
  }

  /** Drops what carries over from frame to frame. Call it after a seek. */
  reset() {
    this.#vfx = new VisualEffects();
    this.#positions.clear();
    this.snapCamera();
  }

  /**
   * @param {Snapshot} view
   * @param {number} seconds since the last frame
   * @param {{self?: string, target?: string}} focus
   */
  draw(view, seconds, { self, target }) {
    const painter = this.#painter;
    this.#fitCanvas();
    this.#smoothPositions(view.entities, seconds);
    this.#camera.follow([...this.#positions.values()], painter.ground.metre, seconds);
    const sprites = new Map(view.entities.map((entity) => [entity.id, this.#spriteOf(entity, view, self)]));
    // Those off the field are not drawn, but still give their zones and projectiles a colour.
    const onField = new Map([...sprites].filter(([, { entity }]) => !entity.off_field));
    const isObject = (/** @type {Sprite} */ { entity }) => this.#objects.includes(entity.character);
    // The dead are drawn first, and the player last.
    const ordered = [...onField.values()]
      .filter((sprite) => !isObject(sprite))
      .sort((a, b) => +a.entity.alive - +b.entity.alive || +a.isSelf - +b.isSelf);
    const aimedAt = sprites.get(target ?? "");

    drawGround(painter);
    for (const sprite of onField.values()) if (isObject(sprite)) drawObject(painter, sprite);
    for (const zone of view.zones) {
      const progress = 1 - (zone.duration ?? 0) / (this.#zoneSeconds.get(zone.instance) || zone.duration || 1);
      drawZone(painter, zone, sprites.get(zone.source ?? "")?.color ?? MUTED_COLOR, progress);
    }
    if (aimedAt)
      painter.arc(aimedAt.center, aimedAt.radius + 14, { stroke: TEXT_COLOR, alpha: 0.45, dash: [2, 7], width: 2 });
    for (const sprite of ordered) drawBody(painter, sprite);
    for (const projectile of view.projectiles) drawProjectile(painter, projectile, this.#colorOf(projectile, sprites));
    for (const sprite of ordered) drawLabels(painter, sprite, view.time);
    this.#vfx.draw(painter, view, onField);
  }

  #fitCanvas() {
    const [canvas, camera] = [this.canvas, this.#camera];
    camera.width = Math.max(canvas.clientWidth, 1);
    camera.height = Math.max(canvas.clientHeight, 1);
    const [width, height] = [camera.width, camera.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#painter.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#painter.context.clearRect(0, 0, camera.width, camera.height);
  }

  /**
   * @param {Entity[]} entities
   * @param {number} seconds
   */
  #smoothPositions(entities, seconds) {
    const fraction = 1 - Math.exp(-SMOOTHING_PER_SECOND * seconds);
    this.#characters = new Map(entities.map(({ id, character }) => [id, character]));
    this.#positions = new Map(
      entities.map(({ id, position }) => {
        const latest = toGround(this.#painter.ground, position);
        return [id, lerp(this.#positions.get(id) ?? latest, latest, fraction)];
      }),
    );
  }

  /** @type {(entity: Entity, view: Snapshot, self?: string) => Sprite} */
  #spriteOf(entity, view, self) {
    const radius = entity.attributes.radius || (entity.owner ? 0 : this.#painter.ground.metre / 2);
    return {
      entity,
      center: this.#camera.groundToScreen(/** @type {Vec2} */ (this.#positions.get(entity.id))),
      radius: Math.max(radius * this.#camera.zoom, MIN_RADIUS_PIXELS * (entity.owner ? 0.7 : 1)),
      color: teamColor(view, entity.team),
      isSelf: leaderOf(entity) === self,
    };
  }

  /** @type {(projectile: Projectile, sprites: Map<string, Sprite>) => string} */
  #colorOf({ source, skill = "" }, sprites) {
    const caster = sprites.get(source ?? "");
    const element = hitsOf(this.#pack, caster?.entity.character, { skill }).find((hit) => hit.element)?.element;
    return element ? elementColor(element) : (caster?.color ?? MUTED_COLOR);
  }
}

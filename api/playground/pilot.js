/** @import { Command, Match, Stream } from "../client/index.js" */
/** @import { Situation } from "./aim.js" */
/** @import { Seat } from "./credentials.js" */
/** @import { Stage } from "./stage.js" */
import { AbilityBar } from "./ability-bar.js";
import { commandFor, targetFor } from "./aim.js";
import { showRequest } from "./curl.js";
import { notify } from "./dom.js";
import { Input } from "./input.js";
import { Walker } from "./walker.js";

/** How often a held mouse button presses again. */
const REPEAT_SECONDS = 0.15;
const REFUSAL_SECONDS = 1.5;

/** The player's hands: input in, commands out. */
export class Pilot {
  /** @type {Situation | undefined} */
  #situation;
  #unpressedSeconds = 0;
  #seat;
  #stream;
  #backend;
  #camera;
  #walker;
  #input;
  #bar;

  /**
   * @param {Seat} seat
   * @param {Stream} stream
   * @param {Stage} stage
   * @param {Match} [backend] for the elements that only it may apply
   */
  constructor(seat, stream, stage, backend) {
    const use = (/** @type {number} */ index) => this.#use(index);
    this.#seat = seat;
    this.#stream = stream;
    this.#backend = backend;
    this.#camera = stage.arena.camera;
    this.#walker = new Walker(stream, seat.entity, seat.kit, (report) => this.#show({ type: "move", ...report }));
    this.#input = new Input(stage.arena.canvas, { jump: () => this.#walker.jump(), use }, stage.signal);
    this.#bar = new AbilityBar(seat.kit.abilities, use);
  }

  get #pointer() {
    return this.#input.pointer && this.#camera.toFloor(this.#input.pointer);
  }

  /**
   * Gives the frame to draw.
   * @param {number} seconds
   */
  step(seconds) {
    const view = this.#stream.view();
    const index = view.entities.findIndex(({ id }) => id === this.#seat.entity);
    this.#situation = undefined;
    if (index < 0 || view.phase === "ended") return { view, self: this.#seat.entity };
    const pointer = this.#pointer;
    const self = (view.entities[index] = this.#walker.step(
      view.entities[index],
      this.#input.direction,
      pointer,
      seconds,
    ));
    this.#situation = { view, self, pointer, ground: this.#seat.kit.ground };
    this.#unpressedSeconds += seconds;
    if (this.#input.isPressing && this.#unpressedSeconds > REPEAT_SECONDS) this.#use(0, true);
    this.#bar.draw(self);
    return { view, self: self.id, target: self.alive ? targetFor(this.#situation, {})?.id : undefined };
  }

  /** @param {number} index */
  async #use(index, isRepeat = false) {
    const ability = this.#seat.kit.abilities[index];
    const command = ability && this.#situation && commandFor({ ...this.#situation, pointer: this.#pointer }, ability);
    if (!command || (isRepeat && ability.type === "element")) return;
    this.#unpressedSeconds = 0;
    this.#walker.report();
    try {
      if (ability.byBackend) return void (await this.#backend?.send(command));
      this.#show(command);
      await this.#stream.send(command);
    } catch (refusal) {
      if (!isRepeat && this.#stream.status !== "closed") notify(refusal, REFUSAL_SECONDS);
    }
  }

  /**
   * It goes over the stream, and would do the same over HTTP.
   * @param {Command} command
   */
  #show(command) {
    const { match, token, entity } = this.#seat;
    const subject = command.type === "skill" ? command.skill : command.type === "element" ? command.element : "";
    const request = { method: "POST", path: `/v1/matches/${match}/commands`, body: JSON.stringify(command) };
    showRequest(request, { token, title: `${entity}: ${command.type} ${subject}` });
  }
}

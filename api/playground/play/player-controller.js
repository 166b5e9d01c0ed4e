/** @import { Command, Match, Stream } from "../../client/index.js" */
/** @import { Ability } from "../pack/index.js" */
/** @import { PlayerTicket } from "../session/index.js" */
/** @import { MatchViewer } from "../viewer/index.js" */
/** @import { AimContext } from "./aim.js" */
import { showRequest } from "../session/index.js";
import { showToast } from "../ui/index.js";
import { AbilityBar } from "./ability-bar.js";
import { commandFor, targetFor } from "./aim.js";
import { Input } from "./input.js";
import { MovementPredictor } from "./movement-predictor.js";
import { TurnButton } from "./turn-button.js";

/** How often a held mouse button repeats the first ability. */
const REPEAT_SECONDS = 0.15;
const REFUSAL_TOAST_SECONDS = 1.5;

/** Turns the player's input into commands. */
export class PlayerController {
  /** @type {AimContext | undefined} */
  #aimContext;
  #secondsSinceUse = 0;
  /** The abilities that were pressed, and wait for a release. @type {Set<number>} */
  #held = new Set();
  #ticket;
  #stream;
  #backend;
  #viewer;
  #movement;
  #input;
  #abilityBar;
  #turnButton = new TurnButton(() => this.#send({ type: "end_turn" }).catch((refusal) => this.#showRefusal(refusal)));

  /**
   * @param {PlayerTicket} ticket
   * @param {Stream} stream
   * @param {MatchViewer} viewer
   * @param {Match} [backend] sends the elements that the player may not apply
   */
  constructor(ticket, stream, viewer, backend) {
    const use = (/** @type {number} */ index) => this.#use(index);
    this.#ticket = ticket;
    this.#stream = stream;
    this.#backend = backend;
    this.#viewer = viewer;
    this.#movement = new MovementPredictor(stream, ticket.entity, ticket.kit, (movement) =>
      this.#logCommand({ type: "move", ...movement }),
    );
    const release = (/** @type {number | undefined} */ index) => this.#release(index);
    const cancel = () => this.#sendQuietly({ type: "cancel" });
    this.#input = new Input(viewer.canvas, { jump: () => this.#movement.jump(), use, release, cancel }, viewer.signal);
    // A button has no key to let go of, so a second click releases.
    this.#abilityBar = new AbilityBar(ticket.kit.abilities, (index) =>
      this.#held.has(index) && this.#aimContext?.self.cast?.holding ? release(index) : use(index),
    );
  }

  get #pointer() {
    return this.#input.pointer && this.#viewer.screenToGround(this.#input.pointer);
  }

  /**
   * Advances by one frame, and returns what to draw.
   * @param {number} seconds
   */
  update(seconds) {
    const view = this.#stream.view();
    const index = view.entities.findIndex(({ id }) => id === this.#ticket.entity);
    this.#aimContext = undefined;
    if (index < 0 || view.phase === "ended") return { view, self: this.#ticket.entity };
    const pointer = this.#pointer;
    const self = (view.entities[index] = this.#movement.update(
      view.entities[index],
      this.#input.direction,
      pointer,
      seconds,
      Boolean(view.cycle) && !view.entities[index].acting,
    ));
    this.#aimContext = { view, self, pointer, ground: this.#ticket.kit.ground, objects: this.#ticket.kit.objects };
    this.#secondsSinceUse += seconds;
    if (!view.cycle && this.#input.isMouseDown && this.#secondsSinceUse > REPEAT_SECONDS) this.#use(0, true);
    this.#abilityBar.draw(self);
    this.#turnButton.draw(view, self);
    return { view, self: self.id, target: self.alive ? targetFor(this.#aimContext, {})?.id : undefined };
  }

  /** @param {Ability} ability */
  #commandFor(ability) {
    return this.#aimContext && commandFor({ ...this.#aimContext, pointer: this.#pointer }, ability);
  }

  /** @param {number} [only] */
  #release(only) {
    for (const index of this.#held) {
      if (only !== undefined && index !== only) continue;
      this.#held.delete(index);
      const press = this.#commandFor(this.#ticket.kit.abilities[index]);
      this.#movement.flush();
      if (press?.type === "skill") this.#sendQuietly({ ...press, type: "release" });
    }
  }

  /**
   * For a command whose refusal only means that the cast has ended, or goes on.
   * @param {Command} command
   */
  #sendQuietly(command) {
    this.#logCommand(command);
    this.#stream.send(command).catch(() => {});
  }

  /** @param {number} index */
  async #use(index, isRepeat = false) {
    const ability = this.#ticket.kit.abilities[index];
    const command = ability && this.#commandFor(ability);
    if (!command || (isRepeat && (ability.type === "element" || ability.isHeld || ability.activeWith))) return;
    if (ability.isHeld) this.#held.add(index);
    this.#secondsSinceUse = 0;
    this.#movement.flush();
    try {
      await (ability.byBackend ? this.#backend?.send(command) : this.#send(command));
    } catch (refusal) {
      if (!isRepeat) this.#showRefusal(refusal);
    }
  }

  /** @param {Command} command */
  #send(command) {
    this.#logCommand(command);
    return this.#stream.send(command);
  }

  /** @param {unknown} refusal */
  #showRefusal(refusal) {
    if (this.#stream.status !== "closed") showToast(refusal, REFUSAL_TOAST_SECONDS);
  }

  /**
   * Adds a stream command to the curl tab, as the equivalent HTTP request.
   * @param {Command} command
   */
  #logCommand(command) {
    const { match, token, entity } = this.#ticket;
    const subject = command.type === "skill" ? command.skill : command.type === "element" ? command.element : "";
    const request = { method: "POST", path: `/v1/matches/${match}/commands`, body: JSON.stringify(command) };
    showRequest(request, { token, title: `${entity}: ${command.type} ${subject}` });
  }
}

/** @import { Command, Match, Stream } from "../../client/index.js" */
/** @import { Ability } from "../pack/index.js" */
/** @import { PlayerTicket } from "../session/index.js" */
/** @import { MatchViewer } from "../viewer/index.js" */
/** @import { AimContext } from "./aim.js" */
/** @import { Actions } from "./input.js" */
import { showRequest } from "../session/index.js";
import { membersOf, onFieldOf, showToast } from "../ui/index.js";
import { AbilityBar } from "./ability-bar.js";
import { commandFor, targetFor } from "./aim.js";
import { Input } from "./input.js";
import { MovementPredictor } from "./movement-predictor.js";
import { PartyBar } from "./party-bar.js";
import { TurnButton } from "./turn-button.js";

/** How often a held mouse button repeats the first ability. */
const REPEAT_SECONDS = 0.15;
const REFUSAL_TOAST_SECONDS = 1.5;
/** @type {Ability[]} */
const NO_ABILITIES = [];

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
  /** Those of the character on the field. @type {Ability[]} */
  #abilities = [];
  /** @type {AbilityBar | undefined} */
  #abilityBar;
  #partyBar = new PartyBar((index) => this.#switchTo(index));
  #turnButton = new TurnButton(() => this.#send({ type: "end_turn" }).catch((refusal) => this.#showRefusal(refusal)));

  /**
   * @param {PlayerTicket} ticket
   * @param {Stream} stream
   * @param {MatchViewer} viewer
   * @param {Match} [backend] sends the elements that the player may not apply
   */
  constructor(ticket, stream, viewer, backend) {
    this.#ticket = ticket;
    this.#stream = stream;
    this.#backend = backend;
    this.#viewer = viewer;
    this.#movement = new MovementPredictor(stream, ticket.kit, (movement) =>
      this.#logCommand({ type: "move", ...movement }),
    );
    /** @type {Actions} */
    const actions = {
      jump: () => this.#movement.jump(),
      cancel: () => this.#sendQuietly({ type: "cancel" }),
      switchTo: (index) => this.#switchTo(index),
      use: (index) => this.#use(index),
      release: (index) => this.#release(index),
    };
    this.#input = new Input(viewer.canvas, actions, viewer.signal);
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
    const { entity: leader, kit } = this.#ticket;
    const onField = onFieldOf(view, leader);
    this.#aimContext = undefined;
    if (!onField || view.phase === "ended") return { view, self: leader };
    const pointer = this.#pointer;
    const mustWait = Boolean(view.cycle) && !onField.acting;
    const self = this.#movement.update(onField, this.#input.direction, pointer, seconds, mustWait);
    view.entities[view.entities.indexOf(onField)] = self;
    this.#offer(kit.abilities[self.character]);
    this.#aimContext = { view, self, pointer, ground: kit.ground, objects: kit.objects };
    this.#secondsSinceUse += seconds;
    if (!view.cycle && this.#input.isMouseDown && this.#secondsSinceUse > REPEAT_SECONDS) this.#use(0, true);
    this.#abilityBar?.draw(self);
    this.#partyBar.draw(membersOf(view, leader), self);
    this.#turnButton.draw(view, self);
    return { view, self: leader, target: self.alive ? targetFor(this.#aimContext, {})?.id : undefined };
  }

  /** @param {Ability[]} [abilities] none for a member that the backend has added since the start */
  #offer(abilities = NO_ABILITIES) {
    if (abilities === this.#abilities) return;
    this.#abilities = abilities;
    this.#held.clear();
    // A button has no key to let go of, so a second click releases.
    this.#abilityBar = new AbilityBar(abilities, (index) =>
      this.#held.has(index) && this.#aimContext?.self.cast?.holding ? this.#release(index) : this.#use(index),
    );
  }

  /** @param {number} index in the party */
  #switchTo(index) {
    const member = membersOf(this.#stream.view(), this.#ticket.entity)[index];
    if (!member?.off_field) return;
    this.#movement.flush();
    this.#send({ type: "switch", target: member.id }).catch((refusal) => this.#showRefusal(refusal));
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
      const press = this.#commandFor(this.#abilities[index]);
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
    const ability = this.#abilities[index];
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

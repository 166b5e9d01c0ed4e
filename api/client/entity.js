/** @import * as Api from "./index.js" */
/** @import { Motion, Recharge, Timed } from "./timed.js" */
import { cooldownsAt, fieldsOf, gaugeAt, lastingAt, motionAt, rounded } from "./timed.js";

/** One entity of a mirror. */
export class MirroredEntity {
  /** @type {Timed<Motion>} */
  #motion;
  /** @type {Map<string, Timed<Api.Gauge>>} */
  #gauges;
  /** @type {Map<number, Timed<Api.Effect>>} */
  #effects;
  /** @type {Map<string, Timed<Recharge>>} */
  #cooldowns;
  #attributes;
  #cast;
  #respawnsAt;
  #leavesAt;

  /**
   * @param {Api.Entity} entity
   * @param {number} since
   */
  constructor(entity, since) {
    const { id, character, team, health, max_health, alive, bot, facing, airborne, owner, forfeited } = entity;
    /** What only events change. */
    this.facts = { id, character, team, health, max_health, alive, bot, facing, airborne };
    this.owner = owner;
    this.forfeited = forfeited;
    this.#motion = { since, value: entity };
    this.#gauges = new Map(entity.elements.map((value) => [value.element, { since, value }]));
    this.#effects = new Map(entity.effects.map((value) => [value.instance, { since, value }]));
    this.#cooldowns = new Map(entity.cooldowns.map((value) => [value.skill, { since, value }]));
    this.#attributes = entity.attributes;
    this.#cast = entity.cast;
    this.#respawnsAt = since + (entity.respawn ?? 0);
    this.#leavesAt = since + (entity.lifetime ?? 0);
  }

  /** @param {Api.MatchEvent<"entity_added">} event */
  static added({ target, source, time, duration, bot = false, ...body }) {
    const lists = { elements: [], effects: [], cues: [], cooldowns: [], attributes: { max_health: body.max_health } };
    const life = { alive: true, airborne: false, bot, owner: source ?? undefined, lifetime: duration };
    return new MirroredEntity({ ...body, ...lists, ...life, id: target }, time);
  }

  /** @param {Api.MatchEvent} event one that happened to this entity */
  apply(event) {
    const { facts } = this;
    const since = event.time;
    switch (event.type) {
      case "skill_started":
        return this.#startCast(event);
      case "skill_interrupted":
        return void (this.#cast = undefined);
      case "cooldown_changed":
        return void this.#cooldowns.set(event.skill, { since, value: event });
      case "element_applied":
      case "element_changed":
        return this.#setGauge(event, event.amount);
      case "element_removed":
        return event.remaining > 0 ? this.#setGauge(event, event.remaining) : void this.#gauges.delete(event.element);
      case "effect_applied":
      case "effect_changed":
        return void this.#effects.set(event.instance, { since, value: fieldsOf(event) });
      case "effect_removed":
        return void this.#effects.delete(event.instance);
      case "damage":
      case "healed":
        return void (facts.health = event.health);
      case "died":
      case "revived":
        facts.alive = event.type === "revived";
        facts.health = event.type === "revived" ? event.health : 0;
        return void (this.#respawnsAt = event.type === "died" ? since + (event.respawn ?? 0) : 0);
      case "forfeited":
        this.forfeited = true;
        return void (this.#respawnsAt = 0);
      case "attribute_changed":
        return this.#setAttribute(event);
      case "moved":
        return this.#move(event);
      case "bot_changed":
        return void (facts.bot = event.bot);
    }
  }

  /** @param {Api.MatchEvent<"skill_started">} event */
  #startCast(event) {
    const { source, facing, cooldown, duration = 0, ...cast } = fieldsOf(event);
    this.#cast = { ...cast, duration, time: event.time };
    this.facts.facing = facing;
    if (!cooldown) return;
    // Where charges or other skills come into it, a cooldown_changed follows.
    const value = { skill: cast.skill, cooldown, full: cooldown, max_charges: 1 };
    this.#cooldowns.set(cast.skill, { since: event.time, value });
  }

  /**
   * @param {Api.Gauge & {time: number}} event
   * @param {number} amount
   */
  #setGauge({ time, target, element, duration, decay, acceleration }, amount) {
    const rates = { ...(duration && { duration }), ...(decay && { decay }), ...(acceleration && { acceleration }) };
    this.#gauges.set(element, { since: time, value: { target, element, amount, ...rates } });
  }

  /** @param {Api.MatchEvent<"attribute_changed">} event */
  #setAttribute({ attribute, value }) {
    if (attribute === "health" || attribute === "max_health") this.facts[attribute] = value;
    if (attribute !== "health") this.#attributes = { ...this.#attributes, [attribute]: value };
  }

  /** @param {Api.MatchEvent<"moved">} event */
  #move({ time, position, destination, duration, facing, airborne }) {
    if (position) this.#motion = { since: time, value: { position, destination, arrival: duration } };
    this.facts.facing = facing ?? this.facts.facing;
    this.facts.airborne = airborne ?? this.facts.airborne;
  }

  /**
   * @param {number} time
   * @returns {Api.Entity}
   */
  view(time) {
    const { owner, forfeited } = this;
    const cast = this.#cast;
    const effects = [...this.#effects.values()].map((effect) => lastingAt(effect, time));
    const [respawn, lifetime] = [this.#respawnsAt, this.#leavesAt].map((due) => rounded(due - time));
    return {
      ...this.facts,
      ...motionAt(this.#motion, time),
      ...(owner && { owner }),
      ...(forfeited && { forfeited }),
      ...(respawn > 0 && { respawn }),
      ...(lifetime > 0 && { lifetime }),
      ...(cast && rounded(cast.time + cast.duration - time) > 0 && { cast }),
      attributes: this.#attributes,
      elements: [...this.#gauges.values()].map((gauge) => gaugeAt(gauge, time)),
      effects,
      cues: effects.flatMap(({ source, target, cue, magnitude, instance }) =>
        cue ? [{ source, target, cue, magnitude, instance }] : [],
      ),
      cooldowns: [...this.#cooldowns.values()].flatMap((recharge) => cooldownsAt(recharge, time)),
    };
  }
}

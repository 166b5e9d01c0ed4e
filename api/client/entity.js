/** @import * as Api from "./index.js" */
/** @import { Motion, CooldownState, Sample } from "./extrapolation.js" */
import { cooldownsAt, payloadOf, gaugeAt, withDurationAt, motionAt, roundToMs } from "./extrapolation.js";

/** One entity of a mirror. */
export class MirroredEntity {
  /** @type {Sample<Motion>} */
  #motion;
  /** @type {Map<string, Sample<Api.Gauge>>} */
  #gauges;
  /** @type {Map<number, Sample<Api.Effect>>} */
  #effects;
  /** @type {Map<string, Sample<CooldownState>>} */
  #cooldowns;
  #attributes;
  #cast;
  #respawnsAt;
  #despawnsAt;
  /**
   * In a mode with turns, what lasts on it goes by this count of turns, and not by the time.
   * @type {number | undefined}
   */
  #turns;
  #turnEndsAt;
  #switchesAt;
  /** @type {Api.Loadout} */
  #loadout;

  /**
   * @param {Api.Entity} entity
   * @param {number} time
   * @param {boolean} inTurns
   */
  constructor(entity, time, inTurns) {
    this.#turns = inTurns ? 0 : undefined;
    const since = this.#turns ?? time;
    const { id, character, team, health, max_health, alive, bot, facing, airborne, owner, forfeited } = entity;
    /** The fields that change only by events, not with time. */
    this.state = { id, character, team, health, max_health, alive, bot, facing, airborne };
    this.owner = owner;
    this.forfeited = forfeited;
    this.carrier = entity.carrier;
    this.party = entity.party;
    this.offField = entity.off_field;
    this.#switchesAt = time + (entity.switch_cooldown ?? 0);
    this.#loadout = entity.loadout ?? { effects: [], tags: [], unlearned: [] };
    this.place = entity.place;
    this.acting = entity.acting;
    this.#turnEndsAt = time + (entity.turn_left ?? 0);
    this.#motion = { since: time, value: entity };
    this.#gauges = new Map(entity.elements.map((value) => [value.element, { since, value }]));
    this.#effects = new Map(entity.effects.map((value) => [value.instance, { since, value }]));
    this.#cooldowns = new Map(entity.cooldowns.map((value) => [value.skill, { since, value }]));
    this.#attributes = entity.attributes;
    this.#cast = entity.cast;
    this.#respawnsAt = since + (entity.respawn ?? 0);
    this.#despawnsAt = since + (entity.lifetime ?? 0);
  }

  /**
   * @param {Api.MatchEvent<"entity_added">} event
   * @param {boolean} inTurns
   */
  static added({ target, source, time, duration, bot = false, ...body }, inTurns) {
    const lists = { elements: [], effects: [], cues: [], cooldowns: [], attributes: { max_health: body.max_health } };
    const life = { alive: true, airborne: false, bot, owner: source ?? undefined, lifetime: duration };
    return new MirroredEntity(
      { ...body, ...lists, ...life, ...(body.party && { off_field: true }), id: target },
      time,
      inTurns,
    );
  }

  /** What lasts on it has one turn less. */
  age() {
    this.#turns = (this.#turns ?? 0) + 1;
  }

  /** @param {Api.MatchEvent} event one that happened to this entity */
  apply(event) {
    const { state } = this;
    const since = this.#turns ?? event.time;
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
        return void this.#effects.set(event.instance, { since, value: payloadOf(event) });
      case "effect_removed":
        return void this.#effects.delete(event.instance);
      case "damage":
      case "healed":
        return void (state.health = event.health);
      case "died":
      case "revived":
        state.alive = event.type === "revived";
        state.health = event.type === "revived" ? event.health : 0;
        return void (this.#respawnsAt = event.type === "died" ? since + (event.respawn ?? 0) : 0);
      case "forfeited":
        this.forfeited = true;
        return void (this.#respawnsAt = 0);
      case "attribute_changed":
        return this.#setAttribute(event);
      case "moved":
        return this.#move(event);
      case "order_changed":
        return void (this.place = event.place);
      case "turn_started":
        this.acting = true;
        return void (this.#turnEndsAt = event.time + (event.duration ?? 0));
      case "turn_ended":
      case "turn_skipped":
        this.acting = false;
        this.#turnEndsAt = 0;
        return this.age();
      case "loadout_changed":
        return this.#changeLoadout(event);
      case "switched":
        this.offField = undefined;
        return void (this.#switchesAt = event.time + (event.cooldown ?? 0));
      case "bot_changed":
        return void (state.bot = event.bot);
    }
  }

  /** @param {Api.MatchEvent<"skill_started">} event */
  #startCast(event) {
    const { source, facing, cooldown, duration = 0, ...cast } = payloadOf(event);
    this.#cast = { ...cast, duration, time: event.time };
    this.state.facing = facing;
    if (!cooldown) return;
    // If the skill has charges or shares its cooldown, a cooldown_changed event follows and replaces this.
    const value = { skill: cast.skill, cooldown, full: cooldown, max_charges: 1 };
    this.#cooldowns.set(cast.skill, { since: this.#turns ?? event.time, value });
  }

  /**
   * @param {Api.Gauge & {time: number}} event
   * @param {number} amount
   */
  #setGauge({ time, target, element, duration, decay, acceleration }, amount) {
    const rates = { ...(duration && { duration }), ...(decay && { decay }), ...(acceleration && { acceleration }) };
    this.#gauges.set(element, { since: this.#turns ?? time, value: { target, element, amount, ...rates } });
  }

  /** @param {Api.MatchEvent<"attribute_changed">} event */
  #setAttribute({ attribute, value }) {
    if (attribute === "health" || attribute === "max_health") this.state[attribute] = value;
    if (attribute !== "health") this.#attributes = { ...this.#attributes, [attribute]: value };
  }

  /** @param {Api.MatchEvent<"moved">} event */
  #move({ time, position, destination, duration, facing, airborne }) {
    if (position) this.#motion = { since: time, value: { position, destination, arrival: duration } };
    this.state.facing = facing ?? this.state.facing;
    this.state.airborne = airborne ?? this.state.airborne;
  }

  /** @param {Api.MatchEvent<"loadout_changed">} event */
  #changeLoadout({ effect, tag, skill, lost }) {
    const list = effect ? "effects" : tag ? "tags" : "unlearned";
    const name = effect ?? tag ?? skill ?? "";
    const names = [...this.#loadout[list]];
    if (skill ? lost : !lost) names.push(name);
    else names.splice(names.indexOf(name), 1);
    this.#loadout = { ...this.#loadout, [list]: names };
  }

  leaveField() {
    this.offField = true;
    this.state.airborne = false;
    this.#switchesAt = 0;
  }

  /** @param {string} id whom its cast no longer aims at */
  dropLock(id) {
    if (this.#cast?.target !== id) return;
    this.#cast = { ...this.#cast };
    delete this.#cast.target;
  }

  /**
   * @param {number} time
   * @param {MirroredEntity} body the one of its party that is on the field
   * @returns {Api.Entity}
   */
  view(time, body = this) {
    const { carrier, party, offField } = this;
    const switchCooldown = roundToMs(this.#switchesAt - time);
    const { owner, forfeited, place, acting } = this;
    const clock = this.#turns ?? time;
    const turnLeft = roundToMs(this.#turnEndsAt - time);
    const cast = this.#cast;
    const effects = [...this.#effects.values()].map((effect) => withDurationAt(effect, clock));
    const [respawn, lifetime] = [this.#respawnsAt, this.#despawnsAt].map((due) => roundToMs(due - clock));
    return {
      ...this.state,
      ...motionAt(body.#motion, time),
      facing: body.state.facing,
      ...(carrier && { carrier }),
      ...(party && { party }),
      ...(offField && { off_field: offField }),
      ...(switchCooldown > 0 && { switch_cooldown: switchCooldown }),
      ...(Object.values(this.#loadout).some((names) => names.length > 0) && { loadout: this.#loadout }),
      ...(owner && { owner }),
      ...(forfeited && { forfeited }),
      ...(place && { place }),
      ...(acting && { acting }),
      ...(turnLeft > 0 && { turn_left: turnLeft }),
      ...(respawn > 0 && { respawn }),
      ...(lifetime > 0 && { lifetime }),
      ...(cast && roundToMs(cast.time + cast.duration - time) > 0 && { cast }),
      attributes: this.#attributes,
      elements: [...this.#gauges.values()].map((gauge) => gaugeAt(gauge, clock)),
      effects,
      cues: effects.flatMap(({ source, target, cue, magnitude, instance }) =>
        cue ? [{ source, target, cue, magnitude, instance }] : [],
      ),
      cooldowns: [...this.#cooldowns.values()].flatMap((cooldown) => cooldownsAt(cooldown, clock)),
    };
  }
}

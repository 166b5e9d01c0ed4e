/** @import * as Api from "./index.js" */
/** @import { Sample } from "./extrapolation.js" */
import { MirroredEntity } from "./entity.js";
import { payloadOf, withDurationAt, projectileAt, roundToMs } from "./extrapolation.js";

/** The most entities that a match can hold at once. */
const MAX_REMOVED_ENTITIES = 1536;

/** @implements {Api.Mirror} */
export class Mirror {
  seq = -1;
  time = 0;
  /** @type {Omit<Api.Snapshot, "seq" | "time" | "entities" | "teams" | "projectiles" | "zones"> | undefined} */
  #match;
  /** @type {Map<string, MirroredEntity>} */
  #entities = new Map();
  /** @type {Map<string, Api.Team>} */
  #teams = new Map();
  /** @type {Map<number, Sample<Api.Projectile>>} */
  #projectiles = new Map();
  /** @type {Map<number, Sample<Api.Zone>>} */
  #zones = new Map();
  /**
   * The teams of removed entities, whose projectiles and effects can still score kills.
   * @type {Map<string, string>}
   */
  #removedTeams = new Map();

  /** @param {Api.Snapshot} [snapshot] */
  constructor(snapshot) {
    if (snapshot) this.reset(snapshot);
  }

  get phase() {
    return this.#match?.phase;
  }

  get #inTurns() {
    return this.#match?.cycle !== undefined;
  }

  /** @type {Api.Mirror["reset"]} */
  reset({ seq, time: since, entities, teams, projectiles, zones, ...match }) {
    this.seq = seq;
    this.time = since;
    this.#match = match;
    this.#entities = new Map(entities.map((entity) => [entity.id, new MirroredEntity(entity, since, this.#inTurns)]));
    this.#teams = new Map(teams.map((team) => [team.name, { ...team }]));
    this.#projectiles = new Map(projectiles.map((value) => [value.instance, { since, value }]));
    this.#zones = new Map(zones.map((value) => [value.instance, { since, value }]));
  }

  /** @type {Api.Mirror["apply"]} */
  apply(event) {
    const match = this.#requireMatch();
    if (event.seq <= this.seq) return;
    if (event.seq > this.seq + 1) throw new RangeError(`event ${event.seq} came after ${this.seq}: some are missing`);
    this.seq = event.seq;
    const since = (this.time = event.time);
    switch (event.type) {
      case "match_started":
        return void (match.phase = "running");
      case "match_ended":
        return void Object.assign(match, { phase: "ended", winner: event.winner });
      case "round_started":
        return this.#startRound(event);
      case "round_ended":
        return this.#endRound(event);
      case "variable_changed":
        return this.#setVariable(event);
      case "projectile_launched":
        return void this.#projectiles.set(event.instance, { since, value: payloadOf(event) });
      case "projectile_turned":
        return this.#turnProjectile(event);
      case "projectile_ended":
        return void this.#projectiles.delete(event.instance);
      case "zone_started":
        return void this.#zones.set(event.instance, { since, value: payloadOf(event) });
      case "zone_ended":
        return void this.#zones.delete(event.instance);
      case "entity_added":
        this.#dropLocks(event.target, null);
        return this.#addEntity(event);
      case "entity_removed":
        return this.#removeEntity(event.target);
      case "skill_started":
      case "skill_interrupted":
        return this.#entities.get(event.source)?.apply(event);
      case "switched":
        this.#entities.get(event.source)?.leaveField();
        break;
      case "revived":
        this.#dropLocks(event.target, event.source);
        break;
      case "cycle_started":
        match.cycle = event.cycle;
        return event.cycle > 1 ? this.#ageDependents(undefined) : undefined;
      case "turn_started":
      case "turn_skipped":
        this.#ageDependents(event.target);
        break;
      case "died":
        this.#countDeath(event);
    }
    if ("target" in event && event.target) this.#entities.get(event.target)?.apply(event);
  }

  /** @type {Api.Mirror["view"]} */
  view(wanted = this.time) {
    const match = this.#requireMatch();
    const time = match.phase === "ended" ? this.time : Math.max(wanted, this.time);
    return {
      ...match,
      seq: this.seq,
      time,
      entities: [...this.#entities.values()].map((entity) => entity.view(time, this.#onField(entity))),
      teams: [...this.#teams.values()].map((team) => ({ ...team })),
      projectiles: [...this.#projectiles.values()].map((projectile) => projectileAt(projectile, time)),
      zones: [...this.#zones.values()].map((zone) => (this.#inTurns ? zone.value : withDurationAt(zone, time))),
    };
  }

  /**
   * Those off the field have no `moved` events: they are where this one is.
   * @param {MirroredEntity} entity
   */
  #onField(entity) {
    if (!entity.offField) return entity;
    const leader = entity.party ?? entity.state.id;
    return [...this.#entities.values()].find((other) => !other.offField && (other.party ?? other.state.id) === leader);
  }

  #requireMatch() {
    if (!this.#match) throw new Error("the mirror has no snapshot yet: wait for the stream to be ready");
    return this.#match;
  }

  /**
   * Whose turns count for an entity's zones, and for the entity itself if it takes none.
   * @param {string | null} id
   */
  #countedBy(id) {
    const entity = this.#entities.get(id ?? "");
    const owner = this.#entities.get(entity?.owner ?? "");
    return [entity, owner].find((holder) => holder?.place)?.state.id;
  }

  /** @param {string | undefined} id whose turn starts; nobody's as a cycle does */
  #ageDependents(id) {
    for (const entity of this.#entities.values())
      if (!entity.place && this.#countedBy(entity.state.id) === id) entity.age();
    for (const zone of this.#zones.values())
      if (this.#countedBy(zone.value.source) === id) zone.value = withDurationAt({ since: 0, value: zone.value }, 1);
  }

  /** @param {Api.MatchEvent<"round_started">} event */
  #startRound({ round }) {
    Object.assign(this.#requireMatch(), { phase: "running", round });
    if (round > 1) for (const team of this.#teams.values()) team.kills = team.deaths = 0;
  }

  /** @param {Api.MatchEvent<"round_ended">} event */
  #endRound({ time, winner, next }) {
    const match = this.#requireMatch();
    const team = this.#teams.get(winner ?? "");
    if (team) team.rounds = (team.rounds ?? 0) + 1;
    if (!next) return;
    const starts = roundToMs(time + next);
    if (match.ends !== undefined) match.ends = roundToMs(match.ends - (match.starts ?? 0) + starts);
    Object.assign(match, { phase: "countdown", starts });
  }

  /** @param {Api.MatchEvent<"variable_changed">} event */
  #setVariable({ team, variable, value }) {
    const holder = team ? this.#teams.get(team) : this.#match;
    if (holder) holder.variables = { ...holder.variables, [variable]: value };
  }

  /** @param {Api.MatchEvent<"projectile_turned">} event */
  #turnProjectile({ instance, time, position, facing }) {
    const flying = this.#projectiles.get(instance);
    if (!flying) return;
    this.#projectiles.set(instance, { since: time, value: { ...withDurationAt(flying, time), position, facing } });
  }

  /**
   * What was aimed at an entity's last life does not follow it into the next.
   * @param {string} id
   * @param {string | null} reviver
   */
  #dropLocks(id, reviver) {
    for (const [caster, entity] of this.#entities) if (caster !== reviver) entity.dropLock(id);
    for (const projectile of this.#projectiles.values()) {
      const { target, ...value } = projectile.value;
      if (target === id) projectile.value = value;
    }
  }

  /** @param {Api.MatchEvent<"entity_added">} event */
  #addEntity(event) {
    this.#entities.set(event.target, MirroredEntity.added(event, this.#inTurns));
    if (event.source || event.unscored || this.#teams.has(event.team)) return;
    this.#teams.set(event.team, { name: event.team, kills: 0, deaths: 0, ...(this.#match?.round && { rounds: 0 }) });
  }

  /** @param {string} id */
  #removeEntity(id) {
    const entity = this.#entities.get(id);
    if (!entity) return;
    this.#entities.delete(id);
    this.#removedTeams.set(id, entity.state.team);
    const [oldest] = this.#removedTeams.keys();
    if (this.#removedTeams.size > MAX_REMOVED_ENTITIES) this.#removedTeams.delete(oldest);
  }

  /** @param {string | null} id */
  #teamOf(id) {
    return id === null
      ? undefined
      : this.#teams.get(this.#entities.get(id)?.state.team ?? this.#removedTeams.get(id) ?? "");
  }

  /** @param {Api.MatchEvent<"died">} event */
  #countDeath({ source, target, team, unscored }) {
    const [killers, victims] = [team ? this.#teams.get(team) : this.#teamOf(source), this.#teamOf(target)];
    if (!victims || unscored || this.#entities.get(target)?.owner) return;
    victims.deaths++;
    if (killers && killers !== victims) killers.kills++;
  }
}

// Extrapolates state that changes between events: durations, gauges, projectiles, movement and cooldowns.
/** @import * as Api from "./index.js" */

/**
 * A value as it was at the match time `since`.
 * @template T
 * @typedef {{since: number, value: T}} Sample
 */

/**
 * Rounded as the server's times are, so that what ends at a millisecond is over at that millisecond.
 * @param {number} seconds
 */
export const roundToMs = (seconds) => Math.round(seconds * 1000) / 1000;

/**
 * An event without the fields that all events have.
 * @template {Api.MatchEvent} T
 * @param {T} event
 */
export function payloadOf({ seq, time, type, command, factors, ...fields }) {
  return fields;
}

/**
 * @template {{duration?: number}} T
 * @param {Sample<T>} sample
 * @param {number} time
 * @returns {T}
 */
export function withDurationAt({ since, value }, time) {
  return value.duration ? { ...value, duration: Math.max(roundToMs(since + value.duration - time), 0) } : value;
}

/**
 * @param {Sample<Api.Gauge>} gauge
 * @param {number} time
 * @returns {Api.Gauge}
 */
export function gaugeAt(gauge, time) {
  const { amount, decay = 0, acceleration = 0 } = gauge.value;
  const elapsed = time - gauge.since;
  const rate = decay + acceleration * elapsed;
  return {
    ...withDurationAt(gauge, time),
    amount: Math.max(amount - ((decay + rate) / 2) * elapsed, 0),
    ...(rate > 0 && { decay: rate }),
  };
}

/**
 * @param {Api.Vector} from
 * @param {Api.Vector} step
 * @param {number} times
 */
const addScaled = (from, step, times) => ({
  x: from.x + step.x * times,
  y: from.y + step.y * times,
  z: from.z + step.z * times,
});

/**
 * @param {Sample<Api.Projectile>} projectile
 * @param {number} time
 * @returns {Api.Projectile}
 */
export function projectileAt(projectile, time) {
  const { position, facing, speed, duration = 0 } = projectile.value;
  const flown = speed * Math.min(time - projectile.since, duration);
  return { ...withDurationAt(projectile, time), position: addScaled(position, facing, flown) };
}

/** @typedef {Pick<Api.Entity, "position" | "destination" | "arrival">} Motion */

/**
 * @param {Sample<Motion>} motion
 * @param {number} time
 * @returns {Motion}
 */
export function motionAt({ since, value: { position, destination, arrival = 0 } }, time) {
  const left = roundToMs(since + arrival - time);
  if (!destination || left <= 0) return { position: destination ?? position };
  const displacement = addScaled(destination, position, -1);
  return { position: addScaled(position, displacement, (time - since) / arrival), destination, arrival: left };
}

/** @typedef {Omit<Api.Cooldown, "remaining" | "charges">} CooldownState */

/**
 * Charges return one after another. The list is empty once all have.
 * @param {Sample<CooldownState>} sample
 * @param {number} time
 * @returns {Api.Cooldown[]}
 */
export function cooldownsAt({ since, value: { skill, cooldown, max_charges, full: fullAtSample } }, time) {
  const full = roundToMs(since + fullAtSample - time);
  if (full <= 0) return [];
  const missing = Math.ceil(Math.round(full * 1000) / Math.round(cooldown * 1000));
  const remaining = Math.max(roundToMs(full - (max_charges - 1) * cooldown), 0);
  return [{ skill, remaining, full, cooldown, max_charges, charges: Math.max(max_charges - missing, 0) }];
}

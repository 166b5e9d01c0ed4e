// Things that change as time passes, with no event to say so. Each is kept as it was at a moment, and read at a later.
/** @import * as Api from "./index.js" */

/**
 * @template T
 * @typedef {{since: number, value: T}} Timed
 */

/**
 * Rounded as the server's times are, so that what ends at a millisecond is over at that millisecond.
 * @param {number} seconds
 */
export const rounded = (seconds) => Math.round(seconds * 1000) / 1000;

/**
 * An event without what every event has.
 * @template {Api.MatchEvent} T
 * @param {T} event
 */
export function fieldsOf({ seq, time, type, command, factors, ...fields }) {
  return fields;
}

/**
 * @template {{duration?: number}} T
 * @param {Timed<T>} timed
 * @param {number} time
 * @returns {T}
 */
export function lastingAt({ since, value }, time) {
  return value.duration ? { ...value, duration: Math.max(rounded(since + value.duration - time), 0) } : value;
}

/**
 * @param {Timed<Api.Gauge>} gauge
 * @param {number} time
 * @returns {Api.Gauge}
 */
export function gaugeAt(gauge, time) {
  const { amount, decay = 0, acceleration = 0 } = gauge.value;
  const elapsed = time - gauge.since;
  const rate = decay + acceleration * elapsed;
  return {
    ...lastingAt(gauge, time),
    amount: Math.max(amount - ((decay + rate) / 2) * elapsed, 0),
    ...(rate > 0 && { decay: rate }),
  };
}

/**
 * @param {Api.Vector} from
 * @param {Api.Vector} step
 * @param {number} times
 */
const along = (from, step, times) => ({
  x: from.x + step.x * times,
  y: from.y + step.y * times,
  z: from.z + step.z * times,
});

/**
 * @param {Timed<Api.Projectile>} projectile
 * @param {number} time
 * @returns {Api.Projectile}
 */
export function projectileAt(projectile, time) {
  const { position, facing, speed, duration = 0 } = projectile.value;
  const flown = speed * Math.min(time - projectile.since, duration);
  return { ...lastingAt(projectile, time), position: along(position, facing, flown) };
}

/** @typedef {Pick<Api.Entity, "position" | "destination" | "arrival">} Motion */

/**
 * @param {Timed<Motion>} motion
 * @param {number} time
 * @returns {Motion}
 */
export function motionAt({ since, value: { position, destination, arrival = 0 } }, time) {
  const left = rounded(since + arrival - time);
  if (!destination || left <= 0) return { position: destination ?? position };
  const way = along(destination, position, -1);
  return { position: along(position, way, (time - since) / arrival), destination, arrival: left };
}

/** @typedef {Omit<Api.Cooldown, "remaining" | "charges">} Recharge */

/**
 * Charges return one after another. The list is empty once all have.
 * @param {Timed<Recharge>} recharge
 * @param {number} time
 * @returns {Api.Cooldown[]}
 */
export function cooldownsAt({ since, value: { skill, cooldown, max_charges, full: whole } }, time) {
  const full = rounded(since + whole - time);
  if (full <= 0) return [];
  const missing = Math.ceil(Math.round(full * 1000) / Math.round(cooldown * 1000));
  const remaining = Math.max(rounded(full - (max_charges - 1) * cooldown), 0);
  return [{ skill, remaining, full, cooldown, max_charges, charges: Math.max(max_charges - missing, 0) }];
}

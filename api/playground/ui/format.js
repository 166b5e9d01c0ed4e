// Turns names, numbers and state into what the page displays.
/** @import { Entity, Gauge } from "../../client/index.js" */

/**
 * Drops a tag's first segment and separates the words: "Skill.NormalAttack" becomes "Normal Attack".
 * @param {string} name
 */
export const displayName = (name) =>
  name
    .replace(/^[^.]+\./, "")
    .replaceAll(/[._]/g, " ")
    .replaceAll(/([a-z])([A-Z])/g, "$1 $2");

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} value */
export const formatNumber = (value) => (value >= 10 && value < 1e6 ? WHOLE : SHORT).format(value);

/** @param {number} seconds */
export const formatTime = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

/** @param {Entity} entity */
export const shieldOf = (entity) => entity.effects.reduce((sum, { shield = 0 }) => sum + shield, 0);

/** A gauge with this much time left, or more, is drawn full. */
const FULL_GAUGE_SECONDS = 10;

/** @param {Gauge} gauge */
export const gaugeFraction = ({ duration = Infinity }) => Math.min(duration / FULL_GAUGE_SECONDS, 1);

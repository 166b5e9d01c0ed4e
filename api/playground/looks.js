// The colours and wording that the canvas and the panels share.

export const INK = "#e9edf5";
export const MUTED = "#93a0b8";
export const NIGHT = "#0b0f17";
export const HEALING = "#6fe3a1";
export const GOLD = "#ffd166";

const TEAM_COLORS = ["#5cc8ff", "#ff6b7d", GOLD, HEALING, "#c792ff"];

/** @type {[RegExp, string][]} */
const FAMILIAR_ELEMENTS = [
  [/fire|pyro|burn|flame/i, "#ff8a50"],
  [/water|hydro|wet/i, "#4da3ff"],
  [/electr|lightning|shock/i, "#c792ff"],
  [/\bice|cryo|fro[sz]/i, "#a5ecff"],
  [/wind|anemo|air/i, "#6ee7c8"],
  [/earth|geo|rock/i, "#e3b95c"],
  [/nature|dendro|quicken|poison/i, "#a3d94f"],
  [/physical/i, "#cfd6e4"],
];

/** @param {string | undefined} tag */
export function elementColor(tag) {
  if (!tag) return INK;
  const hue = [...tag.toLowerCase()].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return FAMILIAR_ELEMENTS.find(([pattern]) => pattern.test(tag))?.[1] ?? `hsl(${hue} 80% 70%)`;
}

/**
 * @param {{teams: {name: string}[]}} view
 * @param {string} team
 */
export const teamColor = (view, team) =>
  TEAM_COLORS[
    Math.max(
      view.teams.findIndex(({ name }) => name === team),
      0,
    ) % TEAM_COLORS.length
  ];

/**
 * A tag without its family, and a name with its words apart.
 * @param {string} name
 */
export const label = (name) =>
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

/** @param {import("../client/index.js").Entity} entity */
export const shieldOf = (entity) => entity.effects.reduce((sum, { shield = 0 }) => sum + shield, 0);

/** A gauge is drawn full with this long to go. */
const FULL_GAUGE_SECONDS = 10;

/** @param {import("../client/index.js").Gauge} gauge */
export const gaugeShare = ({ duration = Infinity }) => Math.min(duration / FULL_GAUGE_SECONDS, 1);

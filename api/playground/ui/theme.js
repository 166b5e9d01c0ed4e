// The colours that the canvas and the panels share.

export const TEXT_COLOR = "#e9edf5";
export const MUTED_COLOR = "#93a0b8";
export const BACKGROUND_COLOR = "#0b0f17";
export const HEALING_COLOR = "#6fe3a1";
export const ACCENT_COLOR = "#ffd166";

const TEAM_COLORS = ["#5cc8ff", "#ff6b7d", ACCENT_COLOR, HEALING_COLOR, "#c792ff"];

/** @type {[RegExp, string][]} */
const COMMON_ELEMENT_COLORS = [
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
  if (!tag) return TEXT_COLOR;
  const hue = [...tag.toLowerCase()].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return COMMON_ELEMENT_COLORS.find(([pattern]) => pattern.test(tag))?.[1] ?? `hsl(${hue} 80% 70%)`;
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

// A line chart of each entity's health, as a fraction of its maximum, over a whole match.
/** @import { Replay } from "../../client/index.js" */
import { Mirror } from "../../client/index.js";
import { byId, createElement, teamColor, withTint } from "../ui/index.js";

/** In SVG units, as in the chart's viewBox. */
const WIDTH = 1000;
const HEIGHT = 100;
const SAMPLES = 500;
const MAX_LINES = 20;
/** Mixed into the team's colour, to tell teammates apart. */
const SHADES = ["white 0%", "white 65%", "black 30%", "yellow 45%"];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function createSvgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @param {Replay} replay */
function linesOf({ snapshot, events, time: length }) {
  const mirror = new Mirror(snapshot);
  /** @type {Map<string, {color: string, points: string[]}>} */
  const lines = new Map();
  for (let sample = 0, next = 0; sample <= SAMPLES; sample++) {
    while (next < events.length && events[next].time <= length * (sample / SAMPLES)) mirror.apply(events[next++]);
    const view = mirror.view();
    for (const { id, team, health, max_health } of view.entities.filter(({ owner }) => !owner).slice(0, MAX_LINES)) {
      const indexInTeam = view.entities.filter((other) => other.team === team).findIndex((mate) => mate.id === id);
      const color = `color-mix(in oklab, ${teamColor(view, team)}, ${SHADES[indexInTeam % SHADES.length]})`;
      const line = lines.get(id) ?? { color, points: [] };
      line.points.push(`${(WIDTH * sample) / SAMPLES},${(HEIGHT * (1 - health / max_health)).toFixed(1)}`);
      lines.set(id, line);
    }
  }
  return [...lines];
}

/**
 * @param {Replay} replay
 * @returns {(time: number) => void} moves the playhead
 */
export function showHealthChart(replay) {
  const lines = linesOf(replay);
  const playhead = createSvgElement("line", { class: "playhead", y2: HEIGHT });
  byId("chart").replaceChildren(
    ...[0, HEIGHT / 2, HEIGHT].map((y) => createSvgElement("line", { x2: WIDTH, y1: y, y2: y })),
    ...lines.map(([, { color, points }]) =>
      withTint(createSvgElement("polyline", { points: points.join(" ") }), color),
    ),
    playhead,
  );
  byId("legend").replaceChildren(...lines.map(([id, { color }]) => withTint(createElement("span", {}, id), color)));
  return (time) => playhead.setAttribute("transform", `translate(${(WIDTH * time) / replay.time || 0})`);
}

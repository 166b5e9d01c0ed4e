// Each fighter's share of health over a whole match.
/** @import { Replay } from "../client/index.js" */
import { Mirror } from "../client/index.js";
import { byId, make, tinted } from "./dom.js";
import { teamColor } from "./looks.js";

/** The chart's own units; see its viewBox. */
const WIDTH = 1000;
const HEIGHT = 100;
const SAMPLES = 500;
const MOST_LINES = 20;
/** What tells team mates apart. */
const SHADES = ["white 0%", "white 65%", "black 30%", "yellow 45%"];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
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
    for (const { id, team, health, max_health } of view.entities.filter(({ owner }) => !owner).slice(0, MOST_LINES)) {
      const place = view.entities.filter((other) => other.team === team).findIndex((mate) => mate.id === id);
      const color = `color-mix(in oklab, ${teamColor(view, team)}, ${SHADES[place % SHADES.length]})`;
      const line = lines.get(id) ?? { color, points: [] };
      line.points.push(`${(WIDTH * sample) / SAMPLES},${(HEIGHT * (1 - health / max_health)).toFixed(1)}`);
      lines.set(id, line);
    }
  }
  return [...lines];
}

/**
 * @param {Replay} replay
 * @returns {(time: number) => void} moves the mark of the present
 */
export function showChart(replay) {
  const lines = linesOf(replay);
  const mark = shape("line", { class: "present", y2: HEIGHT });
  byId("chart").replaceChildren(
    ...[0, HEIGHT / 2, HEIGHT].map((y) => shape("line", { x2: WIDTH, y1: y, y2: y })),
    ...lines.map(([, { color, points }]) => tinted(shape("polyline", { points: points.join(" ") }), color)),
    mark,
  );
  byId("legend").replaceChildren(...lines.map(([id, { color }]) => tinted(make("span", {}, id), color)));
  return (time) => mark.setAttribute("transform", `translate(${(WIDTH * time) / replay.time || 0})`);
}

// What clients do in each benchmark, and one trial of it.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { postRequest, upgradeRequest } from "../e2e/support/raw.js";
import { PROGRAM, scratchFolder, trainees } from "../e2e/support/server.js";
import { CONTENDERS, LOAD_CORE, memoryMb } from "./contenders.js";

const STAMP = `zq${"0".repeat(16)}`;
const P99_MS = 33;
const SEATS = [0, 1, 2, 3, 4, 5];
const ELEMENTS = ["Fire", "Water", "Fire", "Ice", "Electric", "Water"];

const application = (seat) => ({
  id: STAMP,
  target: `p${((seat - (seat % 2) + 2) % 6) + 1}`,
  element: `Element.${ELEMENTS[seat]}`,
});
const overHttp = (seat) => ({ seat, http: [application(seat)] });
const watching = (seat) => ({ seat, socket: [] });

const fighter = (seat) => ({
  id: `p${seat + 1}`,
  character: "blademaster",
  team: seat % 2 ? "red" : "blue",
  position: { x: (seat % 2) * 1.5, y: (seat >> 1) * 4 },
  attributes: { max_health: 1e9 },
});

/** A second of play: twenty moves, of which one is timed, and two casts that hit. */
function secondOfPlay(seat) {
  const { x, y } = fighter(seat).position;
  const moves = Array.from({ length: 20 }, (_, n) => ({
    type: "move",
    ...(n === 5 && { id: STAMP }),
    position: { x: +(x + 0.2 * Math.cos(n / 3.2)).toFixed(3), y: +(y + 0.2 * Math.sin(n / 3.2)).toFixed(3), z: 0 },
    facing: { x: seat % 2 ? -1 : 1, y: +(0.1 * Math.sin(n)).toFixed(3), z: 0 },
  }));
  const cast = { type: "skill", skill: "ComboAttack" };
  return [cast, ...moves.slice(0, 10), cast, ...moves.slice(10)];
}

/** Each turns one number into matches, a rate of commands, and each match's connections. */
export const WORKLOADS = {
  http: (rate) => ({ rate, matches: 200, clients: () => [...SEATS.map(watching), ...SEATS.map(overHttp)] }),
  socket: (rate) => ({
    rate,
    matches: 200,
    clients: () => SEATS.map((seat) => ({ seat, socket: [{ type: "element", ...application(seat) }] })),
  }),
  play: (matches) => ({
    rate: matches * 6 * 22,
    matches,
    entities: SEATS.map(fighter),
    clients: () => SEATS.map((seat) => ({ seat, socket: secondOfPlay(seat) })),
  }),
  spectators: (rate) => ({
    rate,
    matches: 1,
    clients: () => [...Array.from({ length: 1000 }, () => watching(null)), ...SEATS.map(overHttp)],
  }),
  idle: (rate) => ({
    rate,
    matches: 1001,
    clients: (match) =>
      match > 0 ? [...SEATS, null, null, null, null].map(watching) : rate ? WORKLOADS.http(rate).clients() : [],
  }),
};

export async function writePlan(contender, { matches, clients, entities = trainees(6) }) {
  const lines = [];
  const base64 = (bytes) => Buffer.from(bytes).toString("base64") || "-";
  for (let number = 0; number < matches; number++) {
    const match = await contender.openMatch(number, entities);
    for (const { seat, http, socket } of clients(number)) {
      const parts = http
        ? ["", "", ...http.map((command) => postRequest(match.commands, command, match.token(seat)))]
        : [
            upgradeRequest(await match.stream(seat)),
            contender.greeting ?? "",
            ...socket.map((command) => contender.wrap(JSON.stringify(command))),
          ];
      lines.push(
        [number, ...(http ? [contender.port, "http"] : [contender.socketPort, "ws"]), ...parts.map(base64)].join("\t"),
      );
    }
  }
  const file = path.join(scratchFolder(), "plan");
  writeFileSync(file, lines.join("\n"));
  return file;
}

/** Gives the load program's figures, or `failure`. */
export async function applyLoad(plan, seconds, rate, pids) {
  const command = ["-c", LOAD_CORE, path.join(path.dirname(PROGRAM), "load"), plan, seconds, rate, ...pids];
  return promisify(execFile)("taskset", command, { timeout: (seconds + 60) * 1000 }).then(
    ({ stdout }) => JSON.parse(stdout),
    (error) => ({ failure: error.stderr.trim() }),
  );
}

export async function trial(name, workload, size, seconds = 6) {
  const contender = await CONTENDERS[name]();
  try {
    const shape = WORKLOADS[workload](size);
    const figures = await applyLoad(await writePlan(contender, shape), seconds, shape.rate, contender.pids);
    figures.peakMb = memoryMb(contender.pids[0]);
    if (contender.host) {
      const [sum, count] = await Promise.all(
        ["sum", "count"].map((part) => contender.host.metric(`commit_duration_seconds_${part}`)),
      );
      figures.meanCommitMs = +((1000 * sum) / count).toFixed(2);
    }
    figures.held =
      figures.p99Ms <= P99_MS && figures.perSecond >= 0.97 * shape.rate && !figures.refused && figures.missing <= 0;
    console.error(name, workload, size, JSON.stringify(figures));
    return figures;
  } finally {
    await contender.stop();
  }
}

const [FIRST_STEP, LAST_STEP, REVERSALS, MOST_TRIALS] = [1.26, 1.06, 4, 10];

/** Up after a size that holds and down after one that fails. Unlike bisection, it recovers from a machine's stall. */
async function takeStep(search) {
  const figures = await trial(search.name, search.workload, search.size);
  if (figures.held && search.size > search.best.size) search.best = { size: search.size, ...figures };
  if (search.trials++ > 0 && figures.held !== search.held) {
    search.reversals++;
    search.step = Math.max(Math.sqrt(search.step), LAST_STEP);
    search.streak = 0;
  }
  // Three alike in a row: the steps have become too small for the way that is left.
  if (++search.streak >= 3) search.step = Math.min(search.step ** 2, FIRST_STEP);
  search.held = figures.held;
  search.size = Math.round(figures.held ? search.size * search.step : search.size / search.step);
}

/**
 * For each `[workload, contender, first size]`, the largest size that held. The searches take turns, so that a shared
 * machine's slow minutes fall on all of them.
 */
export async function capacities(starts) {
  const fresh = { step: FIRST_STEP, trials: 0, reversals: 0, streak: 0, best: { size: 0 } };
  const searches = starts.map(([workload, name, size]) => ({ workload, name, size, ...fresh }));
  const isOpen = ({ trials, reversals }) => trials < MOST_TRIALS && reversals < REVERSALS;
  while (searches.some(isOpen)) for (const search of searches.filter(isOpen)) await takeStep(search);
  const found = {};
  for (const { workload, name, best } of searches) (found[workload] ??= {})[name] = best;
  return found;
}

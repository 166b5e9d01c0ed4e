// Runs the benchmarks named, or all, and prints one line of JSON for each. docs/performance.md gives the method.
//   bench.js [NAME...]        bench.js trial CONTENDER WORKLOAD SIZE [SECONDS]
import { execFileSync } from "node:child_process";
import path from "node:path";
import { PROGRAM } from "../e2e/support/server.js";
import { distantCreates, rollingRestart } from "./cluster.js";
import { recovery, resumeStorm, stalledSubscribers, takeover } from "./faults.js";
import { features } from "./features.js";
import { NEIGHBOURS, quietMatchBeside } from "./neighbours.js";
import { capacities, trial } from "./workloads.js";

async function each(names, measure) {
  const figures = {};
  for (const name of names) figures[name] = await measure(name);
  return figures;
}

const runNative = (name) =>
  execFileSync(path.join(path.dirname(PROGRAM), name), { encoding: "utf8" })
    .trim()
    .split("\n");

const BENCHMARKS = {
  capacity: () =>
    capacities([
      ["http", "combatd", 32000],
      ["http", "bun", 40000],
      ["http", "colyseus", 10000],
      ["http", "postgres", 24000],
      ["socket", "combatd", 58000],
      ["socket", "bun", 115000],
      ["play", "combatd", 300],
      ["play", "colyseus", 160],
    ]),
  light: () => each(["combatd", "postgres", "forwarded"], (name) => trial(name, "http", 300)),
  spectators: () => each(["combatd", "bun"], (name) => trial(name, "spectators", 100)),
  memory: () => each(["combatd", "bun", "colyseus"], (name) => trial(name, "http", 3000, 12)),
  idle: () => each([0, 300], (rate) => trial("combatd", "idle", rate, 45)),
  forwarding: () => each(["postgres", "forwarded"], (name) => trial(name, "http", 5000)),
  recovery: () => each([7, 70], recovery),
  takeover: () =>
    each(["SIGKILL", "SIGSTOP", "SIGTERM"], (signal) => each([10, 200, 1000], (count) => takeover(count, signal))),
  creates: distantCreates,
  rebalancing: rollingRestart,
  neighbours: () => each(Object.keys(NEIGHBOURS), quietMatchBeside),
  resume: resumeStorm,
  stalled: stalledSubscribers,
  features,
  engine: () => each(["bench_engine", "bench_raid", "bench_packs"], runNative),
};

const names = process.argv.slice(2);
if (names[0] === "trial") await trial(names[1], names[2], ...names.slice(3).map(Number));
else if (names.some((name) => !BENCHMARKS[name]))
  throw new Error(`the benchmarks are ${Object.keys(BENCHMARKS).join(", ")}`);
else
  for (const name of names.length ? names : Object.keys(BENCHMARKS))
    console.log(JSON.stringify({ [name]: await BENCHMARKS[name]() }));

// Starts the real program, and talks to it as a backend does.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import http from "node:http";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { openStream } from "./stream.js";

export { sleep };
export const ROOT = path.join(import.meta.dirname, "../../../");
export const PROGRAM = process.env.COMBATD_PROGRAM ?? path.join(ROOT, "build/combatd");
export const LONG = process.env.COMBATD_LONG === "1";
export const KEY = "backend-key-of-at-least-thirty-two-bytes";
export const SECRET = "token-secret-of-at-least-thirty-two-bytes";

const children = new Set();
const folders = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** Spawns a process that does not outlive this one. */
export function launch(command, args, options) {
  const child = spawn(command, args, options);
  children.add(child);
  child.on("exit", () => children.delete(child));
  return child;
}

export function scratchFolder() {
  folders.push(mkdtempSync(path.join(tmpdir(), "combatd-")));
  return folders.at(-1);
}

/** Gives nothing where the port is taken. */
async function tryToListen(port) {
  const server = net.createServer().listen(port, "127.0.0.1");
  return once(server, "listening").then(
    () => server,
    () => {},
  );
}

const PORTS_IN_BLOCK = 200;
let portBlock;
let portsGiven = 0;

/** A process owns a block by listening on its first port. Blocks lie below the ports that the system hands out. */
async function claimPortBlock() {
  for (let first = 12000; ; first += PORTS_IN_BLOCK) if ((await tryToListen(first))?.unref()) return first;
}

/** A port that stays free while a server on it restarts. */
export async function freePort() {
  const first = await (portBlock ??= claimPortBlock());
  for (;;) {
    const port = first + 1 + (portsGiven++ % (PORTS_IN_BLOCK - 1));
    const probe = await tryToListen(port);
    if (probe) return new Promise((resolve) => probe.close(() => resolve(port)));
  }
}

/** Waits for `condition` to give something, and gives it. The limit only ends a test that would hang. */
export async function until(condition, what = condition.toString(), limitMs = 30000) {
  for (const end = performance.now() + limitMs; ; await sleep(10)) {
    const value = await condition();
    if (value) return value;
    assert.ok(performance.now() < end, `gave up waiting for ${what}`);
  }
}

/** Runs a subcommand to its end. */
export function runProgram(args, { env, input, program = PROGRAM } = {}) {
  const options = { env: { ...process.env, ...env }, input, encoding: "utf8", maxBuffer: 1 << 28, timeout: 60000 };
  return spawnSync(program, args, options);
}

/** For LD_PRELOAD, to give a process another wall clock. */
export const fakeTimeLibrary = () =>
  execFileSync("dpkg", ["-L", "libfaketime"], { encoding: "utf8" }).match(/.*libfaketimeMT\.so\.1/)[0];

export const trainees = (count) => Array.from({ length: count }, (_, n) => ({ id: `p${n + 1}`, character: "trainee" }));

export const duellingBots = [0, 1].map((n) => ({
  id: `p${n + 1}`,
  character: "blademaster",
  bot: true,
  position: { x: 3 * n },
}));

/** Anything that answers the API on a loopback port: a node or a balancer. */
export class Api {
  agent = new http.Agent({ keepAlive: true });
  key = KEY;

  constructor(port) {
    this.port = port;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Gives `{status, headers, text, body}`. `token: null` sends no credential. */
  request(method, target, { body, token = this.key, headers } = {}) {
    const bytes = body === undefined || typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    headers = { ...(token && { authorization: `Bearer ${token}` }), ...headers };
    return new Promise((resolve, reject) => {
      const options = { host: "127.0.0.1", port: this.port, path: target, method, headers, agent: this.agent };
      const request = http.request(options, (response) => {
        const parts = [];
        response.on("data", (part) => parts.push(part));
        response.on("error", reject);
        response.on("end", () => {
          const text = Buffer.concat(parts).toString();
          const isJson = text && /json/.test(response.headers["content-type"] ?? "");
          resolve({ status: response.statusCode, headers: response.headers, text, body: isJson && JSON.parse(text) });
        });
      });
      request.on("error", reject).end(bytes);
    });
  }

  /** The body of a request that must succeed. */
  async ok(method, target, options) {
    const answer = await this.request(method, target, options);
    assert.ok(answer.status < 300, `${method} ${target}: ${answer.status} ${answer.text}`);
    return answer.body;
  }

  async isReady() {
    return (await this.request("GET", "/readyz").catch(() => ({}))).status === 200;
  }

  async metric(name) {
    const lines = (await this.request("GET", "/metrics")).text.split("\n");
    return Number(lines.find((line) => line.startsWith(`combatd_${name} `))?.split(" ")[1] ?? 0);
  }

  /** By default two trainees of `arena`, p1 and p2, on a manual clock. */
  async createMatch(setup = {}, id = randomUUID()) {
    const body = { rules: "arena", clock: "manual", entities: trainees(2), ...setup };
    return new Match(this, await this.ok("PUT", `/v1/matches/${id}`, { body }), body);
  }
}

export class Match {
  constructor(api, created, setup) {
    Object.assign(this, created, { api, setup, path: `/v1/matches/${created.id}` });
  }

  /** The same match, reached another way. */
  via(api) {
    return Object.assign(Object.create(Match.prototype), this, { api });
  }

  /** Gives the whole answer. `player` is an entity whose token to use. */
  send(command, player) {
    return this.api.request("POST", `${this.path}/commands`, { body: command, token: this.tokens[player] });
  }

  /** Gives the body of a command that must be accepted. */
  do(command, player) {
    return this.api.ok("POST", `${this.path}/commands`, { body: command, token: this.tokens[player] });
  }

  /** p1 applies an element to p2. */
  apply(element, more) {
    return this.do({ type: "element", target: "p2", element: `Element.${element}`, ...more }, "p1");
  }

  advance(seconds) {
    return this.do({ type: "advance", seconds });
  }

  snapshot() {
    return this.api.ok("GET", this.path);
  }

  async history(after = 0) {
    const events = [];
    for (;;) {
      const page = await this.api.ok("GET", `${this.path}/events?after=${events.at(-1)?.seq ?? after}`);
      if (page.events.length === 0) return events;
      for (const event of page.events) events.push(event);
    }
  }

  /** See openStream. The spectator's, unless `player` or `token` says otherwise. */
  stream({ player, token = this.tokens[player] ?? this.spectator_token, after, epoch, ...options } = {}) {
    const query = new URLSearchParams(
      Object.entries({ token, after, epoch }).filter(([, value]) => value !== undefined),
    );
    return openStream(`ws://127.0.0.1:${this.api.port}${this.path}/stream?${query}`, options);
  }
}

export class Server extends Api {
  /** The log's lines, parsed; `output` has all of standard error. */
  log = [];
  output = "";

  /** `wrapper` is a command to run the program under. A port of 0 lets the system choose. */
  constructor({ args = [], env = {}, data = scratchFolder(), port = 0, wrapper = [], program = PROGRAM } = {}) {
    super(port);
    Object.assign(this, { args, env, data, wrapper, program });
  }

  async start({ ready = true } = {}) {
    const [command, ...args] = [...this.wrapper, this.program, "serve", "--listen", `127.0.0.1:${this.port}`];
    this.child = launch(command, [...args, "--data", this.data, ...this.args], {
      env: { ...process.env, COMBATD_API_KEY: KEY, COMBATD_SECRET: SECRET, ...this.env },
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.exited = once(this.child, "close");
    await new Promise((resolve, reject) => {
      this.exited.then(() => reject(new Error(`the server ended: ${this.output}`)));
      setTimeout(() => reject(new Error(`the server did not start: ${this.output}`)), 60000).unref();
      createInterface(this.child.stderr).on("line", (line) => {
        this.output += `${line}\n`;
        if (!line.startsWith("{")) return void (/^combatd: /.test(line) || console.error(line));
        this.log.push(JSON.parse(line));
        if (this.log.at(-1).event === "listening") resolve((this.port = Number(new URL(this.log.at(-1).url).port)));
      });
    });
    if (ready) await until(() => this.isReady(), "readiness");
    return this;
  }

  async end(signal) {
    this.child.kill(signal);
    this.child.kill("SIGCONT");
    const [code] = await this.exited;
    this.agent.destroy();
    return code;
  }

  /** A clean stop, which under the sanitizers also checks for leaks. */
  async stop() {
    if (!this.killed) assert.equal(await this.end("SIGTERM"), 0, this.output);
  }

  /** Whether the loop's thread is waiting, as opposed to running or ready to run. */
  isAsleep() {
    return /\) S /.test(readFileSync(`/proc/${this.child.pid}/stat`, "utf8"));
  }

  /** How many times the loop's thread has gone to sleep. */
  countSleeps() {
    return Number(readFileSync(`/proc/${this.child.pid}/status`, "utf8").match(/^voluntary_ctxt_switches:(.*)/m)[1]);
  }

  get killed() {
    return this.child.signalCode === "SIGKILL";
  }

  kill() {
    return this.end("SIGKILL");
  }

  async crashAndRestart() {
    await this.kill();
    await this.start();
  }
}

/** Starts a server that stops cleanly when the test `t`, if given, ends. */
export async function startServer(t, options) {
  const server = new Server(options);
  t?.after(() => server.stop());
  return server.start();
}

export function assertProblem(answer, status, code, detail = /./) {
  assert.deepEqual([answer.status, answer.body.code], [status, code], answer.text);
  assert.equal(answer.headers["content-type"], "application/problem+json");
  assert.match(answer.body.detail, detail);
}

/** A seeded sequence of numbers from 0 up to 1. */
export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

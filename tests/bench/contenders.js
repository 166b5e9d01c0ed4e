// The servers under test, each on one core, and how a client reaches a match on each.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { Postgres } from "../e2e/support/cluster.js";
import { frame } from "../e2e/support/raw.js";
import { Api, ROOT, Server, freePort, launch, until } from "../e2e/support/server.js";

export const SERVER_CORE = "0";
export const LOAD_CORE = "1";
export const pinned = (core) => ["taskset", "-c", core];
const PEERS = path.join(ROOT, "tests/bench/peers");

export function memoryMb(pid, field = "VmHWM") {
  return Math.round(readFileSync(`/proc/${pid}/status`, "utf8").match(`${field}:\\s*(\\d+)`)[1] / 1024);
}

/** `host` creates the matches, and `front` takes the clients. */
function combatdOn(host, front, pids, stop) {
  return {
    pids,
    stop,
    host,
    port: front.port,
    socketPort: front.port,
    wrap: frame,
    async openMatch(number, entities) {
      const match = await host.createMatch({ clock: "real_time", entities }, `m${number}`);
      const token = (seat) => match.tokens[entities[seat]?.id] ?? match.spectator_token;
      return {
        commands: `${match.path}/elements`,
        token,
        stream: (seat) => `${match.path}/stream?token=${token(seat)}`,
      };
    },
  };
}

/** For a node that must not be handed matches to even out the load. It still takes over from a dead one. */
export const NEARLY_FULL = ["--max-matches", "1"];

export async function startNode(postgres, core = SERVER_CORE, more = []) {
  const port = await freePort();
  const args = ["--store", postgres.uri(), "--advertise", `127.0.0.1:${port}`, ...more];
  return new Server({ port, args, wrapper: pinned(core) }).start();
}

/** A database in service reuses its log's segments. A new one stalls commits whenever it makes another. */
function fillWriteAheadLog(postgres) {
  for (let n = 0; n < 8; n++) postgres.query("SELECT pg_logical_emit_message(false, '', ''), pg_switch_wal()");
  postgres.query("CHECKPOINT");
}

async function combatdOnPostgres(forwarded) {
  const postgres = await new Postgres().start();
  execFileSync("taskset", ["-cp", LOAD_CORE, postgres.child.pid]);
  fillWriteAheadLog(postgres);
  const nodes = [await startNode(postgres)];
  if (forwarded) nodes.push(await startNode(postgres, SERVER_CORE, NEARLY_FULL));
  const stop = async () => (await Promise.all(nodes.map((node) => node.kill())), postgres.stop());
  return {
    postgres,
    ...combatdOn(
      nodes[0],
      nodes.at(-1),
      nodes.map((node) => node.child.pid),
      stop,
    ),
  };
}

async function startPeer(command, script, socketsApart, more) {
  const port = await freePort();
  const socketPort = socketsApart ? await freePort() : port;
  const child = launch("taskset", ["-c", SERVER_CORE, command, path.join(PEERS, script), port, socketPort], {
    stdio: "ignore",
  });
  const api = new Api(port);
  await until(() => api.request("GET", "/seat/0").catch(() => false), script);
  return {
    pids: [child.pid],
    stop: () => (api.agent.destroy(), child.kill("SIGKILL"), once(child, "exit")),
    port,
    socketPort,
    wrap: frame,
    openMatch: (number) => ({
      commands: `/commands/${number}`,
      token: () => "x".repeat(180),
      stream: async () => (await api.request("GET", `/seat/${number}`)).text,
    }),
    ...more,
  };
}

const binary = (...parts) => frame(Buffer.concat(parts.map((part) => Buffer.from(part))), { opcode: 2 });

export const CONTENDERS = {
  async combatd() {
    const server = await new Server({ wrapper: pinned(SERVER_CORE) }).start();
    return combatdOn(server, server, [server.child.pid], () => server.kill());
  },
  postgres: () => combatdOnPostgres(false),
  forwarded: () => combatdOnPostgres(true),
  bun: () => startPeer(path.join(PEERS, "node_modules/.bin/bun"), "bun.js", false),
  // Its frames: 10 acknowledges the join, and 13 is a message, with its type and its text in MessagePack.
  colyseus: () =>
    startPeer(process.execPath, "colyseus.js", true, {
      greeting: binary([10]),
      wrap: (text) => binary([13, 0xa1], "c", [0xd9, text.length], text),
    }),
};

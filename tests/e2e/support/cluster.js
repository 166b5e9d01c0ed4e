// A real PostgreSQL, nodes and HAProxy on loopback.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { Api, PROGRAM, ROOT, Server, freePort, launch, scratchFolder, until } from "./server.js";

export class Postgres {
  constructor() {
    this.folder = path.join(scratchFolder(), "postgres");
    chmodSync(path.dirname(this.folder), 0o711);
  }

  async start() {
    this.port ??= await freePort();
    this.child = launch(path.join(ROOT, "deploy/postgres.sh"), [this.folder, this.port], { stdio: "ignore" });
    await until(() => spawnSync("pg_isready", ["-h", "127.0.0.1", "-p", this.port]).status === 0, "PostgreSQL");
    this.password = readFileSync(path.join(this.folder, "password"), "utf8").trim();
    return this;
  }

  /** Starts an asynchronous standby, which follows this server through `port`. */
  async startStandby(port = this.port) {
    const standby = new Postgres();
    mkdirSync(standby.folder);
    copyFileSync(path.join(this.folder, "password"), path.join(standby.folder, "password"));
    const copy = ["--pgdata", path.join(standby.folder, "cluster"), "--dbname", this.uri("postgres", port)];
    await promisify(execFile)("pg_basebackup", [...copy, "--write-recovery-conf", "--checkpoint=fast", "--no-sync"]);
    return standby.start();
  }

  /** `ports` may be a list, of servers to try in turn. */
  uri(database = "postgres", ports = this.port) {
    const hosts = [ports].flat().map((port) => `127.0.0.1:${port}`);
    return `postgresql://combatd:${this.password}@${hosts}/${database}`;
  }

  query(sql, database) {
    return execFileSync("psql", ["-XAtc", sql, this.uri(database)], { encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Gives the name of a new, empty database. */
  createDatabase() {
    const name = `test${(this.databases = (this.databases ?? 0) + 1)}`;
    this.query(`CREATE DATABASE ${name}`);
    return name;
  }

  /** Runs a cmocka program on a new database here, and gives its output. */
  async runUnitTest(name) {
    const env = { ...process.env, COMBATD_TEST_POSTGRES: this.uri(this.createDatabase()) };
    return (await promisify(execFile)(path.join(path.dirname(PROGRAM), name), { env })).stdout;
  }

  /** As a crash does: with no checkpoint. */
  async stop() {
    if (this.child.kill("SIGQUIT")) await once(this.child, "exit");
  }
}

export async function startBalancer(nodes, { roundRobin = true } = {}) {
  const balancer = new Api(await freePort());
  balancer.tlsPort = await freePort();
  balancer.certificate = path.join(scratchFolder(), "tls.pem");
  const request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(" ");
  execFileSync("openssl", [...request, "-keyout", balancer.certificate, "-out", balancer.certificate], {
    stdio: "ignore",
  });
  const env = {
    PATH: `${process.env.PATH}:/usr/sbin`,
    COMBATD_PLAIN_BIND: `127.0.0.1:${balancer.port}`,
    COMBATD_BIND: `127.0.0.1:${balancer.tlsPort}`,
    COMBATD_CERTIFICATE: balancer.certificate,
    ...Object.fromEntries(nodes.map((node, n) => [`COMBATD_NODE_${n + 1}`, `127.0.0.1:${node.port}`])),
    ...(roundRobin && { COMBATD_ROUND_ROBIN: "1" }),
  };
  const child = launch("haproxy", ["-db", "-f", path.join(ROOT, "deploy/haproxy.cfg")], { env });
  balancer.output = "";
  for (const output of [child.stdout, child.stderr]) output.on("data", (text) => (balancer.output += text));
  balancer.stop = async () => (child.kill(), balancer.agent.destroy(), await once(child, "exit"));
  await until(() => (assert.equal(child.exitCode, null, balancer.output), balancer.isReady()), "HAProxy");
  return balancer;
}

export const sumOf = async (nodes, metric) =>
  (await Promise.all(nodes.map((node) => node.metric(metric)))).reduce((a, b) => a + b);

/** Three nodes, all started at once on an empty database. `storePorts` may route a node's database line elsewhere. */
export async function startCluster(postgres, options = {}) {
  const { args = [], env, storePorts = [], database = postgres.createDatabase(), ...balancing } = options;
  const ports = await Promise.all([0, 1, 2].map(freePort));
  const nodes = ports.map((port, n) => {
    const membership = ["--store", postgres.uri(database, storePorts[n]), "--advertise", `127.0.0.1:${port}`];
    return new Server({ port, env, args: [...membership, ...args] });
  });
  await Promise.all(nodes.map((node) => node.start()));
  const balancer = await startBalancer(nodes, balancing);
  const stop = () => Promise.all([balancer, ...nodes].map((part) => part.stop()));
  return { nodes, balancer, database, stop };
}

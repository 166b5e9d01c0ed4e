// The program as a newcomer and an operator meet it: the README, the package, metrics and the cluster script.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { Api, PROGRAM, ROOT, freePort, launch, scratchFolder, startServer, until } from "../support/server.js";

const run = (command, args, options) => execFileSync(command, args, { encoding: "utf8", ...options });
const read = (name) => readFileSync(path.join(ROOT, name), "utf8");

test("the README's example, as written, shows a Vaporize on a WebSocket", async (t) => {
  const [commands, example] = [...read("README.md").matchAll(/```sh\n([^]*?)```/g)].map((block) => block[1]);
  const [cwd, api] = [scratchFolder(), new Api(await freePort())];
  const address = `127.0.0.1:${api.port}`;
  const serve = launch(path.join(ROOT, commands.split(/\s/)[0]), [], {
    cwd,
    env: { ...process.env, COMBATD_LISTEN: address },
  });
  t.after(() => (serve.kill(), api.agent.destroy(), once(serve, "exit")));
  await until(() => api.isReady(), "deploy/run.sh", 300000);
  const script = example.replaceAll("127.0.0.1:8080", address);
  const { stdout } = await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], { cwd });
  const shown = read("README.md").match(/```json\n([^]*?)```/)[1];
  assert.match(shown, /Reaction\.Vaporize/);
  assert.ok(stdout.endsWith(shown), stdout);
});

test("the package is hardened, names its dependencies, and serves away from the checkout", async (t) => {
  const folder = scratchFolder();
  run("cpack", ["--config", path.join(ROOT, "build/CPackConfig.cmake"), "-B", folder]);
  const deb = path.join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".deb")),
  );
  for (const name of ["libmicrohttpd", "libwebsockets-evlib-ev", "libpq", "libsqlite3", "libjwt"])
    assert.ok(run("dpkg-deb", ["--field", deb, "Depends"]).includes(name), name);
  run("dpkg-deb", ["--extract", deb, folder]);
  const unit = readFileSync(path.join(folder, "usr/lib/systemd/system/combatd.service"), "utf8");
  assert.match(unit, /^ExecStart=combatd serve/m, "the unit must find the program under any prefix");
  const program = path.join(folder, "usr/bin/combatd");
  const elf = run("readelf", ["-W", "--dynamic", "--program-headers", "--dyn-syms", program]);
  for (const mark of [/PIE/, /BIND_NOW/, /GNU_RELRO/, /__stack_chk_fail/, /__\w+printf_chk/, /GNU_STACK.* RW /])
    assert.match(elf, mark);

  const server = await startServer(t, { program });
  const match = await server.createMatch();
  await match.apply("Fire");
  assert.ok((await match.apply("Water")).events.some((event) => event.reaction === "Reaction.Vaporize"));
  await server.createMatch({ rules: "gauge", entities: [{ id: "a", character: "subject" }] });
  assert.match((await server.request("GET", "/", { token: null })).text, /<html/);
  assert.match((await server.ok("GET", "/openapi.json", { token: null })).openapi, /^3\.1/);
});

test("metrics pass promtool, and count what happened", async (t) => {
  const server = await startServer(t);
  const match = await server.createMatch();
  await Promise.all([match.apply("Fire"), match.stream(), match.send({ type: "advance", seconds: 1 }, "p1")]);
  const { text } = await server.request("GET", "/metrics");
  const { status, stderr } = spawnSync(path.join(ROOT, "build/tools/usr/bin/promtool"), ["check", "metrics"], {
    input: text,
  });
  assert.equal(status, 0, `${stderr}`);
  for (const name of ['commands_total{outcome="ok"}', 'commands_total{outcome="forbidden"}', "matches", "streams"])
    assert.equal(await server.metric(name), 1, name);
});

test("deploy/cluster.sh starts a cluster that serves, and stops all of it", async () => {
  const data = scratchFolder();
  chmodSync(data, 0o711);
  // Six ports in a row, from below the range that the system hands out.
  const api = new Api(20000 + 6 * (process.pid % 1500));
  const env = { ...process.env, CLUSTER_PORT: api.port, CLUSTER_DATA: data, COMBATD_PROGRAM: PROGRAM };
  const script = launch(path.join(ROOT, "deploy/cluster.sh"), [], { env, stdio: ["ignore", "ignore", "inherit"] });
  try {
    await until(() => api.isReady(), "the cluster", 60000);
    api.key = readFileSync(path.join(data, "api-key"), "utf8").trim();
    await (await api.createMatch()).apply("Fire");
  } finally {
    api.agent.destroy();
    script.kill();
  }
  assert.deepEqual(await once(script, "exit"), [0, null]);
  for (const offset of [0, 2, 3, 4]) assert.ok(!(await new Api(api.port + offset).isReady()));
  assert.ok(!existsSync(path.join(data, "postgres/cluster/postmaster.pid")));
});

test("the manual's links lead somewhere", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchorsOf = (page) => [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
  const pages = [
    "README.md",
    ...readdirSync(path.join(ROOT, "docs"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  for (const page of pages) {
    const prose = read(page).replace(/```[^]*?```/g, "");
    for (const [link, target, anchor] of prose.matchAll(/\]\(([^)#:]*)(?:#([^)]+))?\)/g)) {
      const file = target ? path.join(path.dirname(page), target) : page;
      assert.ok(existsSync(path.join(ROOT, file)), `${page}: ${link}`);
      assert.ok(!anchor || anchorsOf(file).includes(anchor), `${page}: ${link}`);
    }
    assert.ok(page === "README.md" || read("README.md").includes(page), `the README does not list ${page}`);
  }
});

// The shipped Compose file and balancer, and the database's password.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import YAML from "yaml";
import { Postgres, startBalancer } from "../support/cluster.js";
import { connect, upgradeRequest } from "../support/raw.js";
import { KEY, ROOT, SECRET, Server, freePort, runProgram, until } from "../support/server.js";

const PASSWORD = "hunter/xyzzy@plugh:?#[]%41&=+ $,;";
const PASSWORD_PARTS = /hunter|xyzzy|plugh/;

describe("a deployment", () => {
  const postgres = new Postgres();
  before(async () => {
    await postgres.start();
    postgres.query(`ALTER ROLE combatd PASSWORD '${PASSWORD}'`);
    postgres.password = encodeURIComponent(PASSWORD);
  });
  after(() => postgres.stop());

  async function startNode(t, env, options) {
    const port = await freePort();
    const node = new Server({ port, env: { ...env, COMBATD_ADVERTISE: `127.0.0.1:${port}` } });
    t.after(() => node.stop());
    return node.start(options);
  }

  /** However a URI is misread, it leads to this test's database. */
  const onlyHere = () => ({ PGHOSTADDR: "127.0.0.1", PGPORT: `${postgres.port}` });

  test("Compose's settings carry a password of any characters", async (t) => {
    postgres.query("CREATE DATABASE combatd");
    const { services } = YAML.parse(readFileSync(path.join(ROOT, "deploy/compose.yaml"), "utf8"), { merge: true });
    const dotEnv = { POSTGRES_PASSWORD: PASSWORD, COMBATD_API_KEY: KEY, COMBATD_SECRET: SECRET };
    const settings = Object.entries(services.node1.environment).map(([name, value]) => [
      name,
      value.replace(/\$\{(\w+):\?\}/g, (_, variable) => dotEnv[variable]),
    ]);
    const node = await startNode(t, { ...Object.fromEntries(settings), ...onlyHere() });
    await node.createMatch();
    assert.doesNotMatch(node.output, PASSWORD_PARTS);
  });

  test("a URI that could be misread is refused, and no part of its password is repeated", () => {
    const uris = [
      "postgresql://combatd:hunter/xyzzy@127.0.0.1/postgres",
      `postgresql://combatd:${postgres.port}/xyzzy@127.0.0.1/postgres`,
      "postgresql://combatd:hunter@xyzzy@127.0.0.1/postgres",
      "postgresql://combatd:hunter@xyzzy/plugh@127.0.0.1/postgres",
      "postgresql://combatd:hunter/xyzzy?user=plugh@127.0.0.1/postgres",
      "postgresql://combatd:hunter%xyzzy@127.0.0.1/postgres",
      "postgresql://combatd:hunter/postgres",
      "postgresql:///combatd:hunter@127.0.0.1/postgres",
      "postgresql://127.0.0.1?password=hunter@xyzzy",
      "postgresql://127.0.0.1/postgres?password=hunter&xyzzy",
      "postgresql://combatd:hunter@[",
      "dbname=postgresql://combatd:hunter@127.0.0.1",
    ];
    const serve = ["serve", "--listen", "127.0.0.1:0", "--advertise", `127.0.0.1:${postgres.port}`];
    const env = { COMBATD_API_KEY: KEY, COMBATD_SECRET: SECRET, ...onlyHere() };
    for (const uri of uris) {
      const { status, stderr } = runProgram([...serve, "--store", uri], { env });
      assert.doesNotMatch(stderr, PASSWORD_PARTS);
      assert.match(stderr, /--store: must be a URI/, uri);
      assert.equal(status, 1);
    }
  });

  test("a mistyped command line does not repeat the password", () => {
    const uri = postgres.uri();
    for (const args of [[uri], ["serve", `--stor=${uri}`], ["serve", "--lease", `--store=${uri}`], ["serve", uri]]) {
      const { status, stderr } = runProgram(args);
      assert.equal(status, 2);
      assert.doesNotMatch(stderr, PASSWORD_PARTS);
    }
  });

  test("a wrong password is not logged, and an @ in a parameter is no fault", async (t) => {
    const uri = `postgresql://127.0.0.1:${postgres.port}/postgres?user=combatd&password=hunter@xyzzy`;
    const node = await startNode(t, { COMBATD_STORE: uri }, { ready: false });
    await until(() => /password authentication failed/.test(node.output));
    assert.doesNotMatch(node.output + (await node.request("GET", "/readyz")).text, PASSWORD_PARTS);
  });

  test("the balancer lets no spelling of the nodes' link through", async (t) => {
    const node = await startNode(t, { COMBATD_STORE: postgres.uri() });
    const balancer = await startBalancer([node, node, node]);
    t.after(() => balancer.stop());
    async function statusOf({ port }, target) {
      const raw = await connect(port);
      const headers = `\r\nAuthorization: Bearer ${KEY}\r\nSec-WebSocket-Protocol: link\r\n`;
      raw.write(upgradeRequest(target).replace("\r\n", headers));
      const [, status] = await raw.waitFor(/^HTTP\/1.1 (\d+)/);
      raw.socket.destroy();
      return Number(status);
    }
    for (const target of ["/v1/link", "/v1/%6cink", "/v1/%6Cink", "/%76%31/%6c%69%6e%6b", "/v1/lin%6b?", "/v1/link?&"])
      assert.deepEqual([await statusOf(node, target), await statusOf(balancer, target)], [101, 403], target);
    const nearMisses = [
      "/v1%2flink",
      "/v1/%256cink",
      "/v1/link%00",
      "/v1/%6cink%",
      "/v1/link/",
      "/v1/link#",
      "/v1/LINK",
    ];
    const unnormalised = [
      "//v1/link",
      "/v1//link",
      "/v1/./link",
      "/v1/x/../link",
      "/v1/link;x",
      "http://test/v1/%6cink",
    ];
    for (const target of [...nearMisses, ...unnormalised])
      assert.ok([400, 403, 404].includes(await statusOf(balancer, target)), target);
  });
});

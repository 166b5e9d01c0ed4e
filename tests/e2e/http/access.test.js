// Who may do what: every kind of credential on every route.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { after, before, describe, test } from "node:test";
import { KEY, SECRET, Server, runProgram, startServer } from "../support/server.js";
import { openStream } from "../support/stream.js";

const nowS = () => Math.floor(Date.now() / 1000);

function sign(claims, { alg = "HS256", secret = SECRET } = {}) {
  const text = [{ alg, typ: "JWT" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${text}.${
    alg === "none"
      ? ""
      : createHmac(`sha${alg.slice(2)}`, secret)
          .update(text)
          .digest("base64url")
  }`;
}

const claimsOf = (match) => ({
  match: match.id,
  instance: match.instance,
  role: "player",
  sub: "p1",
  exp: nowS() + 600,
});
const statusOf = (opening) =>
  opening.then(
    async (stream) => (await stream.close(), 200),
    (error) => error.status,
  );

describe("access", () => {
  const server = new Server();
  before(() => server.start());
  after(() => server.stop());

  test("role by route", async () => {
    const earlier = await server.createMatch({}, "reused");
    await server.ok("DELETE", `${earlier.path}?purge=true`);
    const [match, other] = [await server.createMatch({}, "reused"), await server.createMatch()];
    const claims = claimsOf(match);
    const SPECTATOR = 0,
      PLAYER = 1,
      BACKEND = 2;
    const command = (type, fields) => [`POST ${match.path}/commands`, { type, ...fields }];
    const routes = [
      ...["", "/events", "/result", "/stream", "/reaction?target=p2&element=Element.Fire"].map((part) => [
        SPECTATOR,
        `GET ${match.path}${part}`,
      ]),
      [PLAYER, `POST ${match.path}/elements`, { entity: "p1", target: "p2", element: "Element.Fire" }],
      [PLAYER, ...command("move", { entity: "p1", facing: { y: 1 } })],
      [PLAYER, ...command("ping")],
      [BACKEND, `POST ${match.path}/elements`, { entity: "p1", target: "p2", element: "Element.Fire", damage: 5 }],
      [BACKEND, `POST ${match.path}/elements`, { entity: "p2", target: "p1", element: "Element.Fire" }],
      [BACKEND, ...command("advance", { seconds: 1 })],
      [BACKEND, ...command("cleanse", { target: "p2", tag: "Element" })],
      [BACKEND, ...command("add", { entity: "p3", character: "trainee" })],
      [BACKEND, ...command("remove", { entity: "p3" })],
      [BACKEND, `PUT ${match.path}`, match.setup],
      [BACKEND, "POST /v1/matches", match.setup],
      [BACKEND, "PUT /v1/rules/mine", { name: "mine", extends: "arena" }],
      ...["GET /v1/matches", "GET /v1/rules", "GET /v1/rules/arena", "DELETE /v1/rules/mine", "GET /metrics"].map(
        (line) => [BACKEND, line],
      ),
      ...["GET #/replay", "POST #/tokens", "DELETE #", "DELETE #?purge=true"].map((line) => [
        BACKEND,
        line.replace("#", match.path),
      ]),
    ];
    const unsound = [
      null,
      "nonsense",
      KEY.slice(0, -1),
      `${KEY}x`,
      "a.b.c",
      "..",
      "x".repeat(3000),
      sign({ ...claims, exp: nowS() - 1 }),
      sign({ ...claims, exp: undefined }),
      sign({ ...claims, exp: "never" }),
      sign({ ...claims, nbf: nowS() + 600 }),
      ...["billing", "Combatd", "", ["billing"], [], [["combatd"]], 7].map((aud) => sign({ ...claims, aud })),
      sign({ ...claims, instance: undefined }),
      sign({ ...claims, role: "backend" }),
      sign({ ...claims, sub: undefined }),
      sign(claims, { alg: "none" }),
      sign(claims, { alg: "HS512" }),
      sign(claims, { secret: KEY }),
      sign(claims, { secret: "" }),
      match.tokens.p1.replace(/[^.]*$/, ""),
    ];
    for (const [least, line, body] of routes) {
      const [method, target] = line.split(" ");
      const ask = async (token) => {
        if (target.endsWith("/stream")) return statusOf(match.stream({ token: token ?? "" }));
        const answer = await server.request(method, target, { body, token });
        return answer.status === 201 || answer.body.code === "running" ? 200 : answer.status;
      };
      for (const token of unsound) assert.equal(await ask(token), 401, `${line} with ${token}`);
      assert.equal(await ask(other.tokens.p1), 403, line);
      assert.ok([401, 403].includes(await ask(earlier.tokens.p1)), line);
      for (const [role, token] of [
        [SPECTATOR, match.spectator_token],
        [PLAYER, match.tokens.p1],
        [PLAYER, sign(claims)],
        [PLAYER, sign({ ...claims, aud: "combatd" })],
        [PLAYER, sign({ ...claims, aud: ["billing", "combatd"] })],
        [BACKEND, KEY],
      ])
        assert.equal(await ask(token), role >= least ? 200 : 403, `${line} ${JSON.stringify(body)} as ${role}`);
    }
  });

  test("a token in the query opens a stream and nothing else", async () => {
    const match = await server.createMatch();
    assert.equal((await server.request("GET", `${match.path}?token=${match.tokens.p1}`, { token: null })).status, 401);
    const headers = { authorization: `bearer ${match.tokens.p1}` };
    assert.equal(await statusOf(openStream(`ws://127.0.0.1:${server.port}${match.path}/stream`, { headers })), 200);
  });

  test("tokens never see the seed", async () => {
    const match = await server.createMatch({ seed: 987654321 });
    await server.ok("DELETE", match.path);
    for (const part of ["", "/events", "/result"])
      assert.doesNotMatch(
        (await server.request("GET", match.path + part, { token: match.tokens.p1 })).text,
        /987654321|seed/,
      );
  });

  test("a minted token works until it expires, and then its stream closes", async () => {
    const match = await server.createMatch();
    const flags = ["--match", match.id, "--instance", match.instance, "--entity", "p1", "--expires-in", "3"];
    const token = runProgram(["token", ...flags], { env: { COMBATD_SECRET: SECRET } }).stdout.trim();
    const stream = await match.stream({ token });
    assert.equal((await stream.ask({ type: "ping" })).status, 200);
    assert.equal((await stream.closed).code, 4401);
    assert.match((await server.request("GET", match.path, { token })).body.detail, /expired/);
  });

  test("the secret and the key can change without ending live matches", async (t) => {
    const own = await startServer(t);
    const match = await own.createMatch();
    const restartWith = async (env) => (await own.stop(), (own.env = env), own.start());
    const fresh = { COMBATD_SECRET: `new-${SECRET}`, COMBATD_API_KEY: `new-${KEY}` };
    await restartWith({ ...fresh, COMBATD_OLD_SECRET: SECRET, COMBATD_OLD_API_KEY: KEY });
    await match.apply("Fire");
    const { tokens } = await own.ok("POST", `${match.path}/tokens`);
    await restartWith(fresh);
    for (const [token, status] of [
      [match.tokens.p1, 401],
      [KEY, 401],
      [tokens.p1, 200],
    ])
      assert.equal((await own.request("GET", match.path, { token })).status, status);
  });
});

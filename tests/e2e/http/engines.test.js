// What game engines' and browsers' own HTTP, WebSocket and JSON code sends, and what it can take.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { connect, frame, upgradeRequest } from "../support/raw.js";
import { Server, assertProblem, trainees } from "../support/server.js";

const FIRE = { type: "element", target: "p2", element: "Element.Fire" };
const ZERO = { x: 0, y: 0, z: 0 };

describe("game engines", () => {
  const server = new Server();
  before(() => server.start());
  after(() => server.stop());

  const post = (match, path, body, headers) =>
    server.request("POST", `${match.path}/${path}`, { body, headers, token: match.tokens.p1 });
  const headOf = (match, ...headers) =>
    [
      `POST ${match.path}/commands HTTP/1.1`,
      "Host: game",
      `Authorization: Bearer ${match.tokens.p1}`,
      ...headers,
      "",
      "",
    ].join("\r\n");
  const assertAttached = (answer) => {
    assert.equal(answer.status, 200, answer.text);
    assert.equal(answer.body.events.find(({ type }) => type === "element_applied").element, "Element.Fire");
  };
  async function rawFor(t) {
    const raw = await connect(server.port);
    t.after(() => raw.socket.destroy());
    return raw;
  }

  for (const unset of ["", "None", null]) {
    test(`Unreal: fields in camelCase, with unset ones as ${JSON.stringify(unset)}`, async () => {
      const entity = {
        character: "blademaster",
        team: unset,
        bot: false,
        position: ZERO,
        facing: ZERO,
        attributes: {},
      };
      const entities = [
        { ...entity, id: "p1" },
        { ...entity, id: "p2", position: { X: 1, Y: 0, Z: 0 } },
      ];
      const match = await server.createMatch({ mode: unset, seed: 0, entities });
      const press = { iD: unset, entity: unset, skill: "NormalSkill", target: unset, aim: ZERO, seen: 0 };
      const { body } = await post(match, "skills", press);
      assert.deepEqual(
        [body.command, body.events[0].skill, body.events[0].facing],
        [null, "NormalSkill", { ...ZERO, x: 1 }],
      );
      const hit = { ...FIRE, entity: "p1", skill: unset, amount: 1, duration: 0, damage: 0, tags: [], icdTag: unset };
      assertAttached(await match.send(hit));
      assert.ok((await server.ok("POST", `${match.path}/tokens`, { body: { expiresIn: 60, entities: [] } })).tokens.p2);
    });
  }

  test("Unreal: a player's struct may carry the backend's fields, unset", async () => {
    const body = { ...FIRE, id: "", entity: "None", amount: 1, duration: 0, damage: 0, tags: [], icd: "", icdTag: "" };
    assertAttached(await post(await server.createMatch(), "elements", body));
  });

  test("Unreal: one struct for all commands, with the other types' fields at zero", async () => {
    const match = await server.createMatch();
    const unset = {
      skill: "",
      aim: ZERO,
      point: ZERO,
      position: ZERO,
      facing: ZERO,
      airborne: false,
      seconds: 0,
      targets: [],
    };
    assertAttached(await post(match, "commands", { ...unset, ...FIRE }));
    assert.equal((await post(match, "commands", { type: "ping", duration: 0, aim: ZERO })).status, 200);
    assertProblem(await post(match, "commands", { ...FIRE, airborne: true }), 400, "unknown_field", /^airborne/);
  });

  test("Unreal: a tag as a struct, set or not", async () => {
    const match = await server.createMatch();
    assertAttached(await post(match, "elements", { target: "p2", element: { tagName: "Element.Fire" } }));
    assertAttached(
      await match.send({ ...FIRE, entity: "p1", effect: { tagName: "None" }, tags: [{ TagName: "Hit" }] }),
    );
    assertProblem(
      await post(match, "elements", { target: "p2", element: { tagName: "" } }),
      400,
      "invalid_field",
      /^element/,
    );
  });

  test("Unreal: times with a float's noise round to the millisecond", async () => {
    const match = await server.createMatch();
    assert.equal((await match.send('{"type":"advance","seconds":0.10000000149011612}')).body.time, 0.1);
    assert.equal((await match.advance(Math.fround(0.7))).time, 0.8);
    const { events } = await match.apply("Fire", { duration: Math.fround(2.3) });
    assert.equal(events.find(({ type }) => type === "element_applied").duration, 2.3);
  });

  test("Unreal: an Origin made from the server's name neither bars nor grants", async () => {
    const match = await server.createMatch(),
      origin = "http://127.0.0.1";
    const stream = await match.stream({ player: "p1", origin });
    assert.equal((await stream.ask(FIRE)).status, 200);
    await stream.close();
    await assert.rejects(match.stream({ token: "", origin }), { status: 401 });
  });

  test("Unreal: no subprotocol is needed, and one comes back only if offered", async (t) => {
    const match = await server.createMatch(),
      raw = await rawFor(t);
    raw.write(upgradeRequest(`${match.path}/stream?token=${match.tokens.p1}`));
    await raw.waitFor(/^HTTP\/1.1 101[^]*"snapshot"/);
    assert.doesNotMatch(raw.text, /Sec-WebSocket-Protocol/i);
    for (const protocols of [["ws"], ["wss", "other"]]) {
      const stream = await match.stream({ protocols });
      assert.equal(stream.socket.protocol, protocols[0]);
      await stream.until(() => stream.snapshots[0]);
      await stream.close();
    }
  });

  test("Unreal: all output is ASCII, so no character is split between chunks", async () => {
    const animation = "검_베기 \u{1F525}";
    const pack = { name: "korean", characters: { knight: { skills: { Cut: { animation, duration: 1 } } } } };
    await server.ok("PUT", "/v1/rules/korean", { body: pack });
    const match = await server.createMatch({ rules: "korean", entities: [{ id: "p1", character: "knight" }] });
    const stream = await match.stream({ player: "p1" }),
      texts = [];
    stream.socket.on("message", (bytes) => texts.push(bytes.toString()));
    await stream.ask({ type: "skill", skill: "Cut" });
    assert.match((await stream.ask({ type: "ping", 속도: 1 })).detail, /속도/);
    assert.equal(stream.events[0].animation, animation);
    for (const path of [
      match.path,
      `${match.path}/events`,
      `${match.path}/replay`,
      "/v1/rules/korean",
      `${match.path}?%EC%86%8D=1`,
    ])
      texts.push((await server.request("GET", path)).text);
    for (const text of texts) assert.match(text, /^[ -~]+$/);
    await stream.close();
  });

  test("Unity: Expect: 100-continue is answered before the body is sent", async (t) => {
    const match = await server.createMatch(),
      raw = await rawFor(t),
      body = JSON.stringify(FIRE);
    raw.write(headOf(match, "Expect: 100-continue", `Content-Length: ${body.length}`));
    await raw.waitFor(/^HTTP\/1.1 100 Continue\r\n\r\n$/);
    raw.write(body);
    await raw.waitFor(/HTTP\/1.1 200[^]*element_applied/);
  });

  test("Unity: any content type, and a byte-order mark", async () => {
    const match = await server.createMatch();
    for (const type of ["application/octet-stream", "application/x-www-form-urlencoded", "text/plain; charset=utf-8"])
      assertAttached(await post(match, "elements", FIRE, { "content-type": type }));
    assertAttached(await post(match, "elements", `\uFEFF${JSON.stringify(FIRE)}`));
  });

  test("Unity: a chunked body", async (t) => {
    const match = await server.createMatch(),
      raw = await rawFor(t);
    raw.write(headOf(match, "Transfer-Encoding: chunked"));
    for (const chunk of [...JSON.stringify(FIRE).match(/.{1,11}/g), ""])
      raw.write(`${chunk.length.toString(16)}\r\n${chunk}\r\n`);
    await raw.waitFor(/^HTTP\/1.1 200[^]*element_applied/);
  });

  test("Unity: JSON in a binary message, whole or in fragments", async (t) => {
    const match = await server.createMatch(),
      raw = await rawFor(t);
    raw.write(upgradeRequest(`${match.path}/stream?token=${match.tokens.p1}`));
    await raw.waitFor(/"snapshot"/);
    raw.write(frame(JSON.stringify({ ...FIRE, id: "whole" }), { opcode: 2 }));
    raw.write(frame('{"type":"ping",', { opcode: 2, final: false }));
    raw.write(frame('"id":"split"}', { opcode: 0 }));
    await raw.waitFor(/"command":"whole","status":200[^]*"command":"split","status":200/);
  });

  test("Unity: every message is an object, and what a player draws needs no dictionary", async () => {
    const match = await server.createMatch(),
      stream = await match.stream({ player: "p1" });
    await stream.ask(FIRE);
    await stream.ask({ ...FIRE, element: "Element.Water" });
    await server.ok("DELETE", match.path);
    await stream.until(() => stream.events.at(-1)?.type === "match_ended");
    await stream.close();
    const paths = ["/v1/matches", "/v1/rules", match.path, `${match.path}/events`, `${match.path}/result`];
    for (const message of [...stream.messages, ...(await Promise.all(paths.map((path) => server.ok("GET", path))))])
      assert.equal(message.constructor, Object);
    assert.ok(stream.events.some(({ location }) => location));
    for (const value of stream.events.flatMap(Object.values))
      if (value instanceof Object) assert.deepEqual(Object.keys(value), ["x", "y", "z"]);
    for (const list of ["elements", "effects", "cues", "cooldowns"])
      assert.ok(Array.isArray(stream.snapshots[0].entities[0][list]));
  });

  test("Godot: no message passes 65,535 bytes, in a large snapshot or a burst of events", async () => {
    const match = await server.createMatch({ entities: trainees(600) });
    for (let n = 1; n <= 600; n++) await match.do({ ...FIRE, entity: "p1", target: `p${n}` });
    const stream = await match.stream();
    await stream.until(() => stream.messages.some(({ more }) => !more));
    assert.equal(stream.snapshots.flatMap(({ entities }) => entities).length, 600);
    const { events } = await match.advance(600);
    await stream.reach(events.at(-1).seq);
    assert.deepEqual(stream.events, events);
    assert.ok(JSON.stringify(events).length > 65535);
    for (const message of stream.messages) assert.ok(JSON.stringify(message).length <= 65535);
    await stream.close();
  });

  test("Godot: an integer written as 1.0, in a body or a query", async () => {
    const setup = { rules: "arena", seed: 42, clock: "manual", entities: trainees(2) };
    const match = await server.createMatch(setup);
    const again = await server.request("PUT", match.path, { body: JSON.stringify(setup).replace("42", "42.0") });
    assert.equal(again.status, 200, again.text);
    await match.do('{"type":"cleanse","target":"p2","tag":"Element","stacks":1.0}');
    await match.apply("Fire");
    assert.deepEqual(await match.history("1.0"), await match.history(1));
    const stream = await match.stream({ after: "1.0" });
    assert.equal((await stream.until(() => stream.events[0])).seq, 2);
    await stream.close();
    assertProblem(await server.request("GET", `${match.path}/events?after=1.5`), 400, "invalid_field", /^after/);
  });

  test("Godot: a new connection for each request, with a retry on another", async () => {
    const match = await server.createMatch();
    for (let n = 0; n < 50; n++) {
      const send = () => post(match, "elements", { ...FIRE, id: `c${n}` }, { connection: "close" });
      const first = await send();
      assertAttached(first);
      assert.equal((await send()).text, first.text);
    }
  });

  test("browsers: a token in the query opens a stream, and is never logged", async () => {
    const match = await server.createMatch(),
      stream = await match.stream({ player: "p1" });
    assert.equal((await stream.ask(FIRE)).status, 200);
    await assert.rejects(match.stream({ token: `${match.tokens.p2}x` }), { status: 401 });
    await server.ok("DELETE", match.path);
    await stream.until(() => stream.events.at(-1)?.type === "match_ended");
    await stream.close();
    for (const token of Object.values(match.tokens)) assert.ok(!server.output.includes(token.split(".")[2]));
  });

  test("browsers: a preflight passes without credentials, and answers can be read across origins", async () => {
    const match = await server.createMatch(),
      origin = "https://game.example";
    const headers = {
      origin,
      "access-control-request-method": "POST",
      "access-control-request-headers": "authorization,content-type",
    };
    const preflight = await server.request("OPTIONS", `${match.path}/elements`, { token: null, headers });
    assert.equal(preflight.status, 204);
    assert.match(preflight.headers["access-control-allow-methods"], /POST/);
    assert.match(preflight.headers["access-control-allow-headers"], /authorization.*content-type/i);
    for (const answer of [
      preflight,
      await post(match, "elements", FIRE, { origin }),
      await post(match, "elements", {}, { origin }),
    ])
      assert.equal(answer.headers["access-control-allow-origin"], "*");
  });

  test("browsers: a plain request to the stream's address shows why its handshake was refused", async () => {
    const match = await server.createMatch(),
      other = await server.createMatch();
    const ask = (token) => server.request("GET", `${match.path}/stream?token=${token}`, { token: null });
    assertProblem(await ask("stale"), 401, "unauthorized");
    assertProblem(await ask(other.tokens.p1), 403, "forbidden");
    assertProblem(await ask(match.tokens.p1), 426, "upgrade_required");
  });

  test("browsers: a ping command gives the match's time", async () => {
    const match = await server.createMatch(),
      stream = await match.stream({ player: "p1" });
    await match.advance(1.25);
    assert.deepEqual(await stream.ask({ type: "ping", id: "t1" }), { command: "t1", status: 200, seq: 0, time: 1.25 });
    await stream.close();
  });
});

// Matches, commands, retries and history over HTTP.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Server, assertProblem, sleep, trainees, until } from "../support/server.js";

const ofType = (events, type) => events.filter((event) => event.type === type);
const duel = [
  { id: "p1", character: "blademaster", facing: { x: 1 } },
  { id: "p2", character: "blademaster", position: { x: 1.5 } },
];

describe("matches over HTTP", () => {
  const server = new Server();
  before(() => server.start());
  after(() => server.stop());

  test("a create is repeatable, and another body is refused", async () => {
    const body = { rules: "arena", entities: trainees(2) };
    const answers = await Promise.all([1, 2, 3].map(() => server.request("PUT", "/v1/matches/a:1", { body })));
    assert.deepEqual(answers.map((answer) => answer.status).sort(), [200, 200, 201]);
    assert.equal(new Set(answers.map((answer) => answer.body.instance)).size, 1);
    await server.ok("GET", "/v1/matches/a%3A1", { token: answers[2].body.tokens.p2 });
    assertProblem(await server.request("PUT", "/v1/matches/a:1", { body: { ...body, seed: 1 } }), 409, "match_exists");
    const generated = await server.request("POST", "/v1/matches", { body });
    assert.equal(generated.headers.location, `/v1/matches/${generated.body.id}`);
  });

  test("a refused create leaves nothing behind", async () => {
    const put = (body) => server.request("PUT", "/v1/matches/refused", { body });
    assertProblem(await put({ rules: "arna" }), 400, "unknown_name", /arena/);
    assertProblem(await put({ rules: "arena", entities: [{ id: "a", character: "traine" }] }), 400, "unknown_name");
    assertProblem(await put({ rules: "arena", sead: 1 }), 400, "unknown_field", /sead.*seed/);
    assertProblem(await put("{"), 400, "malformed", /line 1/);
    assertProblem(await server.request("GET", "/v1/matches/refused"), 404, "not_found");
  });

  test("water on fire vaporizes, and the answer holds the events", async () => {
    const match = await server.createMatch();
    const send = (element) =>
      server.ok("POST", `${match.path}/elements`, {
        token: match.tokens.p1,
        body: { id: element, target: "p2", element },
      });
    const first = await send("Element.Fire");
    assert.equal(ofType(first.events, "damage")[0].amount, 10);
    const preview = await server.ok("GET", `${match.path}/reaction?target=p2&element=Element.Water`, {
      token: match.spectator_token,
    });
    assert.equal(preview.reaction, "Reaction.Vaporize");
    const { command, events } = await send("Element.Water");
    assert.equal(ofType(events, "reaction")[0].reaction, "Reaction.Vaporize");
    assert.equal(ofType(events, "damage")[0].amount, 10 * preview.damage_multiplier);
    assert.ok(events.every((event) => event.command === command));
    assert.deepEqual(await match.history(), [...first.events, ...events]);
  });

  test("a skill lands on the server's own clock", async () => {
    const match = await server.createMatch({ clock: null, entities: duel });
    const body = { id: "swing", skill: "ComboAttack" };
    const { events } = await server.ok("POST", `${match.path}/skills`, { token: match.tokens.p1, body });
    assert.equal(ofType(events, "damage").length, 0);
    const hit = await until(async () => ofType(await match.history(), "damage")[0]);
    assert.ok(hit.time > events[0].time && hit.command === undefined);
    assertProblem(await match.send({ type: "advance", seconds: 1 }), 409, "real_time");
  });

  test("a command sent again gets the same answer and changes nothing", async () => {
    const match = await server.createMatch();
    const command = { type: "element", id: "once", target: "p2", element: "Element.Fire" };
    const answers = await Promise.all([1, 2, 3].map(() => match.do(command, "p1")));
    await match.advance(59);
    answers.push(await match.do({ ...command, entity: "p1", duration: 0 }, "p1"));
    for (const answer of answers) assert.deepEqual(answer, answers[0]);
    assert.equal(ofType(await match.history(), "damage").length, 1);
    assertProblem(await match.send({ ...command, element: "Element.Ice" }, "p1"), 409, "id_reused");
    assert.notDeepEqual(await match.do(command, "p2"), answers[0], "ids are each caller's own");
    await match.advance(2);
    assert.deepEqual(await match.do(command, "p1"), answers[0], "ids outlast 60 s of match time");
  });

  test("ids are remembered behind a thousand others, though their events have left memory", async () => {
    const match = await server.createMatch();
    const send = (n) => match.do({ type: "element", id: `c${n}`, entity: "p1", target: "p2", element: "Element.Fire" });
    const answers = [];
    for (let n = 0; n < 1025; n++) answers.push(await send(n));
    await sleep(2200);
    for (const n of [0, 500, 1024]) assert.deepEqual(await send(n), answers[n]);
  });

  test("a refused command is not remembered", async () => {
    const match = await server.createMatch({ entities: duel });
    const jump = { type: "skill", id: "j", skill: "JumpAttack" };
    assertProblem(await match.send(jump, "p1"), 409, "not_airborne");
    await match.do({ type: "move", airborne: true }, "p1");
    await match.do(jump, "p1");
  });

  test("a cheating move is refused with the true position", async () => {
    const match = await server.createMatch({ entities: duel });
    const answer = await match.send({ type: "move", position: { x: 15 } }, "p1");
    assertProblem(answer, 409, "too_fast");
    assert.deepEqual(answer.body.position, { x: 0, y: 0, z: 0 });
  });

  test("the same body, seed and commands give the same events", async () => {
    const bots = duel.map((entity) => ({ ...entity, bot: true }));
    const play = async () => (await (await server.createMatch({ seed: 7, entities: bots })).advance(20)).events;
    const events = await play();
    assert.ok(ofType(events, "damage").length > 0);
    assert.deepEqual(await play(), events);
  });

  test("ending keeps history and result, and purging does not", async () => {
    const match = await server.createMatch();
    await match.apply("Fire");
    assertProblem(await server.request("GET", `${match.path}/result`), 409, "running");
    const result = await server.ok("DELETE", match.path);
    assert.deepEqual([result.winner, result.entities[0].damage_dealt], [null, 10]);
    assert.deepEqual(await server.ok("DELETE", match.path), result);
    assert.deepEqual(await server.ok("GET", `${match.path}/result`, { token: match.tokens.p1 }), result);
    assert.equal((await match.history()).at(-1).type, "match_ended");
    assertProblem(await match.send({ type: "move", airborne: true }, "p1"), 409, "ended");
    await server.ok("DELETE", `${match.path}?purge=true`);
    assertProblem(await server.request("GET", match.path), 404, "not_found");
  });

  test("an entity that joins late gets a token", async () => {
    const match = await server.createMatch();
    const { tokens } = await match.do({ type: "add", entity: "late", character: "trainee" });
    await server.ok("POST", `${match.path}/elements`, {
      token: tokens.late,
      body: { target: "p1", element: "Element.Ice" },
    });
    const fresh = await server.ok("POST", `${match.path}/tokens`);
    assert.deepEqual(Object.keys(fresh.tokens), ["p1", "p2", "late"]);
  });

  test("an explained match gives each damage number's factors", async () => {
    const match = await server.createMatch({ explain: true });
    await match.apply("Fire");
    assert.match(ofType((await match.apply("Water")).events, "damage")[0].factors, /hit\.multiplier/);
  });

  test("matches are listed in pages", async () => {
    for (const id of ["zz3", "zz1", "zz2"]) await server.createMatch({}, id);
    await server.ok("DELETE", "/v1/matches/zz2");
    const first = await server.ok("GET", "/v1/matches?after=zz&limit=2");
    assert.deepEqual(
      first.matches.map(({ id, state }) => `${id} ${state}`),
      ["zz1 running", "zz2 ended"],
    );
    const second = await server.ok("GET", `/v1/matches?after=${first.next}&limit=2`);
    assert.deepEqual([second.matches.map(({ id }) => id), second.next], [["zz3"], null]);
  });

  test("bad paths, methods and queries are named", async () => {
    const match = await server.createMatch();
    assertProblem(await server.request("GET", "/v2/matches"), 404, "not_found");
    const wrong = await server.request("PATCH", match.path);
    assertProblem(wrong, 405, "method_not_allowed");
    assert.equal(wrong.headers.allow, "GET, PUT, DELETE");
    for (const id of ["a%00b", "a%2Fb", "-a", "a".repeat(65), "%C3%A9"])
      assertProblem(await server.request("GET", `/v1/matches/${id}`), 400, "invalid_field", /^id/);
    for (const seq of ["-1", "x", "1e3", "99999999999999999999"])
      assertProblem(await server.request("GET", `${match.path}/events?after=${seq}`), 400, "invalid_field", /^after/);
    assertProblem(await server.request("GET", `${match.path}/events?afer=1`), 400, "unknown_field", /after/);
    assertProblem(await server.request("GET", `${match.path}/stream`), 426, "upgrade_required");
    assert.deepEqual(await server.ok("GET", `${match.path}/events?after=999`), { events: [] });
  });

  test("numbers out of range are refused, and tiny ones do no harm", async () => {
    const match = await server.createMatch();
    const send = (fields) =>
      match.send(`{"type":"element","entity":"p1","target":"p2","element":"Element.Fire",${fields}}`);
    for (const fields of [
      '"amount":0',
      '"amount":-1',
      '"amount":1e300',
      '"amount":5e-324',
      '"damage":-1',
      '"duration":1e18',
    ])
      assertProblem(await send(fields), 400, "invalid_field", new RegExp(`^${fields.split('"')[1]}`));
    for (const fields of ['"amount":1e999', '"amount":NaN', '"amount":1,"amount":2', `"id":${"[".repeat(5000)}`])
      assertProblem(await send(fields), 400, "malformed");
    assert.deepEqual(await match.history(), []);
    assert.equal((await send('"damage":5e-324,"duration":1e-310')).status, 200);
  });

  test("what users send comes back as ASCII text", async () => {
    const match = await server.createMatch();
    const answer = await match.send({ type: "ping", 'é"\n</script>': 1 });
    assertProblem(answer, 400, "unknown_field", /^é"\n<\/script>/);
    assert.match(answer.text, /^[ -~]*$/);
  });
});

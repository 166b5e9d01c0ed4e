// The documents in proto/ are valid, and say exactly what the server does.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import asyncapiSpecs from "@asyncapi/specs";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv";
import {
  assertCompiles,
  assertExchange,
  assertIs,
  asyncapi,
  captures,
  fieldsOf,
  openapi,
  operations,
  partsOf,
  source,
  variantsOf,
} from "../support/protocol.js";
import { HEROES, PACK, SCRIPT, TURN_SCRIPT } from "../support/everything.js";
import { startReceiver } from "../support/receiver.js";
import { ROOT, Server, runProgram, startServer, trainees, until } from "../support/server.js";

const assertSameSet = (actual, expected, ...message) =>
  assert.deepEqual(new Set(actual), new Set(expected), ...message);
const operationNamed = (name) => operations.find((operation) => operation.operationId === name);

/** A value that fits a schema: with every field, or with just those required. It is null wherever it may be. */
function sampleOf(given, full) {
  const schema = Object.assign({}, ...partsOf(given));
  const { type, oneOf = [] } = schema;
  if ([type, ...oneOf.map((choice) => choice.type)].flat().includes("null")) return null;
  if ("const" in schema || schema.enum) return schema.const ?? schema.enum.at(-1);
  if (type === "array") return [sampleOf(schema.items, full)];
  if (type && type !== "object") return { string: "a", number: 1, integer: 1, boolean: true }[type];
  const required = ["type", ...partsOf(given).flatMap((part) => part.required ?? [])];
  const fields = partsOf(given).flatMap((part) => Object.entries(part.properties ?? {}));
  return Object.fromEntries(
    fields.filter(([name]) => full || required.includes(name)).map(([name, field]) => [name, sampleOf(field, full)]),
  );
}

describe("the documents", () => {
  test("openapi.yaml is OpenAPI 3.1", async () => {
    assert.deepEqual(await new Validator().validate(structuredClone(openapi)), { valid: true });
  });

  test("asyncapi.yaml is AsyncAPI 3, and its references lead somewhere", () => {
    const ajv = new Ajv({ strict: false, validateFormats: false, meta: false, validateSchema: false });
    assert.ok(ajv.validate(asyncapiSpecs.schemas["3.0.0"], asyncapi), ajv.errorsText());
    for (const address of captures(source("proto/asyncapi.yaml"), /\$ref: "(.*?)"/g)) {
      const [file, pointer] = address.split("#/");
      assert.ok(
        pointer.split("/").reduce((json, key) => json?.[key], file ? openapi : asyncapi),
        address,
      );
    }
  });

  test("they have the program's version", () => {
    const version = runProgram(["--version"]).stdout.trim().split(" ").at(-1);
    assert.deepEqual([openapi.info.version, asyncapi.info.version], [version, version]);
  });

  test("the client's types take the commands, events and answers that they describe", () => {
    const types = [
      ...["Command", "Event"].flatMap((union) =>
        [...variantsOf(union).values()].map((name) => [name, union === "Event" ? "MatchEvent" : union]),
      ),
      ...["Snapshot", "Result", "Preview", "Tokens", "PackSummary"].map((name) => [name, name]),
      ["Setup", "MatchSetup"],
      ["MatchList", "MatchPage"],
    ];
    const lines = types.flatMap(([name, type]) =>
      [true, false].map(
        (full) => `(${JSON.stringify(sampleOf(openapi.components.schemas[name], full))}) satisfies Api.${type};`,
      ),
    );
    assertCompiles({ "samples.ts": `import type * as Api from "${ROOT}api/client/protocol.js";\n${lines.join("\n")}` });
  });

  test("a check refuses a field that is unknown, missing or of the wrong type", () => {
    const event = { seq: 1, time: 0, type: "assist", source: "a", target: "b" };
    assertIs("Event", event);
    for (const change of [{ extra: 1 }, { target: undefined }, { time: "0" }, { type: "other" }])
      assert.throws(() => assertIs("Event", { ...event, ...change }));
  });
});

describe("the server", () => {
  const server = new Server();
  before(() => server.start());
  after(() => server.stop());

  /** `name` fills every parameter of the path, or is an object with a value for each. */
  const targetOf = (operation, name, query = "") =>
    operation.template.replace(/\{(\w+)\}/g, (_, parameter) => name[parameter] ?? name) + query;

  /** Gives the answer's body, once it is known to be as described. */
  async function call(operationId, status, { name, query, body, token } = {}) {
    const operation = operationNamed(operationId);
    const answer = await server.request(operation.method, targetOf(operation, name, query), { body, token });
    assert.equal(answer.status, status, `${operationId}: ${answer.text}`);
    assertExchange(operation, body, answer);
    return answer.body;
  }

  test("it serves the documents", async () => {
    assert.deepEqual(await server.ok("GET", "/openapi.json"), openapi);
    assert.deepEqual(await server.ok("GET", "/rules.schema.json"), JSON.parse(source("proto/rules.schema.json")));
  });

  test("every route answers as described", async () => {
    const name = "routes",
      setup = { rules: "arena", seed: 1, entities: trainees(2) };
    const fire = { id: "c1", entity: "p1", target: "p2", element: "Element.Fire" };
    const steps = [
      ["createMatch", 201, { body: setup }],
      ["createMatch", 200, { body: setup }],
      ["createMatch", 409, { body: { rules: "gauge" } }],
      ["createMatchWithNewId", 201, { body: { rules: "gauge", clock: "manual" } }],
      ["issueTokens", 200, { body: { expires_in: 60, entities: ["p1"] } }],
      ["applyElement", 200, { body: fire }],
      ["applyElement", 400, { body: { ...fire, amuont: 1 } }],
      ["applyElement", 413, { body: { ...fire, id: "x".repeat(20000) } }],
      ["sendCommand", 200, { body: { type: "add", entity: "p3", character: "blademaster" } }],
      ["useSkill", 200, { body: { entity: "p3", skill: "NormalSkill" } }],
      ["useSkill", 409, { body: { entity: "p3", skill: "NormalSkill" } }],
      ["previewReaction", 200, { query: "?target=p2&element=Element.Water&entity=p1&amount=1" }],
      ["previewReaction", 200, { query: "?target=p1&element=Element.Water" }],
      ["getSnapshot", 200],
      ["getEvents", 200, { query: "?after=0" }],
      ["getResult", 409],
      ["openStream", 426],
      ["endMatch", 200],
      ["getResult", 200],
      ["getReplay", 200],
      ["listMatches", 200],
      ["listMatches", 200, { query: "?limit=1" }],
      ["endMatch", 200, { query: "?purge=true" }],
      ["getSnapshot", 404],
      ["putPack", 400, { body: { name, extends: "arena", damage: "1 +" } }],
      ["putPack", 201, { body: { name, characters: {} } }],
      ["putPack", 200, { body: { name, extends: "arena" } }],
      ["getPack", 200, { query: "?merged=true" }],
      ["listPacks", 200],
      ["deletePack", 200],
      ["listNodes", 200],
      ["drainNode", 404],
      ["stopDrainingNode", 404],
      ["openLink", 404],
      ["getMetrics", 200],
      ["getHealth", 200],
      ["getReadiness", 200],
      ["getOpenApi", 200],
      ["getPackSchema", 200],
      ["getPlayground", 200],
      ["getPlaygroundFile", 200, { name: "index.html" }],
      ["getPlaygroundModule", 200, { name: { folder: "play", file: "index.js" } }],
      ["getClientFile", 200, { name: "index.js" }],
    ];
    for (const [operationId, status, options] of steps) await call(operationId, status, { name, ...options });
    assertSameSet(
      steps.map(([operationId]) => operationId),
      operations.map(({ operationId }) => operationId),
    );
  });

  test("each path takes just the methods that it lists", async () => {
    for (const group of Map.groupBy(operations, ({ template }) => template).values()) {
      const { status, headers } = await server.request("PATCH", targetOf(group[0], "x"));
      assert.equal(status, 405);
      assertSameSet(
        headers.allow.split(", "),
        group.map(({ method }) => method),
        group[0].template,
      );
    }
  });

  test("each route of the API takes just the query parameters that it lists", async () => {
    const namesOf = ({ parameters = [] }) => parameters.map(({ name }) => name);
    for (const operation of operations.filter((each) => each.template.startsWith("/v1/") && !each["x-internal"])) {
      const takesToken = operation.security.some((scheme) => "query_token" in scheme);
      const listed = [...namesOf(operation), ...(takesToken ? ["token"] : [])];
      for (const name of new Set([...operations.flatMap(namesOf), "token"])) {
        const { body } = await server.request(operation.method, targetOf(operation, "absent", `?${name}=1`));
        assert.equal(body.code !== "unknown_field", listed.includes(name), `${operation.operationId}?${name}`);
      }
    }
  });

  test("each route takes just the credentials that it lists", async () => {
    const match = await server.createMatch();
    const credentials = { nobody: null, player: match.tokens.p1, spectator: match.spectator_token };
    for (const operation of operations) {
      for (const [role, token] of Object.entries(credentials)) {
        const { status } = await server.request(operation.method, targetOf(operation, match.id), { token });
        const allowed = operation.security.length === 0 || operation.security.some((scheme) => role in scheme);
        assert.equal(status !== 401 && status !== 403, allowed, `${role}, ${operation.operationId}: ${status}`);
      }
    }
    for (const token of [credentials.player, credentials.spectator]) {
      assertIs("Token", token);
      assertIs("Claims", JSON.parse(Buffer.from(token.split(".")[1], "base64url")));
    }
  });

  test("each command takes just the fields that it lists", async () => {
    const match = await server.createMatch();
    const commands = variantsOf("Command"),
      all = new Set([...commands.values()].flatMap(fieldsOf));
    all.delete("type");
    for (const [type, name] of commands) {
      for (const field of all) {
        const { body } = await match.send({ type, [field]: [[1]] });
        assert.equal(body.code, fieldsOf(name).includes(field) ? "invalid_field" : "unknown_field", `${type}.${field}`);
      }
    }
  });

  test("every command, event, snapshot and stream message is as described", async () => {
    await server.ok("PUT", "/v1/rules/everything", { body: PACK });
    const setup = { rules: "everything", mode: "brawl", explain: true, entities: HEROES };
    const match = await server.createMatch(setup),
      twin = await server.createMatch(setup),
      name = match.id;
    const stream = await twin.stream({ token: server.key });
    const snapshots = [await call("getSnapshot", 200, { name })];
    assert.equal((await stream.ask({ type: "skill", entity: "a", skill: "Swing" })).code, "not_started");
    const leap = { type: "move", position: { x: 40 } };
    assert.ok((await call("sendCommand", 409, { name, body: leap, token: match.tokens.a })).position);
    for (const body of SCRIPT) {
      await call("sendCommand", 200, { name, body });
      snapshots.push(await call("getSnapshot", 200, { name }));
      stream.send(body);
    }
    await call("getReplay", 200, { name });
    await call("getResult", 200, { name });
    await stream.until(() => stream.replies.at(-1).seq === snapshots.at(-1).seq);
    await server.ok("DELETE", `${twin.path}?purge=true`);
    assertIs("CloseCode", (await stream.closed).code);
    for (const message of stream.messages) assertIs(message.snapshot ? "SnapshotMessage" : "UpdateMessage", message);

    const duel = await server.createMatch({ ...twin.setup, mode: "duel" });
    for (const body of TURN_SCRIPT) {
      await call("sendCommand", 200, { name: duel.id, body });
      snapshots.push(await call("getSnapshot", 200, { name: duel.id }));
    }
    const turnEvents = await duel.history();
    for (const event of turnEvents) assertIs("Event", event);

    assertSameSet(
      [...SCRIPT, ...TURN_SCRIPT].map(({ type }) => type),
      variantsOf("Command").keys(),
    );
    assertSameSet(
      [...stream.events, ...turnEvents].map(({ type }) => type),
      variantsOf("Event").keys(),
    );
    assertSameSet(snapshots.flatMap(Object.keys), fieldsOf("Snapshot"));
    assertSameSet(
      snapshots.flatMap(({ entities }) => entities.flatMap(Object.keys)),
      fieldsOf("Entity"),
    );
  });

  test("a snapshot in parts is as described", async () => {
    const stream = await (await server.createMatch({ entities: trainees(300) })).stream();
    await stream.until(() => stream.messages.some(({ more }) => !more));
    assert.ok(stream.messages.length > 1);
    for (const message of stream.messages) assertIs("SnapshotMessage", message);
    await stream.close();
  });

  test("a fight between the arena's bots is as described", async () => {
    const { characters } = await server.ok("GET", "/v1/rules/arena");
    const fighters = Object.keys(characters).filter((name) => characters[name].bot && characters[name].skills);
    const entities = fighters.map((character, n) => ({ id: `p${n}`, character, bot: true, position: { x: 2 * n } }));
    const match = await server.createMatch({ entities, seed: 1 }),
      events = variantsOf("Event");
    for (let step = 0; step < 30; step++) {
      for (const event of (await match.advance(1.1)).events) assertIs(events.get(event.type), event);
      await call("getSnapshot", 200, { name: match.id });
    }
    assert.ok((await match.history()).some(({ type }) => type === "reaction"));
  });
});

test("the webhook is as described", async (t) => {
  const receiver = await startReceiver(t);
  const server = await startServer(t, receiver);
  await server.ok("DELETE", (await server.createMatch()).path);
  const { body: notice, headers } = await until(() => receiver.attempts[0]);
  assertIs("Notice", notice);
  for (const { name, schema } of openapi.webhooks[notice.type].post.parameters)
    assert.match(headers[name], new RegExp(schema.pattern));
});

// The WebSocket: snapshots, resuming, commands and replies.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { connect, frame, upgradeRequest } from "../support/raw.js";
import { Server, seededRandom, sleep, startServer, trainees, until } from "../support/server.js";

const fire = { type: "element", target: "p2", element: "Element.Fire" };

describe("streams", () => {
  const server = new Server();
  before(() => server.start());
  after(() => server.stop());

  test("a stream starts with a snapshot, and every subscriber gets every event", async () => {
    const match = await server.createMatch();
    await match.apply("Fire");
    const streams = await Promise.all([{}, { player: "p1" }, { token: server.key }].map((who) => match.stream(who)));
    const snapshot = await match.snapshot();
    for (const stream of streams) assert.deepEqual(await stream.until(() => stream.messages[0]?.snapshot), snapshot);
    const { events } = await match.apply("Water");
    for (const stream of streams) {
      await stream.reach(events.at(-1).seq);
      assert.deepEqual(stream.events, events);
    }
  });

  test("resuming works from zero, the middle and the head, and past the head gives a snapshot", async () => {
    const match = await server.createMatch();
    const early = await match.stream({ after: 0 });
    for (const element of ["Fire", "Water", "Ice"]) await match.apply(element);
    const head = (await match.snapshot()).seq;
    const streams = await Promise.all([0, 3, head, head + 1].map((after) => match.stream({ after })));
    await streams[3].reach(head);
    await match.apply("Electric");
    const history = await match.history();
    for (const [index, stream] of [early, ...streams].entries()) {
      await stream.reach(history.length);
      assert.deepEqual(stream.events, history.slice([0, 0, 3, head, head][index]));
      assert.equal(stream.snapshots.length, index === 4 ? 1 : 0);
    }
  });

  test("a command on the stream gets a reply after its events", async () => {
    const match = await server.createMatch();
    const stream = await match.stream({ player: "p1" });
    const reply = await stream.ask({ ...fire, id: "w1" });
    assert.deepEqual(reply, { command: "w1", status: 200, seq: stream.seq });
    assert.deepEqual(await stream.ask({ ...fire, id: "w1" }), reply);
    assert.deepEqual((await match.do({ ...fire, id: "w1" }, "p1")).events, stream.events);
    stream.send({ type: "move", facing: { y: 1 } });
    await match.advance(1.5);
    assert.equal((await stream.ask({ type: "ping", id: "t" })).time, 1.5);
    assert.equal(stream.events.at(-1).type, "moved");
    assert.equal(stream.replies.length, 3, "an accepted move with no id gets no reply");
  });

  test("refusals come in order, and the stream goes on", async () => {
    const match = await server.createMatch();
    const [player, spectator] = await Promise.all([match.stream({ player: "p1" }), match.stream()]);
    const commands = [
      "{",
      "[]",
      "",
      { ...fire, id: "a", element: "Element.Fir" },
      { type: "advance", id: "b", seconds: 1 },
      fire,
    ];
    for (const command of commands) player.send(command);
    await player.until(() => player.replies.length === commands.length);
    assert.deepEqual(
      player.replies.map(({ command, status, code }) => `${command} ${status} ${code}`),
      [
        "null 400 malformed",
        "null 400 malformed",
        "null 400 invalid_field",
        "a 400 unknown_name",
        "b 403 forbidden",
        "null 200 undefined",
      ],
    );
    assert.equal((await spectator.ask({ ...fire, id: "s" })).status, 403);
  });

  test("the backend may send thousands of commands without waiting", async (t) => {
    const match = await (await startServer(t)).createMatch();
    const stream = await match.stream({ token: server.key, after: 0 });
    for (let n = 0; n < 3000; n++) stream.send({ ...fire, entity: "p1", id: `c${n}` });
    await stream.until(() => stream.replies.length === 3000);
    assert.ok(stream.replies.every((reply, n) => reply.command === `c${n}` && reply.status === 200));
    assert.deepEqual(stream.events, await match.history());
  });

  test("subscribers that come and go at random see no gap and no repeat", async () => {
    const random = seededRandom(1);
    const match = await server.createMatch();
    const backend = await match.stream({ token: server.key });
    let playing = true;
    const watch = async () => {
      const events = [];
      do {
        const stream = await match.stream({ after: events.at(-1)?.seq ?? 0 });
        await sleep(random() * 100);
        await stream.close();
        events.push(...stream.events);
        await sleep(random() < 0.1 ? 2500 : 0);
      } while (playing || events.at(-1)?.type !== "match_ended");
      return events;
    };
    const watchers = [watch(), watch(), watch()];
    for (let n = 0; n < 150; n++) {
      for (let burst = 0; burst < 10; burst++)
        backend.send({ ...fire, entity: "p1", element: n % 2 ? "Element.Water" : "Element.Ice" });
      await sleep(20);
    }
    await backend.until(() => backend.replies.length === 1500);
    await server.ok("DELETE", match.path);
    playing = false;
    const history = await match.history();
    for (const events of await Promise.all(watchers)) assert.deepEqual(events, history);
  });

  test("a large snapshot comes in parts", async () => {
    const match = await server.createMatch({ entities: trainees(600) });
    const stream = await match.stream();
    await stream.until(() => stream.snapshots.some((part) => !part.more));
    assert.ok(stream.snapshots.length > 1 && stream.snapshots.slice(0, -1).every((part) => part.more));
    assert.deepEqual(
      stream.snapshots.flatMap((part) => part.entities),
      (await match.snapshot()).entities,
    );
  });

  test("a purge closes streams, and so in time does the end", async () => {
    const [purged, ended] = await Promise.all([server.createMatch(), server.createMatch()]);
    const streams = await Promise.all([purged.stream(), ended.stream()]);
    await server.ok("DELETE", `${purged.path}?purge=true`);
    await server.ok("DELETE", ended.path);
    assert.deepEqual(
      (await Promise.all(streams.map((stream) => stream.closed))).map(({ code }) => code),
      [4404, 1000],
    );
    assert.equal(streams[1].seq, 1);
  });

  test("past a player's cap the oldest stream goes", async () => {
    const match = await server.createMatch();
    const streams = [];
    for (let n = 0; n < 9; n++) streams.push(await match.stream({ player: "p1" }));
    assert.equal((await streams[0].closed).code, 4409);
    for (const stream of streams.slice(1)) assert.equal((await stream.ask({ type: "ping" })).status, 200);
  });

  test("an upgrade works on a connection that has served other requests", async () => {
    const match = await server.createMatch();
    const raw = await connect(server.port);
    raw.write("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
    await raw.waitFor(/"ok"/);
    raw.write(upgradeRequest(`${match.path}/stream?token=${match.tokens.p1}`));
    await raw.waitFor(/101[^]*"snapshot"/);
    const text = JSON.stringify({ ...fire, id: "split" });
    raw.write(
      Buffer.concat([
        frame(text.slice(0, 9), { final: false }),
        frame("", { opcode: 9 }),
        frame(text.slice(9), { opcode: 0 }),
      ]),
    );
    await raw.waitFor(/"command":"split","status":200/);
    raw.socket.destroy();
  });

  // libwebsockets 4.1 reads such a frame, and later versions close the connection.
  test("an unmasked frame has no more rights than a masked one", async () => {
    const match = await server.createMatch();
    const raw = await connect(server.port);
    raw.write(upgradeRequest(`${match.path}/stream?token=${match.spectator_token}`));
    await raw.waitFor(/"snapshot"/);
    raw.write(frame(JSON.stringify({ ...fire, entity: "p1" }), { masked: false }));
    await until(() => raw.socket.closed || /"status":403|\x88/.test(raw.text.split('"snapshot"')[1]));
    raw.socket.destroy();
    assert.deepEqual(await match.history(), []);
  });

  test("unsound frames close only their own stream, and do nothing", async () => {
    const match = await server.createMatch();
    const bystander = await match.stream({ after: 0 });
    const text = JSON.stringify(fire);
    const unsound = {
      "a reserved opcode": frame(text, { opcode: 3 }),
      "a stray continuation": frame(text, { opcode: 0 }),
      "invalid UTF-8": frame([0x22, 0xff, 0x22]),
      "a long ping": frame("x".repeat(200), { opcode: 9 }),
      "too large": frame(text + " ".repeat(20000)),
      "too large in pieces": Buffer.concat([frame(text, { final: false }), frame(" ".repeat(17000), { opcode: 0 })]),
    };
    for (const [name, bytes] of Object.entries(unsound)) {
      const raw = await connect(server.port);
      raw.write(upgradeRequest(`${match.path}/stream?token=${match.tokens.p1}`));
      await raw.waitFor(/"snapshot"/);
      raw.write(bytes);
      await until(() => raw.socket.closed || raw.received.includes(0x88, raw.text.indexOf('"snapshot"')), name, 10000);
      raw.socket.destroy();
      assert.deepEqual(await match.history(), [], name);
    }
    await bystander.reach((await match.apply("Ice")).events.at(-1).seq);
  });
});

// Poor networks and clients that misbehave. None may harm another.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { connect, postRequest, requestHead, upgradeRequest } from "../support/raw.js";
import { KEY, Server, assertProblem, seededRandom, sleep, startServer, trainees, until } from "../support/server.js";

const head = (line, ...headers) => requestHead(line, headers);

describe("limits", { concurrency: true }, () => {
  const server = new Server();
  before(() => server.start());
  after(() => server.stop());

  test("a body past its limit is refused before it is read", async () => {
    const match = await server.createMatch();
    const declared = await connect(server.port);
    declared.write(head(`POST ${match.path}/commands`, "Content-Length: 99999999999"));
    await declared.waitFor(/^HTTP\/1.1 413[^]*limit of 16384 bytes/);
    const endless = await connect(server.port);
    endless.write(`${head(`POST ${match.path}/commands`, "Transfer-Encoding: chunked")}fffff\r\n${" ".repeat(20000)}`);
    await endless.waitFor(/^HTTP\/1.1 413[^]*too_large/);
    await Promise.all([declared.closed, endless.closed]);
    assertProblem(await server.request("PUT", "/v1/rules/big", { body: Buffer.alloc(8 << 20, " ") }), 413, "too_large");
  });

  test("conflicting length headers are refused, and what follows them is not read", async () => {
    const match = await server.createMatch();
    const smuggled = head(`DELETE ${match.path}`);
    const conflicts = [
      ["Content-Length: 5", "Transfer-Encoding: chunked"],
      ["Content-Length: 5", "Content-Length: 500"],
      ["Transfer-Encoding: chunked", "Transfer-Encoding: identity"],
      ["Transfer-Encoding: gzip"],
      ["Content-Length: -5"],
    ];
    for (const headers of conflicts) {
      const raw = await connect(server.port);
      raw.write(`${head(`POST ${match.path}/commands`, ...headers)}0\r\n\r\n${smuggled}`);
      await raw.closed;
      assert.match(raw.text, /^HTTP\/1.1 4\d\d/, headers.join());
    }
    assert.deepEqual(await match.history(), []);
  });

  test("a request that trickles in is cut off, and a connection that rests is not", async () => {
    const resting = await connect(server.port);
    resting.write(head("GET /healthz"));
    const starts = ["", "GET /", "GET /healthz HTTP/1.1\r\nA: ", head("PUT /v1/matches/slow", "Content-Length: 9999")];
    await Promise.all(
      starts.map(async (start) => {
        const raw = await connect(server.port);
        raw.write(start);
        const dripping = setInterval(() => start && raw.write("a"), 300);
        await raw.closed;
        clearInterval(dripping);
      }),
    );
    await sleep(65000);
    resting.write(head("GET /readyz"));
    await resting.waitFor(/"ok"[^]*"ok"/);
    resting.socket.destroy();
  });

  test("half-closed and reset sockets do no harm", async () => {
    const match = await server.createMatch();
    const command = postRequest(`${match.path}/commands`, { type: "ping" });
    const half = await connect(server.port, { allowHalfOpen: true });
    half.socket.end(command);
    await half.waitFor(/^HTTP\/1.1 200/);
    const random = seededRandom(8);
    for (let n = 0; n < 200; n++) {
      const raw = await connect(server.port);
      const text = n % 2 ? command : upgradeRequest(`${match.path}/stream?token=${match.spectator_token}`);
      raw.write(n % 3 ? text : text.slice(0, random() * text.length));
      if (random() < 0.5) await sleep(random() * 3);
      raw.socket.resetAndDestroy();
    }
    await match.apply("Fire");
  });

  test("a subscriber that only answers pings stays, and a dead one is dropped", async () => {
    const match = await server.createMatch();
    const [live, dead] = await Promise.all([match.stream(), match.stream({ autoPong: false })]);
    await new Promise((pinged) => live.socket.once("ping", pinged));
    assert.equal((await dead.closed).code, 1006);
    await sleep(3000);
    assert.equal((await live.ask({ type: "ping" })).status, 403);
    await live.reach((await match.apply("Fire")).events.at(-1).seq);
  });

  test("a subscriber that stops reading is told to resume, and others are not held up", async (t) => {
    const own = await startServer(t);
    const match = await own.createMatch();
    const [stalled, backend] = [await match.stream({ after: 0 }), await match.stream({ token: KEY, after: 0 })];
    stalled.socket.pause();
    for (let n = 0; n < 20000; n++)
      backend.send({ type: "element", entity: "p1", target: "p2", element: n % 2 ? "Element.Fire" : "Element.Water" });
    await backend.until(() => backend.replies.length === 20000, 120000);
    await until(async () => (await own.metric("dropped_subscribers_total")) === 1);
    stalled.socket.resume();
    assert.equal((await stalled.closed).code, 1013);
    const deaf = await match.stream({ player: "p1", after: 0 });
    deaf.socket.pause();
    await sleep(1000);
    await Promise.all(Array.from({ length: 8 }, () => match.stream({ player: "p1" })));
    const chatter = setInterval(() => deaf.send({ type: "ping" }), 200);
    await until(
      async () => (await own.metric("streams")) === 9,
      "a replaced stream that does not read to be dropped",
    ).finally(() => clearInterval(chatter));
    deaf.close();
    const resumed = await match.stream({ after: stalled.seq });
    await resumed.reach(backend.seq);
    assert.equal(JSON.stringify([...stalled.events, ...resumed.events]), JSON.stringify(backend.events));
  });

  test("a player past the rate gets 429, and no one else does", async (t) => {
    const own = await startServer(t, { args: ["--player-rate", "5"] });
    const match = await own.createMatch();
    const answers = await Promise.all(Array.from({ length: 100 }, () => match.send({ type: "ping" }, "p1")));
    const refused = answers.find((answer) => answer.status !== 200);
    assertProblem(refused, 429, "rate_limited", /5 requests a second/);
    assert.equal(refused.headers["retry-after"], "1");
    await Promise.all([match.do({ type: "ping" }, "p2"), ...answers.map(() => match.do({ type: "ping" }))]);
    await until(async () => (await match.send({ type: "ping" }, "p1")).status === 200);
  });

  test("a full node refuses new matches, and running ones go on", async (t) => {
    const own = await startServer(t, { args: ["--max-matches", "2"] });
    const matches = [await own.createMatch(), await own.createMatch()];
    assertProblem(
      await own.request("PUT", "/v1/matches/third", { body: matches[0].setup }),
      503,
      "overloaded",
      /limit of 2/,
    );
    await matches[0].apply("Fire");
    await own.ok("DELETE", matches[1].path);
    await own.createMatch();
    assertProblem(
      await own.request("PUT", "/v1/matches/huge", { body: { rules: "arena", entities: trainees(1025) } }),
      400,
      "invalid_field",
      /1024/,
    );
  });

  test("with descriptors running out, idle connections give way and then newcomers get 503", async (t) => {
    const own = await startServer(t, { wrapper: ["prlimit", "--nofile=260:260"] });
    const match = await own.createMatch();
    const strangers = [];
    for (let n = 0; n < 400; n++) {
      strangers.push(await connect(own.port));
      if (n % 2) continue;
      strangers[n].write(head(`GET ${match.path}/events`));
      await strangers[n].waitFor(/^HTTP\/1.1 200/);
    }
    const streams = [];
    await assert.rejects(
      async () => {
        for (;;) streams.push(await match.stream({ token: KEY }));
      },
      { status: 503 },
    );
    assert.ok(streams.length > 100);
    const { seq } = await streams[0].ask({ type: "element", entity: "p1", target: "p2", element: "Element.Fire" });
    await Promise.all(streams.map(async (stream) => (await stream.reach(seq), stream.close())));
    await until(() => match.stream().catch(() => false));
    for (const raw of strangers) raw.socket.destroy();
  });

  test("a thousand spectators resume at once while commands go on", async (t) => {
    const own = await startServer(t);
    const match = await own.createMatch();
    await match.apply("Fire");
    await own.crashAndRestart();
    const opening = Promise.all(Array.from({ length: 1000 }, (_, n) => match.stream({ after: n % 2 })));
    for (let n = 0; n < 10; n++) await match.apply(n % 2 ? "Fire" : "Water");
    const history = await match.history();
    for (const [n, stream] of (await opening).entries()) {
      await stream.reach(history.length);
      assert.deepEqual(stream.events, history.slice(n % 2));
    }
  });

  test("racing create, command, subscribe, end and purge leaves every id usable", async (t) => {
    const own = await startServer(t);
    const random = seededRandom(6);
    const body = { rules: "arena", entities: trainees(2) };
    const command = { entity: "p1", target: "p2", element: "Element.Water" };
    const subscribe = async (id) => {
      const raw = await connect(own.port);
      raw.write(upgradeRequest(`/v1/matches/${id}/stream?token=${KEY}`));
      await sleep(random() * 8);
      raw.socket.destroy();
      return { status: 200 };
    };
    const moves = [
      (id) => own.request("PUT", `/v1/matches/${id}`, { body }),
      (id) => own.request("POST", `/v1/matches/${id}/elements`, { body: command }),
      (id) => own.request("GET", `/v1/matches/${id}/replay`),
      (id) => own.request("DELETE", `/v1/matches/${id}`),
      (id) => own.request("DELETE", `/v1/matches/${id}?purge=true`),
      subscribe,
    ];
    const race = async () => {
      for (let n = 0; n < 150; n++) {
        const answer = await moves[Math.floor(random() * moves.length)](`m${Math.floor(random() * 2)}`);
        assert.ok([200, 201, 404, 409, 410].includes(answer.status), answer.text);
      }
    };
    await Promise.all(Array.from({ length: 8 }, race));
    for (const id of ["m0", "m1"]) {
      await own.request("DELETE", `/v1/matches/${id}?purge=true`);
      await (await (await own.createMatch({}, id)).stream()).until((stream) => stream.snapshots[0]);
    }
    assert.equal(await own.metric("matches"), 2);
    await until(async () => (await own.metric("streams")) === 2);
  });
});

// A busy node gathers commits and pushes, and polls its requests instead of suspending them. Nothing else may differ.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { startLoad } from "../support/load.js";
import { connect, frame, postRequest, upgradeRequest } from "../support/raw.js";
import { KEY, Server, seededRandom, sleep, startServer, trainees } from "../support/server.js";

const PINGS = Buffer.concat(Array(500).fill(frame('{"type":"ping"}')));

const post = (match, command) => postRequest(`${match.path}/commands`, command);

const fire = (id) => ({ type: "element", id, entity: "p1", target: "p2", element: "Element.Fire" });

/** Sends pings as fast as the node takes them. */
async function flood(server) {
  const match = await server.createMatch();
  const { socket, waitFor } = await connect(server.port);
  socket.write(upgradeRequest(`${match.path}/stream?token=${KEY}`));
  await waitFor(/snapshot/);
  socket.removeAllListeners("data").resume();
  const fill = () => socket.writable && socket.write(PINGS, fill);
  fill();
  return socket;
}

describe("a busy node", () => {
  const server = new Server();
  let floods;
  before(async () => {
    await server.start();
    floods = await Promise.all([flood(server), flood(server), flood(server)]);
    await sleep(300);
  });
  after(async () => {
    for (const socket of floods) socket.destroy();
    await server.stop();
  });

  test("answers and streams agree with the stored history", async () => {
    const load = await startLoad(server, 10);
    await load.progress();
    await load.verify(server);
  });

  test("a command whose connection is reset takes effect once at most, and its retry is answered", async () => {
    const match = await server.createMatch();
    const random = seededRandom(4);
    const ids = Array.from({ length: 100 }, (_, n) => `c${n}`);
    for (const id of ids) {
      const raw = await connect(server.port);
      // The node watches a connection only once it has had to wait for it.
      await sleep(5);
      raw.write(post(match, fire(id)));
      await sleep(random() * 6);
      raw.socket.resetAndDestroy();
    }
    await Promise.all(ids.map((id) => match.do(fire(id))));
    const applied = (await match.history()).filter(({ type }) => type === "element_applied");
    assert.deepEqual(applied.map(({ command }) => command).sort(), ids.sort());
  });

  test("pipelined and half-closed requests are answered in order", async () => {
    const match = await server.createMatch();
    const raw = await connect(server.port, { allowHalfOpen: true });
    raw.write(post(match, fire("one")) + post(match, fire("two")));
    await raw.waitFor(/200 OK[^]*"command":"one"[^]*200 OK[^]*"command":"two"/);
    raw.socket.end(post(match, fire("three")));
    await raw.waitFor(/"command":"two"[^]*200 OK[^]*"command":"three"/);
    raw.socket.destroy();
  });

  test("large bodies and answers pass whole", async () => {
    const match = await server.createMatch({ entities: trainees(1000) });
    assert.equal(Object.keys(match.tokens).length, 1000);
    assert.equal((await match.snapshot()).entities.length, 1000);
  });
});

test("on a node that is gathering its pushes, a burst's last events and every reply still arrive", async (t) => {
  const match = await (await startServer(t)).createMatch();
  const watchers = await Promise.all(Array.from({ length: 200 }, () => match.stream({ after: 0 })));
  const backend = await match.stream({ token: KEY });
  for (let n = 0; n < 200; n++) {
    await match.apply(n % 2 ? "Fire" : "Water");
    backend.send({ type: n % 2 ? "ping" : "unheard_of", id: `c${n}` });
  }
  await backend.until(() => backend.replies.length === 200);
  assert.ok(backend.replies.every(({ command, status }, n) => command === `c${n}` && status === (n % 2 ? 200 : 400)));
  const history = await match.history();
  for (const watcher of watchers) {
    await watcher.reach(history.length);
    assert.equal(JSON.stringify(watcher.events), JSON.stringify(history));
  }
});

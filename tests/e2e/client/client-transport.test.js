// What the JavaScript client puts on the wire, and how long it waits.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import OtherWebSocket from "ws";
import { clientOf, follow } from "../support/client.js";
import { startRelay } from "../support/relay.js";
import { Server, sleep, startServer } from "../support/server.js";

/** Stands in for a proxy that passes a body on badly. */
async function serveWith(t, handler) {
  const server = http.createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (server.closeAllConnections(), server.close()));
  return { url: `http://127.0.0.1:${server.address().port}` };
}

test("a stream's credential stays out of its URL, whatever characters it has", async (t) => {
  const key = 'a key/with+base64=, (brackets) "quotes" and 100%41';
  const server = Object.assign(new Server({ env: { COMBATD_API_KEY: key } }), { key });
  t.after(() => server.stop());
  const { id, tokens } = await (await server.start()).createMatch();
  for (const token of [tokens.p1, key])
    for (const Class of [WebSocket, OtherWebSocket]) {
      const watched = t.mock.fn(Class);
      const stream = await follow(t, clientOf(server, token, { WebSocket: watched }).match(id));
      stream.close();
      assert.equal(watched.mock.calls[0].arguments[0], `ws://127.0.0.1:${server.port}/v1/matches/${id}/stream`);
    }
});

test("a body that stalls is given up on, and asked for again", { timeout: 30000 }, async (t) => {
  let requests = 0;
  const proxy = await serveWith(t, (_, response) =>
    ++requests === 1 ? response.write('{"seq"') : response.end('{"seq":7}'),
  );
  assert.deepEqual(await clientOf(proxy, "token", { timeoutSeconds: 0.3 }).match("m").replay(), { seq: 7 });
  assert.ok(requests > 1);
});

test("a body that keeps coming may take longer than the timeout", async (t) => {
  const text = "é".repeat(12);
  const proxy = await serveWith(t, async (_, response) => {
    for (const byte of Buffer.from(JSON.stringify(text))) await sleep(100, response.write(Buffer.of(byte)));
    response.end();
  });
  assert.equal(await clientOf(proxy, "token", { timeoutSeconds: 2, retrySeconds: 0 }).match("m").replay(), text);
});

test("a time too long for a timer is not cut short", { timeout: 30000 }, async (t) => {
  const server = await startServer(t);
  const { id } = await server.createMatch();
  for (const seconds of [Infinity, 1e7]) {
    const relay = await startRelay(t, server);
    relay.delayMs = 20;
    const match = clientOf(relay, server.key, { timeoutSeconds: seconds, retrySeconds: seconds }).match(id);
    await match.snapshot();
    const stream = await follow(t, match);
    await stream.send({ type: "advance", seconds: 1 });
    assert.deepEqual(stream.received.status, ["open"]);
    stream.close();
  }
  for (const options of [{ timeoutSeconds: NaN }, { timeoutSeconds: 0 }, { retrySeconds: -1 }])
    assert.throws(() => clientOf(server, server.key, options), TypeError);
});

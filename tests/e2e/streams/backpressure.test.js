// Streams whose input or output has backed up. None may stop the node, or keep its core busy.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, frame, upgradeRequest } from "../support/raw.js";
import { KEY, sleep, startServer, until } from "../support/server.js";

const element = (n) => ({
  type: "element",
  entity: "p1",
  target: "p2",
  element: `Element.${n % 2 ? "Fire" : "Water"}`,
});

async function openRaw(match, token) {
  const raw = await connect(match.api.port);
  raw.write(upgradeRequest(`${match.path}/stream?token=${token}`));
  await raw.waitFor(/"snapshot"/);
  return raw;
}

/** A loop that spins is never found asleep, however fast or loaded the machine is. */
async function assertLoopSleeps(server) {
  let asleep = 0;
  for (let sample = 0; sample < 40; sample++, await sleep(25)) asleep += server.isAsleep();
  assert.ok(asleep >= 10, `the loop was asleep in ${asleep} samples of 40`);
}

const ENDINGS = {
  "text that is not UTF-8": frame([0x22, 0xff, 0x22]),
  "a reserved opcode": frame("{}", { opcode: 3 }),
  "a stray continuation": frame("{}", { opcode: 0 }),
  "a close frame": frame([0x03, 0xe8], { opcode: 8 }),
  "a message that is too large": frame(" ".repeat(20000)),
};

for (const [name, ending] of Object.entries(ENDINGS)) {
  test(`a spectator that has stopped reading sends ${name}, and then more`, async (t) => {
    const server = await startServer(t);
    const match = await server.createMatch();
    const spectator = await openRaw(match, match.spectator_token);
    t.after(() => spectator.socket.destroy());
    spectator.socket.pause();
    const backend = await match.stream({ token: KEY });
    for (let n = 0; n < 3000; n++) backend.send(element(n));
    await backend.until(() => backend.replies.length === 3000);

    for (const bytes of [ending, frame("{}"), frame("{}")]) await sleep(100, spectator.write(bytes));
    await assertLoopSleeps(server);
    await server.ok("GET", "/healthz");
    await backend.reach((await match.apply("Ice")).events.at(-1).seq);
    await until(async () => (await server.metric("streams")) === 1 || void spectator.socket.resume());
  });
}

test("input that was paused resumes, with every command answered in order", async (t) => {
  const server = await startServer(t);
  const match = await server.createMatch();
  const backend = await match.stream({ token: KEY });
  const ids = Array.from({ length: 8000 }, (_, n) => `c${n}`);
  backend.socket.pause();
  for (const [n, id] of ids.entries()) backend.send({ ...element(n), id });
  let seq = -1;
  await until(async () => seq === (seq = (await sleep(300), await match.snapshot()).seq), "the input to be paused");
  await assertLoopSleeps(server);

  backend.socket.resume();
  await backend.until(() => backend.replies.length === ids.length);
  assert.ok(backend.seq > seq, "the input was never paused");
  assert.deepEqual(
    backend.replies.map(({ command }) => command),
    ids,
  );
  await assertLoopSleeps(server);
});

test("a burst of commands in one packet is answered with no further input", async (t) => {
  const server = await startServer(t);
  const match = await server.createMatch();
  const backend = await openRaw(match, KEY);
  t.after(() => backend.socket.destroy());
  backend.write(Buffer.concat(Array.from({ length: 1000 }, (_, n) => frame(`{"type":"ping","id":"c${n}"}`))));
  await backend.waitFor(/"c999"/);
  await assertLoopSleeps(server);
});

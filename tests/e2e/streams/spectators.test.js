// Spectators' tokens share a match's places and its rate limit, and none may lock another out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, upgradeRequest } from "../support/raw.js";
import { startServer, trainees, until } from "../support/server.js";

const PLACES = 2000;

const newToken = async (match) => (await match.api.ok("POST", `${match.path}/tokens`, { body: {} })).spectator_token;

async function statusOfUpgrade(match, token) {
  const raw = await connect(match.api.port);
  raw.write(upgradeRequest(`${match.path}/stream?token=${token}`));
  const [, status] = await raw.waitFor(/^HTTP\/1.1 (\d+)/);
  raw.socket.destroy();
  return Number(status);
}

async function openStreams(match, token, count) {
  const streams = [];
  while (streams.length < count) {
    const batch = Array.from({ length: Math.min(100, count - streams.length) }, () => match.stream({ token }));
    streams.push(...(await Promise.all(batch)));
  }
  return streams;
}

test("in a full match the token with the most streams gives way, until the shares are level", async (t) => {
  const server = await startServer(t, { args: ["--player-rate", "10000"] });
  const match = await server.createMatch();
  const [modest, greedy, late] = await Promise.all([0, 1, 2].map(() => newToken(match)));
  const kept = [await match.stream({ player: "p1" }), await match.stream({ token: modest })];
  const oldest = await match.stream({ token: greedy });
  await openStreams(match, greedy, PLACES - 2);
  assert.equal(await statusOfUpgrade(match, greedy), 429);

  kept.push(await match.stream({ token: late }));
  assert.equal((await oldest.closed).code, 4409);
  kept.push(...(await openStreams(match, late, PLACES / 2 - 2)));
  // They now have 1,000 and 999, and the modest token 1.
  for (const token of [greedy, late]) assert.equal(await statusOfUpgrade(match, token), 429);
  kept.push(await match.stream({ token: modest }), await match.stream({ player: "p2" }));
  await until(async () => (await server.metric("streams")) === PLACES + 2);

  await match.apply("Fire");
  for (const stream of kept) await stream.reach(1);
  kept[1].close();
  await until(async () => (await statusOfUpgrade(match, greedy)) === 101);
});

test("a token that spends the spectators' whole rate does not keep another from watching", async (t) => {
  const server = await startServer(t, { args: ["--player-rate", "1"] });
  const match = await server.createMatch({ entities: trainees(1024) });
  const other = await newToken(match);
  // In so large a match, one preview costs over ten seconds of the limit.
  const token = match.spectator_token;
  await server.request("GET", `${match.path}/reaction?target=p2&element=Element.Fire`, { token });
  await until(async () => (await statusOfUpgrade(match, token)) === 429);
  assert.equal((await server.request("GET", match.path, { token: other })).status, 429);
  assert.equal(await statusOfUpgrade(match, other), 101);
});

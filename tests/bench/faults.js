// How long play stops for, when a node dies or leaves or all its clients come back at once.
import { KEY, sleep, trainees, until } from "../e2e/support/server.js";
import { CONTENDERS, LOAD_CORE, NEARLY_FULL, memoryMb, startNode } from "./contenders.js";
import { WORKLOADS, applyLoad, writePlan } from "./workloads.js";

export async function timed(work) {
  const start = performance.now();
  await work();
  return +(performance.now() - start).toFixed(1);
}

const accepted = (api, match) =>
  until(
    async () =>
      (await api.request("POST", `/v1/matches/m${match}/commands`, { body: { type: "ping", id: "p" } })).status === 200,
  );

/** Plays on `matches` matches at 15 commands a second each, and calls `fault` in mid-play. */
async function interrupt(contender, matches, seconds, fault) {
  const clients = () =>
    WORKLOADS.http()
      .clients()
      .filter(({ http, seat }) => http && seat < 2);
  const load = applyLoad(await writePlan(contender, { matches, clients }), seconds + 5, 15 * matches, contender.pids);
  await sleep(seconds * 1000);
  const result = await fault();
  await load;
  return result;
}

export async function recovery(seconds) {
  const contender = await CONTENDERS.combatd();
  const { host } = contender;
  const readyMs = await interrupt(contender, 1000, seconds, async () => (await host.kill(), timed(() => host.start())));
  const matches = await host.metric("matches");
  await contender.stop();
  return { readyMs, matches };
}

/** From the signal until the other two nodes host every match and one answers. */
export async function takeover(matches, signal) {
  const contender = await CONTENDERS.postgres();
  const heirs = [
    await startNode(contender.postgres, `0,${LOAD_CORE}`, NEARLY_FULL),
    await startNode(contender.postgres, `0,${LOAD_CORE}`, NEARLY_FULL),
  ];
  const ms = await interrupt(contender, matches, 6, () =>
    timed(async () => {
      contender.host.child.kill(signal);
      await until(async () => (await heirs[0].metric("matches")) + (await heirs[1].metric("matches")) === matches);
      await Promise.all([accepted(heirs[0], 0), accepted(heirs[1], matches - 1)]);
    }),
  );
  await Promise.all(heirs.map((heir) => heir.kill()));
  await contender.stop();
  return { ms };
}

export async function roundTrips(match, work) {
  const times = [];
  let working = true;
  const done = timed(work).finally(() => (working = false));
  while (working) times.push(await timed(() => match.do({ type: "ping" })));
  const allMs = await done;
  times.sort((a, b) => a - b);
  return { allMs, commandP99Ms: times[Math.floor(times.length * 0.99)], commandWorstMs: times.at(-1) };
}

export async function resumeStorm() {
  const contender = await CONTENDERS.combatd();
  const probe = await contender.host.createMatch();
  const matches = [];
  for (let n = 0; n < 500; n++) matches.push(await contender.host.createMatch({ entities: trainees(6) }));
  for (const match of matches) for (let n = 0; n < 10; n++) await match.apply(n % 2 ? "Fire" : "Water");
  await sleep(6000);
  const fromStart = {
    ...contender,
    openMatch: (n) => ({ stream: () => `${matches[n].path}/stream?token=${matches[n].spectator_token}&after=0` }),
  };
  const clients = () => Array.from({ length: 10 }, () => ({ socket: [] }));
  const plan = await writePlan(fromStart, { matches: 500, clients });
  const figures = await roundTrips(probe, () => applyLoad(plan, 0.1, 0, contender.pids));
  await contender.stop();
  return figures;
}

export async function stalledSubscribers() {
  const measure = async (count) => {
    const contender = await CONTENDERS.combatd();
    const match = await contender.host.createMatch();
    const stalled = await Promise.all(Array.from({ length: count }, () => match.stream()));
    for (const stream of stalled) stream.socket.pause();
    const backend = await match.stream({ token: KEY });
    for (let n = 0; n < 50000; n++)
      backend.send({ type: "element", entity: "p1", target: "p2", element: `Element.${n % 2 ? "Fire" : "Water"}` });
    await backend.until(() => backend.replies.length === 50000);
    const mb = memoryMb(contender.pids[0]);
    await contender.stop();
    await Promise.all(stalled.map((stream) => stream.close()));
    return mb;
  };
  return { peakMbWithNone: await measure(0), peakMbWithForty: await measure(40) };
}

// The JavaScript client, and the check of its mirror against the server.
import assert from "node:assert/strict";
import { Client } from "../../../api/client/index.js";
import { KEY, until } from "./server.js";

/** `via` is a server or a relay. */
export const clientOf = (via, token = KEY, options) => new Client({ url: via.url, token, ...options });

/** A stream that is ready, keeps what it hears, and closes when the test `t` ends. */
export async function follow(t, match, options) {
  const stream = match.stream(options);
  t.after(() => stream.close());
  const received = { event: [], snapshot: [], status: [], correction: [] };
  for (const [kind, notices] of Object.entries(received)) stream.on(kind, (notice) => notices.push(notice));
  await stream.ready;
  return Object.assign(stream, { received });
}

export function reach(stream, seq) {
  return new Promise((resolve, reject) => {
    const check = () => stream.mirror.seq >= seq && (stops.forEach((stop) => stop()), resolve());
    const stops = [stream.on("event", check), stream.on("snapshot", check)];
    stream.closed.then((error) => reject(error ?? new Error(`the stream closed before seq ${seq}`)));
    check();
  });
}

export const reopened = (stream, times = 1) =>
  until(() => stream.received.status.filter((status) => status === "open").length > times);

const sorted = (list, key) => list.toSorted((a, b) => (a[key] < b[key] ? -1 : 1));

/** Lists in one order, and without what events cannot tell: tags, and that an id in an older record has left. */
function comparable({ entities, projectiles, zones, ...match }) {
  const present = new Set(entities.map(({ id }) => id));
  const known = ({ source, target, ...rest }) => ({
    ...rest,
    ...(present.has(source) && { source }),
    ...(present.has(target) && { target }),
  });
  return {
    ...match,
    projectiles: sorted(projectiles, "instance").map(known),
    zones: sorted(zones, "instance").map(known),
    entities: Object.fromEntries(
      entities.map(({ tags, ...entity }) => [
        entity.id,
        {
          ...entity,
          cast: entity.cast && known(entity.cast),
          attributes: Object.fromEntries(Object.entries(entity.attributes).filter(([, value]) => value !== 0)),
          elements: sorted(entity.elements, "element"),
          cooldowns: sorted(entity.cooldowns, "skill"),
          effects: entity.effects.map(known),
          cues: entity.cues.map(known),
        },
      ]),
    ),
  };
}

/** The server writes six decimals, and a mirror multiplies some of them by time or speed. */
const TOLERANCE = 1e-4;

function assertAlike(mirrored, real, place) {
  const fail = () => assert.fail(`${place}: the mirror has ${JSON.stringify(mirrored)}, not ${JSON.stringify(real)}`);
  if (typeof mirrored === "number" && typeof real === "number") {
    if (!(Math.abs(mirrored - real) <= TOLERANCE)) fail();
  } else if (mirrored && real && typeof mirrored === "object" && typeof real === "object") {
    for (const key of Object.keys({ ...mirrored, ...real })) assertAlike(mirrored[key], real[key], `${place}.${key}`);
  } else if (mirrored !== real) {
    fail();
  }
}

/** The mirror must have applied just the events before the snapshot. */
export function assertMirrors(mirror, snapshot) {
  assertAlike(comparable(mirror.view(snapshot.time)), comparable(snapshot), `at ${snapshot.time} s, snapshot`);
}

/** For a match on a manual clock that nothing else is changing. Gives the server's snapshot. */
export async function assertInStep(match, ...streams) {
  const snapshot = await match.snapshot();
  for (const stream of streams) {
    await reach(stream, snapshot.seq);
    assertMirrors(stream.mirror, snapshot);
  }
  return snapshot;
}

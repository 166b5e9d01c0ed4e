// Plays a case as a backend would, and keeps what a client would see.

const END_S = 60;

export const ELEMENTS = {
  Pyro: "Element.Fire",
  Hydro: "Element.Water",
  Electro: "Element.Electric",
  Cryo: "Element.Ice",
  Anemo: "Element.Wind",
  Geo: "Element.Earth",
  Dendro: "Element.Nature",
  Physical: "Element.Physical",
  Frozen: "Status.Frozen",
  Quicken: "Status.Quicken",
  Burning: "Status.Burning",
};

// Actors stand well away, since the cases' actors take no damage.
const ACTORS_X = -100;

function setupOf({ actors = { A: {} }, targets = { T: {} } }) {
  const subject = (id, team, x, attributes) => ({ id, character: "subject", team, position: { x }, attributes });
  const actor = ([id, { atk, ...attributes }]) => subject(id, "actors", ACTORS_X, { attack: atk, ...attributes });
  const target = ([id, { x_m = 0, ...attributes }]) => subject(id, "targets", x_m, attributes);
  const entities = [...Object.entries(actors).map(actor), ...Object.entries(targets).map(target)];
  return { rules: "gauge", clock: "manual", seed: 1, entities };
}

export const coresIn = (snapshot) => snapshot.entities.filter((entity) => entity.character === "core");

async function commandsOf(step, match) {
  const { by = "A", on = ["T"], talent = 0 } = step;
  const snapshot = talent || on.includes("cores") ? await match.snapshot() : null;
  const attack = snapshot?.entities.find(({ id }) => id === by).attributes.attack ?? 0;
  const targets = on.flatMap((name) => (name === "cores" ? coresIn(snapshot).map(({ id }) => id) : name));
  return targets.map((target) => ({
    type: "element",
    entity: by,
    target,
    element: ELEMENTS[step.apply],
    amount: step.gauge || undefined,
    damage: attack * talent,
    tags: [step.crit && "Hit.Critical", step.blunt && "Hit.Blunt"].filter(Boolean),
    ...(step.icd && { icd: "standard", icd_tag: step.icd }),
  }));
}

// Each event gains `step`, the last step before it. `snapshots` holds one for each time that the case asks about.
export async function play({ given, steps, expect }, server) {
  const match = await server.createMatch(setupOf(given));
  const sampled = [...(expect.auras ?? []), ...(expect.cores ?? [])].map(({ t_s }) => t_s);
  const times = [...new Set([...steps.map(({ t_s }) => t_s), ...sampled, END_S])].sort((a, b) => a - b);
  const events = [];
  const snapshots = new Map();
  let nowMs = 0;
  let lastStep = -1;
  const send = async (command) => {
    for (const event of (await match.do(command)).events) events.push({ ...event, step: lastStep });
  };
  for (const time of times) {
    const timeMs = Math.round(time * 1000);
    if (timeMs > nowMs) await send({ type: "advance", seconds: (timeMs - nowMs) / 1000 });
    nowMs = timeMs;
    while (steps[lastStep + 1]?.t_s === time) {
      for (const command of await commandsOf(steps[++lastStep], match)) await send(command);
    }
    if (sampled.includes(time)) snapshots.set(time, await match.snapshot());
  }
  return { events, snapshots };
}

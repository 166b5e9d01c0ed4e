// All that a peer does with a command: it numbers fixed events. There are no rules, tokens or storage.
const lastSeq = new Map();

export function eventsFor(match, { id: command, type, target, element, position, facing }) {
  const events =
    type === "move"
      ? [{ type: "moved", target: "p1", position, facing }]
      : [
          { type: "element_applied", target, element, amount: 0.8 },
          { type: "cue", cue: "GameplayCue.Hit.Fire", target, magnitude: 10 },
          { type: "damage", source: "p1", target, element, amount: 10, health: 9000 },
        ];
  let seq = lastSeq.get(match) ?? 0;
  events[0].command = command;
  for (const event of events) {
    event.seq = ++seq;
    event.time = 1.25;
  }
  lastSeq.set(match, seq);
  return JSON.stringify(events);
}

// Holds what a case expects against what was seen. `format` in cases.json defines each key.
import assert from "node:assert/strict";
import { coresIn, ELEMENTS } from "./play.js";

function reactionTag(name) {
  const [, family, element] = name.match(/^(Swirl|Crystallize)(.+)$/) ?? [];
  if (family) return ELEMENTS[element].replace("Element", `Reaction.${family}`);
  return `Reaction.${{ ElectroCharged: "Electro-Charged", BloomBurst: "Bloom" }[name] ?? name}`;
}

function assertNear(actual, expected, tolerance, what) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what}: ${actual} is not within ${tolerance} of ${expected}`);
}

const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);

function checkAuras({ t_s, on, gauge }, { snapshots }, tolerance) {
  const { elements } = snapshots.get(t_s).entities.find(({ id }) => id === on);
  const seen = Object.fromEntries(elements.map(({ element, amount }) => [element, amount]));
  const wanted = Object.fromEntries(Object.entries(gauge).map(([name, amount]) => [ELEMENTS[name], amount]));
  for (const element of Object.keys({ ...seen, ...wanted })) {
    assertNear(seen[element] ?? 0, wanted[element] ?? 0, tolerance.gauge, `${element} on ${on} at ${t_s} s`);
  }
}

function checkEnd({ on, aura, t_s }, { events }, tolerance) {
  const last = ofType(events, "element_removed").findLast((e) => e.target === on && e.element === ELEMENTS[aura]);
  assert.equal(last?.remaining, 0, `${aura} on ${on} never ends`);
  assertNear(last.time, t_s, tolerance.time_s, `the end of ${aura} on ${on}`);
}

function checkDamage({ kind, on, values, each, count, first_t_s, until_s = Infinity }, { events }, tolerance) {
  const cause = kind === "Hit" ? undefined : reactionTag(kind);
  const hits = ofType(events, "damage").filter(
    (e) => e.target === on && e.cause === cause && e.amount > 0 && e.time <= until_s,
  );
  const what = `${kind} damage on ${on}`;
  if (values || count !== undefined) assert.equal(hits.length, values?.length ?? count, `the count of ${what}`);
  if (each !== undefined) assert.notEqual(hits.length, 0, `there is no ${what}`);
  if (first_t_s !== undefined) assertNear(hits[0]?.time, first_t_s, tolerance.time_s, `the time of ${what}`);
  for (const [index, { amount }] of hits.entries()) {
    const wanted = values?.[index] ?? each;
    if (wanted !== undefined) assertNear(amount, wanted, wanted * tolerance.relative, what);
  }
}

const forAll = (checkOne) => (list, seen, tolerance) => list.forEach((wanted) => checkOne(wanted, seen, tolerance));

const CHECKS = {
  auras: forAll(checkAuras),
  ends: forAll(checkEnd),
  damage: forAll(checkDamage),
  cores: forAll(({ t_s, count }, { snapshots }) => assert.equal(coresIn(snapshots.get(t_s)).length, count, "cores")),
  reactions(wanted, { events }) {
    assert.deepEqual(
      ofType(events, "reaction").map(({ step, target, reaction }) => `${step} ${target} ${reaction}`),
      wanted.map(({ step, on, name }) => `${step} ${on} ${reactionTag(name)}`),
    );
  },
  applied_steps(wanted, { events }) {
    const applied = [...ofType(events, "element_applied"), ...ofType(events, "reaction")].map(({ step }) => step);
    assert.deepEqual(new Set(applied), new Set(wanted));
  },
  shield_hp(wanted, { events }, tolerance) {
    const shard = ofType(events, "effect_applied").find(({ effect }) => effect.startsWith("Effect.Shard."));
    assertNear(shard?.magnitude, wanted, wanted * tolerance.relative, "the shard's absorption");
  },
};

export function check({ tolerance, ...expectations }, seen) {
  assert.deepEqual(ofType(seen.events, "rule_fault"), []);
  for (const [key, wanted] of Object.entries(expectations)) CHECKS[key](wanted, seen, tolerance);
}

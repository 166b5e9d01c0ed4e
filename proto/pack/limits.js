// The limits that service/base/limits.h sets: its LIMIT_TAGS is LIMIT.TAGS here.
import { readFileSync } from "node:fs";

const header = readFileSync(new URL("../../service/base/limits.h", import.meta.url), "utf8");

/** @type {Record<string, number>} */
const plainNumbers = Object.fromEntries(
  header.matchAll(/ LIMIT_(\w+) = ([\d.e]+);/g).map(([, name, value]) => [name, Number(value)]),
);

export const LIMIT = new Proxy(plainNumbers, {
  get(limits, /** @type {string} */ name) {
    if (name in limits) return limits[name];
    throw new Error(`limits.h does not set LIMIT_${name} to a plain number`);
  },
});

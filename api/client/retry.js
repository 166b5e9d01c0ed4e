// What makes trying again safe: ids, and waits that keep clients from returning together.

const FIRST_WAIT_SECONDS = 0.1;
const LONGEST_WAIT_SECONDS = 5;

/** 502 and 504 are a balancer's, and 0 is no answer at all. */
const PASSING_STATUSES = [0, 429, 502, 503, 504];

/** @param {{status: number}} problem */
export const isPassing = (problem) => PASSING_STATUSES.includes(problem.status);

/**
 * @param {number} failures how many came before this one
 * @returns {number} seconds
 */
export function backOff(failures) {
  const longest = Math.min(FIRST_WAIT_SECONDS * 2 ** failures, LONGEST_WAIT_SECONDS);
  return (longest * (1 + Math.random())) / 2;
}

/** Ids must differ but are no secret, and a plain HTTP page has no `crypto.randomUUID`. */
export function newId() {
  const half = () => Math.floor(Math.random() * 2 ** 52).toString(36);
  return `${half()}-${half()}`;
}

/**
 * The server reads "None" as no id, and would then run a repeat.
 * @param {import("./index.js").Command} command
 */
export const withId = ({ id, ...command }) => ({ ...command, id: id && id !== "None" ? id : newId() });

export const localSeconds = () => performance.now() / 1000;

/**
 * @param {number} seconds
 * @param {(value?: unknown) => void} action
 */
export const schedule = (seconds, action) => setTimeout(action, seconds * 1000);

// Safe retries: idempotency ids, and exponential backoff with jitter so that clients do not all retry at once.

const FIRST_BACKOFF_SECONDS = 0.1;
const MAX_BACKOFF_SECONDS = 5;

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** 502 and 504 come from a load balancer, and 0 means no response. */
const RETRYABLE_STATUSES = [0, 429, 502, 503, 504];

/** @param {{status: number}} problem */
export const isRetryable = (problem) => RETRYABLE_STATUSES.includes(problem.status);

/**
 * @param {number} failures how many came before this one
 * @returns {number} seconds
 */
export function backoffSeconds(failures) {
  const longest = Math.min(FIRST_BACKOFF_SECONDS * 2 ** failures, MAX_BACKOFF_SECONDS);
  return (longest * (1 + Math.random())) / 2;
}

/** Ids must be unique but need not be secret, and a plain HTTP page has no `crypto.randomUUID`. */
export function newId() {
  const half = () => Math.floor(Math.random() * 2 ** 52).toString(36);
  return `${half()}-${half()}`;
}

/**
 * The server reads "None" as no id, so a retry would run the command again.
 * @param {import("./index.js").Command} command
 */
export const withId = ({ id, ...command }) => ({ ...command, id: id && id !== "None" ? id : newId() });

export const localSeconds = () => performance.now() / 1000;

/**
 * @param {number} seconds cut to the longest that a timer holds, which is over 24 days
 * @param {(value?: unknown) => void} action
 */
export const schedule = (seconds, action) => setTimeout(action, Math.min(seconds * 1000, LONGEST_TIMER_MS));

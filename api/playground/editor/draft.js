/** @import { Client, Pack } from "../../client/index.js" */
import { CombatError } from "../../client/index.js";
import { indexPaths } from "./json-text.js";

/**
 * Uploads an edited pack under a random name, so that it never replaces one that live games use, and deletes it
 * after `use`. A match keeps the pack that it began with.
 * @template T
 * @param {Client} client
 * @param {string} text
 * @param {(merged: Pack) => T | Promise<T>} use
 */
export async function withDraft(client, text, use) {
  const name = `playground-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
  const nameSpan = indexPaths(text).get("name");
  const renamed =
    nameSpan && text[nameSpan.valueStart] === '"'
      ? `${text.slice(0, nameSpan.valueStart)}"${name}"${text.slice(nameSpan.end)}`
      : text;
  try {
    await client.putRules(name, renamed);
  } catch (error) {
    if (error instanceof CombatError) error.faults = error.faults.map((fault) => fault.replace(`${name}: `, ""));
    throw error;
  }
  try {
    return await use(await client.readRules(name, { merged: true }));
  } finally {
    await client.deleteRules(name);
  }
}

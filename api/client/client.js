/** @import * as Api from "./index.js" */
import { Mirror } from "./mirror.js";
import { historyChanged } from "./problem.js";
import { newId, withId } from "./retry.js";
import { Stream } from "./stream.js";
import { Transport, withQuery } from "./transport.js";

/**
 * @param {"matches" | "rules"} collection
 * @param {string} name
 */
function pathOf(collection, name) {
  // URL parsing removes these segments, so the request would go to another path.
  if (!name || name === "." || name === "..") throw new TypeError(`${JSON.stringify(name)} is not an id`);
  return `/v1/${collection}/${encodeURIComponent(name)}`;
}

/**
 * @param {Transport} transport
 * @param {string} id
 * @returns {Api.Match}
 */
function matchAt(transport, id) {
  const path = pathOf("matches", id);
  return {
    id,
    send: (command) => transport.request("POST", `${path}/commands`, withId(command)),
    stream: ({ mirror = new Mirror() } = {}) => new Stream(transport, path, mirror),
    snapshot: () => transport.request("GET", path),
    async *events(after = 0) {
      for (let firstEpoch; ;) {
        const { events, epoch = 0 } = await transport.request("GET", withQuery(`${path}/events`, { after }));
        if (epoch !== (firstEpoch ??= epoch)) throw historyChanged();
        if (events.length === 0) return;
        yield* events;
        after = events.at(-1).seq;
      }
    },
    previewReaction: (hit) => transport.request("GET", withQuery(`${path}/reaction`, hit)),
    result: () => transport.request("GET", `${path}/result`),
    replay: () => transport.request("GET", `${path}/replay`),
    tokens: (request = {}) => transport.request("POST", `${path}/tokens`, request),
    end: () => transport.request("DELETE", path),
    purge: async () => void (await transport.request("DELETE", withQuery(path, { purge: true }))),
  };
}

/** @implements {Api.Client} */
export class Client {
  #transport;

  /** @param {Api.ClientOptions} options */
  constructor(options) {
    this.#transport = new Transport(options);
  }

  /** @type {Api.Client["createMatch"]} */
  createMatch(setup, id = newId()) {
    return this.#transport.request("PUT", pathOf("matches", id), setup);
  }

  /** @type {Api.Client["listMatches"]} */
  listMatches(page = {}) {
    return this.#transport.request("GET", withQuery("/v1/matches", page));
  }

  /** @type {Api.Client["match"]} */
  match(id) {
    return matchAt(this.#transport, id);
  }

  /** @type {Api.Client["listRules"]} */
  async listRules() {
    return (await this.#transport.request("GET", "/v1/rules")).rules;
  }

  /** @type {Api.Client["readRules"]} */
  readRules(name, options = {}) {
    return this.#transport.request("GET", withQuery(pathOf("rules", name), options));
  }

  /** @type {Api.Client["putRules"]} */
  putRules(name, pack) {
    return this.#transport.request("PUT", pathOf("rules", name), pack);
  }

  /** @type {Api.Client["deleteRules"]} */
  deleteRules(name) {
    return this.#transport.request("DELETE", pathOf("rules", name));
  }
}

// A quiet match's latency beside matches and uploads that take all the time that they can get.
import assert from "node:assert/strict";
import { postRequest } from "../e2e/support/raw.js";
import { CHURN_PACK, bots, churners, largePack } from "../e2e/support/heavy.js";
import { KEY } from "../e2e/support/server.js";
import { connect } from "node:net";
import { CONTENDERS } from "./contenders.js";
import { WORKLOADS, applyLoad, writePlan } from "./workloads.js";

const SECONDS = 12;
const QUIET_RATE = 100;

/** Sends a command, and discards its answer unparsed, so that this process leaves the load its core. */
function sendAndDiscard(match, command) {
  const request = postRequest(`${match.path}/commands`, command, KEY).replace("\r\n", "\r\nConnection: close\r\n");
  return new Promise((resolve, reject) => {
    const socket = connect(match.api.port, "127.0.0.1").on("error", reject).on("close", resolve);
    socket.once("data", (head) => assert.match(head.toString("latin1", 0, 12), /200$/)).write(request);
  });
}

async function createMany(api, count, setup) {
  const matches = [];
  while (matches.length < count) matches.push(await api.createMatch(setup));
  return matches;
}

/** Each prepares a node, and gives the requests to keep repeating during the trial. */
export const NEIGHBOURS = {
  async timers(api) {
    await api.ok("PUT", "/v1/rules/churn", { body: CHURN_PACK });
    await createMany(api, 5, churners(1024));
    return [];
  },
  async advances(api) {
    const matches = await createMany(api, 12, bots(1024));
    return matches.map((match) => () => sendAndDiscard(match, { type: "advance", seconds: 1 }));
  },
  async "long advances"(api) {
    const matches = await createMany(api, 12, bots(1024));
    return matches.map((match) => () => sendAndDiscard(match, { type: "advance", seconds: 3600 }));
  },
  uploads(api) {
    const body = JSON.stringify(largePack("large"));
    return [() => api.ok("PUT", "/v1/rules/large", { body })];
  },
};

export async function quietMatchBeside(name) {
  const contender = await CONTENDERS.combatd();
  try {
    const plan = await writePlan(contender, { ...WORKLOADS.http(QUIET_RATE), matches: 1 });
    let running = true;
    let answered = 0;
    const repeating = (await NEIGHBOURS[name](contender.host)).map(async (request) => {
      for (; running; answered++) await request();
    });
    const figures = await applyLoad(plan, SECONDS, QUIET_RATE, contender.pids);
    running = false;
    const answeredInTrial = answered;
    await Promise.all(repeating);
    return { ...figures, answeredInTrial, running: await contender.host.metric("matches") };
  } finally {
    await contender.stop();
  }
}

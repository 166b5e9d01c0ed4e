// Every case of cases.json, through the real server's HTTP API.
import { test } from "node:test";
import { startServer } from "../e2e/support/server.js";
import gauge from "./cases.json" with { type: "json" };
import { check } from "./check.js";
import { play } from "./play.js";

test("the gauge pack meets its cases", { concurrency: 16 }, async (t) => {
  const server = await startServer(t);
  const run = (one) => t.test(`${one.id}: ${one.description}`, async () => check(one.expect, await play(one, server)));
  await Promise.all(gauge.cases.map(run));
});

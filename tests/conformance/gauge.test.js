// Every case of cases.json, through the real server's HTTP API.
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startServer } from "../e2e/support/server.js";
import { check } from "./check.js";
import { play } from "./play.js";

const { cases } = JSON.parse(readFileSync(new URL("cases.json", import.meta.url), "utf8"));

test("the gauge pack meets its cases", { concurrency: 16 }, async (t) => {
  const server = await startServer(t);
  const run = (one) => t.test(`${one.id}: ${one.description}`, async () => check(one.expect, await play(one, server)));
  await Promise.all(cases.map(run));
});

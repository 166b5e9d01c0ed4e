// The shipped alert rules, run by promtool and checked against a real node's metrics.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import YAML from "yaml";
import { ROOT, scratchFolder, startServer } from "../support/server.js";

const RULES_FILE = path.join(ROOT, "deploy/alerts.yaml");
const RULES = YAML.parse(readFileSync(RULES_FILE, "utf8")).groups.flatMap(({ rules }) => rules);

/** Of 100 observations a minute, `slow` are past the bucket `le`. */
const histogram = (name, le, slow) => ({
  [`${name}_bucket{le="0.001"}`]: `0+${100 - slow}x90`,
  [`${name}_bucket{le="${le}"}`]: `0+${100 - slow}x90`,
  [`${name}_bucket{le="4"}`]: "0+100x90",
  [`${name}_bucket{le="+Inf"}`]: "0+100x90",
});

// Each has a sample a minute, in promtool's notation, and the one alert that is firing after 90 minutes, if any.
const CASES = [
  ["NodeDown", { up: "1x85 0x5" }],
  [null, { up: "1x89 0" }],
  ["NodeNotReady", { combatd_ready: "1x85 0x5" }],
  [null, { combatd_ready: "1x89 0" }],
  ["LinkDown", { combatd_links_down: "0x85 1x5" }],
  [null, { combatd_links_down: "0x89 1" }],
  ["LinksUnstable", { combatd_links_lost_total: "0+1x90" }],
  [null, { combatd_links_lost_total: "0x80 0+2x4 8x5" }],
  ["ShortOfSpace", { combatd_short_of_space: "0x89 1" }],
  [null, { combatd_short_of_space: "1x89 0" }],
  ["HistoryLost", { combatd_lost_history_total: "0x60 2x30" }],
  ["HistoryLost", { combatd_lost_history_total: "_x80 2x10" }],
  [null, { combatd_lost_history_total: "_x10 2x80" }],
  ["StoreFailing", { combatd_store_failures_total: "0x85 1x5" }],
  [null, { combatd_store_failures_total: "0x60 1x30" }],
  ["SlowCommits", histogram("combatd_commit_duration_seconds", 0.25, 5)],
  [null, histogram("combatd_commit_duration_seconds", 0.25, 0)],
  ["LoopLag", histogram("combatd_loop_lag_seconds", 0.066, 5)],
  [null, histogram("combatd_loop_lag_seconds", 0.066, 0)],
  ["RefusingCommands", { 'combatd_commands_total{outcome="overloaded"}': "0+5x90" }],
  ["RefusingCommands", { 'combatd_commands_total{outcome="unavailable"}': "0+5x90" }],
  [null, { 'combatd_commands_total{outcome="unavailable"}': "1x88 50x2" }],
  [null, { 'combatd_commands_total{outcome="forbidden"}': "0+5x90" }],
  ["HistoryRemovedEarly", { combatd_history_removed_early_total: "0x60 3x30" }],
  [null, { combatd_history_removed_early_total: "0x10 3x80" }],
  ["WebhookBacklog", { combatd_webhook_backlog: "1x90", combatd_webhook_deliveries_total: "7x90" }],
  ["WebhookBacklog", { combatd_webhook_backlog: "0+20x90", combatd_webhook_deliveries_total: "0+9x90" }],
  [null, { combatd_webhook_backlog: "5x90", combatd_webhook_deliveries_total: "0+9x90" }],
  ["MixedVersions", { 'combatd_build_info{version="1"}': "1x90", 'combatd_build_info{version="2"}': "1x90" }],
  [null, { 'combatd_build_info{version="1"}': "1x90", 'combatd_build_info{version="2"}': "_x60 1x30" }],
];

function promtool(...args) {
  const { status, stdout, stderr } = spawnSync(path.join(ROOT, "build/tools/usr/bin/promtool"), args);
  assert.equal(status, 0, `${stdout}${stderr}`);
}

function assertFiring(cases) {
  const scraped = (series) => series.replace(/\{|$/, '{job="combatd",instance="a",').replace(/,$/, "}");
  const tests = cases.map(([alert, samples]) => ({
    name: JSON.stringify(samples),
    interval: "1m",
    input_series: Object.entries(samples).map(([series, values]) => ({ series: scraped(series), values })),
    promql_expr_test: [
      {
        expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
        eval_time: "90m",
        exp_samples: alert ? [{ labels: `{alertname="Combatd${alert}"}`, value: 1 }] : [],
      },
    ],
  }));
  const file = path.join(scratchFolder(), "cases.yaml");
  writeFileSync(file, YAML.stringify({ rule_files: [RULES_FILE], tests }));
  promtool("test", "rules", file);
}

test("each alert fires on its fault, and not on a brief or past one", () => {
  promtool("check", "rules", "--lint-fatal", RULES_FILE);
  assert.deepEqual(
    new Set(CASES.flatMap(([alert]) => (alert ? `Combatd${alert}` : []))),
    new Set(RULES.map(({ alert }) => alert)),
  );
  assertFiring(CASES);
});

test("a node has every metric that the rules name, and a healthy one raises no alert", async (t) => {
  const server = await startServer(t);
  const lines = (await server.request("GET", "/metrics")).text.match(/^combatd_.*/gm).map((line) => line.split(" "));
  const names = new Set(lines.map(([series]) => series.split("{")[0]));
  assert.deepEqual(new Set(RULES.flatMap(({ expr }) => expr.match(/combatd_\w+/g) ?? [])).difference(names), new Set());
  assertFiring([[null, Object.fromEntries(lines.map(([series, value]) => [series, `${value}+0x90`]))]]);
});

test("the manual lists every alert", () => {
  const manual = readFileSync(path.join(ROOT, "docs/serving.md"), "utf8");
  assert.deepEqual(new Set(manual.match(/Combatd[A-Z]\w+/g)), new Set(RULES.map(({ alert }) => alert)));
});

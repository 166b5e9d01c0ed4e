// The command line: help, mistakes and input files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, Server, freePort, runProgram, scratchFolder, startServer } from "../support/server.js";

test("every subcommand has help, and a mistake gets a clear message", () => {
  const names = [...runProgram(["--help"]).stdout.matchAll(/^ {2}(\w+)/gm)].map((line) => line[1]);
  assert.deepEqual([...names].sort(), ["backup", "check", "import", "replay", "serve", "simulate", "token"]);
  for (const name of names) assert.match(runProgram([name, "--help"]).stdout, new RegExp(`combatd ${name}`));
  assert.match(runProgram(["--version"]).stdout, /^combatd \d+\.\d+\.\d+\n$/);
  const mistakes = [
    [["serv"], /nearest is "serve"/],
    [["serve", "--listen", "8080"], /HOST:PORT/],
    [["serve", "--store", "postgresql://x"], /--advertise/],
    [["serve", "--history-days", "-1"], /--history-days/],
    [["serve", "--history-days", "1000000"], /--history-days: must be from 0 to 100000$/m],
    [["serve", "--history-mb", "1e11"], /--history-mb: must be from 0 to 10000000000$/m],
    [["serve", "--history-mb", "10GB"], /--history-mb: must be from 0 to/],
    [["serve", "--idle-timeout", "1e10"], /--idle-timeout: must be from 1 to 1000000000$/m],
    [["serve", "--max-matches", "0"], /--max-matches: must be from 1 to/],
    [["serve", "--player-rate", "0"], /--player-rate: must be from 1 to/],
    [["serve", "--lease", "nan"], /--lease: must be from 0.5 to 600/],
    [["serve", "--lisen", "x"], /--lisen/],
    [["token", "--match", "m"], /--instance/],
  ];
  for (const [args, message] of mistakes) {
    const { status, stderr } = runProgram(args);
    assert.ok(status === 2 && message.test(stderr), stderr);
  }
});

test("a port that is taken is named", async (t) => {
  const { port } = await startServer(t);
  await assert.rejects(new Server({ port }).start(), /cannot listen on 127\.0\.0\.1:\d+: Address already in use/);
});

test("the manual has every flag of serve, with its default", () => {
  const manual = readFileSync(path.join(ROOT, "docs/serving.md"), "utf8").split("\n");
  const flags = [...runProgram(["serve", "--help"]).stdout.matchAll(/^ {2}(--[\w-]+).*?(?:\(([\d.:]+)\))?$/gm)];
  assert.ok(flags.length > 10);
  for (const [, flag, usual] of flags) {
    const row = manual.find((line) => line.startsWith("|") && line.split("|")[1].includes(`\`${flag} `));
    assert.ok(row, `${flag} is not in the manual`);
    if (usual) assert.equal(row.split("|")[2].replace(/[ ,`]/g, ""), usual, flag);
  }
});

test("a webhook's URL that nothing could be posted to is refused at the start", async (t) => {
  for (const url of [
    "http://",
    "http:///results",
    "http://:80/",
    "http://127.0.0.1/a b",
    "ftp://127.0.0.1/",
    "results",
  ]) {
    const starting = new Server({ args: ["--webhook", url] }).start();
    await assert.rejects(
      starting.then((server) => server.stop()),
      /--webhook: must be an http or https URL/,
      url,
    );
  }
  await startServer(t, {
    args: ["--webhook", `HTTPS://user:secret@127.0.0.1:${await freePort()}/results?from=combatd`],
  });
});

test("subcommands read standard input, and name a file that they cannot read", () => {
  const input = `${" ".repeat(200000)}{"rules": "arena"}`;
  assert.match(runProgram(["simulate", "-", "--runs", "2"], { input }).stdout, /^runs: 2$/m);
  const folder = scratchFolder();
  for (const args of [["simulate"], ["replay"], ["import", "--name", "mine"]]) {
    for (const [file, cause] of [
      [path.join(folder, "missing"), "No such file or directory"],
      [folder, "Is a directory"],
    ]) {
      const { status, stderr } = runProgram([...args, file]);
      assert.deepEqual([status, stderr], [1, `combatd: cannot read ${file}: ${cause}\n`]);
    }
  }
});

// docs/rules.md, as written: a json block that names a file is saved, and a console block is run.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, runProgram, scratchFolder } from "../support/server.js";

const manual = readFileSync(path.join(ROOT, "docs/rules.md"), "utf8");
const blocks = [...manual.matchAll(/^```(\w*) ?(\S*)\n(.*?)^```$/gms)];

test("the rules manual's examples give what it shows", async (t) => {
  process.chdir(scratchFolder());
  assert.ok(blocks.length > 10);
  for (const [, language, file, text] of blocks) {
    if (language === "json") {
      writeFileSync(file, text);
      continue;
    }
    const [, command, shown] = text.match(/^\$ combatd (.*?)\n(.*)$/s);
    await t.test(command, () => {
      const { stdout, stderr } = runProgram(command.split(" "));
      // The manual leaves out the table of totals, which follows an empty line.
      assert.equal((stdout + stderr).split(/(?<=\n)\n/)[0], shown);
    });
  }
});

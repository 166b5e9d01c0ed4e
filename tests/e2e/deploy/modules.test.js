// The build holds each module to the dependencies that CMakeLists.txt gives it.
import assert from "node:assert/strict";
import { globSync, rmSync, writeFileSync } from "node:fs";
import { before, test } from "node:test";
import { SourceCopy } from "../support/source-copy.js";

const source = new SourceCopy();

// Each module keeps its headers and gets one empty source, so that the builds are quick.
before(async () => {
  for (const file of globSync(source.pathOf("service/*/**/*.c"))) rmSync(file);
  for (const folder of globSync(source.pathOf("service/*/"))) writeFileSync(`${folder}/trial.c`, "");
  await source.configure();
});

function buildRuntimeWith(headers) {
  writeFileSync(source.pathOf("service/runtime/trial.c"), headers.map((header) => `#include ${header}\n`).join(""));
  return source.build("runtime");
}

test("a module may include its own headers, and the public ones of what it uses", () =>
  assert.doesNotReject(
    buildRuntimeWith(['"runtime/call.h"', '"store/store.h"', '"engine/battle.h"', "<sys/types.h>"]),
  ));

test("any other include fails the build, and is named", async () => {
  const forbidden = {
    "a module above": '"host/host.h"',
    "a module beside it": '"import/import.h"',
    "a private header": '"store/store_state.h"',
    "a header in another module's subfolder": '"engine/core/state.h"',
    "a relative path": '"../host/host.h"',
    "angle brackets": "<host/host.h>",
  };
  await assert.rejects(buildRuntimeWith(Object.values(forbidden)), ({ stderr }) => {
    for (const [what, header] of Object.entries(forbidden))
      assert.ok(stderr.includes(`trial.c: error: the module runtime may not include ${header}`), `${what}: ${stderr}`);
    return true;
  });
});

// Writes every generated file. With --check it writes nothing, and fails if a committed file is out of date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { formatted, ROOT } from "./files.js";
import { protocolFiles } from "./protocol/index.js";
import { packFiles } from "./pack/index.js";

/**
 * Each runs once the files of those before it are written: openapi.yaml takes its `Pack` from rules.schema.json.
 * @type {(() => import("./files.js").GeneratedFile[])[]}
 */
const GENERATORS = [packFiles, protocolFiles];

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;

for (const file of GENERATORS.values().flatMap((generate) => generate())) {
  const target = path.join(ROOT, file.path);
  const text = await formatted(file);
  if (existsSync(target) && readFileSync(target, "utf8") === text) continue;
  if (check) {
    console.error(`${file.path} is out of date: run node proto/generate/index.js`);
    process.exitCode = 1;
  } else {
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, text);
    console.log(`wrote ${file.path}`);
  }
}

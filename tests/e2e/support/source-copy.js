// A scratch copy of the source, for tests that change it and build it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import YAML from "yaml";
import { ROOT, scratchFolder } from "./server.js";

const FILES = [".clang-format", ".prettierrc.json", "CMakeLists.txt", "README.md"];
const FOLDERS = ["api", "deploy", "docs", "proto", "service", "tests"];

export class SourceCopy {
  folder = scratchFolder();

  constructor() {
    const filter = (file) => path.basename(file) !== "node_modules";
    for (const name of [...FILES, ...FOLDERS])
      cpSync(path.join(ROOT, name), this.pathOf(name), { recursive: true, filter });
    symlinkSync(path.join(ROOT, "tests/node_modules"), this.pathOf("tests/node_modules"));
  }

  pathOf(file) {
    return path.join(this.folder, file);
  }

  /** `replacement` is as for String.replace. */
  replace(file, pattern, replacement) {
    const text = readFileSync(this.pathOf(file), "utf8");
    assert.ok(pattern.test(text), `${file} no longer has ${pattern}`);
    writeFileSync(this.pathOf(file), text.replace(pattern, replacement));
  }

  /** `change` alters the parsed file in place. */
  changeYaml(file, change) {
    const parsed = YAML.parse(readFileSync(this.pathOf(file), "utf8"));
    change(parsed);
    writeFileSync(this.pathOf(file), YAML.stringify(parsed));
  }

  run(command, ...args) {
    return promisify(execFile)(command, args, { cwd: this.folder });
  }

  /** For the quickest build: no optimisation and no debugging symbols. */
  configure() {
    const flags = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=-O0"];
    return this.run("cmake", "-B", "build", "-G", "Unix Makefiles", ...flags);
  }

  build(target) {
    return this.run("cmake", "--build", "build", "-t", target, "-j", `${availableParallelism()}`);
  }
}

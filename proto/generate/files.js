// Reads the generators' inputs, and formats their outputs as the project's checks demand.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

/**
 * @typedef {object} GeneratedFile
 * @property {string} path From the top of the repository.
 * @property {string} text
 */

export const ROOT = path.join(import.meta.dirname, "../..");

// The project's npm packages are installed in tests/.
const require = createRequire(path.join(ROOT, "tests/package.json"));
/** @type {typeof import("prettier")} */
const prettier = require("prettier");
/** @type {typeof import("yaml")} */
export const YAML = require("yaml");

/** @param {string} file From the top of the repository. */
export const readText = (file) => readFileSync(path.join(ROOT, file), "utf8");

/**
 * The sentence with which a generated file begins.
 * @param {string} source The file or folder to edit instead.
 */
export const notice = (source) => `Generated from ${source} by proto/generate/index.js. Do not edit.`;

/**
 * C goes through clang-format, and JavaScript, TypeScript and JSON through Prettier. Anything else stays as it is.
 * @param {GeneratedFile} file
 */
export async function formatted({ path: file, text }) {
  const filepath = path.join(ROOT, file);
  if (/\.[ch]$/.test(file))
    return execFileSync("clang-format-22", [`--assume-filename=${filepath}`], { input: text, encoding: "utf8" });
  if (/\.(js|ts|json)$/.test(file))
    return prettier.format(text, { ...(await prettier.resolveConfig(filepath)), filepath });
  return text;
}

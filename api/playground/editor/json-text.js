// JSON as text: pretty-printing, and finding the paths that faults name.

const LINE_LENGTH = 76;

/** @typedef {{start: number, end: number}} Span */

/**
 * @param {any} value
 * @param {(value: any, keyWidth: number) => string} write
 */
function partsOf(value, write) {
  if (Array.isArray(value)) return { open: "[", close: "]", items: value.map((item) => write(item, 0)) };
  const items = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}: ${write(inner, key.length + 4)}`);
  return { open: "{", close: "}", items };
}

/**
 * Pretty-prints, keeping on one line whatever fits.
 * @param {any} value
 * @returns {string}
 */
export function formatJson(value, indent = "", keyWidth = 0) {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = `${indent}  `;
  const { open, close, items } = partsOf(value, (item, itemKeyWidth) => formatJson(item, inner, itemKeyWidth));
  const line = open + items.join(", ") + close;
  const fits = indent.length + keyWidth + line.length <= LINE_LENGTH && !line.includes("\n");
  return fits ? line : `${open}\n${items.map((item) => inner + item).join(",\n")}\n${indent}${close}`;
}

/**
 * Maps each path, such as `reactions[2].cue`, to its span in the text: from its key to the first token of its value.
 * @param {string} text
 * @returns {Map<string, Span & {valueStart: number}>}
 */
export function indexPaths(text) {
  const spans = new Map();
  /** @type {{path: string, isList: boolean, count: number, key?: RegExpExecArray}[]} */
  const open = [];
  for (const token of text.matchAll(/"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s,:{}[\]"]+/g)) {
    const parent = open.at(-1);
    if (token[0] === "}" || token[0] === "]") {
      open.pop();
    } else if (parent && !parent.isList && !parent.key) {
      parent.key = token;
    } else {
      const step = parent?.key
        ? `.${parent.key[0].slice(1, -1).replaceAll(/\\(.)/g, "$1")}`
        : parent
          ? `[${parent.count++}]`
          : "";
      const path = `${parent?.path ?? ""}${step}`.replace(/^\./, "");
      const start = (parent?.key ?? token).index;
      spans.set(path, { start, valueStart: token.index, end: token.index + token[0].length });
      if (parent) parent.key = undefined;
      if (token[0] === "{" || token[0] === "[") open.push({ path, isList: token[0] === "[", count: 0 });
    }
  }
  return spans;
}

/**
 * @param {string} text
 * @param {string[]} faults each as `path: cause`
 * @returns {(Span | undefined)[]} undefined for a fault in a row of the parent pack
 */
export function faultSpans(text, faults) {
  const spans = indexPaths(text);
  return faults.map((fault) => {
    const line = Number(/^line (\d+), column/.exec(fault)?.[1]);
    if (line) {
      const lines = text.split("\n").slice(0, line);
      const end = lines.join("\n").length;
      return { start: end - lines[lines.length - 1].trimStart().length, end };
    }
    let path = fault.slice(0, fault.indexOf(": "));
    if (path.includes(" of the parent")) return undefined;
    while (path && !spans.has(path)) path = path.slice(0, Math.max(path.lastIndexOf("."), path.lastIndexOf("["), 0));
    return spans.get(path);
  });
}

// JSON as text: laid out for reading, and searched for the places that faults name.

const LINE_LENGTH = 76;

/** @typedef {{start: number, end: number}} Span */

/**
 * @param {any} value
 * @param {(value: any, lead: number) => string} write
 */
function partsOf(value, write) {
  if (Array.isArray(value)) return { open: "[", close: "]", items: value.map((item) => write(item, 0)) };
  const items = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}: ${write(inner, key.length + 4)}`);
  return { open: "{", close: "}", items };
}

/**
 * Puts on one line whatever fits.
 * @param {any} value
 * @returns {string}
 */
export function layOut(value, indent = "", lead = 0) {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = `${indent}  `;
  const { open, close, items } = partsOf(value, (item, before) => layOut(item, inner, before));
  const line = open + items.join(", ") + close;
  const fits = indent.length + lead + line.length <= LINE_LENGTH && !line.includes("\n");
  return fits ? line : `${open}\n${items.map((item) => inner + item).join(",\n")}\n${indent}${close}`;
}

/**
 * Where each place, such as `reactions[2].cue`, is in a text: from its key to the first token of its value.
 * @param {string} text
 * @returns {Map<string, Span & {valueStart: number}>}
 */
export function placesIn(text) {
  const places = new Map();
  /** @type {{place: string, isList: boolean, count: number, key?: RegExpExecArray}[]} */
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
      const place = `${parent?.place ?? ""}${step}`.replace(/^\./, "");
      const start = (parent?.key ?? token).index;
      places.set(place, { start, valueStart: token.index, end: token.index + token[0].length });
      if (parent) parent.key = undefined;
      if (token[0] === "{" || token[0] === "[") open.push({ place, isList: token[0] === "[", count: 0 });
    }
  }
  return places;
}

/**
 * @param {string} text
 * @param {string[]} faults each as `place: cause`
 * @returns {(Span | undefined)[]} none for a fault in a parent's row
 */
export function spansOf(text, faults) {
  const places = placesIn(text);
  return faults.map((fault) => {
    const line = Number(/^line (\d+), column/.exec(fault)?.[1]);
    if (line) {
      const lines = text.split("\n").slice(0, line);
      const end = lines.join("\n").length;
      return { start: end - lines[lines.length - 1].trimStart().length, end };
    }
    let place = fault.slice(0, fault.indexOf(": "));
    if (place.includes(" of the parent")) return undefined;
    while (place && !places.has(place))
      place = place.slice(0, Math.max(place.lastIndexOf("."), place.lastIndexOf("["), 0));
    return places.get(place);
  });
}

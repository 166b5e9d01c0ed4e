// The pack's reactions, as a table of what is attached against what is applied.
/** @import { Pack } from "../client/index.js" */
/** @import { Row } from "./pack.js" */
import { byId, make, tinted } from "./dom.js";
import { layOut } from "./json-text.js";
import { elementColor, label } from "./looks.js";
import { elementsOf, reactionsOf, tagMatches } from "./pack.js";

const DEFAULT_MULTIPLIER = 1.5;

/**
 * @param {Row} row
 * @param {Row} existing
 * @param {Row} applied
 */
function meets(row, existing, applied) {
  if (row.applied === "any") return tagMatches(existing.tag, row.existing) && !applied.status;
  const forward = tagMatches(existing.tag, row.existing) && tagMatches(applied.tag, row.applied);
  return forward || (row.symmetric && tagMatches(existing.tag, row.applied) && tagMatches(applied.tag, row.existing));
}

/** @param {Row} row */
function entryFor({ reaction, damage_multiplier: multiplier = DEFAULT_MULTIPLIER, when }) {
  const strength = typeof multiplier === "number" ? `×${multiplier}` : "×ƒ";
  const note = [multiplier !== 1 && strength, when && "if…"].filter(Boolean).join(" ");
  return make("span", {}, label(reaction), note && make("small", {}, note));
}

/**
 * @param {Row[]} rows
 * @param {Row} existing
 * @param {Row} applied
 */
function cellFor(rows, existing, applied) {
  if (rows.length === 0) return make("td");
  const title = `${label(applied.tag)} on ${label(existing.tag)}`;
  const onclick = () =>
    byId("matrix-rows").replaceChildren(make("h3", {}, title), ...rows.map((row) => make("pre", {}, layOut(row))));
  const entries = new Map(rows.map((row) => [row.reaction, entryFor(row)]));
  const button = tinted(make("button", { title, onclick }, ...entries.values()), elementColor(applied.tag));
  button.style.setProperty("--other-tint", elementColor(existing.tag));
  return make("td", {}, button);
}

/** @param {Pack} pack */
export function showMatrix(pack) {
  const rows = reactionsOf(pack).filter(({ silent }) => !silent);
  const elements = elementsOf(pack).filter(({ hidden }) => !hidden);
  const columns = elements.filter(({ status }) => !status);
  /** @type {(element: Row, scope: string) => HTMLElement} */
  const heading = ({ tag }, scope) => tinted(make("th", { scope, title: tag }, label(tag)), elementColor(tag));
  /** @param {Row} existing */
  const lineFor = (existing) => {
    const cells = columns.map((applied) =>
      cellFor(
        rows.filter((row) => meets(row, existing, applied)),
        existing,
        applied,
      ),
    );
    return make("tr", {}, heading(existing, "row"), ...cells);
  };
  byId("matrix").replaceChildren(
    make("thead", {}, make("tr", {}, make("td"), ...columns.map((element) => heading(element, "col")))),
    make("tbody", {}, ...elements.filter(({ attaches }) => attaches !== false).map(lineFor)),
  );
  byId("matrix-rows").replaceChildren();
}

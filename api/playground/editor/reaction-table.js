// The pack's reactions as a table, with a row for each attached element and a column for each applied one.
/** @import { Pack } from "../../client/index.js" */
/** @import { PackObject } from "../pack/index.js" */
import { elementsOf, reactionsOf, tagMatches } from "../pack/index.js";
import { byId, createElement, displayName, elementColor, withTint } from "../ui/index.js";
import { formatJson } from "./json-text.js";

const DEFAULT_MULTIPLIER = 1.5;

/**
 * @param {PackObject} row
 * @param {PackObject} existing
 * @param {PackObject} applied
 */
function matchesPair(row, existing, applied) {
  if (row.applied === "any") return tagMatches(existing.tag, row.existing) && !applied.status;
  const forward = tagMatches(existing.tag, row.existing) && tagMatches(applied.tag, row.applied);
  return forward || (row.symmetric && tagMatches(existing.tag, row.applied) && tagMatches(applied.tag, row.existing));
}

/** @param {PackObject} row */
function entryFor({ reaction, damage_multiplier: multiplier = DEFAULT_MULTIPLIER, when }) {
  const strength = typeof multiplier === "number" ? `×${multiplier}` : "×ƒ";
  const note = [multiplier !== 1 && strength, when && "if…"].filter(Boolean).join(" ");
  return createElement("span", {}, displayName(reaction), note && createElement("small", {}, note));
}

/**
 * @param {PackObject[]} rows
 * @param {PackObject} existing
 * @param {PackObject} applied
 */
function cellFor(rows, existing, applied) {
  if (rows.length === 0) return createElement("td");
  const title = `${displayName(applied.tag)} on ${displayName(existing.tag)}`;
  const onclick = () =>
    byId("reaction-rules").replaceChildren(
      createElement("h3", {}, title),
      ...rows.map((row) => createElement("pre", {}, formatJson(row))),
    );
  const entries = new Map(rows.map((row) => [row.reaction, entryFor(row)]));
  const button = withTint(createElement("button", { title, onclick }, ...entries.values()), elementColor(applied.tag));
  button.style.setProperty("--other-tint", elementColor(existing.tag));
  return createElement("td", {}, button);
}

/** @param {Pack} pack */
export function showReactionTable(pack) {
  const rows = reactionsOf(pack).filter(({ silent }) => !silent);
  const elements = elementsOf(pack).filter(({ hidden }) => !hidden);
  const columns = elements.filter(({ status }) => !status);
  /** @type {(element: PackObject, scope: string) => HTMLElement} */
  const heading = ({ tag }, scope) =>
    withTint(createElement("th", { scope, title: tag }, displayName(tag)), elementColor(tag));
  /** @param {PackObject} existing */
  const tableRowFor = (existing) => {
    const cells = columns.map((applied) =>
      cellFor(
        rows.filter((row) => matchesPair(row, existing, applied)),
        existing,
        applied,
      ),
    );
    return createElement("tr", {}, heading(existing, "row"), ...cells);
  };
  byId("reaction-table").replaceChildren(
    createElement(
      "thead",
      {},
      createElement("tr", {}, createElement("td"), ...columns.map((element) => heading(element, "col"))),
    ),
    createElement("tbody", {}, ...elements.filter(({ attaches }) => attaches !== false).map(tableRowFor)),
  );
  byId("reaction-rules").replaceChildren();
}

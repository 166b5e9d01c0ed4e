/** @import { Result } from "../../client/index.js" */
import { byId, createElement, formatNumber, formatTime, showScreen, teamColor, withTint } from "../ui/index.js";

const COLUMNS = /** @type {const} */ ([
  ["damage_dealt", "Dealt"],
  ["damage_taken", "Taken"],
  ["healing", "Healed"],
  ["reactions", "Reactions"],
  ["kills", "Kills"],
  ["deaths", "Deaths"],
  ["assists", "Assists"],
]);

/**
 * @param {Result} result
 * @param {string} self
 */
export function showResult({ winner, cause, time, entities }, self) {
  const ownTeam = entities.find(({ id }) => id === self)?.team;
  const teams = [...new Set(entities.map(({ team }) => team))].map((name) => ({ name }));
  const reason = cause === "deleted" ? "ended by the backend" : cause.replaceAll("_", " ");
  byId("outcome").textContent = winner === null ? "No winner" : winner === ownTeam ? "Victory" : "Defeat";
  byId("outcome-cause").textContent = `After ${formatTime(time)}: ${reason}${winner === null ? "" : ` for ${winner}`}.`;
  byId("statistics").replaceChildren(
    createElement(
      "tr",
      {},
      createElement("td"),
      ...COLUMNS.map(([, title]) => createElement("th", { scope: "col" }, title)),
    ),
    ...entities.map((entity) => {
      const name = createElement("th", { scope: "row" }, entity.id, " ", createElement("small", {}, entity.character));
      const cells = COLUMNS.map(([key]) => createElement("td", {}, formatNumber(entity[key])));
      return createElement("tr", {}, withTint(name, teamColor({ teams }, entity.team)), ...cells);
    }),
  );
  showScreen("result");
}

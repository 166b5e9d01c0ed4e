/** @import { Result } from "../client/index.js" */
import { byId, make, showScreen, tinted } from "./dom.js";
import { formatNumber, formatTime, teamColor } from "./looks.js";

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
  const own = entities.find(({ id }) => id === self)?.team;
  const teams = [...new Set(entities.map(({ team }) => team))].map((name) => ({ name }));
  const how = cause === "deleted" ? "ended by the backend" : cause.replaceAll("_", " ");
  byId("outcome").textContent = winner === null ? "No winner" : winner === own ? "Victory" : "Defeat";
  byId("outcome-cause").textContent = `After ${formatTime(time)}: ${how}${winner === null ? "" : ` for ${winner}`}.`;
  byId("statistics").replaceChildren(
    make("tr", {}, make("td"), ...COLUMNS.map(([, title]) => make("th", { scope: "col" }, title))),
    ...entities.map((entity) => {
      const name = make("th", { scope: "row" }, entity.id, " ", make("small", {}, entity.character));
      const cells = COLUMNS.map(([key]) => make("td", {}, formatNumber(entity[key])));
      return make("tr", {}, tinted(name, teamColor({ teams }, entity.team)), ...cells);
    }),
  );
  showScreen("result");
}

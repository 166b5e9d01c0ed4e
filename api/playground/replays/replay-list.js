/** @import { Client, Match } from "../../client/index.js" */
import { actionHandler, byId, createElement } from "../ui/index.js";

const MAX_LISTED = 50;
/** The API's largest page of matches. */
const PAGE_SIZE = 1000;

/**
 * Lists the matches that ended most recently.
 * @param {Client} client
 * @param {(match: Match) => Promise<void>} onChoose
 */
export async function showReplayList(client, onChoose) {
  const { matches } = await client.listMatches({ limit: PAGE_SIZE });
  const ended = matches
    .filter(({ state }) => state === "ended")
    .sort((a, b) => `${b.ended}`.localeCompare(`${a.ended}`));
  byId("replays").replaceChildren(
    ...ended.slice(0, MAX_LISTED).map(({ id, rules, ended }) => {
      const onclick = actionHandler(() => onChoose(client.match(id)));
      const when = createElement("time", {}, new Date(`${ended}`).toLocaleString());
      const parts = [createElement("strong", {}, rules), createElement("small", {}, id), when];
      return createElement("li", {}, createElement("button", { onclick }, ...parts));
    }),
  );
}

/** @import { Match, Pack, Stream } from "../../client/index.js" */
import { hitsOf } from "../pack/index.js";
import { showToast } from "../ui/index.js";

/**
 * Confirms `reported` hits, as a game's backend would. This arena has no walls, so each one reaches its target.
 * @param {Stream} stream
 * @param {Match} backend
 * @param {Pack} pack
 */
export function reportHits(stream, backend, pack) {
  stream.on("event", (event) => {
    if (event.type !== "skill_started" || !event.target) return;
    const { source: entity, cast, target } = event;
    const character = stream.view().entities.find(({ id }) => id === entity)?.character;
    hitsOf(pack, character, event).forEach(({ reported }, hit) => {
      if (!reported) return;
      // The cast may be over by the time that the report arrives.
      backend
        .send({ type: "hit", entity, cast, hit, targets: [target] })
        .catch((error) => error.status === 409 || showToast(error));
    });
  });
}

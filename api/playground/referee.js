/** @import { Match, Pack, Stream } from "../client/index.js" */
import { notify } from "./dom.js";
import { hitsOf } from "./pack.js";

/**
 * Does a game backend's job for reported hits. This arena has no walls, so each one reaches its target.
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
        .catch((error) => error.status === 409 || notify(error));
    });
  });
}

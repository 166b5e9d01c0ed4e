// A live match, from a player's seat.
/** @import { Match, Pack, Stream } from "../client/index.js" */
/** @import { Seat } from "./credentials.js" */
import { Client } from "../client/index.js";
import { SERVER_URL, showRequest } from "./curl.js";
import { byId, notify, setText, showScreen } from "./dom.js";
import { Pilot } from "./pilot.js";
import { showResult } from "./result.js";
import { Stage } from "./stage.js";
import { showTab } from "./tabs.js";

/** A press that could not be delivered sooner is no longer wanted. */
const RETRY_SECONDS = 3;

/** @param {Stream} stream */
function showConnection({ status, clock: { roundTrip } }) {
  const delay = roundTrip === undefined ? "" : ` · ${Math.round(roundTrip * 1000)} ms`;
  byId("connection").className = status;
  setText(byId("connection"), { open: `Live${delay}`, connecting: "Reconnecting…", closed: "Disconnected" }[status]);
}

/**
 * @param {Seat} seat
 * @param {{pack?: Pack, backend?: Match}} [operator] what only the operator's tab has
 */
export async function play(seat, { pack = {}, backend } = {}) {
  const { token, entity } = seat;
  const onRequest = (/** @type {import("../client/index.js").SentRequest} */ request) =>
    showRequest(request, { token });
  const match = new Client({ url: SERVER_URL, token, retrySeconds: RETRY_SECONDS, onRequest }).match(seat.match);
  const stream = match.stream();
  const stage = new Stage(seat.kit.ground, pack);
  stream.on("event", (event) => stage.hear(event));
  stage.signal.onabort = () => stream.close();
  await stream.ready;

  showScreen("play");
  showTab("log-panel");
  stage.arena.canvas.focus();
  const pilot = new Pilot(seat, stream, stage, backend);
  stage.run((seconds) => {
    showConnection(stream);
    return pilot.step(seconds);
  });
  stream.closed
    .then(async (error) => {
      if (error) throw error;
      const result = stream.mirror.phase === "ended" && (await match.result());
      if (result && !stage.signal.aborted) showResult(result, entity);
    })
    .catch(notify);
  return { stage, stream };
}

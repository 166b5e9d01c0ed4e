// Joins a live match as a player.
/** @import { Match, Pack, SentRequest, Stream } from "../../client/index.js" */
/** @import { PlayerTicket } from "../session/index.js" */
import { Client } from "../../client/index.js";
import { SERVER_URL, showRequest } from "../session/index.js";
import { byId, setText, showScreen, showTab, showToast } from "../ui/index.js";
import { MatchViewer } from "../viewer/index.js";
import { PlayerController } from "./player-controller.js";
import { showResult } from "./result.js";

/** An input that takes longer than this to deliver is stale. */
const RETRY_SECONDS = 3;

/** @param {Stream} stream */
function showConnection({ status, clock: { roundTrip } }) {
  const delay = roundTrip === undefined ? "" : ` · ${Math.round(roundTrip * 1000)} ms`;
  byId("connection").className = status;
  setText(byId("connection"), { open: `Live${delay}`, connecting: "Reconnecting…", closed: "Disconnected" }[status]);
}

/**
 * @param {PlayerTicket} ticket
 * @param {{pack?: Pack, backend?: Match}} [admin] only a tab with the backend key has these
 */
export async function joinMatch(ticket, { pack = {}, backend } = {}) {
  const { token, entity } = ticket;
  const onRequest = (/** @type {SentRequest} */ request) => showRequest(request, { token });
  const match = new Client({ url: SERVER_URL, token, retrySeconds: RETRY_SECONDS, onRequest }).match(ticket.match);
  const stream = match.stream();
  const viewer = new MatchViewer(ticket.kit.ground, pack);
  stream.on("event", (event) => viewer.onEvent(event));
  viewer.signal.onabort = () => stream.close();
  await stream.ready;

  showScreen("play");
  showTab("log-panel");
  viewer.canvas.focus();
  const controller = new PlayerController(ticket, stream, viewer, backend);
  viewer.run((seconds) => {
    showConnection(stream);
    return controller.update(seconds);
  });
  stream.closed
    .then(async (error) => {
      if (error) throw error;
      const result = stream.mirror.phase === "ended" && (await match.result());
      if (result && !viewer.signal.aborted) showResult(result, entity);
    })
    .catch(showToast);
  return { viewer, stream };
}

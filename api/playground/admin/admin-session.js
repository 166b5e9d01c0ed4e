/** @import { Match, Pack } from "../../client/index.js" */
/** @import { MatchViewer } from "../viewer/index.js" */
import { Client, CombatError } from "../../client/index.js";
import { PackEditor, showReactionTable, withDraft } from "../editor/index.js";
import { GUEST, Lobby, PLAYER, setupFor } from "../lobby/index.js";
import { kitOf } from "../pack/index.js";
import { joinMatch } from "../play/index.js";
import { playReplay, showReplayList } from "../replays/index.js";
import { SERVER_URL, invitationLink, showRequest } from "../session/index.js";
import { actionHandler, byId, setOptions, showScreen, showTab, showToast } from "../ui/index.js";
import { reportHits } from "./hit-reports.js";

const RETRY_SECONDS = 5;

/** The page when signed in with the backend key. It does what a game's backend would. */
export class AdminSession {
  #lobby = new Lobby();
  #packs = byId("pack", HTMLSelectElement);
  /** The match that this page created last. @type {Match | undefined} */
  #match;
  /** @type {MatchViewer | undefined} */
  #viewer;
  #isPlaying = false;
  #client;
  #editor;

  /** @param {string} token */
  constructor(token) {
    const options = { url: SERVER_URL, token, retrySeconds: RETRY_SECONDS };
    this.#client = new Client({ ...options, onRequest: showRequest });
    // The editor has its own client, so that its background checks stay out of the curl tab.
    this.#editor = new PackEditor(new Client(options), (pack) => this.#showPack(pack, true));
  }

  async open() {
    const packs = await this.#client.listRules();
    setOptions(
      this.#packs,
      packs.map(({ name }) => [name, name]),
    );
    await this.#choosePack();
    this.#packs.onchange = () => this.#choosePack().catch(showToast);
    byId("lobby").onsubmit =
      byId("play-again").onclick =
      byId("play-edit").onclick =
        actionHandler(() => this.#start());
    byId("end-match").onclick = actionHandler(() => this.#match?.end());
    byId("watch-replay").onclick = actionHandler(() => this.#match && this.#watch(this.#match));
    byId("new-match").onclick = actionHandler(() => (showScreen("lobby"), this.#leave()));
    byId("replays-panel").addEventListener(
      "shown",
      actionHandler(() => showReplayList(this.#client, (match) => this.#watch(match))),
    );
    document.body.classList.add("signed-in");
    showScreen("lobby");
    showTab("reactions-panel");
  }

  async #choosePack() {
    const name = this.#packs.value;
    const [source, merged] = await Promise.all([
      this.#client.readRules(name),
      this.#client.readRules(name, { merged: true }),
    ]);
    if (name !== this.#packs.value) return;
    this.#editor.open(source);
    this.#showPack(merged, false);
  }

  /**
   * @param {Pack} pack
   * @param {boolean} isEdit
   */
  #showPack(pack, isEdit) {
    this.#lobby.show(pack, isEdit);
    showReactionTable(pack);
  }

  /** Closes the viewer, and ends the match if it is still being played. */
  async #leave() {
    const abandoned = this.#isPlaying ? this.#match : undefined;
    this.#isPlaying = false;
    this.#viewer?.close();
    await abandoned?.end().catch(showToast);
  }

  async #start() {
    const client = this.#client;
    try {
      if (this.#editor.isEdited) await withDraft(client, this.#editor.text, (pack) => this.#startWith(pack));
      else await this.#startWith(await client.readRules(this.#packs.value, { merged: true }));
    } catch (error) {
      if (!(error instanceof CombatError) || error.faults.length === 0) throw error;
      this.#editor.showFaults(error.faults);
      showTab("editor-panel");
      showToast("The edited pack has faults. Fix them, or revert.");
    }
  }

  /** @param {Pack} pack */
  async #startWith(pack) {
    this.#showPack(pack, true);
    const setup = setupFor(pack, this.#lobby.choices);
    const { id, tokens } = await this.#client.createMatch(setup);
    /** @param {string} entity */
    const ticketOf = (entity) => {
      const members = (setup.entities ?? []).filter(({ id, party }) => (party ?? id) === entity);
      const characters = members.map(({ character }) => `${character}`);
      return {
        match: id,
        entity,
        token: tokens[entity],
        kit: kitOf(pack, characters, entity === PLAYER && !setup.mode),
      };
    };
    await this.#leave();
    const backend = (this.#match = this.#client.match(id));
    const invitation = byId("invitation", HTMLAnchorElement);
    invitation.hidden = !tokens[GUEST];
    invitation.href = tokens[GUEST] ? invitationLink(ticketOf(GUEST)) : "";
    const { viewer, stream } = await joinMatch(ticketOf(PLAYER), { pack, backend });
    reportHits(stream, backend, pack);
    this.#viewer = viewer;
    this.#isPlaying = true;
    stream.on("event", ({ type }) => (this.#isPlaying &&= type !== "match_ended"));
  }

  /** @param {Match} match */
  async #watch(match) {
    const replay = await match.replay();
    await this.#leave();
    this.#viewer = playReplay(replay, PLAYER);
  }
}

/** @import { Match, Pack } from "../client/index.js" */
/** @import { Stage } from "./stage.js" */
import { Client, CombatError } from "../client/index.js";
import { invitationTo } from "./credentials.js";
import { SERVER_URL, showRequest } from "./curl.js";
import { byId, handler, make, notify, setOptions, showScreen } from "./dom.js";
import { withDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { kitOf } from "./kit.js";
import { GUEST, PLAYER, setupFor } from "./lineup.js";
import { Lobby } from "./lobby.js";
import { showMatrix } from "./matrix.js";
import { play } from "./play.js";
import { reportHits } from "./referee.js";
import { watch } from "./replay.js";
import { showTab } from "./tabs.js";

const RETRY_SECONDS = 5;
const LISTED_REPLAYS = 50;
/** The most that one page of matches holds. */
const SEARCHED_MATCHES = 1000;

/** The page for one who holds the backend key: it does what a game's backend would. */
export class Operator {
  #lobby = new Lobby();
  #packs = byId("pack", HTMLSelectElement);
  /** The match that this page made last. @type {Match | undefined} */
  #match;
  /** @type {Stage | undefined} */
  #stage;
  #isPlaying = false;
  #client;
  #editor;

  /** @param {string} token */
  constructor(token) {
    const options = { url: SERVER_URL, token, retrySeconds: RETRY_SECONDS };
    this.#client = new Client({ ...options, onRequest: showRequest });
    // Its checks while someone types are no actions of theirs, and stay off the list of requests.
    this.#editor = new Editor(new Client(options), (pack) => this.#showPack(pack, true));
  }

  async open() {
    const packs = await this.#client.listRules();
    setOptions(
      this.#packs,
      packs.map(({ name }) => [name, name]),
    );
    await this.#choosePack();
    this.#packs.onchange = () => this.#choosePack().catch(notify);
    byId("lobby").onsubmit = byId("play-again").onclick = byId("play-edit").onclick = handler(() => this.#start());
    byId("end-match").onclick = handler(() => this.#match?.end());
    byId("watch-replay").onclick = handler(() => this.#match && this.#watch(this.#match));
    byId("new-match").onclick = handler(() => (showScreen("lobby"), this.#leave()));
    byId("replays-panel").addEventListener(
      "shown",
      handler(() => this.#listReplays()),
    );
    document.body.classList.add("signed-in");
    showScreen("lobby");
    showTab("matrix-panel");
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
    showMatrix(pack);
  }

  /** Ends a match that no one would play on. */
  async #leave() {
    const abandoned = this.#isPlaying ? this.#match : undefined;
    this.#isPlaying = false;
    this.#stage?.close();
    await abandoned?.end().catch(notify);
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
      notify("The edited pack has faults. Mend them, or revert.");
    }
  }

  /** @param {Pack} pack */
  async #startWith(pack) {
    this.#showPack(pack, true);
    const setup = setupFor(pack, this.#lobby.choices);
    const { id, tokens } = await this.#client.createMatch(setup);
    /** @param {string} entity */
    const seatOf = (entity) => {
      const character = `${setup.entities?.find((member) => member.id === entity)?.character}`;
      return {
        match: id,
        entity,
        token: tokens[entity],
        kit: kitOf(pack, character, entity === PLAYER && !setup.mode),
      };
    };
    await this.#leave();
    const backend = (this.#match = this.#client.match(id));
    const invitation = byId("invitation", HTMLAnchorElement);
    invitation.hidden = !tokens[GUEST];
    invitation.href = tokens[GUEST] ? invitationTo(seatOf(GUEST)) : "";
    const { stage, stream } = await play(seatOf(PLAYER), { pack, backend });
    reportHits(stream, backend, pack);
    this.#stage = stage;
    this.#isPlaying = true;
    stream.on("event", ({ type }) => (this.#isPlaying &&= type !== "match_ended"));
  }

  /** @param {Match} match */
  async #watch(match) {
    const replay = await match.replay();
    await this.#leave();
    this.#stage = watch(replay);
  }

  async #listReplays() {
    const { matches } = await this.#client.listMatches({ limit: SEARCHED_MATCHES });
    const ended = matches
      .filter(({ state }) => state === "ended")
      .sort((a, b) => `${b.ended}`.localeCompare(`${a.ended}`));
    byId("replays").replaceChildren(
      ...ended.slice(0, LISTED_REPLAYS).map(({ id, rules, ended }) => {
        const onclick = handler(() => this.#watch(this.#client.match(id)));
        const when = make("time", {}, new Date(`${ended}`).toLocaleString());
        return make("li", {}, make("button", { onclick }, make("strong", {}, rules), make("small", {}, id), when));
      }),
    );
  }
}

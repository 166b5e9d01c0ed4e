/** @import { Client, Pack } from "../../client/index.js" */
/** @import { Span } from "./json-text.js" */
import { CombatError } from "../../client/index.js";
import { byId, createElement } from "../ui/index.js";
import { withDraft } from "./draft.js";
import { faultSpans, formatJson } from "./json-text.js";

const DEBOUNCE_MS = 500;

/** A text area, laid over a copy of its lines that shows the line numbers and underlines the faults. */
export class PackEditor {
  #textArea = byId("editor-text", HTMLTextAreaElement);
  #original = "";
  #name = "";
  /** Unsaved text by pack name, kept while another pack is open. @type {Map<string, string | undefined>} */
  #edits = new Map();
  /** @type {number | undefined} */
  #timer;
  #client;
  #onValid;

  /**
   * @param {Client} client
   * @param {(merged: Pack) => void} onValid called after each edit that has no faults
   */
  constructor(client, onValid) {
    this.#client = client;
    this.#onValid = onValid;
    this.#textArea.oninput = () => this.#changed();
    byId("revert").onclick = () => {
      this.#textArea.value = this.#original;
      this.#changed();
    };
    byId("download").onclick = () => {
      const href = URL.createObjectURL(new Blob([this.text], { type: "application/json" }));
      createElement("a", { href, download: `${this.#name}.json` }).click();
      URL.revokeObjectURL(href);
    };
  }

  get text() {
    return this.#textArea.value;
  }

  get isEdited() {
    return this.text !== this.#original;
  }

  /** @param {Pack} source */
  open(source) {
    clearTimeout(this.#timer);
    this.#edits.set(this.#name, this.isEdited ? this.text : undefined);
    this.#name = source.name;
    this.#original = `${formatJson(source)}\n`;
    this.#textArea.value = this.#edits.get(this.#name) ?? this.#original;
    if (this.isEdited) this.#changed();
    else this.showFaults([]);
  }

  #changed() {
    this.showFaults([], "Checking…");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), DEBOUNCE_MS);
  }

  async #check() {
    const { text } = this;
    try {
      const merged = await withDraft(this.#client, text, (pack) => pack);
      if (text !== this.text) return;
      this.showFaults([]);
      this.#onValid(merged);
    } catch (error) {
      if (!(error instanceof CombatError)) throw error;
      if (text === this.text) this.showFaults(error.faults.length > 0 ? error.faults : [`top level: ${error.message}`]);
    }
  }

  /**
   * @param {string[]} faults
   * @param {string} [status]
   */
  showFaults(faults, status = faults.length === 1 ? "1 fault" : `${faults.length || "No"} faults`) {
    const spans = faultSpans(faults.length > 0 ? this.text : "", faults);
    byId("check-status").textContent = status;
    byId("check-status").className = faults.length > 0 ? "faulty" : "";
    this.#drawLines(faults, spans);
    byId("faults").replaceChildren(
      ...faults.map((fault, index) =>
        createElement("li", {}, createElement("button", { onclick: () => this.#goTo(spans[index]) }, fault)),
      ),
    );
  }

  /**
   * @param {string[]} faults
   * @param {(Span | undefined)[]} spans
   */
  #drawLines(faults, spans) {
    const lines = new DocumentFragment();
    let start = 0;
    for (const line of this.text.split("\n")) {
      const index = spans.findIndex((span) => span && span.start >= start && span.start <= start + line.length);
      const span = spans[index];
      if (span) {
        const [from, to] = [span.start - start, span.end - start];
        const cause = createElement(
          "span",
          { className: "cause" },
          faults[index].slice(faults[index].indexOf(": ") + 2),
        );
        const marked = [line.slice(0, from), createElement("mark", {}, line.slice(from, to)), line.slice(to)];
        lines.append(createElement("div", { className: "faulty" }, ...marked, cause));
      } else {
        lines.append(createElement("div", {}, line));
      }
      start += line.length + 1;
    }
    byId("editor-lines").replaceChildren(lines);
  }

  /** @param {Span | undefined} span */
  #goTo(span) {
    if (!span) return;
    this.#textArea.setSelectionRange(span.start, span.end);
    this.#textArea.focus({ preventScroll: true });
    const line = this.text.slice(0, span.start).split("\n").length - 1;
    byId("editor-lines").children[line].scrollIntoView({ block: "center" });
  }
}

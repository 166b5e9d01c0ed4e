// The pack editor, and the table of a pack's reactions.
export { withDraft } from "./draft.js";
export { PackEditor } from "./pack-editor.js";
export { showReactionTable } from "./reaction-table.js";

// Lists ended matches and plays them back.
export { playReplay } from "./playback.js";
export { showReplayList } from "./replay-list.js";

// Plays a live match: input, aiming, movement prediction and the result.
export { joinMatch } from "./live-match.js";

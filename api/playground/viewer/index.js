// Shows a match, live or replayed: the render loop, the HUD and the combat log.
export { MatchViewer } from "./match-viewer.js";

// Draws a match on the canvas.
export { ArenaRenderer } from "./renderer.js";

// The form for a new match, and the setup that follows from it.
export { Lobby } from "./lobby.js";
export { GUEST, PLAYER, setupFor } from "./match-setup.js";

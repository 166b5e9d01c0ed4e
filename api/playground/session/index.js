// This tab's credential, and the log of the requests that it has made.
export { clearCredential, invitationLink, saveCredential, takeCredential } from "./credentials.js";
export { SERVER_URL, showRequest } from "./request-log.js";

/** @typedef {import("./credentials.js").PlayerTicket} PlayerTicket */

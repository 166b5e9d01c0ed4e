import { CombatError } from "../client/index.js";
import { AdminSession } from "./admin/index.js";
import { joinMatch } from "./play/index.js";
import { clearCredential, saveCredential, takeCredential } from "./session/index.js";
import { actionHandler, byId, showScreen } from "./ui/index.js";

const signIn = actionHandler(async () => {
  let ticket, key;
  try {
    ({ key, ticket } = takeCredential());
    if (ticket) await joinMatch(ticket);
    else if (key) await new AdminSession(key).open();
    else showScreen("sign-in");
  } catch (error) {
    showScreen("sign-in");
    if (!(error instanceof CombatError) || (error.status !== 401 && error.status !== 403)) throw error;
    clearCredential();
    const message = ticket ? "This invitation is no longer valid." : "That is not this server's backend key.";
    throw new Error(message, { cause: error });
  }
});

byId("sign-in").onsubmit = (event) => {
  const field = byId("key", HTMLInputElement);
  saveCredential({ key: field.value });
  field.value = "";
  signIn(event);
};
// Pasting another link into the address bar changes only the fragment, which does not reload the page.
addEventListener("hashchange", () => location.reload());
signIn();

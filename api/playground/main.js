import { CombatError } from "../client/index.js";
import { forget, remember, takeCredential } from "./credentials.js";
import { byId, handler, showScreen } from "./dom.js";
import { Operator } from "./operator.js";
import { play } from "./play.js";

const enter = handler(async () => {
  let seat, key;
  try {
    ({ key, seat } = takeCredential());
    if (seat) await play(seat);
    else if (key) await new Operator(key).open();
    else showScreen("sign-in");
  } catch (error) {
    showScreen("sign-in");
    if (!(error instanceof CombatError) || (error.status !== 401 && error.status !== 403)) throw error;
    forget();
    const message = seat ? "This invitation is no longer valid." : "That is not this server's backend key.";
    throw new Error(message, { cause: error });
  }
});

byId("sign-in").onsubmit = (event) => {
  const field = byId("key", HTMLInputElement);
  remember({ key: field.value });
  field.value = "";
  enter(event);
};
// A link pasted over this page's address changes only the fragment.
addEventListener("hashchange", () => location.reload());
enter();

// Shows each request as a command for a POSIX shell.
/** @import { SentRequest } from "../client/index.js" */
import { byId, handler, make } from "./dom.js";

const KEPT_REQUESTS = 50;

export const SERVER_URL = new URL(".", location.href).href.replace(/\/$/, "");

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * @param {SentRequest} request
 * @param {string} [token] a player's; the backend key's value is never shown
 */
function curlFor({ method, path, body }, token) {
  const lines = [
    `curl${method === "GET" ? "" : ` -X ${method}`} ${quoted(SERVER_URL + path)}`,
    `-H ${token ? quoted(`Authorization: Bearer ${token}`) : '"Authorization: Bearer $COMBATD_API_KEY"'}`,
  ];
  if (body !== undefined) lines.push(`-H 'Content-Type: application/json'`, `--data-raw ${quoted(body)}`);
  return lines.join(" \\\n  ");
}

/**
 * @param {SentRequest} request
 * @param {{token?: string, title?: string}} [options] a request replaces an earlier one of its title
 */
export function showRequest(request, { token, title = `${request.method} ${request.path}` } = {}) {
  const list = byId("requests");
  const command = curlFor(request, token);
  // A token is long, so most of it is folded away.
  const [head, ...rest] = token ? command.split(token) : [command];
  const text = make("pre", {}, head, token && make("span", { className: "token" }, token), rest.join(token));
  const copy = handler(async () => {
    getSelection()?.selectAllChildren(text);
    // Browsers give a page on plain HTTP no clipboard, unless it is local. The selection is there to copy by hand.
    await navigator.clipboard?.writeText(command);
  });
  const heading = make(
    "div",
    { className: "row" },
    make("strong", {}, title),
    make("button", { onclick: copy }, "Copy"),
  );
  const earlier = [...list.querySelectorAll("li")].find((item) => item.title === title);
  const item = make("li", { title }, heading, text);
  earlier?.remove();
  list.prepend(item);
  list.children[KEPT_REQUESTS]?.remove();
}

// The curl tab: shows each request as a command for a POSIX shell.
/** @import { SentRequest } from "../../client/index.js" */
import { actionHandler, byId, createElement } from "../ui/index.js";

const MAX_REQUESTS = 50;

export const SERVER_URL = new URL(".", location.href).href.replace(/\/$/, "");

/** @param {string} text */
const shellQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * @param {SentRequest} request
 * @param {string} [token] a player's; the backend key's value is never shown
 */
function curlFor({ method, path, body }, token) {
  const lines = [
    `curl${method === "GET" ? "" : ` -X ${method}`} ${shellQuote(SERVER_URL + path)}`,
    `-H ${token ? shellQuote(`Authorization: Bearer ${token}`) : '"Authorization: Bearer $COMBATD_API_KEY"'}`,
  ];
  if (body !== undefined) lines.push(`-H 'Content-Type: application/json'`, `--data-raw ${shellQuote(body)}`);
  return lines.join(" \\\n  ");
}

/**
 * @param {SentRequest} request
 * @param {{token?: string, title?: string}} [options] a request replaces an earlier one with the same title
 */
export function showRequest(request, { token, title = `${request.method} ${request.path}` } = {}) {
  const list = byId("requests");
  const command = curlFor(request, token);
  // A token is long, so it gets a span of its own that the style sheet truncates.
  const [head, ...rest] = token ? command.split(token) : [command];
  const text = createElement(
    "pre",
    {},
    head,
    token && createElement("span", { className: "token" }, token),
    rest.join(token),
  );
  const copy = actionHandler(async () => {
    getSelection()?.selectAllChildren(text);
    // The clipboard API is missing on plain HTTP, except on localhost. The user can then copy the selection.
    await navigator.clipboard?.writeText(command);
  });
  const heading = createElement(
    "div",
    { className: "row" },
    createElement("strong", {}, title),
    createElement("button", { onclick: copy }, "Copy"),
  );
  const earlier = [...list.querySelectorAll("li")].find((item) => item.title === title);
  const item = createElement("li", { title }, heading, text);
  earlier?.remove();
  list.prepend(item);
  list.children[MAX_REQUESTS]?.remove();
}

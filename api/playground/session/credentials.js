// The page has no credential built in. One arrives in the URL's fragment, which browsers never send to a server, and
// is moved from there to this tab's session storage.
/** @import { Kit } from "../pack/index.js" */

const STORAGE_KEY = "combatd";

/**
 * What a player needs to join a match.
 * @typedef {{token: string, match: string, entity: string, kit: Kit}} PlayerTicket
 */

/** @param {Record<string, string>} credential */
export const saveCredential = (credential) => sessionStorage.setItem(STORAGE_KEY, `${new URLSearchParams(credential)}`);

export const clearCredential = () => sessionStorage.removeItem(STORAGE_KEY);

/**
 * A player's token cannot read packs, so the link also says what its characters can do.
 * @param {PlayerTicket} ticket
 */
export const invitationLink = ({ token, kit }) => `#${new URLSearchParams({ token, kit: JSON.stringify(kit) })}`;

/**
 * @param {string} token
 * @param {string} kit
 * @returns {PlayerTicket}
 */
function parseTicket(token, kit) {
  try {
    const claims = JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return { token, match: claims.match, entity: claims.sub, kit: JSON.parse(kit) };
  } catch {
    clearCredential();
    throw new Error("This invitation is incomplete. Ask for the whole link.");
  }
}

/** @returns {{key?: string, ticket?: PlayerTicket}} */
export function takeCredential() {
  const offered = new URLSearchParams(location.hash.slice(1));
  if (offered.has("key") || offered.has("token")) saveCredential(Object.fromEntries(offered));
  history.replaceState(null, "", location.pathname);
  const { key, token, kit } = Object.fromEntries(new URLSearchParams(sessionStorage.getItem(STORAGE_KEY) ?? ""));
  return token ? { ticket: parseTicket(token, kit) } : { key };
}

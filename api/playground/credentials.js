// The page holds no credential of its own. One comes in the address's fragment, which no server is sent, and is moved
// from there to this tab's storage.
/** @import { Kit } from "./kit.js" */

const STORED = "combatd";

/** @typedef {{token: string, match: string, entity: string, kit: Kit}} Seat */

/** @param {Record<string, string>} credential */
export const remember = (credential) => sessionStorage.setItem(STORED, `${new URLSearchParams(credential)}`);

export const forget = () => sessionStorage.removeItem(STORED);

/**
 * A player's token cannot read packs, so the link also says what the character can do.
 * @param {Seat} seat
 */
export const invitationTo = ({ token, kit }) => `#${new URLSearchParams({ token, kit: JSON.stringify(kit) })}`;

/**
 * @param {string} token
 * @param {string} kit
 * @returns {Seat}
 */
function seatFrom(token, kit) {
  try {
    const claims = JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/")));
    return { token, match: claims.match, entity: claims.sub, kit: JSON.parse(kit) };
  } catch {
    forget();
    throw new Error("This invitation is incomplete. Ask for the whole link.");
  }
}

/** @returns {{key?: string, seat?: Seat}} */
export function takeCredential() {
  const offered = new URLSearchParams(location.hash.slice(1));
  if (offered.has("key") || offered.has("token")) remember(Object.fromEntries(offered));
  history.replaceState(null, "", location.pathname);
  const { key, token, kit } = Object.fromEntries(new URLSearchParams(sessionStorage.getItem(STORED) ?? ""));
  return token ? { seat: seatFrom(token, kit) } : { key };
}

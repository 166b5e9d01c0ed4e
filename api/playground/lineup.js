// Turns the lobby's choices into a match.
/** @import { EntitySetup, MatchSetup, Pack } from "../client/index.js" */
/** @import { Row } from "./pack.js" */
import { between, groundOf, inBounds, solid } from "./ground.js";
import { charactersOf, listOf, modesOf } from "./pack.js";

export const PLAYER = "player";
export const GUEST = "guest";

/**
 * @typedef {object} Choices
 * @property {string} mode empty for none
 * @property {string} character
 * @property {string} opponent empty for a mix
 * @property {number} allies
 * @property {number} opponents
 * @property {boolean} secondTab
 */

/**
 * The character that a mode is about, such as a boss: its formulas count one of that character's tags.
 * @param {Pack} pack
 * @param {Row | undefined} mode
 */
export function starOf(pack, mode) {
  const formulas = [mode?.win, mode?.lose, mode?.score].join().toLowerCase();
  return charactersOf(pack).find(({ tags }) => listOf(tags).some((tag) => formulas.includes(`(${tag.toLowerCase()})`)));
}

/**
 * Who fills the places that no one chose for.
 * @param {Pack} pack
 */
function extrasOf(pack) {
  const stars = modesOf(pack).map((mode) => starOf(pack, mode)?.name);
  const bots = charactersOf(pack).filter(({ bot, name }) => bot && !stars.includes(name));
  return bots.length > 0 ? bots : charactersOf(pack);
}

/**
 * @param {Pack} pack
 * @param {Choices} choices
 * @returns {MatchSetup}
 */
export function setupFor(pack, { mode, character, opponent, allies, opponents, secondTab }) {
  const ground = groundOf(pack);
  const extras = extrasOf(pack);
  /** @param {string} wanted */
  const find = (wanted) => charactersOf(pack).find(({ name }) => name === wanted) ?? extras[0];
  let next = extras.findIndex(({ name }) => name === character) + 1;
  const extra = () => extras[next++ % extras.length];
  const blue = [find(character), ...Array.from({ length: allies }, extra)];
  const red = Array.from({ length: opponents }, () => (opponent ? find(opponent) : extra()));
  const middle = ground.min && ground.max ? between(ground.min, ground.max, 0.5) : { x: 0, y: 0 };
  // Opponents who will not come to the player start within reach.
  const [apart, abreast] = secondTab || red.some(({ bot }) => bot) ? [9, 4] : [1.25, 3];

  /** @type {(team: string, side: number, human: string | false) => (member: Row, place: number) => EntitySetup} */
  const lineUp = (team, side, human) => (member, place) => {
    const rank = Math.ceil(place / 2) * (place % 2 ? 1 : -1);
    const spot = { x: middle.x + side * apart * ground.metre, y: middle.y + rank * abreast * ground.metre };
    const id = (place === 0 && human) || `${team}${place + 1}`;
    const bot = id !== human && Boolean(member.bot);
    return {
      id,
      character: member.name,
      team,
      bot,
      position: solid(ground, inBounds(ground, spot)),
      facing: { x: -side },
    };
  };
  return {
    rules: pack.name,
    ...(mode && { mode }),
    explain: true,
    entities: [...blue.map(lineUp("blue", -1, PLAYER)), ...red.map(lineUp("red", 1, secondTab && GUEST))],
  };
}

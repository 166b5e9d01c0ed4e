// Turns the lobby's choices into a request to create a match.
/** @import { EntitySetup, MatchSetup, Pack } from "../../client/index.js" */
/** @import { PackObject } from "../pack/index.js" */
import { charactersOf, clampToBounds, groundOf, lerp, modesOf, toList, toWorld } from "../pack/index.js";

export const PLAYER = "player";
export const GUEST = "guest";
/** The server's limit, with the leader. */
export const MAX_PARTY = 8;

/**
 * @typedef {object} Choices
 * @property {string} mode empty for none
 * @property {string} character
 * @property {string[]} party the other characters that the player can switch to
 * @property {string} opponent empty for a mix
 * @property {number} allies
 * @property {number} opponents
 * @property {boolean} secondTab
 */

/**
 * The character that a mode is about, such as a boss: its formulas count one of that character's tags.
 * @param {Pack} pack
 * @param {PackObject | undefined} mode
 */
export function featuredCharacter(pack, mode) {
  const formulas = [mode?.win, mode?.lose, mode?.score].join().toLowerCase();
  return charactersOf(pack).find(({ tags }) => toList(tags).some((tag) => formulas.includes(`(${tag.toLowerCase()})`)));
}

/** @type {(pack: Pack, name: string) => boolean} */
const isFeatured = (pack, name) => modesOf(pack).some((mode) => featuredCharacter(pack, mode)?.name === name);

/**
 * The characters that are made for a party: their bots switch, and they are not the base of another.
 * @param {Pack} pack
 */
export function partyCharacters(pack) {
  const all = charactersOf(pack);
  return all.filter(({ bot, name }) => bot?.switch && !all.some((other) => other.extends === name));
}

/**
 * The characters for the slots that the user did not choose.
 * @param {Pack} pack
 */
function fillCharacters(pack) {
  if (partyCharacters(pack).length > 1) return partyCharacters(pack);
  const bots = charactersOf(pack).filter(({ bot, name }) => bot && !isFeatured(pack, name));
  return bots.length > 0 ? bots : charactersOf(pack);
}

/**
 * Gives a team's first entity a party.
 * @param {EntitySetup[]} team
 * @param {PackObject[]} members
 * @returns {EntitySetup[]}
 */
function withParty([leader, ...others], members) {
  const joined = members.map(({ name }, index) => ({
    id: `${leader.id}-${index + 2}`,
    character: name,
    party: leader.id,
  }));
  return [leader, ...joined, ...others];
}

/**
 * @param {Pack} pack
 * @param {Choices} choices
 * @returns {MatchSetup}
 */
export function setupFor(pack, { mode, character, party, opponent, allies, opponents, secondTab }) {
  const ground = groundOf(pack);
  const fillers = fillCharacters(pack);
  /** @param {string} wanted */
  const find = (wanted) => charactersOf(pack).find(({ name }) => name === wanted) ?? fillers[0];
  let next = fillers.findIndex(({ name }) => name === character) + 1;
  const nextFiller = () => fillers[next++ % fillers.length];
  const blue = [find(character), ...Array.from({ length: allies }, nextFiller)];
  const nextOpponent = () => (opponent ? find(opponent) : nextFiller());
  // The first opponent leads a party as large as the player's, unless it is a boss.
  const [redLeader, ...redParty] = Array.from(
    { length: isFeatured(pack, opponent) ? 1 : party.length + 1 },
    nextOpponent,
  );
  const red = [redLeader, ...Array.from({ length: opponents - 1 }, nextOpponent)];
  const center = ground.min && ground.max ? lerp(ground.min, ground.max, 0.5) : { x: 0, y: 0 };
  // Opponents that are neither bots nor players never move, so they start within reach.
  const [distanceFromCenter, spacing] = secondTab || red.some(({ bot }) => bot) ? [9, 4] : [1.25, 3];

  /** @type {(team: string, side: number, human: string | false) => (member: PackObject, slot: number) => EntitySetup} */
  const spawnTeam = (team, side, human) => (member, slot) => {
    const rank = Math.ceil(slot / 2) * (slot % 2 ? 1 : -1);
    const point = {
      x: center.x + side * distanceFromCenter * ground.metre,
      y: center.y + rank * spacing * ground.metre,
    };
    const id = (slot === 0 && human) || `${team}${slot + 1}`;
    const bot = id !== human && Boolean(member.bot);
    return {
      id,
      character: member.name,
      team,
      bot,
      position: toWorld(ground, clampToBounds(ground, point)),
      facing: { x: -side },
    };
  };
  return {
    rules: pack.name,
    ...(mode && { mode }),
    explain: true,
    entities: [
      ...withParty(blue.map(spawnTeam("blue", -1, PLAYER)), party.map(find)),
      ...withParty(red.map(spawnTeam("red", 1, secondTab && GUEST)), redParty),
    ],
  };
}

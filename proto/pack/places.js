// Places: where an action happens, or what it is aimed at.
import { LIMIT } from "./limits.js";
import { coordinate, identifier, mapOf, object, quantityFormula, text, vector } from "./types.js";

/** @type {import("./types.js").Type} */
const coordinateFormula = { ...coordinate, type: "formula" };

export const namedPlaces = mapOf(vector, LIMIT.PLACES, identifier);

/** @type {Record<string, import("./types.js").ObjectType>} */
export default {
  shift: {
    keys: {
      x: { ...coordinateFormula, default: 0, description: "Moves it along x" },
      y: { ...coordinateFormula, default: 0, description: "Moves it along y" },
      z: { ...coordinateFormula, default: 0, description: "Moves it along z" },
    },
  },

  place: {
    includes: ["shift"],
    shorthand: "from",
    keys: {
      from: { ...text, label: "name", description: "The place to start from; the arena's origin, if left out" },
      offset: {
        ...object("shift"),
        label: "x, y and z",
        description: "Moves it as seen by that entity, or else by the source: `x` is forwards",
      },
      within: { ...quantityFormula, description: "Draws it in towards the source, to be no further away than this" },
    },
  },
};

// Every key of a pack, by the type of object that holds it. The schema, the manual's tables, the compiler's tables and
// the fuzzer's dictionary are generated from this.
import actions from "./actions.js";
import characters from "./characters.js";
import effects from "./effects.js";
import elements from "./elements.js";
import matches from "./matches.js";
import places from "./places.js";
import targeting from "./targeting.js";
import topLevel from "./top-level.js";
import turns from "./turns.js";

/** @type {Record<string, import("./types.js").ObjectType>} */
export const OBJECT_TYPES = {
  ...topLevel,
  ...elements,
  ...effects,
  ...actions,
  ...targeting,
  ...places,
  ...characters,
  ...matches,
  ...turns,
};

// What every part of the page shares: DOM helpers, tabs, colours, formatting and who is in a party.
export {
  actionHandler,
  byId,
  createElement,
  currentScreen,
  setFill,
  setOptions,
  setText,
  showScreen,
  showToast,
  withTint,
} from "./dom.js";
export { displayName, formatNumber, formatTime, gaugeFraction, shieldOf } from "./format.js";
export { leaderOf, membersOf, onFieldOf } from "./parties.js";
export { showTab } from "./tabs.js";
export {
  ACCENT_COLOR,
  BACKGROUND_COLOR,
  HEALING_COLOR,
  MUTED_COLOR,
  TEXT_COLOR,
  elementColor,
  teamColor,
} from "./theme.js";

// What every part of the page shares: DOM helpers, tabs, colours and formatting.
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

// DOM helpers. They insert strings only as text, so nothing in a pack can become markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type]
 */
export const byId = (id, _type) => /** @type {T} */ (/** @type {Element} */ (document.getElementById(id)));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string | false | undefined)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {string} color
 */
export function withTint(element, color) {
  element.style.setProperty("--tint", color);
  return element;
}

/**
 * Skips the write if the text is unchanged, since this runs on every frame.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} element
 * @param {number} fraction from 0 to 1
 */
export function setFill(element, fraction) {
  element.style.setProperty("--fill", `${(Math.min(Math.max(fraction, 0), 1) * 100).toFixed(1)}%`);
  return element;
}

/**
 * Keeps the selection if it is among the new options.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} options
 */
export function setOptions(select, options) {
  const chosen = select.selectedOptions[0]?.value;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

/** @param {"sign-in" | "lobby" | "play" | "result" | "replay"} screen */
export function showScreen(screen) {
  document.body.dataset.screen = screen;
  byId("toast").hidden = true;
}

export const currentScreen = () => document.body.dataset.screen;

/** @type {number | undefined} */
let toastTimer;

/**
 * @param {unknown} problem
 * @param {number} [seconds]
 */
export function showToast(problem, seconds = 6) {
  const toast = byId("toast");
  toast.textContent = problem instanceof Error ? problem.message : `${problem}`;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), seconds * 1000);
}

/**
 * Wraps an action as the handler of a button or form. It shows a failure as a toast, and ignores clicks while it runs.
 * @param {() => unknown} action
 */
export function actionHandler(action) {
  let busy = false;
  return async (/** @type {Event | undefined} */ event = undefined) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      showToast(error);
    }
    busy = false;
  };
}

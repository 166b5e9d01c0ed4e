// Strings given here only ever become text, so nothing in a pack can become markup.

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
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {string} color
 */
export function tinted(element, color) {
  element.style.setProperty("--tint", color);
  return element;
}

/**
 * Leaves the element alone where nothing changes, since this runs on every frame.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} element
 * @param {number} share from 0 to 1
 */
export function setFill(element, share) {
  element.style.setProperty("--fill", `${(Math.min(Math.max(share, 0), 1) * 100).toFixed(1)}%`);
  return element;
}

/**
 * Keeps the choice if it is still there.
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
  byId("notice").hidden = true;
}

/** @type {number | undefined} */
let noticeTimer;

/**
 * @param {unknown} problem
 * @param {number} [seconds]
 */
export function notify(problem, seconds = 6) {
  const notice = byId("notice");
  notice.textContent = problem instanceof Error ? problem.message : `${problem}`;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), seconds * 1000);
}

/**
 * A handler for a button or form, that shows its failure and ignores presses while it is under way.
 * @param {() => unknown} action
 */
export function handler(action) {
  let busy = false;
  return async (/** @type {Event | undefined} */ event = undefined) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      notify(error);
    }
    busy = false;
  };
}

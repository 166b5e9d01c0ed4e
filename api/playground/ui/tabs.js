import { byId } from "./dom.js";

const tabs = [...byId("tabs").querySelectorAll("button")];

/** @param {string} panel the panel's element id */
export function showTab(panel) {
  for (const tab of tabs) {
    const id = `${tab.getAttribute("aria-controls")}`;
    tab.setAttribute("aria-selected", `${id === panel}`);
    byId(id).hidden = id !== panel;
  }
  byId(panel).dispatchEvent(new Event("shown"));
}

for (const tab of tabs) tab.onclick = () => showTab(`${tab.getAttribute("aria-controls")}`);

// Which panel is on show. It is kept in the address, so that a reload keeps it.

import { allIn, byId, must } from "./dom.js";

const tabs = allIn(byId("tabs"), "button");
/** @param {HTMLElement} tab */
const nameOf = (tab) => must(tab.getAttribute("aria-controls"));
/** @type {(() => unknown)[]} */
const listeners = [];

/** @param {string} name */
export const isShown = (name) => !byId(name).hidden;
/** @param {() => unknown} listener */
export const onShow = (listener) => listeners.push(listener);

/** @param {string} name */
export function show(name) {
  for (const tab of tabs) {
    const chosen = nameOf(tab) === name;
    tab.setAttribute("aria-selected", String(chosen));
    tab.tabIndex = chosen ? 0 : -1;
    byId(nameOf(tab)).hidden = !chosen;
  }
  history.replaceState(null, "", name === "match" ? "/" : `/?panel=${name}`);
  for (const listener of listeners) listener();
}

export function handleTabs() {
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", (event) => {
      show(nameOf(tab));
      if (event.detail) tab.blur(); // after a mouse, Enter still means ok
    });
    tab.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
      if (!step) return;
      const next = tabs[(index + step) % tabs.length];
      show(nameOf(next));
      next.focus();
    });
  });
  const kept = new URLSearchParams(location.search).get("panel");
  show(kept && tabs.map(nameOf).includes(kept) ? kept : "match");
}

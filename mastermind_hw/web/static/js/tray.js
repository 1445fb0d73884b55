// The tray of pegs.

import { say } from "./catalogue.js";
import { byId, html, onChange } from "./dom.js";
import { on } from "./link.js";
import { EMPTY, inWords, peg } from "./pegs.js";

/** @type {(names: string[]) => void} */
const paintTray = onChange((names) => {
  const pegs = names.map((name, index) => {
    const key = name === EMPTY ? 0 : index + 1;
    const attributes = { type: "button", "data-peg": name, "aria-keyshortcuts": key, title: inWords(name) };
    const label = name === EMPTY ? say("page.tray.empty") : say("page.tray.peg", { colour: name });
    return html("button", { ...attributes, "aria-label": label }, peg(name), html("kbd", {}, key));
  });
  byId("tray").replaceChildren(...pegs);
});

/** @param {string[]} colours */
export function handleTray(colours) {
  on("state", (state) => {
    const terms = state.other_board ? null : state.terms;
    const inPlay = terms && !state.calibration ? terms.colours : colours;
    paintTray([...inPlay, ...(terms?.rules === "two" ? [EMPTY] : [])]);
  });
}

// Begins a calibration, of everything or of one hole or colour, and ends one.

import { byId, checked, html, onClicks, write } from "./dom.js";
import { on, state, tell } from "./link.js";
import { askFirst } from "./question.js";
import { chosenHole, onChoice } from "./readings.js";
import { takeShortCut } from "./short_cuts.js";

const BUTTONS = ["calibrate", "calibrate-hole", "one-colour", "obey", "give-up"];
const colours = checked(byId("which-colour"), HTMLSelectElement);

/** @type {(only?: { hole?: string, colour?: string }, then?: () => void) => void} */
export function calibrate(only = {}, then = () => {}) {
  const what = only.hole ? `hole ${only.hole}` : (only.colour ?? "the console");
  const meanwhile = state().terms ? "The match waits" : "No match can start";
  const effect = `Every peg comes off the board, and the console asks for others. ${meanwhile} until that is done or given up.`;
  askFirst({ title: `Calibrate ${what}?`, effect, yes: "Yes, calibrate" }, () => {
    tell({ do: "calibrate", ...only });
    then();
  });
}

function paint() {
  const { calibration, calibrated, may_calibrate: may, short_cuts: shortCuts } = state();
  byId("calibrate").hidden = !may;
  byId("calibrate-hole").hidden = !may || !calibrated || !chosenHole();
  byId("one-colour").hidden = !may || !calibrated;
  byId("obey").hidden = !calibration;
  byId("give-up").hidden = !shortCuts.includes("give-up");
  write(byId("calibrate-hole"), `Only hole ${chosenHole()}`);
  write(byId("calibrate-colour"), `Only ${colours.value}`);
}

onClicks({
  calibrate: () => calibrate(),
  "calibrate-hole": () => calibrate({ hole: chosenHole() }),
  "calibrate-colour": () => calibrate({ colour: colours.value }),
  obey: () => tell({ do: "obey" }),
  "give-up": () => takeShortCut("give-up"),
});
colours.addEventListener("change", paint);
onChoice(paint);
on("hello", (hello) => colours.append(...hello.colours.map(({ name }) => html("option", { value: name }, name))));
on("state", paint);

function hideAll() {
  for (const id of BUTTONS) byId(id).hidden = true;
}
hideAll(); // until the console has said what it can do
on("fault", hideAll);

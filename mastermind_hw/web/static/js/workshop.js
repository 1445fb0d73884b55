// The Workshop's calibration, and its pictures.

import { codeRow, isSensed } from "./board.js";
import { byId, checked, html, must, onChange, write } from "./dom.js";
import { on, read } from "./link.js";
import { inWords } from "./pegs.js";

const closest = html("div", { id: "closest" });
const colours = checked(byId("colours"), HTMLDetailsElement);
const share = checked(byId("share"), HTMLDetailsElement);

/** @param {SimulatorState | null} simulator */
function codeMeanwhile(simulator) {
  if (!isSensed(codeRow())) return "A locked code goes behind the shield unseen, and stays there.";
  return simulator
    ? "The code is set aside unseen, and every peg goes back afterwards."
    : "The Codemaker takes the code out unseen, and puts it back afterwards.";
}

/** @param {StateMessage} state */
function calibrationInWords({ calibration, calibrated, may_calibrate, verdict, terms, simulator, sentence }) {
  const inMatch = terms ? ` The match waits. ${codeMeanwhile(simulator)}` : "";
  if (calibration) return `Step ${calibration.step} of ${calibration.steps}. ${sentence}${inMatch}`;
  const standing = verdict || (calibrated ? "The console knows its pegs." : "The console is not calibrated.");
  if (!may_calibrate) return `${standing} A calibration can start in the menu, or once a hole is doubted.`;
  return terms ? `${standing} A calibration does not end the match.` : standing;
}

// A browser would keep showing the picture of a former calibration under the same address.
/** @type {(id: string, path: string) => unknown} */
const loadPicture = (id, path) => (must(byId(id).querySelector("img")).src = `${path}?at=${Date.now()}`);

/** @param {ClosestColours} given */
function closestPairs({ refused, least, pairs }) {
  const most = Math.max(2 * least, ...pairs.map(({ apart }) => apart));
  const bars = pairs.map(({ colours: names, apart }) => {
    const words = `${names.map(inWords).join(" and ")}: ${apart.toFixed(1)}${apart < least ? ", too close" : ""}`;
    const bar = html("meter", { class: apart < least && "red", value: apart, max: most });
    return html("li", {}, html("label", {}, words, bar));
  });
  const which = refused
    ? "This is the calibration that was refused, and is not in use."
    : "This is the calibration in use.";
  return [
    html("p", { class: refused && "refusal" }, which),
    html("p", { class: "quiet" }, `The closest pairs; ${least} is enough.`),
    html("ul", {}, bars),
  ];
}

async function loadColours() {
  closest.replaceChildren();
  if (!colours.open) return;
  loadPicture("colours", "/api/colours.svg");
  /** @param {Error} error */
  const failed = (error) => [html("p", { class: "refusal" }, error.message)];
  closest.replaceChildren(
    ...(await /** @type {Promise<ClosestColours>} */ (read("/api/colours")).then(closestPairs, failed)),
  );
}

/** @type {(refused: boolean, verdict: string) => void} */
const reloadColours = onChange(loadColours);

/** @param {string} sentence */
function paintFault(sentence) {
  write(byId("calibration-words"), `No calibration can start. ${sentence}`);
  byId("calibration-progress").hidden = colours.hidden = true;
}

/** @param {StateMessage} state */
function paint(state) {
  const { calibration, calibrated, refused, verdict } = state;
  write(byId("calibration-words"), calibrationInWords(state));
  const progress = byId("calibration-progress");
  progress.hidden = !calibration;
  if (calibration) Object.assign(progress, { max: calibration.steps, value: calibration.step - 1 });
  colours.hidden = !refused && (!calibrated || Boolean(calibration));
  if (colours.hidden) colours.open = false;
  reloadColours(refused, verdict);
}

share.addEventListener("toggle", () => share.open && loadPicture("share", "/api/link.svg"));
colours.addEventListener("toggle", loadColours);
colours.querySelector("summary")?.after(closest);
paintFault("Connecting to the console.");

on("hello", ({ network }) => (share.hidden = !network));
on("fault", ({ sentence }) => paintFault(sentence));
on("state", paint);

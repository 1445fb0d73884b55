// The ring around the hole that gets the next peg, and the focus, which follows it.

import { holeName, holeNamed, holes, isSensed } from "./board.js";
import { dropFocus, mark, must } from "./dom.js";
import { holding, isVacant, liveHoles, liveRow, namesIn } from "./laying.js";
import { on, state } from "./link.js";

/** @type {string | null} */
let ring = null; // the name of the ringed hole
/** @type {(() => unknown)[]} */
const listeners = [];
/** @type {string[]} */
let typed = []; // the holes that were filled one after another, for Backspace
let step = ""; // the turn, or the step of a calibration
let rowAsLeft = ""; // the live row, as this page last left it

export const ringedHole = () => ring;
/** @param {() => unknown} listener */
export const onRingMove = (listener) => listeners.push(listener);

// In Game Two a hole may be left empty on purpose, so the ring does not go back to fill it.
const emptyIsAColour = () => state().terms?.rules === "two" && !state().calibration;
/** @param {string} name */
const lacksPeg = (name) =>
  state().calibration ? name in state().wanted && holding(name) !== state().wanted[name] : isVacant(name);
const rowNow = () =>
  liveHoles()
    .map((name) => !isVacant(name) && holding(name))
    .join();

/** @param {string | null} name */
function place(name) {
  const focused = document.activeElement?.matches(".hole");
  ring = name;
  rowAsLeft = rowNow();
  for (const hole of holes.values()) {
    mark(hole.element, "data-ring", hole.name === ring);
    hole.element.tabIndex = hole.name === (ring ?? "1.1") ? 0 : -1;
  }
  if (focused && ring) focusRing();
  for (const listener of listeners) listener();
}

/** @param {string | null} name */
export function moveRing(name) {
  typed = [];
  place(name);
}

// Enter means ok both when a hole has the focus and when nothing has.
export function focusRing() {
  if (ring) holeNamed(ring).element.focus({ preventScroll: true });
  else dropFocus();
}

/** @type {(rows: number, places: number) => void} */
export function nudgeRing(rows, places) {
  const from = holeNamed(ring ?? "1.1");
  const next = ring ? holeName(from.row + rows, from.place + places) : "1.1";
  if (holes.has(next) && isSensed(holeNamed(next).row)) moveRing(next);
}

// Call after putting a peg there. A full row, such as a reused one, is typed over from left to right.
/** @type {(name: string, replaced: boolean) => void} */
export function moveRingPast(name, replaced) {
  const { row, place: at } = holeNamed(name);
  const [before, after] = [namesIn(row).slice(0, at - 1), namesIn(row).slice(at)];
  const lacking = emptyIsAColour() ? after[0] : [...after, ...before].find(lacksPeg);
  typed = [...typed.filter((each) => each !== name && holeNamed(each).row === row), name];
  place(lacking ?? (replaced ? after[0] : name) ?? name);
}

// Moves the ring to the peg that Backspace takes.
export function moveRingBack() {
  if (!ring) return;
  const { row, place: at } = holeNamed(ring);
  place(
    typed.pop() ??
      namesIn(row)
        .slice(0, at)
        .findLast((name) => !isVacant(name)) ??
      ring,
  );
}

// For a change that this page has made without moving the ring.
export const keepRing = () => place(ring);

function startOfRow() {
  const names = liveHoles();
  return (emptyIsAColour() ? null : names.find(lacksPeg)) ?? names[0];
}

// Where the ring goes after a reload, or when another page has laid pegs.
function endOfTyping() {
  const names = liveHoles();
  if (
    state()
      .played.at(-1)
      ?.every((colour, at) => holding(names[at]) === colour)
  )
    return startOfRow();
  const next = emptyIsAColour() ? names[names.findLastIndex((name) => !isVacant(name)) + 1] : names.find(lacksPeg);
  return next ?? must(names.at(-1));
}

on("state", () => {
  if (!state().simulator) return;
  const former = step;
  step = [state().turn, liveRow(), state().calibration?.step].join();
  if (step === former && rowNow() === rowAsLeft) return;
  const begins = former && step !== former;
  moveRing(liveRow() ? (begins ? startOfRow() : endOfTyping()) : null);
});

// The whole console from the keyboard.

import { letUp, pushDown } from "./buttons.js";
import { allIn, byId, targetOf } from "./dom.js";
import { clear, layWanted, moveCode, putAtRing, takeLastPeg } from "./handling.js";
import { EMPTY } from "./pegs.js";
import { focusRing, nudgeRing } from "./ring.js";
import { inOrder } from "./typing_ahead.js";

/** @type {Record<string, [rows: number, places: number]>} */
const ARROWS = { arrowleft: [0, -1], arrowright: [0, 1], arrowup: [1, 0], arrowdown: [-1, 0] };
/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  backspace: takeLastPeg,
  delete: takeLastPeg,
  c: clear,
  l: layWanted,
  m: moveCode,
  0: () => putAtRing(EMPTY),
};

/** @type {(key: string, target: HTMLElement) => string | null | undefined} */
function buttonFor(key, target) {
  if (target.dataset.button && (key === "enter" || key === " ")) return target.dataset.button;
  if (key === "enter") return target.matches("button:not(.hole), a, summary") ? null : "ok";
  return { r: "red", w: "white" }[key];
}

/** @type {(key: string, target: HTMLElement) => (() => unknown) | null | undefined} */
function actionFor(key, target) {
  if (key in ARROWS) return target.closest("#panel") ? null : () => nudgeRing(...ARROWS[key]);
  const colour = allIn(byId("tray"), `[aria-keyshortcuts="${CSS.escape(key)}"]`).at(0)?.dataset.peg;
  return colour ? () => putAtRing(colour) : ACTIONS[key];
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const target = targetOf(event);
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, dialog")) return;
  const key = event.key.toLowerCase();
  const button = buttonFor(key, target);
  const action = !button && actionFor(key, target);
  if (!button && !action) return;
  event.preventDefault();
  if (event.repeat && !(key in ARROWS)) return;
  // Whoever lays pegs or counts keys will want Enter to mean ok.
  if (target !== document.body && !(button && target.dataset.button === button)) focusRing();
  if (button) pushDown(event.code, button);
  else if (action) inOrder(action);
}

export function handleKeys() {
  addEventListener("keydown", keyDown);
  addEventListener("keyup", (event) => {
    if (targetOf(event).dataset.button) event.preventDefault();
    letUp(event.code);
  });
}

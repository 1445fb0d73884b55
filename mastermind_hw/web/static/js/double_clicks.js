// Ignores the second click of a double click on a `data-once` control, even if another control has taken its place.
// A repeated Enter is ignored likewise, where it means ok or a short cut.

import { targetOf } from "./dom.js";

const WITHIN_MS = 500;
const WITHIN_PIXELS = 24;
/** @type {{ control: Element | null, x: number, y: number, at: number } | null} */
let last = null; // the latest click on such a control, or Enter, until anything else is done
let swallowing = false;

/** @param {Event} event */
const isSoon = (event) => last !== null && event.timeStamp - last.at < WITHIN_MS;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
function pointerDown(event) {
  const { clientX: x, clientY: y, timeStamp: at } = event;
  const control = targetOf(event).closest("[data-once]");
  const inPlace = last?.control && (control === last.control || Math.hypot(x - last.x, y - last.y) < WITHIN_PIXELS);
  swallowing = Boolean(inPlace) && isSoon(event);
  if (swallowing) swallow(event);
  else last = control && { control, x, y, at };
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const again = event.repeat || (last && !last.control && isSoon(event));
  if (event.key !== "Enter") last = null;
  else if (again && targetOf(event).matches("body, .hole, [data-once]")) swallow(event);
  else last = { control: null, x: 0, y: 0, at: event.timeStamp };
}

addEventListener("pointerdown", pointerDown, true);
addEventListener("mousedown", (event) => swallowing && swallow(event), true);
addEventListener("click", (event) => swallowing && event.detail && swallow(event), true);
addEventListener("keydown", keyDown, true);
addEventListener("input", () => (last = null), true);

// Clicks, taps and drags of pegs: from the tray, between holes, and off the board.

import { holeNamed } from "./board.js";
import { byId, dropFocus, targetOf } from "./dom.js";
import { choose, drop, putAtRing } from "./handling.js";
import { holding } from "./laying.js";
import { isColour, peg } from "./pegs.js";
import { inOrder } from "./typing_ahead.js";

/**
 * @typedef {object} Drag
 * @property {string | undefined} from the hole; undefined for the tray
 * @property {string} colour
 * @property {number} pointer
 * @property {number} x
 * @property {number} y
 * @property {HTMLElement} [peg] follows the pointer, once that has moved
 * @property {HTMLElement | null} [over]
 */

const TAP_PIXELS = 8; // how far a finger may slip within a tap
const HANDLED = "button[data-hole], [data-peg]";
/** @type {Drag | null} */
let drag = null;
let justDragged = false;

/** @type {(event: PointerEvent) => HTMLElement | null | undefined} */
const holeAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest("button.hole");

/** @type {(event: Event) => HTMLElement | null} */
const handledBy = (event) => targetOf(event).closest(HANDLED);

/** @param {PointerEvent} event */
function pickUp(event) {
  justDragged = false;
  const source = handledBy(event);
  if (!source || event.button !== 0 || drag) return;
  const from = source.dataset.hole;
  // On a board that reuses its rows, only the outline of a played peg is left to copy.
  const colour = from ? [holding(from), holeNamed(from).remembered].find(isColour) : source.dataset.peg;
  if (colour && isColour(colour)) drag = { from, colour, pointer: event.pointerId, x: event.clientX, y: event.clientY };
}

/** @param {PointerEvent} event */
function carry(event) {
  if (!drag || drag.pointer !== event.pointerId) return;
  if (!drag.peg) {
    if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < TAP_PIXELS) return;
    drag.peg = document.body.appendChild(peg(drag.colour));
    drag.peg.classList.add("carried");
  }
  drag.peg.style.translate = `${event.clientX}px ${event.clientY}px`;
  drag.over?.classList.remove("target");
  drag.over = holeAt(event);
  drag.over?.classList.add("target");
}

/** @param {PointerEvent} event */
function letGo(event) {
  if (!drag || drag.pointer !== event.pointerId) return;
  const { from, colour, peg: carried, over } = drag;
  drag = null;
  if (!carried) return;
  carried.remove();
  over?.classList.remove("target");
  justDragged = true;
  setTimeout(() => (justDragged = false));
  // A swipe that scrolls ends in `pointercancel`.
  const to = holeAt(event)?.dataset.hole;
  if (event.type === "pointerup" && from !== to) inOrder(() => drop(from, to, colour));
}

/** @param {MouseEvent} event */
function click(event) {
  const { hole, peg: colour } = handledBy(event)?.dataset ?? {};
  if (justDragged) return;
  if (hole) inOrder(() => choose(hole));
  else if (colour) inOrder(() => putAtRing(colour));
}

export function handlePointers() {
  const surface = byId("console");
  surface.addEventListener("pointerdown", pickUp);
  surface.addEventListener("click", click);
  // A click leaves the focus where it was, so that Enter still means ok.
  surface.addEventListener("mousedown", (event) => {
    if (!targetOf(event).closest("button")) return;
    event.preventDefault();
    dropFocus();
  });
  addEventListener("pointermove", carry);
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);
}

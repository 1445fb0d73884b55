// On a phone the board scrolls between the screen and the tray. This keeps the current row in view.

import { codeRow, holeNamed, rowElement } from "./board.js";
import { byId, onChange } from "./dom.js";
import { liveRow } from "./laying.js";
import { hasState, on, state } from "./link.js";
import { onRingMove, ringedHole } from "./ring.js";

const MARGIN = 5;
const board = byId("board");

// Unlike `scrollIntoView`, it leaves the page itself where it is.
/** @type {(row: number, under?: number) => void} */
function bringIntoSight(row, under = 0) {
  const [frame, box] = [board, rowElement(row)].map((element) => element.getBoundingClientRect());
  const [above, below] = [frame.top + under + MARGIN - box.top, box.bottom + MARGIN - frame.bottom];
  if (above > 0) board.scrollTop -= above;
  else if (below > 0) board.scrollTop += below;
}

function showCurrentRow() {
  if (!hasState()) return;
  if (state().phase === "reveal" && state().played.length) {
    board.scrollTop = 0;
    // The code stays at the top, over the rows that scroll.
    return bringIntoSight(state().played.length, rowElement(codeRow()).offsetHeight + MARGIN);
  }
  const row = liveRow() ?? (state().other_board ? null : state().row);
  if (row) board.scrollTop = 0; // its lower end, for as many played rows as fit
  bringIntoSight(row ?? codeRow());
}

/** @type {(turn: string, row: number | null) => void} */
const showAtEachTurn = onChange(() => queueMicrotask(showCurrentRow)); // once the rows have their heights
on("state", () => showAtEachTurn(state().turn, liveRow()));
onRingMove(() => {
  const ring = ringedHole();
  if (ring) bringIntoSight(holeNamed(ring).row);
});
new ResizeObserver(showCurrentRow).observe(board);

// Asks for confirmation before an action that is hard to undo. The question closes when the turn changes.

import { say } from "./catalogue.js";
import { byId, checked, mark, write } from "./dom.js";
import { on, toast } from "./link.js";

/** @typedef {{ title: string, effect: string, yes: string }} Question */

const dialog = checked(byId("question"), HTMLDialogElement);
let turn = "";
let pointedAt = 0; // how far down the screen
/** @type {(turn: string) => unknown} */
let onYes;

// `action` gets the turn, so that the console can refuse a yes that arrives just after another page's move.
/** @type {(question: Question, action: (turn: string) => unknown) => void} */
export function askFirst({ title, effect, yes }, action) {
  if (dialog.open) return;
  write(byId("question-title"), title);
  write(byId("question-effect"), effect);
  write(byId("yes"), yes);
  // Away from the pointer, so that no number of clicks in one place can say yes.
  mark(dialog, "data-at", pointedAt > innerHeight / 2 ? "top" : "bottom");
  onYes = action;
  dialog.showModal();
}

byId("no").addEventListener("click", () => dialog.close());
byId("yes").addEventListener("click", () => {
  dialog.close();
  onYes(turn);
});
addEventListener("pointerup", (event) => (pointedAt = event.clientY), true);

on("state", (state) => {
  if (dialog.open && state.turn !== turn) {
    dialog.close();
    toast(say("page.question.lapsed"));
  }
  ({ turn } = state);
});
on("fault", () => dialog.close());

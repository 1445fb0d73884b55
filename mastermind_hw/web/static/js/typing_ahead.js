// The console takes a moment to read a row after ok. Whatever is typed or tapped meanwhile waits for its answer.

import { say } from "./catalogue.js";
import { on, toast } from "./link.js";

/** @type {(() => unknown)[]} */
const waiting = [];
let pressesUnderWay = 0;
let answering = false;
/** @type {string | null} */
let fault = say("page.link.not-yet");

function carryOn() {
  while (waiting.length && !pressesUnderWay && !answering) waiting.shift()?.();
}

/** @param {() => unknown} action */
export function inOrder(action) {
  if (fault) return toast(fault);
  waiting.push(action);
  carryOn();
}

// Until the console has heard a button come up, its state does not yet say that it is answering.
/** @param {Promise<unknown>} heard */
export async function holdBackUntil(heard) {
  pressesUnderWay += 1;
  await heard;
  pressesUnderWay -= 1;
  carryOn();
}

on("state", (state) => {
  [answering, fault] = [state.answering_ok, null];
  queueMicrotask(carryOn); // once every module has this state
});
on("fault", ({ sentence }) => {
  waiting.length = 0;
  fault = sentence;
});

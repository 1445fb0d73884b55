// The three buttons. The page only says when each goes down and up; the console tells a press from a hold.

import { say } from "./catalogue.js";
import { allIn, byId, mark, must } from "./dom.js";
import { start, takesOk } from "./form.js";
import { ask, on, tell } from "./link.js";
import { holdBackUntil, inOrder } from "./typing_ahead.js";

/** @typedef {{ lift: (value?: unknown) => void, join: (joined: true) => void, pushed: Promise<unknown> }} Finger */
/** @typedef {number | string | HTMLElement} FingerId a pointer, a key, or a button that was clicked without either */

const elements = allIn(byId("buttons"), "button");
/** @type {Map<FingerId, Finger>} */
const fingers = new Map();

/** @type {(button: string, lifted: Promise<unknown>) => Promise<unknown>} */
function pressUntil(button, lifted) {
  tell({ do: "down", buttons: button });
  return lifted.then(() => ask({ do: "up", buttons: button }));
}

/** @type {(finger: FingerId, button: string) => void} */
export function pushDown(finger, button) {
  if (fingers.has(finger)) return;
  const [partner] = fingers.values();
  const own = /** @type {Finger} */ ({});
  const lifted = new Promise((lift) => (own.lift = lift));
  const joined = new Promise((join) => (own.join = join));
  partner?.join(true);
  // A press of ok alone starts the form's match. A chord with red or white goes to the console.
  const startOrPress = async () => ((await Promise.race([joined, lifted])) ? pressUntil(button, lifted) : start());
  /** @param {(value?: unknown) => void} done */
  const push = (done) => {
    done();
    holdBackUntil(button === "ok" && !partner && takesOk() ? startOrPress() : pressUntil(button, lifted));
  };
  // The second finger of a chord goes down with the first, and does not wait for its answer.
  own.pushed = new Promise((done) => (partner ? partner.pushed.then(() => push(done)) : inOrder(() => push(done))));
  fingers.set(finger, own);
}

/** @param {FingerId} finger */
export function letUp(finger) {
  fingers.get(finger)?.lift();
  fingers.delete(finger);
}

/** @param {number} holdSeconds */
export function handleButtons(holdSeconds) {
  byId("controls").style.setProperty("--hold", `${holdSeconds}s`);
  for (const element of elements) {
    const button = must(element.dataset.button);
    let pointedAt = false;
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pointedAt = true;
      element.setPointerCapture(event.pointerId);
      pushDown(event.pointerId, button);
    });
    element.addEventListener("lostpointercapture", (event) => letUp(event.pointerId));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // Screen readers and voice control click without a pointer or a key.
    element.addEventListener("click", () => {
      if (!pointedAt) {
        pushDown(element, button);
        letUp(element);
      }
      pointedAt = false;
    });
  }
  addEventListener("blur", () => [...fingers.keys()].forEach(letUp));
  on("state", ({ simulator, stuck_buttons: stuck }) => {
    for (const element of elements) {
      mark(element, "data-down", simulator?.down.includes(must(element.dataset.button)));
      mark(element, "aria-description", stuck.includes(must(element.dataset.button)) && say("page.button.stuck"));
    }
  });
}

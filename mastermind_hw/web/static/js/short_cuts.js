// The console's short cuts, and the question that comes before each one that undoes something.

import { codeRow, isSensed } from "./board.js";
import { state, tell } from "./link.js";
import { askFirst } from "./question.js";

// Players who share a tab must know that the code is about to show.
/** @param {StateMessage} state */
function unlocking({ simulator, moving_code: moving }) {
  const shows = simulator && (moving || isSensed(codeRow()));
  return `${shows ? "It shows again on the page that set it. " : ""}The Codemaker can then lock another.`;
}

/** @param {StateMessage} latest */
function takingBack(latest) {
  const { takes_back: what, row } = latest;
  const yes = "Yes, take it back";
  if (what === "leaving")
    return { title: "Take up the last match again?", effect: "It goes on as it stood.", yes: "Yes, go on" };
  if (what === "guess") return { title: `Take back row ${row}?`, effect: "Its pegs can be laid afresh.", yes };
  if (what === "code") return { title: "Take back the code?", effect: unlocking(latest), yes };
  const title = `Take back ${what === "keys" ? "the keys of row" : "row"} ${latest.played.length}?`;
  return { title, effect: "The history will say that a row was taken back.", yes };
}

/** @type {Record<string, (state: StateMessage) => import("./question.js").Question>} */
const QUESTIONS = {
  leave: ({ winner }) => ({
    title: "Leave this match?",
    effect: winner
      ? "Its result stands."
      : "It counts as abandoned. Until another begins, Take back takes it up again.",
    yes: "Yes, leave",
  }),
  void: ({ game }) => ({
    title: `Void game ${game}?`,
    effect: "Its points are struck out, and it is played again. That cannot be undone.",
    yes: "Yes, void it",
  }),
  "take-back": takingBack,
  "give-up": () => ({
    title: "Give up this calibration?",
    effect: "What it has measured is dropped, and any former one stays.",
    yes: "Yes, give up",
  }),
};

// `then` runs once the short cut has been asked for.
/** @type {(name: string, then?: () => void) => void} */
export function takeShortCut(name, then = () => {}) {
  /** @param {string | null} turn */
  const take = (turn) => {
    tell({ do: "short-cut", name, turn });
    then();
  };
  if (name in QUESTIONS) askFirst(QUESTIONS[name](state()), take);
  else take(["pause", "resume"].includes(name) ? null : state().turn); // a pause is meant for any row
}

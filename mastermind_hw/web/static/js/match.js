// The match panel once a match is on: its terms while playing, and the review when a game ends.

import { allIn, byId, html, onChange, write } from "./dom.js";
import { on } from "./link.js";
import { reviewAt } from "./review.js";
import { show } from "./tabs.js";
import { spelt, termsInWords } from "./words.js";

/** @type {(terms: Terms | null) => void} */
const paintTerms = onChange((terms) => {
  const tags = terms ? termsInWords(terms) : ["Calibration"];
  byId("terms").replaceChildren(...tags.map((tag) => html("li", {}, tag)));
});

// The further arguments tell one ended game from another, for a page that was disconnected in between.
/** @type {(game: number | false | null, ...identity: unknown[]) => void} */
const paintReview = onChange((game) => {
  const parts = game ? [html("h2", {}, `Review of game ${game}`), reviewAt("/api/review")] : [];
  byId("latest-review").replaceChildren(...parts);
});

/** @type {(...view: boolean[]) => void} */
const backToTop = onChange(() => byId("match").scrollTo({ top: 0 }));

byId("to-panel").addEventListener("click", () => show("match"));

on("hello", ({ board, code, colours }) => {
  write(byId("most-keys"), spelt(board.holes));
  write(byId("last-colour"), String(colours.length));
  for (const words of allIn(document, ".code-in-row")) words.hidden = code !== "row";
});

on("state", (state) => {
  const ended = state.phase === "reveal" || state.phase === "match-over";
  byId("guide").hidden = ended || state.phase === "menu";
  byId("latest-review").hidden = !ended;
  write(byId("to-panel"), ended ? "Review" : state.phase === "menu" ? "Set up" : "More");
  backToTop(byId("guide").hidden, ended);
  paintTerms(state.terms);
  paintReview(ended && state.game, state.voided, state.scores);
});
on("fault", () => paintReview(false));

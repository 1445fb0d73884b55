// A look back at one game.

import { chart } from "./chart.js";
import { html, must } from "./dom.js";
import { read } from "./link.js";
import { keyRow, pegRow } from "./pegs.js";
import { counted } from "./words.js";

/** @type {(game: PastGame, names: string[]) => string} */
export function outcome(game, names) {
  const [maker, breaker] = [names[game.maker - 1], names[game.breaker - 1]];
  const words = {
    broken: `${breaker} broke the code in ${counted(game.rows.length, "row")}`,
    unbroken: `${maker}'s code stood unbroken`,
    "wrong-information": `${maker} gave wrong keys in row ${game.wrong_row}`,
    voided: "The game was voided",
    abandoned: "Left unfinished",
    "in-play": "Being played",
  };
  return words[game.outcome] + (game.hinted ? ", with hints" : "") + (game.taken_back ? ", with a row taken back" : "");
}

// What the game did to the score.
/** @param {ReviewedGame} given */
function earnings({ outcome: ending, points, names }) {
  const earner = points.findIndex(Boolean);
  const earned = earner >= 0 && `${names[earner]} got ${counted(points[earner], "point")}`;
  if (ending === "voided") return "It earned nothing, and is replayed.";
  if (ending !== "wrong-information") return earned && `${earned}.`;
  return earned ? `${earned} for that, and the game is replayed.` : "The game is replayed.";
}

// A guess is not judged if it came after wrong keys, or if it was the hint.
/** @type {(played: PastRow, game: PastGame) => boolean} */
const isJudged = (played, game) =>
  !!played.review && !played.followed_hint && played.row <= (game.wrong_row ?? Infinity);
/** @type {(played: PastRow, game: PastGame) => boolean} */
const isUnfit = (played, game) => isJudged(played, game) && !played.review?.could_be_code;

// The remarks under one row, each on its own line.
/** @type {(played: PastRow, game: PastGame) => import("./dom.js").Child[]} */
function remarksOn(played, game) {
  const { guess, review, right_keys: right } = played;
  const better = isJudged(played, game) && review?.better;
  return [
    right && html("div", { class: "wrong" }, "Wrong keys. The right ones: ", keyRow(right, must(guess).length)),
    played.followed_hint && html("div", {}, "This guess was the hint."),
    isUnfit(played, game) && html("div", { class: "unfit" }, "This guess did not fit the earlier keys."),
    better && html("div", { class: "better" }, "A better guess: ", pegRow(better)),
  ].filter(Boolean);
}

/** @type {(played: PastRow, game: PastGame) => HTMLElement[]} */
function tableRows(played, game) {
  const { row, guess, keys, review } = played;
  /** @type {(...children: (Node | string)[]) => HTMLElement} */
  const cell = (...children) => html("td", {}, ...children);
  const number = html("th", { scope: "row" }, row);
  if (!guess || !keys) return [html("tr", {}, number, html("td", { colspan: 3, class: "remark" }, "Out of time"))];
  const left = review && cell(review.codes_left.toLocaleString("en-GB"));
  const cells = [number, cell(pegRow(guess)), cell(keyRow(keys, guess.length)), left];
  const line = html("tr", { "data-wrong": Boolean(played.right_keys) }, cells);
  const remarks = remarksOn(played, game);
  if (remarks.length === 0) return [line];
  return [line, html("tr", { class: "remark" }, cell(), html("td", { colspan: 3 }, remarks))];
}

/** @param {ReviewedGame} game */
function verdict(game) {
  if (!game.code) return html("p", { class: "quiet" }, "Its code was never revealed.");
  const earned = earnings(game);
  const words = [html("p", {}, outcome(game, game.names)), earned && html("p", { class: "earned" }, earned)];
  return html("div", { class: "verdict" }, pegRow(game.code), words);
}

/** @param {ReviewedGame} game */
function review(game) {
  const reviewed = game.rows.some((row) => row.review);
  const titles = ["Row", "Guess", "Keys", ...(reviewed ? ["Codes left"] : [])];
  const misled = `From row ${game.wrong_row} on, the codes left are those that fit the keys as they were given.`;
  return html(
    "div",
    { class: "review" },
    verdict(game),
    reviewed && chart(game.rows, (played) => isUnfit(played, game)),
    html(
      "table",
      {},
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          titles.map((title) => html("th", { scope: "col" }, title)),
        ),
      ),
      html(
        "tbody",
        {},
        game.rows.flatMap((played) => tableRows(played, game)),
      ),
    ),
    Boolean(game.wrong_row) && html("p", { class: "quiet" }, misled),
  );
}

/** @param {string} path */
export const reviewOf = async (path) => review(await read(path));

// An element that fills itself in once the console has thought about the game.
/** @param {string} path */
export function reviewAt(path) {
  const place = html("div", {}, html("p", { class: "quiet" }, "Looking back at the game."));
  reviewOf(path).then(
    (looked) => place.replaceChildren(looked),
    (error) => place.replaceChildren(html("p", { class: "refusal" }, error.message)),
  );
  return place;
}

// Numbers and terms as people say them.

import { language, say } from "./catalogue.js";

/** @param {number} seconds */
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} share */
export const percent = (share) => share.toLocaleString(language, { style: "percent" });

/** @param {Keys | null} keys */
export const keysInWords = (keys) =>
  keys ? say("page.keys.given", { red: keys[0], white: keys[1] }) : say("page.keys.forfeited");

/** @param {Omit<Terms, "names">} terms */
export function termsInWords(terms) {
  return [
    say(`page.option.rules.${terms.rules}`),
    say("page.terms.colours", { count: terms.colours.length }),
    terms.scoring === "games"
      ? say("page.terms.target", { target: terms.target })
      : say("page.terms.games", { count: terms.games }),
    terms.roles === "fixed" && say("page.terms.fixed"),
    terms.limit && say("page.terms.limit", { time: minutes(Math.ceil(terms.limit)) }),
    terms.keys === "hand" && say("page.terms.by-hand"),
    terms.hints.length > 0 && say("page.terms.hints"),
    terms.computers.some((player) => player === 2 || terms.roles === "swap") && say(`page.computer.${terms.level}`),
  ].filter(Boolean);
}

// What the form would start, for someone who does not know the matches by name.
/** @param {Choices} given */
export function choicesInWords({ players, roles, colours, rules, scoring, games, target, limit, keys, hints }) {
  const computerMakes = [players].flat()[0] === "computer";
  return [
    rules === "two"
      ? say("page.about.colours-and-empty", { count: Number(colours) })
      : say("page.about.colours", { count: Number(colours) }),
    roles === "fixed" && (computerMakes ? say("page.about.computer-makes") : say("page.about.player-makes")),
    scoring === "games"
      ? say("page.about.rounds", { target: Number(target) })
      : say("page.about.points", { count: Number(games) }),
    !["off", ""].includes(String(limit).trim().toLowerCase()) && say("page.about.limit", { limit: String(limit) }),
    keys === "hand" && say("page.about.by-hand"),
    hints !== "off" && say("page.about.hints"),
  ]
    .filter(Boolean)
    .join(" ");
}

// Numbers and terms as people say them.

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${number.toLocaleString("en-GB")} ${noun}${number === 1 ? "" : "s"}`;

const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split(" ");
/** @param {number} number */
export const spelt = (number) => NUMBERS[number] ?? String(number);

/** @param {number} seconds */
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {Keys | null} keys */
export const keysInWords = (keys) => (keys ? `${keys[0]} red, ${keys[1]} white` : "none, the row ran out of time");

/** @param {Omit<Terms, "names">} terms */
export function termsInWords(terms) {
  return [
    terms.rules === "two" ? "Game Two" : "Game One",
    counted(terms.colours.length, "colour"),
    terms.scoring === "games" ? `first to ${terms.target}` : counted(terms.games, "game"),
    terms.roles === "fixed" && "fixed roles",
    terms.limit && `${minutes(Math.ceil(terms.limit))} a row`,
    terms.keys === "hand" && "keys by hand",
    terms.hints.length > 0 && "hints",
    terms.computers.some((player) => player === 2 || terms.roles === "swap") && `${terms.level} computer`,
  ].filter(Boolean);
}

// What the form would start, for someone who does not know the matches by name.
/** @param {Choices} given */
export function choicesInWords({ players, roles, colours, rules, scoring, games, target, limit, keys, hints }) {
  const maker = [players].flat()[0] === "computer" ? "The computer" : "Player 1";
  return [
    `${colours} colours${rules === "two" ? ", and an empty hole counts as one more" : ""}.`,
    roles === "fixed" && `${maker} makes every code.`,
    scoring === "games"
      ? `The quicker Codebreaker wins a round; first to ${target}.`
      : `${counted(Number(games), "game")}; each row earns the Codemaker a point.`,
    !["off", ""].includes(String(limit).trim().toLowerCase()) && `Time for each row: ${limit}.`,
    keys === "hand" && "The Codemaker gives the keys.",
    hints !== "off" && "With hints.",
  ]
    .filter(Boolean)
    .join(" ");
}

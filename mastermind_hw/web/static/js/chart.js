// How the number of possible codes fell, row by row, on a scale of powers of ten.

import { language, say } from "./catalogue.js";
import { must, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [300, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [54, 288, 12, 124];

// `isUnfit` tells which rows are ringed.
/** @type {(rows: PastRow[], isUnfit: (row: PastRow) => boolean) => SVGElement} */
export function chart(rows, isUnfit) {
  const first = must(rows.find((row) => row.review)?.review).codes_before;
  const points = [{ row: 0, codes: first, unfit: false }];
  for (const played of rows) {
    points.push({
      row: played.row,
      codes: played.review?.codes_left ?? must(points.at(-1)).codes,
      unfit: isUnfit(played),
    });
  }
  /** @param {number} row */
  const x = (row) => LEFT + ((RIGHT - LEFT) * row) / rows.length;
  // After wrong keys no code may be left. That gets a level of its own, one step below 1.
  const floor = Number(points.some(({ codes }) => codes === 0));
  /** @param {number} codes */
  const step = (codes) => (codes ? Math.log10(codes) + floor : 0);
  /** @param {number} codes */
  const y = (codes) => BOTTOM - ((BOTTOM - TOP) * step(codes)) / step(first);
  const line = points.map(({ row, codes }) => `${x(row)},${y(codes)}`).join(" ");
  const levels = [0, 1, 10, 100, 1000, 10000].filter((codes) => codes <= first && (codes || floor));
  const label = say("page.chart.label", { counts: points.map(({ codes }) => codes).join(", ") });
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    levels.flatMap((codes) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(codes), y2: y(codes) }),
      svg("text", { x: LEFT - 8, y: y(codes) + 4, "text-anchor": "end" }, codes.toLocaleString(language)),
    ]),
    svg("polygon", { points: `${LEFT},${BOTTOM} ${line} ${RIGHT},${BOTTOM}` }),
    svg("polyline", { points: line }),
    points.flatMap(({ row, codes, unfit }) => [
      svg("circle", { cx: x(row), cy: y(codes), r: 4, class: unfit && "unfit" }),
      svg(
        "text",
        { x: x(row), y: HEIGHT - 6, "text-anchor": "middle" },
        row || (rows.length > 8 ? 0 : say("page.chart.start")),
      ),
    ]),
  );
}

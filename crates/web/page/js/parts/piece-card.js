// How a piece moves: its name, a diagram and a few sentences.

import { drawing } from "../board/board.js";
import { glyphIcon, glyphImage } from "../board/glyphs.js";
import { translate } from "../board/men.js";
import { html, svg } from "../dom.js";

/** @import { Box, PieceType, Variant } from "../types.js" */

/** The fewest cells across that a diagram shows. */
const SPAN = 5;

/** @type {Record<string, string>} */
const LEGEND = {
  both: "Moves or captures",
  moves: "Moves only",
  captures: "Captures only",
  leap: "Leaps over pieces",
  hop: "Needs a piece to hop over",
  onward: "After a capture",
  first: "First move",
};

/** @param {Box} box @param {string} use @param {string} way */
function sign({ x, y, size }, use, way) {
  const r = size * 0.2;
  const cross = `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
  const diamond = `M${x} ${y - 1.4 * r}l${1.4 * r} ${1.4 * r}L${x} ${y + 1.4 * r}l${-1.4 * r} ${-1.4 * r}z`;
  const kind = `sign ${use} ${way}`;
  if (use === "captures") return svg("path", { class: kind, d: cross });
  if (way === "leap") return svg("path", { class: kind, d: diamond });
  return svg("circle", { class: kind, cx: x, cy: y, r });
}

/** What is drawn on a target: its use and its way. @param {PieceType["targets"][number]} target */
function signsOf({ moves, captures }) {
  if (moves && moves === captures) return [["both", moves]];
  return Object.entries({ moves, captures }).flatMap(([use, way]) => (way ? [[use, way]] : []));
}

/** The part of the board that holds all the boxes. @param {Box[]} boxes @param {number} width @param {number} height */
function frame(boxes, width, height) {
  const extent = (/** @type {"x" | "y"} */ axis) => {
    const values = boxes.map((box) => box[axis]);
    return Math.max(...values.map((value) => Math.abs(value - values[0])));
  };
  const side = Math.max(100 * SPAN, 2 * Math.max(extent("x"), extent("y")) + 100);
  const [across, down] = [Math.min(side, width), Math.min(side, height)];
  const corner = (
    /** @type {number} */ centre,
    /** @type {number} */ length,
    /** @type {number} */ most,
  ) => Math.max(0, Math.min(centre - length / 2, most - length));
  return `${corner(boxes[0].x, across, width)} ${corner(boxes[0].y, down, height)} ${across} ${down}`;
}

/** @param {Variant} variant @param {number} kind */
function moveDiagram(variant, kind) {
  const { origin, targets, name } = variant.pieces[kind];
  const [[layout], stacked] = variant.layouts;
  const { cells, height } = layout;
  const man = svg("g", {}, glyphImage(variant, `w${kind}`, cells[origin].size));
  man.style.transform = translate(cells[origin]);
  const boxes = [origin, ...targets.map(({ cell }) => cell)].map((cell) => cells[cell]);
  const viewBox = frame(boxes, (stacked?.[0] ?? layout).width, height);
  const signs = targets.flatMap((target) =>
    signsOf(target).map(([use, way]) => sign(cells[target.cell], use, way)),
  );
  const [, , across, down] = viewBox.split(" ");
  // The inner drawing crops the board to the frame, whatever shape the outer one is given.
  const cropped = svg(
    "svg",
    { viewBox, width: across, height: down },
    drawing(layout.board),
    signs,
    man,
  );
  const label = { role: "img", "aria-label": `The moves of the ${name}` };
  return svg("svg", { class: "diagram", viewBox: `0 0 ${across} ${down}`, ...label }, cropped);
}

/** @param {Variant} variant @param {number} kind */
export function pieceCard(variant, kind) {
  const { name, symbol, betza, sentences } = variant.pieces[kind];
  const code = html(
    "code",
    { title: "Its symbol, and its moves in Betza notation" },
    `${symbol} · ${betza}`,
  );
  return html(
    "article",
    { class: "piece-card" },
    html("header", {}, glyphIcon(variant, `w${kind}`), html("div", {}, html("h3", {}, name), code)),
    moveDiagram(variant, kind),
    html("p", {}, sentences.join(" ")),
  );
}

/** Every piece's card, under a legend of the signs that they use. @param {Variant} variant */
export function pieceCards(variant) {
  const used = new Set(variant.pieces.flatMap((type) => type.targets.flatMap(signsOf).flat()));
  const item = (/** @type {string} */ name) => {
    const isUse = ["both", "moves", "captures"].includes(name);
    const sample = sign({ x: 0, y: 0, size: 100 }, isUse ? name : "both", isUse ? "step" : name);
    return html("li", {}, svg("svg", { viewBox: "-35 -35 70 70" }, sample), LEGEND[name]);
  };
  const cards = variant.pieces.map((_, kind) => pieceCard(variant, kind));
  return [
    html(
      "ul",
      { class: "legend" },
      Object.keys(LEGEND)
        .filter((name) => used.has(name))
        .map(item),
    ),
    html("div", { class: "piece-cards" }, cards),
  ];
}

/** The rules that are no one piece's. @param {Variant} variant */
export function ruleSections(variant) {
  const section = (/** @type {Variant["sections"][number]} */ { title, paragraphs }) =>
    html(
      "section",
      {},
      html("h2", {}, title),
      paragraphs.map((text) => html("p", {}, text)),
    );
  return html("div", { class: "rule-sections" }, variant.sections.map(section));
}

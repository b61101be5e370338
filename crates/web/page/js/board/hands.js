// The trays of pieces in hand, above and below the board.

import { fill, svg } from "../dom.js";
import { PRISONER, glyphImage, kindOf } from "./glyphs.js";
import { translate } from "./men.js";

/** @import { Board } from "./board.js" */
/** @import { Box } from "../types.js" */

const TRAY = 88;
const GAP = 8;

export class Hands {
  layer = svg("g", { class: "hands" });
  /** Where each pile is. @type {Map<string, Box>} */
  piles = new Map();
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** The room that one tray takes. */
  get margin() {
    return this.#board.variant.hands ? TRAY + GAP : 0;
  }

  /** @param {string[]} held */
  show(held) {
    this.piles.clear();
    const kinds = this.#board.variant.prisons ? ["", PRISONER] : [""];
    const trays = (/** @type {number} */ side) => kinds.map((mark) => this.#tray(held, side, mark));
    if (this.margin) fill(this.layer, trays(0), trays(1));
  }

  /** A side's hand or, beside it, the prison that it keeps. @param {string[]} held @param {number} side @param {string} mark */
  #tray(held, side, mark) {
    const { variant, layout, flipped } = this.#board;
    const top = side === Number(flipped) ? layout.height + GAP : -this.margin;
    const width = variant.prisons ? (layout.width - GAP) / 2 : layout.width;
    const [left, owner] = mark ? [width + GAP, 1 - side] : [0, side];
    const own = held.filter((piece) => piece === `${"wb"[owner]}${kindOf(piece)}${mark}`);
    const kinds = [...new Set(own)].sort((one, other) => kindOf(one) - kindOf(other));
    const size = Math.min(TRAY, (width - GAP) / kinds.length);
    const piles = kinds.map((piece, index) => {
      const box = { x: left + size * (index + 0.5) + 4, y: top + TRAY / 2, size };
      this.piles.set(piece, box);
      const count = own.filter((other) => other === piece).length;
      const corner = 0.3 * size;
      const pile = svg(
        "g",
        { "data-hand": piece },
        glyphImage(variant, piece, 0.92 * size, flipped),
        count > 1 && [
          svg("circle", { cx: corner, cy: corner, r: 16 }),
          svg("text", { x: corner, y: corner }, String(count)),
        ],
      );
      pile.style.transform = translate(box);
      return pile;
    });
    const names = { class: mark ? "tray prison" : "tray", "data-tray": mark };
    const tray = svg("rect", { ...names, x: left, y: top, width, height: TRAY, rx: 8 });
    const place = { class: "caption", x: left + width / 2, y: top + TRAY / 2 };
    const caption = variant.prisons && !own.length && svg("text", place, mark ? "Prison" : "Hand");
    return svg("g", {}, tray, caption, piles);
  }
}

// The trays of pieces in hand, above and below the board.

import { fill, svg } from "../dom.js";
import { glyphImage, kindOf } from "./glyphs.js";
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
    if (this.margin) fill(this.layer, this.#tray(held, 0), this.#tray(held, 1));
  }

  /** @param {string[]} held @param {number} side */
  #tray(held, side) {
    const { variant, layout, flipped } = this.#board;
    const top = side === Number(flipped) ? layout.height + GAP : -this.margin;
    const own = held.filter((piece) => piece[0] === "wb"[side]);
    const kinds = [...new Set(own)].sort((one, other) => kindOf(one) - kindOf(other));
    const size = Math.min(TRAY, layout.width / kinds.length);
    const piles = kinds.map((piece, index) => {
      const box = { x: size * (index + 0.5) + 4, y: top + TRAY / 2, size };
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
    const tray = { class: "tray", "data-tray": side, y: top, width: layout.width, height: TRAY };
    return svg("g", {}, svg("rect", { ...tray, rx: 8 }), piles);
  }
}

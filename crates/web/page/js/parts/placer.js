// Placing men by hand: a board, and a palette of every piece.

import { Board } from "../board/board.js";
import { listen } from "../board/gestures.js";
import { PRISONER, WALL, glyphIcon, kindOf, pieceName, toggled } from "../board/glyphs.js";
import { applied } from "../board/journal.js";
import { html } from "../dom.js";
import { icon } from "./icons.js";
import { tool } from "./widgets.js";

/** @import { Arrangement, Place, Variant } from "../types.js" */

const MOVE = "move";
const ERASE = "erase";
/** Precedes the letter of an attribute, in the name of the tool that gives it. */
const ATTRIBUTE = ":";

export class Placer {
  palette = html("div", { class: "palette" });
  /** A piece to put down, or one of the tools. */
  #brush = MOVE;
  /** The man that a click has picked up. @type {Place | null} */
  #held = null;
  #changed;

  /** @param {Variant} variant @param {(array: Arrangement) => void} changed */
  constructor(variant, changed) {
    this.board = new Board(variant);
    this.#changed = changed;
    const rows = ["w", "b", "n"].map((owner) => {
      const pieces = variant.pieces.map((_, kind) => owner + kind);
      const swatches = pieces.map((piece) =>
        this.#swatch(piece, pieceName(variant, piece), glyphIcon(variant, piece)),
      );
      return html("div", { hidden: owner === "n" }, swatches);
    });
    const neutrals = html("input", { type: "checkbox" });
    neutrals.addEventListener("change", () => (rows[2].hidden = !neutrals.checked));
    const tools = html(
      "div",
      {},
      this.#swatch(MOVE, "Move pieces", icon("hand")),
      this.#swatch(ERASE, "Remove pieces", icon("trash")),
      this.#swatch(WALL, "Wall", glyphIcon(variant, WALL)),
      tool("flip", "Flip the board", () => this.board.flip(!this.board.flipped)),
      html("label", {}, neutrals, "Neutrals"),
    );
    const attributes = variant.attributes.map(({ letter, name }) =>
      this.#swatch(
        ATTRIBUTE + letter,
        `Mark as ${name}`,
        glyphIcon(variant, toggled("w0", letter)),
      ),
    );
    this.palette.append(tools, ...rows, html("div", { hidden: !attributes.length }, attributes));
    listen(this.board, {
      press: (place) => this.#press(place),
      release: (from, to) => this.#release(from, to),
      hover: () => {},
      cancel: () => this.#hold(null),
    });
    // A click on a tray puts the piece in its owner's hand, or in prison.
    this.board.svg.addEventListener("pointerup", ({ target }) => {
      if (target instanceof SVGElement && target.matches("[data-tray]"))
        this.#toHand(null, this.#brush, target.dataset.tray);
    });
  }

  /** Leaves in the palette only some types of piece. @param {Set<number>} kinds */
  offer(kinds) {
    for (const swatch of this.palette.querySelectorAll("button")) {
      const kind = kindOf(swatch.value);
      swatch.hidden = !Number.isNaN(kind) && !kinds.has(kind);
    }
  }

  /** @param {Partial<Arrangement>} change */
  set(change) {
    this.#hold(null);
    this.board.show({ ...this.board.array, ...change });
    this.#changed(this.board.array);
  }

  /** @param {string} brush @param {string} label @param {Element} picture */
  #swatch(brush, label, picture) {
    const onclick = () => this.choose(brush);
    const attributes = { type: "button", title: label, "aria-label": label, value: brush, onclick };
    const swatch = html(
      "button",
      { ...attributes, "aria-pressed": String(brush === MOVE) },
      picture,
    );
    if (brush === MOVE || brush === ERASE || brush.startsWith(ATTRIBUTE)) return swatch;
    // A piece can also be dragged straight onto the board.
    swatch.addEventListener("pointerdown", (event) => swatch.setPointerCapture(event.pointerId));
    swatch.addEventListener("pointermove", (event) => {
      const { x, y, width, height } = swatch.getBoundingClientRect();
      const offset = `${event.x - x - width / 2}px ${event.y - y - height / 2}px`;
      if (swatch.hasPointerCapture(event.pointerId)) swatch.style.setProperty("--drag", offset);
    });
    swatch.addEventListener("lostpointercapture", () => swatch.style.removeProperty("--drag"));
    swatch.addEventListener("pointerup", (event) => {
      const place = this.board.placeAt(event);
      if (typeof place === "number") this.#carry(brush, null, place);
    });
    return swatch;
  }

  /** @param {string} brush */
  choose(brush) {
    this.#brush = brush;
    this.#hold(null);
    for (const swatch of this.palette.querySelectorAll("[aria-pressed]")) {
      swatch.setAttribute("aria-pressed", String(swatch.getAttribute("value") === brush));
    }
  }

  /** @param {Place | null} place */
  #press(place) {
    if (place === null) return false;
    const [piece, held] = [this.board.pieceAt(place), this.#held];
    if (this.#brush === MOVE && held === null) return piece !== undefined;
    if (held !== null) this.#release(held, place);
    else if (this.#brush.startsWith(ATTRIBUTE)) {
      if (piece && piece !== WALL && typeof place === "number")
        this.#carry(toggled(piece, this.#brush.slice(1)), null, place);
    } else if (this.#brush === ERASE || piece === this.#brush) this.#carry(piece, place, null);
    else if (typeof place === "string") this.#toHand(null, this.#brush, place.replace(/^\w+/, ""));
    else this.#carry(this.#brush, null, place);
    return false;
  }

  /** A man that is dragged off the board leaves it, for its owner's hand if there is one. @param {Place} from @param {Place | null} to */
  #release(from, to) {
    const piece = this.board.pieceAt(from);
    if (to === from) this.#hold(this.#held === null ? from : null);
    else if (typeof to === "number") this.#carry(piece, from, to);
    else if (typeof from === "string" || !this.#toHand(from, piece)) this.#carry(piece, from, null);
  }

  /** @param {Place | null} from @param {string | undefined} piece */
  #toHand(from, piece, mark = "") {
    const [plain] = /^[wb]\d+/.exec(piece ?? "") ?? [];
    if (plain && this.board.variant.hands) this.#carry(plain, from, plain + mark);
    return plain && this.board.variant.hands;
  }

  /** @param {string | undefined} piece @param {Place | null} from @param {Place | null} to */
  #carry(piece, from, to) {
    if (!piece) return;
    const { cells } = this.board.layout;
    const { men, hands } = applied(this.board.array, [
      { piece: piece.replace(PRISONER, ""), from, to, own: true, blast: false },
    ]);
    // Two boards share their cells: a man on one keeps its twin on the other empty.
    const isTwin = (/** @type {number} */ cell) =>
      typeof to === "number" && cell !== to && cells[cell].name === cells[to].name;
    this.set({ men: men.filter(([cell]) => !isTwin(cell)), hands });
  }

  /** @param {Place | null} place */
  #hold(place) {
    this.#held = place;
    this.board.mark("selected", place === null ? [] : [place]);
    this.board.men.settle();
  }
}

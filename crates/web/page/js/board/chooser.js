// Asks, on the board, which of several moves with the same clicks is meant.

import { html } from "../dom.js";
import { glyphIcon } from "./glyphs.js";

/** @import { Board } from "./board.js" */
/** @import { Move, Place } from "../types.js" */

/**
 * Returns the element, for whoever must take it away again.
 * @param {Board} board
 * @param {Place} place
 * @param {Move[]} moves
 * @param {(move: Move | null) => void} decide
 */
export function chooser(board, place, moves, decide) {
  const choice = (/** @type {Move} */ move) =>
    html(
      "button",
      { type: "button", onclick: () => decide(move) },
      move.piece && glyphIcon(board.variant, move.piece, board.flipped),
      html("span", {}, move.label),
    );
  const buttons = moves.map(choice);
  const choices = html("div", { class: "choices", role: "group", "aria-label": "Choose" }, buttons);
  const { x, y } = board.box(place);
  const view = board.svg.viewBox.baseVal;
  choices.style.setProperty("--x", `${(100 * x) / view.width}%`);
  choices.style.setProperty("--y", `${(100 * (y - view.y)) / view.height}%`);
  const veil = html("div", { class: "chooser" }, choices);
  // A tap that opened the chooser must not also land on one of its buttons.
  let isArmed = false;
  veil.addEventListener(
    "click",
    (event) => event.detail && !isArmed && event.stopPropagation(),
    true,
  );
  veil.addEventListener("pointerdown", (event) => {
    isArmed = true;
    if (event.target === veil) decide(null);
  });
  veil.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") decide(null);
  });
  const hadFocus = document.activeElement === board.svg;
  board.root.append(veil);
  buttons[0].focus({ preventScroll: true });
  return {
    remove() {
      veil.remove();
      if (hadFocus) board.svg.focus();
    },
  };
}

// Arrows and rings that the user draws with the right button. A left click wipes them.

/** @import { Board } from "./board.js" */
/** @import { Place } from "../types.js" */

/** Returns a function that wipes the sketch. @param {Board} board */
export function allowSketching(board) {
  /** @type {Map<string, {path: Place[], kind: string}>} */
  const arrows = new Map();
  /** @type {Place | null} */
  let from = null;
  const wipe = () => {
    arrows.clear();
    board.point("sketch", []);
  };
  board.svg.addEventListener("pointerdown", (event) => {
    from = event.button === 2 ? board.placeAt(event) : null;
    if (event.button === 0) wipe();
  });
  board.svg.addEventListener("pointerup", (event) => {
    const to = board.placeAt(event);
    if (from === null || to === null) return;
    const [path, kind] = [[from, to], event.shiftKey ? "danger" : "sketch"];
    if (!arrows.delete(path.join())) arrows.set(path.join(), { path, kind });
    board.point("sketch", [...arrows.values()]);
  });
  return wipe;
}

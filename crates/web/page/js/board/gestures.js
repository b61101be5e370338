// Mouse, touch and keyboard on a board, reduced to picking places.

import { html, svg } from "../dom.js";
import { glyphImage, pieceName } from "./glyphs.js";
import { translate } from "./men.js";

/** @import { Board } from "./board.js" */
/** @import { Place, Point } from "../types.js" */

/**
 * @typedef {object} Handlers
 * @property {(place: Place | null) => boolean} press Returns whether the piece there may be dragged.
 * @property {(from: Place, to: Place | null) => void} release Ends a press that returned true.
 * @property {(place: Place | null) => void} hover
 * @property {() => void} cancel
 */

/** How many pixels a pointer must go for a click to become a drag. */
const SLACK = 4;
/** @type {Record<string, Point>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {Board} board @param {Handlers} handlers */
export function listen(board, handlers) {
  board.root.classList.add("live");
  followPointer(board, handlers);
  followKeys(board, handlers);
}

/** @param {Board} board @param {Handlers} handlers */
function followPointer(board, handlers) {
  /** @type {{from: Place, start: PointerEvent, isDrag: boolean, ghost: SVGElement} | null} */
  let grip = null;
  /** @type {Place | null} */
  let hovered = null;
  const hover = (/** @type {Place | null} */ place) => {
    if (place !== hovered) handlers.hover((hovered = place));
  };
  const cancel = () => {
    grip?.ghost.remove();
    grip = null;
    handlers.cancel();
  };
  // The arrow keys go on browsing the moves, unless the board was reached with Tab.
  board.svg.addEventListener("mousedown", (event) => event.preventDefault());
  board.svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const focus = document.activeElement;
    if (focus instanceof HTMLElement || focus instanceof SVGElement) focus.blur();
    const from = board.placeAt(event);
    handlers.hover((hovered = from));
    if (!handlers.press(from) || from === null) return;
    grip = { from, start: event, isDrag: false, ghost: svg("g", { class: "ghost" }) };
    board.svg.setPointerCapture(event.pointerId);
  });
  board.svg.addEventListener("pointermove", (event) => {
    hover(board.placeAt(event));
    if (!grip || !event.isPrimary) return;
    const { from, start, ghost } = grip;
    grip.isDrag ||= Math.hypot(event.x - start.x, event.y - start.y) > SLACK;
    if (!grip.isDrag) return;
    if (typeof from === "number") return board.men.hold(from, board.pointAt(event));
    if (!ghost.isConnected) {
      ghost.append(glyphImage(board.variant, from, board.box(0).size, board.flipped));
      board.svg.append(ghost);
    }
    ghost.style.transform = translate(board.pointAt(event));
  });
  board.svg.addEventListener("pointerup", (event) => {
    if (!grip || !event.isPrimary) return;
    const { from, isDrag, ghost } = grip;
    grip = null;
    ghost.remove();
    handlers.release(from, isDrag ? board.placeAt(event) : from);
  });
  board.svg.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "mouse" && hover(null),
  );
  board.svg.addEventListener("pointercancel", cancel);
  board.svg.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    cancel();
  });
}

/** @param {Board} board @param {Handlers} handlers */
function followKeys(board, handlers) {
  const voice = html("div", { class: "spoken", "aria-live": "polite" });
  board.root.append(voice);
  board.svg.setAttribute("tabindex", "0");
  board.svg.setAttribute("role", "application");
  board.svg.setAttribute("aria-label", "Board. Arrow keys go from cell to cell, and Enter picks.");
  /** @type {Place} */
  let cursor = board.layout.cells.findIndex((cell) => !cell.hole);
  const visit = (/** @type {Place} */ place) => {
    cursor = place;
    board.mark("cursor", [place]);
    handlers.hover(place);
    const piece = board.pieceAt(place);
    const name = typeof place === "number" ? board.layout.cells[place].name : "In hand";
    voice.textContent = piece ? `${name}, ${pieceName(board.variant, piece)}` : name;
  };
  board.svg.addEventListener("focus", () => visit(cursor));
  board.svg.addEventListener("blur", () => board.mark("cursor", []));
  board.svg.addEventListener("keydown", (event) => {
    if (event.key in DIRECTIONS) visit(neighbour(board, cursor, DIRECTIONS[event.key]));
    else if (event.key === "Escape") handlers.cancel();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (handlers.press(cursor)) handlers.release(cursor, cursor);
    event.preventDefault();
    event.stopPropagation();
  });
}

/** The nearest place in roughly one direction. @param {Board} board @param {Place} from @param {Point} direction */
function neighbour(board, from, direction) {
  const cells = board.layout.cells.flatMap((cell, index) => (cell.hole ? [] : [index]));
  const origin = board.box(from);
  let [best, least] = [from, Infinity];
  for (const place of [...cells, ...board.hands.piles.keys()]) {
    const [dx, dy] = [board.box(place).x - origin.x, board.box(place).y - origin.y];
    const ahead = dx * direction.x + dy * direction.y;
    const cost = ahead + 1.2 * Math.abs(dx * direction.y - dy * direction.x);
    if (ahead > 20 && cost < least) [best, least] = [place, cost];
  }
  return best;
}

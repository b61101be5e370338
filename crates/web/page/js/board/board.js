// One SVG board for every game. It draws what it is told to, and knows no rules.

import { fill, html, svg } from "../dom.js";
import { arrow } from "./arrows.js";
import { glyphImage } from "./glyphs.js";
import { Hands } from "./hands.js";
import { Men } from "./men.js";

/** @import { Arrangement, Box, Place, Point, Step, Variant } from "../types.js" */

/** Marks from the lowest up. Those from `frozen` on lie over the pieces. */
const MARKS = /** @type {const} */ ([
  "last",
  "premove",
  "selected",
  "aimed",
  "checked",
  "checker",
  "target",
  "capture",
  "frozen",
  "victim",
  "cursor",
]);
/** @typedef {typeof MARKS[number]} Mark */

/** The marks that are circles, with their radii. The others take the shape of their cell. @type {Partial<Record<Mark, number>>} */
const RADII = { target: 0.15, capture: 0.45, checked: 0.42, checker: 0.44, victim: 0.2 };

const narrow = matchMedia("(max-width: 700px)");

export class Board {
  svg = svg("svg");
  /** Holds the drawing, and whatever floats over it. */
  root = html("div", { class: "board" }, this.svg);
  men = new Men(this);
  hands = new Hands(this);
  flipped = false;
  #marks = new Map(MARKS.map((kind) => [kind, svg("g", { class: kind })]));
  #waiting = svg("g", { class: "waiting" });
  #arrows = svg("g", { class: "arrows" });
  /** @type {Map<Mark, Place[]>} */
  #marked = new Map();
  /** @type {Map<string, {path: Place[], kind: string}[]>} */
  #drawn = new Map();

  /** @param {Variant} variant */
  constructor(variant) {
    this.variant = variant;
    this.array = variant.start;
    this.layout = variant.layouts[0][0];
    this.#draw();
    // Unlike the media query's own event, this comes before other listeners measure the board.
    if (variant.layouts.length > 1) addEventListener("resize", () => this.#draw());
  }

  /** Its width over its height. */
  get ratio() {
    return this.layout.width / (this.layout.height + 2 * this.hands.margin);
  }

  /** @param {boolean} flipped */
  flip(flipped) {
    this.flipped = flipped;
    this.#draw();
  }

  /** @param {Arrangement} array @param {Step[]} steps How the pieces got there. */
  show(array, steps = []) {
    this.array = array;
    // A dropped piece sets out from where its pile was.
    this.men.show(array, steps);
    this.hands.show(array.hands);
    this.showWaiting(array.waiting);
  }

  /** @param {Arrangement["waiting"]} waiting */
  showWaiting(waiting) {
    this.array = { ...this.array, waiting };
    this.#waiting.replaceChildren(...waiting.map((entry) => this.#waiter(entry)));
  }

  /** A piece under a cell is drawn small, and in a corner if a man stands there. @param {[number, string]} entry */
  #waiter([cell, piece]) {
    const { x, y, size, name } = this.layout.cells[cell];
    const [shift, scale] = this.pieceAt(cell) ? [0.27 * size, 0.46] : [0, 0.7];
    const place = { transform: `translate(${x + shift} ${y + shift})`, "data-under": name };
    return svg("g", place, glyphImage(this.variant, piece, size * scale, this.flipped));
  }

  /** @param {Place} place @returns {Box} */
  box(place) {
    if (typeof place === "number") return this.layout.cells[place];
    const { width, height } = this.layout;
    return this.hands.piles.get(place) ?? { x: width / 2, y: height / 2, size: 0 };
  }

  /** @param {Place | null} place */
  pieceAt(place) {
    if (typeof place === "string") return place;
    return this.array.men.find(([cell]) => cell === place)?.[1];
  }

  /** @param {MouseEvent} event @returns {Place | null} */
  placeAt({ clientX, clientY }) {
    const hit = document.elementFromPoint(clientX, clientY)?.closest("[data-cell], [data-hand]");
    if (!(hit instanceof SVGElement) || !this.svg.contains(hit)) return null;
    return hit.dataset.hand ?? Number(hit.dataset.cell);
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /** Replaces the marks of one kind. @param {Mark} kind @param {Place[]} places */
  mark(kind, places) {
    this.#marked.set(kind, places);
    const shapes = places.map((place) => this.#shape(kind, place));
    this.#marks.get(kind)?.replaceChildren(...shapes);
  }

  /** Replaces one owner's arrows. @param {string} owner @param {{path: Place[], kind: string}[]} arrows */
  point(owner, arrows) {
    this.#drawn.set(owner, arrows);
    const all = [...this.#drawn.values()].flat().filter(({ path }) => path.length);
    const boxes = (/** @type {Place[]} */ path) => path.map((place) => this.box(place));
    fill(
      this.#arrows,
      all.map(({ path, kind }) => arrow(boxes(path), kind)),
    );
  }

  /** @param {Mark} kind @param {Place} place */
  #shape(kind, place) {
    const { x, y, size } = this.box(place);
    const radius = RADII[kind];
    if (kind === "victim") {
      const arm = size * (radius ?? 0);
      const d = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x - arm} ${y + arm}L${x + arm} ${y - arm}`;
      return svg("path", { d });
    }
    if (radius) return svg("circle", { cx: x, cy: y, r: size * radius });
    if (typeof place === "number") return svg("path", { d: this.layout.cells[place].path });
    return svg("rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: 8 });
  }

  #draw() {
    const { layouts } = this.variant;
    this.layout = layouts[narrow.matches ? layouts.length - 1 : 0][Number(this.flipped)];
    const { width, height, cells, board, coordinates } = this.layout;
    const { margin } = this.hands;
    this.svg.setAttribute("viewBox", `0 ${-margin} ${width} ${height + 2 * margin}`);
    this.root.style.setProperty("--ratio", String(this.ratio));
    const targets = cells.map(({ path, name, layer }, index) => {
      const names = { "data-cell": index, "data-name": name, "data-layer": layer };
      return svg("path", { d: path, ...names });
    });
    const marks = [...this.#marks.values()];
    const over = marks.splice(MARKS.indexOf("frozen"));
    const [surface, labels] = [board, coordinates].map(drawing);
    const hits = svg("g", { class: "cells" }, targets);
    fill(
      this.svg,
      surface,
      hits,
      this.hands.layer,
      marks,
      labels,
      this.men.layer,
      this.#waiting,
      over,
      this.#arrows,
    );
    this.men.clear();
    this.show(this.array);
    this.#marked.forEach((places, kind) => this.mark(kind, places));
    this.#drawn.forEach((arrows, owner) => this.point(owner, arrows));
  }
}

/** The server's drawings are paths alone, with none of the user's text. @param {string} markup */
export function drawing(markup) {
  const group = svg("g");
  group.innerHTML = markup;
  return group;
}

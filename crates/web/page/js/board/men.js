// The pieces on the board, and how they travel.

import { svg } from "../dom.js";
import { WALL, glyphImage } from "./glyphs.js";

/** @import { Board } from "./board.js" */
/** @import { Arrangement, Point, Step } from "../types.js" */
/** @typedef {{piece: string, element: SVGGElement, at: Point}} Man */

const LEG_TIME = 170;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point} point */
export const translate = ({ x, y }) => `translate(${x}px, ${y}px)`;

export class Men {
  layer = svg("g", { class: "men" });
  /** @type {Map<number, Man>} */
  #men = new Map();
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  clear() {
    this.#men.clear();
    this.layer.replaceChildren();
  }

  /** Plays the steps, then puts right whatever they leave unexplained. @param {Arrangement} array @param {Step[]} steps */
  show(array, steps) {
    if (!calm.matches) this.#animate(steps);
    const { cells } = this.#board.layout;
    const wanted = new Map(
      array.men.filter(([cell, piece]) => piece !== WALL || !cells[cell].hole),
    );
    for (const [cell, man] of this.#men) {
      if (wanted.get(cell) === man.piece) continue;
      man.element.remove();
      this.#men.delete(cell);
    }
    for (const [cell, piece] of wanted) {
      const man = this.#men.get(cell) ?? this.#create(piece, this.#board.box(cell));
      this.#men.set(cell, man);
      man.element.dataset.on = cells[cell].name;
    }
    this.settle();
  }

  /** Shows a man away from its cell, until the next `settle`. @param {number} cell @param {Point} point */
  hold(cell, point) {
    const man = this.#men.get(cell);
    if (!man) return;
    man.element.getAnimations().forEach((animation) => animation.finish());
    if (man.element.nextSibling) this.layer.append(man.element);
    this.#put(man, point);
  }

  settle() {
    for (const [cell, man] of this.#men) this.#put(man, this.#board.box(cell));
  }

  /** @param {Man} man @param {Point} point */
  #put(man, point) {
    if (man.at === point) return;
    man.at = point;
    man.element.style.transform = translate(point);
  }

  /** @param {string} piece @param {Point} at @returns {Man} */
  #create(piece, at) {
    const { variant, layout, flipped } = this.#board;
    const element = svg("g", {}, glyphImage(variant, piece, layout.cells[0].size, flipped));
    element.style.transform = translate(at);
    this.layer.append(element);
    return { piece, element, at };
  }

  /** @param {Step[]} steps */
  #animate(steps) {
    /** @type {Map<Man, Point[]>} */
    const routes = new Map();
    const time = { duration: LEG_TIME, easing: "ease-out" };
    for (const { piece, from, to, blast } of steps) {
      let man = typeof from === "number" ? this.#men.get(from) : undefined;
      if (typeof from === "number") this.#men.delete(from);
      if (typeof to !== "number") {
        if (man) this.#vanish(man, blast);
        continue;
      }
      if (!man) {
        man = this.#create(piece, this.#board.box(from ?? to));
        const late = { ...time, delay: LEG_TIME / 2, fill: /** @type {const} */ ("backwards") };
        if (from === null) man.element.animate({ opacity: [0, 1] }, late);
      }
      this.#men.get(to)?.element.remove();
      this.#men.set(to, man);
      routes.set(man, [...(routes.get(man) ?? [man.at]), this.#board.box(to)]);
    }
    for (const [man, route] of routes) {
      this.layer.append(man.element);
      const duration = LEG_TIME * (route.length - 1);
      man.element.animate({ transform: route.map(translate) }, { ...time, duration });
      this.#put(man, route[route.length - 1]);
    }
  }

  /** @param {Man} man @param {boolean} blast */
  #vanish({ element }, blast) {
    delete element.dataset.on;
    if (blast) {
      const flash = svg("circle", { class: "blast", r: this.#board.layout.cells[0].size / 2 });
      element.append(flash);
      flash.animate({ scale: [0.2, 1.4] }, 2 * LEG_TIME);
    }
    const duration = (blast ? 2 : 1.3) * LEG_TIME;
    const fading = element.animate({ opacity: [1, 0] }, { duration, easing: "ease-in" });
    fading.onfinish = () => element.remove();
  }
}

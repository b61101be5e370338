// The solutions, and the board on which their moves are played through.

import { Board } from "../board/board.js";
import { applied, reversed, touched } from "../board/journal.js";
import { capital, counted, fill, html, isTyping } from "../dom.js";
import { enable, tool } from "../parts/widgets.js";

/** @import { Arrangement, Step, Variant } from "../types.js" */
/** @import { Report, Search, Solution, SolvedMove } from "./types.js" */

/**
 * A position that can be shown: a diagram, or what a move leads to.
 * @typedef {object} Stop
 * @property {Variant} variant
 * @property {Arrangement | null} array Only a diagram has one.
 * @property {Step[]} journal
 * @property {Stop | null} parent
 * @property {Stop | null} next
 * @property {number} row
 * @property {HTMLElement} element
 */

export class Sheet {
  stage = html("div", { class: "stage" });
  list = html("div", { class: "solutions" });
  #back = tool("previous", "Previous move", () => this.#go(this.#shown?.parent));
  #forth = tool("next", "Next move", () => this.#go(this.#shown?.next));
  navigation = html(
    "div",
    { class: "tools navigation" },
    tool("flip", "Flip the board", () => this.#board?.flip(!this.#board.flipped)),
    this.#back,
    this.#forth,
  );
  /** The first stop of each row. @type {Stop[]} */
  #rows = [];
  /** @type {Board | null} */
  #board = null;
  /** @type {Stop | null} */
  #shown = null;
  /** The diagram of the search in progress. @type {Stop | null} */
  #diagram = null;
  #inSetPlay = false;

  /** @param {KeyboardEvent} event */
  press(event) {
    const shown = this.#shown;
    if (!shown || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    /** @type {Record<string, Stop | null | undefined>} */
    const stops = {
      ArrowLeft: shown.parent,
      ArrowRight: shown.next,
      ArrowUp: this.#rows[shown.row - 1],
      ArrowDown: this.#rows[shown.row + 1],
    };
    if (!Object.hasOwn(stops, event.key)) return;
    event.preventDefault();
    this.#go(stops[event.key]);
  }

  /** @param {Search} search */
  begin({ heading, aim, variant, array }) {
    const rules = variant ?? this.#diagram?.variant;
    if (!rules) return;
    const lines = heading.map((line) => html("span", {}, line));
    const element = html("button", { type: "button", class: "posed" }, lines, html("b", {}, aim));
    const row = this.#rows.length;
    const stop = { variant: rules, array, journal: [], parent: null, next: null, row, element };
    element.addEventListener("click", () => this.#go(stop));
    this.#rows.push(stop);
    [this.#diagram, this.#inSetPlay] = [stop, false];
    this.list.append(element);
    if (!this.#shown) this.#go(stop);
  }

  /** @param {Solution} solution */
  add({ form, setPlay = false, moves }) {
    const diagram = this.#diagram;
    if (!diagram) return;
    if (setPlay !== this.#inSetPlay)
      this.list.append(html("h3", {}, setPlay ? "Set play" : "Play"));
    this.#inSetPlay = setPlay;
    const block = html("div", { class: `solution as-${form}` });
    /** @type {Stop[]} */
    const stops = [];
    for (const move of moves) {
      const parent = typeof move.parent === "number" ? stops[move.parent] : diagram;
      const startsRow = form === "tree" || stops.length === 0;
      const stop = {
        variant: diagram.variant,
        array: null,
        journal: form === "back" ? reversed(move.journal) : move.journal,
        parent,
        next: null,
        row: this.#rows.length - Number(!startsRow),
        element: moveButton(move),
      };
      stop.element.addEventListener("click", () => this.#go(stop));
      parent.next ??= stop;
      stops.push(stop);
      if (startsRow) this.#rows.push(stop);
      block.append(stop.element);
    }
    this.list.append(block);
    enable(this.#forth, Boolean(this.#shown?.next));
  }

  /** @param {Report} report */
  end({ solutions, complete }) {
    const found = solutions ? counted(solutions, "solution") : "No solution";
    this.list.append(html("p", { class: "count" }, found, complete ? "" : " so far"));
  }

  /** @param {string} message */
  complain(message) {
    this.list.append(html("p", { class: "fault", role: "alert" }, capital(message)));
  }

  /** @param {Stop | null | undefined} stop */
  #go(stop) {
    if (!stop) return;
    const shown = this.#shown;
    if (this.#board?.variant !== stop.variant) {
      const flipped = this.#board?.flipped ?? false;
      this.#board = new Board(stop.variant);
      this.#board.flip(flipped);
      fill(this.stage, this.#board.root);
    }
    const forwards = stop.parent === shown ? stop.journal : [];
    this.#board.show(arrayAt(stop), shown?.parent === stop ? reversed(shown.journal) : forwards);
    this.#board.mark("last", touched(stop.journal));
    // Going back and then forth stays in the same variation.
    if (stop.parent) stop.parent.next = stop;
    this.#shown = stop;
    shown?.element.removeAttribute("aria-current");
    stop.element.setAttribute("aria-current", "step");
    this.#reveal(stop.element);
    enable(this.#back, stop.parent !== null);
    enable(this.#forth, stop.next !== null);
  }

  /** Scrolls the list alone, so that on a phone the board stays in view. @param {HTMLElement} element */
  #reveal(element) {
    const [inner, outer] = [element, this.list].map((box) => box.getBoundingClientRect());
    this.list.scrollTop +=
      Math.min(inner.top - outer.top, 0) || Math.max(inner.bottom - outer.bottom, 0);
  }
}

/** @param {Stop} stop @returns {Arrangement} */
function arrayAt({ array, parent, journal, variant }) {
  return array ?? applied(parent ? arrayAt(parent) : variant.start, journal);
}

/** @param {SolvedMove} move */
function moveButton({ lead, number, text, mark, note, indent = 0 }) {
  const element = html(
    "button",
    { type: "button", class: "move" },
    lead && html("i", {}, `${lead} `),
    number && html("i", {}, number),
    text,
    mark && html("b", {}, ` ${mark}`),
    note && html("i", {}, ` ${note}`),
  );
  element.style.setProperty("--indent", String(indent));
  return element;
}

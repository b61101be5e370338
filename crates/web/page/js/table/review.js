// The whole game as a graph of White's chances, with the mistakes marked.

import { SIDES, fill, html, svg } from "../dom.js";
import { button, enable } from "../parts/widgets.js";
import { MARK_SIGNS, numeral } from "./tree.js";

/** @import { Send, State, TreeNode } from "../types.js" */
/** @import { Tree } from "./tree.js" */

/** @type {Record<string, string>} */
const PLURALS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };

export class Review {
  #graph = html("div", { class: "graph", role: "img", "aria-label": "White's chances by move" });
  #tally = html("div", { class: "tally" });
  #start;
  #stop;
  /** @type {TreeNode[]} */
  #line = [];
  #series;

  /** @param {boolean} series @param {Send} send @param {(node: number) => void} go */
  constructor(series, send, go) {
    this.#series = series;
    this.#start = button("Review the game", () => send({ type: "review", on: true }), {
      icon: "chart",
    });
    this.#stop = button("Stop the review", () => send({ type: "review", on: false }), {
      icon: "pause",
    });
    this.root = html(
      "section",
      { class: "review panel" },
      this.#graph,
      this.#tally,
      this.#start,
      this.#stop,
    );
    this.#graph.addEventListener("pointerdown", (event) => go(this.#nodeAt(event).id));
    this.#graph.addEventListener("pointermove", (event) => {
      const { parent, entry, score } = this.#nodeAt(event);
      const move = parent === null ? "Start" : `${numeral(entry, this.#series, true)} ${entry.san}`;
      this.#graph.title = `${move}  ${score ?? ""}`;
    });
  }

  /** @param {State} state @param {Tree} tree */
  show({ reviewing, position }, tree) {
    const line = (this.#line = tree.line());
    const known = line.filter(({ chances }) => chances !== null);
    const isBegun = known.length > 1;
    enable(this.#start, line.length > 1);
    const isDone = isBegun && known.length === line.length;
    this.#start.hidden = isDone || reviewing;
    this.#stop.hidden = isDone || !reviewing;
    this.#graph.hidden = this.#tally.hidden = !isBegun;
    if (!isBegun) return;
    const x = (/** @type {TreeNode} */ node) => (100 * line.indexOf(node)) / (line.length - 1);
    const y = (/** @type {TreeNode} */ node) => 100 * (1 - (node.chances ?? 0.5));
    const curve = line.map((node) => `${x(node)} ${y(node)}`).join("L");
    const area = svg("path", { class: "area", d: `M0 100L${curve}L100 100z` });
    const level = svg("path", { class: "level", d: "M0 50H100" });
    const current = line.find(({ id }) => id === position.node);
    const cursor = current && svg("path", { class: "now", d: `M${x(current)} 0V100` });
    const dot = (/** @type {TreeNode} */ node) =>
      svg("circle", { class: node.mark, cx: `${x(node)}%`, cy: `${y(node)}%`, r: 4.5 });
    const stretched = svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      area,
      level,
      cursor,
    );
    fill(this.#graph, svg("svg", {}, stretched, line.filter(({ mark }) => mark).map(dot)));
    fill(
      this.#tally,
      SIDES.map((_, side) => this.#count(side)),
    );
  }

  /** @param {number} side */
  #count(side) {
    const counts = Object.keys(MARK_SIGNS).map((mark) => {
      const { length } = this.#line.filter(
        (node) => node.mark === mark && node.entry.side === side,
      );
      return html(
        "span",
        { class: length > 0 && mark },
        `${length} ${length === 1 ? mark : PLURALS[mark]}`,
      );
    });
    return html("div", {}, html("strong", {}, SIDES[side]), counts);
  }

  /** @param {PointerEvent} event */
  #nodeAt({ clientX }) {
    const { left, width } = this.#graph.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (clientX - left) / width));
    return this.#line[Math.round(share * (this.#line.length - 1))];
  }
}

// The score sheet: the main line in columns, broken by comments and variations.

import { capital, fill, html } from "../dom.js";
import { ROOT, judgement, numeral, plies } from "./tree.js";

/** @import { Child } from "../dom.js" */
/** @import { TreeNode } from "../types.js" */
/** @import { Tree } from "./tree.js" */

export class MoveList {
  root = html("div", { class: "move-list", role: "group", "aria-label": "Moves" });
  #series;
  #shown = "";

  /** @param {boolean} series @param {(node: number) => void} go */
  constructor(series, go) {
    this.#series = series;
    this.root.addEventListener("click", ({ target }) => {
      const clicked = target instanceof Element && target.closest("[data-node]");
      if (clicked) go(Number(clicked.getAttribute("data-node")));
    });
  }

  /** @param {Tree} tree @param {TreeNode[]} nodes @param {number} cursor */
  show(tree, nodes, cursor) {
    const content = JSON.stringify(nodes);
    if (content !== this.#shown) fill(this.root, this.#sheet(tree));
    this.#shown = content;
    const before = this.root.querySelector(".current");
    const [{ last }] = plies(tree.line(cursor));
    const current = this.root.querySelector(`[data-node="${last.id}"]`);
    if (before === current) return;
    before?.classList.remove("current");
    current?.classList.add("current");
    // Unlike `scrollIntoView`, this leaves the page itself where it is.
    const top = current instanceof HTMLElement ? current.offsetTop : 0;
    this.root.scrollTop = top - this.root.clientHeight / 2;
  }

  /** @param {Tree} tree */
  #sheet(tree) {
    const rows = [aside(remarks(tree, tree.get(ROOT)))];
    /** @type {HTMLElement[]} */
    let cells = [];
    for (const { steps, last: node } of plies(tree.line().slice(1))) {
      const { number, side, opens } = node.entry;
      if (!cells.length || (opens && (this.#series || side === 0))) {
        cells = this.#series
          ? [html("div", { class: `turn side-${side}` })]
          : [html("div"), html("div")];
        rows.push(
          html("div", { class: "row" }, html("span", { class: "number" }, String(number)), cells),
        );
      }
      const score = node.score && html("small", {}, node.score);
      cells[this.#series ? 0 : side].append(move(node, "", !this.#series && score));
      const note = aside(this.#notes(tree, steps, "div"));
      if (note) cells = [];
      rows.push(note);
    }
    return rows;
  }

  /** @param {Tree} tree @param {TreeNode[]} steps @param {"div" | "span"} tag */
  #notes(tree, steps, tag) {
    return steps.flatMap((node) => [...remarks(tree, node), ...this.#variations(tree, node, tag)]);
  }

  /** The alternatives to a move that is the first of its siblings. @param {Tree} tree @param {TreeNode} node @param {"div" | "span"} tag @returns {Child[]} */
  #variations(tree, node, tag) {
    const [first, ...others] = tree.siblings(node);
    if (first !== node.id) return [];
    return others.map((id) => html(tag, { class: "variation" }, this.#running(tree, id)));
  }

  /** @param {Tree} tree @param {number} id */
  #running(tree, id) {
    let isFirst = true;
    return plies(tree.line(id)).flatMap(({ steps, last: node }) => {
      const text = move(node, numeral(node.entry, this.#series, isFirst));
      const notes = this.#notes(tree, steps, "span");
      isFirst = notes.some(Boolean);
      return [text, " ", ...notes];
    });
  }
}

/** @param {TreeNode} node @param {string} number @param {Child} [score] */
function move(node, number, score) {
  const attributes = { class: `move ${node.mark ?? ""}`, "data-node": node.id };
  const text = html("span", { class: "san" }, node.entry.san + judgement(node));
  return html("span", attributes, number && html("i", {}, number), text, score);
}

/** @param {Tree} tree @param {TreeNode} node @returns {Child[]} */
function remarks(tree, { comment, mark, parent }) {
  const best = tree.get(parent ?? ROOT).best;
  return [
    mark &&
      html(
        "span",
        { class: `comment ${mark}` },
        `${capital(mark)}. `,
        best && `${best} was best. `,
      ),
    comment && html("span", { class: "comment" }, `${comment} `),
  ];
}

/** @param {Child[]} notes */
function aside(notes) {
  return notes.some(Boolean) && html("div", { class: "aside" }, notes);
}

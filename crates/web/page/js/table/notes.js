// Editing the tree at the current move: its comment, its judgement and its place.

import { html } from "../dom.js";
import { confirmed } from "../parts/notices.js";
import { enable, tool } from "../parts/widgets.js";
import { JUDGEMENTS, ROOT } from "./tree.js";

/** @import { Send, TreeNode } from "../types.js" */
/** @import { Tree } from "./tree.js" */

export class Notes {
  #text = html("textarea", {
    rows: 1,
    maxlength: 10_000,
    placeholder: "Comment",
    "aria-label": "Comment",
  });
  #node;
  #judgements;
  #promote;
  #delete;

  /** @param {TreeNode} node @param {Send} send */
  constructor(node, send) {
    this.#node = node;
    const edit = (/** @type {string} */ type, details = {}) =>
      send({ type, node: this.#node.id, ...details });
    this.#text.addEventListener("input", () => edit("comment", { text: this.#text.value }));
    this.#judgements = [3, 1, 5, 6, 2, 4].map((nag) => {
      const onclick = () => edit("annotate", { nag: this.#node.nags.includes(nag) ? null : nag });
      return html(
        "button",
        { type: "button", class: "tool", value: nag, onclick },
        JUDGEMENTS[nag],
      );
    });
    this.#promote = tool("up", "Make this the main line", () => edit("promote"));
    this.#delete = tool("trash", "Delete from this move", async () => {
      const { id, entry, children } = this.#node;
      const question = `Delete ${entry.san} and the moves after it?`;
      if (!children.length || (await confirmed(question, "Delete")))
        send({ type: "delete", node: id });
    });
    const tools = html("div", { class: "tools" }, this.#judgements, this.#promote, this.#delete);
    this.root = html("section", { class: "notes" }, this.#text, tools);
  }

  /** @param {Tree} tree @param {number} cursor */
  show(tree, cursor) {
    const node = tree.get(cursor);
    if (node.id !== this.#node.id || document.activeElement !== this.#text) {
      this.#text.value = node.comment;
    }
    this.#node = node;
    for (const control of this.#judgements) {
      enable(control, cursor !== ROOT);
      control.setAttribute("aria-pressed", String(node.nags.includes(Number(control.value))));
    }
    enable(this.#promote, !tree.line().includes(node));
    enable(this.#delete, cursor !== ROOT);
  }
}

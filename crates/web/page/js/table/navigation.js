// Going back and forth through the moves, by button or key.

import { html, isTyping } from "../dom.js";
import { enable, tool } from "../parts/widgets.js";
import { soundSwitch } from "./sound.js";
import { ROOT } from "./tree.js";

/** @import { Tree } from "./tree.js" */

export class Navigation {
  /** The node last asked for, which the board may not show yet. */
  cursor = ROOT;
  #tree;
  #go;
  #back = [
    tool("first", "First move", () => this.#first()),
    tool("previous", "Previous move", () => this.#previous()),
  ];
  #forth = [
    tool("next", "Next move", () => this.#next()),
    tool("last", "Last move", () => this.#last()),
  ];

  /**
   * @param {Tree} tree
   * @param {(node: number) => void} go
   * @param {Record<string, () => void>} shortcuts By key. `f` flips the board.
   */
  constructor(tree, go, shortcuts) {
    this.#tree = tree;
    this.#go = go;
    const flip = tool("flip", "Flip the board", shortcuts.f);
    this.root = html(
      "div",
      { class: "tools navigation" },
      flip,
      this.#back,
      this.#forth,
      soundSwitch(),
    );
    /** @type {Record<string, () => void>} */
    const keys = {
      ...shortcuts,
      Home: () => this.#first(),
      End: () => this.#last(),
      ArrowLeft: () => this.#previous(),
      ArrowRight: () => this.#next(),
      ArrowUp: () => this.#sibling(-1),
      ArrowDown: () => this.#sibling(1),
    };
    document.addEventListener("keydown", (event) => {
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !isTyping(event);
      const pressesControl = event.key === " " && event.target !== document.body;
      if (!isPlain || pressesControl || !Object.hasOwn(keys, event.key)) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  /** @param {Tree} tree */
  show(tree) {
    this.#tree = tree;
    this.#back.forEach((control) => enable(control, this.cursor !== ROOT));
    this.#forth.forEach((control) => enable(control, this.#node.children.length > 0));
  }

  /** @param {number | null | undefined} node */
  visit(node) {
    if (typeof node !== "number" || node === this.cursor) return;
    this.cursor = node;
    this.#go(node);
  }

  get #node() {
    return this.#tree.get(this.cursor);
  }

  #first() {
    this.visit(ROOT);
  }

  #previous() {
    this.visit(this.#node.parent);
  }

  #next() {
    this.visit(this.#node.children[0]);
  }

  #last() {
    this.visit(this.#tree.line(this.cursor).at(-1)?.id);
  }

  /** @param {number} step */
  #sibling(step) {
    const siblings = this.#tree.siblings(this.#node);
    this.visit(siblings[siblings.indexOf(this.cursor) + step]);
  }
}

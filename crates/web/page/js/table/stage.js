// The board of a saved game. A move shows at once, before the server has confirmed it.

import { Board } from "../board/board.js";
import { applied, captures, reversed, touched } from "../board/journal.js";
import { MoveEntry } from "../board/move-entry.js";
import { allowSketching } from "../board/sketch.js";
import { fill, html } from "../dom.js";
import { toast } from "../parts/notices.js";
import { button } from "../parts/widgets.js";
import { knock } from "./sound.js";

/** @import { Arrangement, Move, Position, Send, Step, Variant } from "../types.js" */

export class Stage {
  /** What the next click is for. */
  prompt = html("div", { class: "prompt", role: "status" });
  /** Buttons for the moves that are made by no click on the board. */
  pass = html("span", { class: "answers" });
  /** The move on the board, and the node that it was made from. @type {{node: number, parent: number | null, journal: Step[]} | null} */
  #shown = null;
  /** @type {Position | null} */
  #position = null;
  #entry;
  #wipeSketch;
  #send;

  /** @param {Variant} variant @param {Send} send @param {(piece?: string) => void} inspect */
  constructor(variant, send, inspect) {
    this.board = new Board(variant);
    this.#send = send;
    this.#wipeSketch = allowSketching(this.board);
    this.#entry = new MoveEntry(this.board, {
      play: (move) => {
        this.#play(move);
        inspect();
      },
      prompt: (text) => (this.prompt.textContent = text),
      refuse: (reason) => toast(`Illegal: ${reason}.`),
      inspect,
    });
    this.board.root.append(this.prompt);
  }

  /**
   * @param {Position} position
   * @param {{get: (node: number) => {parent: number | null}}} tree
   * @param {boolean} mayMove
   * @param {number | null} waiting The side that may plan a move meanwhile.
   */
  show(position, tree, mayMove, waiting) {
    const { node, journal, array } = position;
    const [shown, { parent }] = [this.#shown, tree.get(node)];
    this.#position = position;
    if (node !== shown?.node) {
      const isNext = parent === shown?.node;
      const steps = isNext ? journal : shown?.parent === node ? reversed(shown.journal) : [];
      this.#change({ node, parent, journal }, array, steps);
      if (isNext) knock(captures(journal));
    }
    // A move that was shown at once has no steps for these.
    this.board.showWaiting(array.waiting);
    this.board.mark("checked", position.checked);
    this.board.mark("checker", position.checkers);
    this.board.mark("frozen", position.frozen);
    this.board.mark("last", touched([...position.trail, ...journal]));
    const arrows = (/** @type {"offers" | "declined"} */ kind) =>
      (position.owed?.[kind] ?? []).map((path) => ({ path, kind }));
    this.board.point("offer", [...arrows("offers"), ...arrows("declined")]);
    const unclicked = mayMove ? position.moves.filter((move) => move.paths[0].length === 0) : [];
    fill(
      this.pass,
      unclicked.map((move) => button(move.label || "Pass", () => this.#play(move))),
    );
    this.#entry.offer(mayMove ? position : null, waiting);
  }

  /** @param {Move} move */
  #play({ node, journal }) {
    if (!this.#position) return;
    const parent = this.#position.node;
    this.#send({ type: "move", node: parent, line: [node] });
    this.#change({ node, parent, journal }, applied(this.#position.array, journal), journal);
    this.#entry.offer(null);
    this.pass.replaceChildren();
    knock(captures(journal));
  }

  /** @param {{node: number, parent: number | null, journal: Step[]}} move @param {Arrangement} array @param {Step[]} steps */
  #change(move, array, steps) {
    this.#shown = move;
    this.board.show(array, steps);
    this.board.mark("last", touched(move.journal));
    this.board.mark("checked", []);
    this.board.mark("checker", []);
    this.board.point("offer", []);
    this.board.point("hint", []);
    this.board.point("engine", []);
    this.#wipeSketch();
  }
}

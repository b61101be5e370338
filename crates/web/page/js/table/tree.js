// Finding one's way in the tree of moves, and writing its entries.

/** @import { Entry, Table, TreeNode } from "../types.js" */

export const ROOT = 0;

/** PGN's judgements of a move, by their numbers. @type {Record<number, string>} */
export const JUDGEMENTS = { 3: "!!", 1: "!", 5: "!?", 6: "?!", 2: "?", 4: "??" };
export const MARK_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export class Tree {
  #nodes;

  /** @param {Table} table */
  constructor(table) {
    this.#nodes = new Map(table.nodes.map((node) => [node.id, node]));
  }

  /** The root stands in for a node that is gone. @param {number} id @returns {TreeNode} */
  get(id) {
    return this.#nodes.get(id) ?? this.get(ROOT);
  }

  /** A node and its main continuation. @param {number} id */
  line(id = ROOT) {
    const line = [this.get(id)];
    for (let node = line[0]; node.children.length; line.push(node)) {
      node = this.get(node.children[0]);
    }
    return line;
  }

  /** The moves that could be played in place of this one, itself included. @param {TreeNode} node */
  siblings({ parent }) {
    return parent === null ? [] : this.get(parent).children;
  }
}

/**
 * The number that goes before a move in running text, if any.
 * @param {Entry} entry
 * @param {boolean} series Each side's turn has a number of its own.
 * @param {boolean} isFirst
 */
export function numeral({ number, side, opens }, series, isFirst) {
  if (opens && (series || side === 0)) return `${number}.`;
  return isFirst ? `${number}…` : "";
}

/** The user's judgement of a move, or else the engine's. @param {TreeNode} node */
export function judgement({ nags, mark }) {
  return nags.map((nag) => JUDGEMENTS[nag] ?? "").join("") || (mark ? MARK_SIGNS[mark] : "");
}

/**
 * A line cut into plies, each a move with its follow-ups. The last of each has the entry to show.
 * @template {{entry: Entry}} T
 * @param {T[]} line
 */
export function plies(line) {
  /** @type {{steps: T[], last: T}[]} */
  const found = [];
  for (const last of line) {
    const earlier = last.entry.follows ? (found.pop()?.steps ?? []) : [];
    found.push({ steps: [...earlier, last], last });
  }
  return found;
}

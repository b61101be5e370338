// The engine's best lines, with their arrows and the evaluation bar, and the tablebases' values.

import { counted, fill, html } from "../dom.js";
import { menu } from "../parts/widgets.js";
import { recall, remember } from "../preferences.js";
import { numeral, plies } from "./tree.js";

/** @import { Board } from "../board/board.js" */
/** @import { ExactMove, Line, Lines, Send, Values } from "../types.js" */

const COUNTS = [1, 2, 3, 4, 5].map((count) => [String(count), counted(count, "line")]);

/** The arrows for the whole of a line's first turn. @param {Line} line @param {string} kind */
export function turnArrows({ moves }, kind) {
  const end = moves.findIndex(({ entry }) => entry.side !== moves[0].entry.side);
  const turn = end < 0 ? moves : moves.slice(0, end);
  return turn.map(({ path }, index) => ({ path, kind: index ? "other" : kind }));
}

export class BestLines {
  bar = html("div", { class: "eval-bar", role: "meter", "aria-label": "White's chances" });
  #switch = html("input", {
    type: "checkbox",
    role: "switch",
    "aria-label": "Engine",
    checked: recall("engine", true),
  });
  #count = menu({ "aria-label": "Number of lines" }, COUNTS, recall("lines", "3"));
  #score = html("strong", { class: "score" });
  #detail = html("small");
  #lines = html("div", { class: "lines" });
  #values = html("div", { class: "exact", role: "group", "aria-label": "Tablebase" });
  root = html(
    "section",
    { class: "engine" },
    html("header", {}, this.#switch, this.#score, this.#detail, this.#count),
    this.#lines,
    this.#values,
  );
  /** @type {Lines | null} */
  #latest = null;
  #node = -1;
  #board;
  #send;

  /** @param {Board} board @param {Send} send */
  constructor(board, send) {
    this.#board = board;
    this.#send = send;
    this.root.addEventListener("change", () => {
      remember("engine", this.#switch.checked);
      remember("lines", this.#count.value);
      this.#clear();
      this.subscribe();
    });
    document.addEventListener("visibilitychange", () => this.subscribe());
    this.subscribe();
  }

  /** A tab that is out of sight leaves the engines to the others. */
  subscribe() {
    const isWanted = this.#switch.checked && !document.hidden;
    this.#send({ type: "analyse", lines: isWanted ? Number(this.#count.value) : 0 });
  }

  toggle() {
    this.#switch.click();
  }

  /** @param {number} moves How much of the line to play. @param {Line | undefined} line */
  play(moves, line = this.#latest?.lines[0]) {
    const nodes = line?.moves.slice(0, moves).map(({ node }) => node);
    if (nodes) this.#send({ type: "move", node: this.#node, line: nodes });
  }

  /** @param {number} node @param {number | null} chances What is known of it already. */
  moveTo(node, chances) {
    if (node === this.#node) return;
    this.#node = node;
    this.#clear();
    if (chances !== null) this.#tilt(chances);
  }

  /** @param {Lines} report */
  show(report) {
    const [best, ...others] = report.lines;
    if (report.node !== this.#node || !best || !this.#switch.checked) return;
    this.#latest = report;
    this.#score.textContent = best.score;
    const effort = `Depth ${report.depth} · ${Math.round(report.speed / 1000)} kn/s`;
    this.#detail.textContent = this.#values.firstChild ? "Tablebase" : effort;
    this.#tilt(best.chances);
    fill(
      this.#lines,
      report.lines.map((line) => this.#line(line)),
    );
    const isClose = (/** @type {Line} */ line) => Math.abs(line.chances - best.chances) < 0.1;
    const rivals = others
      .filter(isClose)
      .map(({ moves }) => ({ path: moves[0].path, kind: "other" }));
    this.#board.point("engine", [...rivals, ...turnArrows(best, "best")]);
  }

  /** @param {Values} values */
  showValues({ node, moves }) {
    if (node !== this.#node || !this.#switch.checked) return;
    const button = (/** @type {ExactMove} */ move) => {
      const onclick = () => this.#send({ type: "move", node, line: [move.node] });
      const parts = [html("b", {}, move.san), html("span", {}, move.words)];
      return html("button", { type: "button", "data-result": move.result, onclick }, parts);
    };
    fill(this.#values, moves.map(button));
  }

  /** @param {number} node */
  finish(node) {
    if (node !== this.#node || !this.#switch.checked || this.#values.firstChild) return;
    this.#detail.textContent = this.#latest ? `Depth ${this.#latest.depth} · done` : "No moves";
  }

  #clear() {
    const isOn = this.#switch.checked;
    this.#latest = null;
    this.#score.textContent = "";
    this.#detail.textContent = isOn ? "Thinking…" : "The engine is off";
    this.#lines.replaceChildren();
    this.#values.replaceChildren();
    this.#lines.style.setProperty("--count", isOn ? this.#count.value : "0");
    this.bar.classList.toggle("off", !isOn);
    this.#board.point("engine", []);
  }

  /** @param {number} chances */
  #tilt(chances) {
    this.bar.style.setProperty("--white", `${100 * chances}%`);
    this.bar.setAttribute("aria-valuenow", (100 * chances).toFixed());
  }

  /** @param {Line} line */
  #line(line) {
    const moves = plies(line.moves).map(({ last }, index) => {
      const { entry } = last;
      const number = numeral(entry, this.#board.variant.series, index === 0);
      // The line may be replaced before a click is complete.
      const onpointerdown = () => this.play(line.moves.indexOf(last) + 1, line);
      return html(
        "span",
        { class: "move", onpointerdown },
        number && html("i", {}, number),
        entry.san,
      );
    });
    return html("div", { class: "line" }, html("strong", {}, line.score), moves);
  }
}

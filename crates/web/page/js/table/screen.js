// A game or an analysis: the board and the panels around it.

import { entitle, fill, html } from "../dom.js";
import { BestLines, turnArrows } from "./best-lines.js";
import { MoveList } from "./move-list.js";
import { Navigation } from "./navigation.js";
import { Notes } from "./notes.js";
import { Playing } from "./playing.js";
import { Review } from "./review.js";
import { Seats } from "./seats.js";
import { Sidebar } from "./sidebar.js";
import { Stage } from "./stage.js";
import { status } from "./status.js";
import { Tree, plies } from "./tree.js";

/** @import { Lines, State, Variant } from "../types.js" */
/** @import { Link } from "./link.js" */

/** The pixels that both panels take beside the board. */
const PANELS_WIDTH = 680;

export class Screen {
  seats = new Seats();
  #status = html("div", { class: "status", role: "status" });
  #field = html("input", {
    class: "move-field",
    placeholder: "Type a move",
    "aria-label": "Type a move",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: 40,
  });
  #spoken = html("span", { class: "spoken", "aria-live": "polite" });
  #main;
  #link;
  #state;
  #stage;
  #navigation;
  #moves;
  #playing;

  /** @param {HTMLElement} main @param {string} id @param {Link} link @param {Variant} variant @param {State} state */
  constructor(main, id, link, variant, state) {
    const [{ table }, { send }, tree] = [state, link, new Tree(state.table)];
    this.#main = main;
    this.#link = link;
    this.#state = state;
    const sidebar = new Sidebar(id, variant, table, () => this.#state.position);
    this.#stage = new Stage(variant, send, (piece) => sidebar.inspect(piece));
    const { board } = this.#stage;
    const visit = (/** @type {number} */ node) => this.#navigation.visit(node);
    this.#navigation = new Navigation(tree, (node) => send({ type: "goto", node }), {
      f: () => this.#flip(!board.flipped),
      m: () => this.#field.focus(),
      l: () => this.study?.lines.toggle(),
      " ": () => this.study?.lines.play(1),
    });
    this.#moves = new MoveList(variant.series, visit);
    this.#playing = table.isAnalysis ? null : new Playing(id, state, send);
    this.study = table.isAnalysis
      ? {
          lines: new BestLines(board, send),
          review: new Review(variant.series, send, visit),
          notes: new Notes(tree.get(state.position.node), send),
        }
      : null;
    this.#field.addEventListener("keydown", (event) => this.#type(event));

    const stage = html("div", { class: "stage" }, board.root, this.study?.lines.bar);
    const entry = html(
      "div",
      { class: "entry" },
      this.#spoken,
      this.#status,
      this.#stage.pass,
      this.#field,
    );
    const panel = html(
      "div",
      { class: "panel sheet" },
      this.study?.lines.root,
      this.#moves.root,
      entry,
      this.study?.notes.root,
      this.#navigation.root,
      this.#playing?.root,
    );
    main.className = `table ${table.isAnalysis ? "analysis" : "game"}`;
    this.#fit();
    addEventListener("resize", () => this.#fit());
    fill(
      main,
      sidebar.root,
      this.seats.top,
      stage,
      this.seats.bottom,
      panel,
      this.study?.review.root,
    );
    entitle(variant.about.name);
    const [white, black] = table.players;
    this.#flip(white.level !== null && black.level === null);
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    const { table, position } = state;
    const [tree, { side }] = [new Tree(table), position.array];
    const isLive =
      !table.isAnalysis && !table.ending && !table.paused && position.node === table.tip;
    const isPerson = table.players.map(({ level }) => level === null);
    const mayMove = table.isAnalysis || (isLive && isPerson[side]);
    if (!this.#link.awaits("goto")) this.#navigation.cursor = position.node;
    this.#link.bookmark = position.node === table.tip ? null : position.node;
    if (table.isAnalysis) this.#remember(this.#link.bookmark);
    this.#main.dataset.fen = position.fen;
    this.#field.hidden = !table.isAnalysis && (Boolean(table.ending) || !isPerson.includes(true));
    const { score, entry } = tree.get(position.node);
    fill(this.#status, status(state, score));
    if (this.#spoken.textContent !== entry.san) this.#spoken.textContent = entry.san;
    this.seats.setClocks(table.clocks);
    this.#seat();
    this.#navigation.show(tree);
    this.#playing?.show(state, tree, mayMove);
    this.study?.lines.moveTo(position.node, tree.get(position.node).chances);
    this.study?.review.show(state, tree);
    this.study?.notes.show(tree, position.node);
    this.#moves.show(tree, table.nodes, position.node);
    this.#stage.show(
      position,
      tree,
      mayMove,
      isLive && !mayMove && isPerson[1 - side] ? 1 - side : null,
    );
  }

  /** @param {Lines} hint */
  hint({ node, lines }) {
    if (node !== this.#state.position.node || !lines.length) return;
    this.#stage.board.point("hint", turnArrows(lines[0], "hint"));
    this.#stage.prompt.textContent = `Hint: ${plies(lines[0].moves)[0].last.entry.san}`;
  }

  /** Gives the sidebar's column to the board, if the board would otherwise be small. */
  #fit() {
    const { ratio } = this.#stage.board;
    const room = innerWidth - PANELS_WIDTH;
    this.#main.style.setProperty("--ratio", String(ratio));
    this.#main.classList.toggle("broad", room < Math.min(0.6 * innerHeight, 560) * ratio);
  }

  /** Keeps the place in the address, for a reload. @param {number | null} node */
  #remember(node) {
    const hash = node === null ? "" : `#${node}`;
    if (hash !== location.hash) history.replaceState(null, "", location.pathname + hash);
  }

  /** @param {boolean} flipped */
  #flip(flipped) {
    this.#stage.board.flip(flipped);
    this.#main.classList.toggle("flipped", flipped);
    this.#seat();
  }

  #seat() {
    const { table, position } = this.#state;
    const toMove = table.ending && !table.isAnalysis ? null : position.array.side;
    this.seats.show(table, toMove, this.#stage.board.flipped);
  }

  /** @param {KeyboardEvent} event */
  #type({ key }) {
    const text = this.#field.value.trim();
    if (key === "Escape") this.#field.blur();
    if (key !== "Enter" || !text) return;
    this.#link.send({ type: "write", node: this.#state.position.node, text });
    this.#field.value = "";
  }
}

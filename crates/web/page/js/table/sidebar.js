// Beside the board: which game this is, what can be done with it, and how a piece moves.

import { reporting, savePath, withQuery } from "../api.js";
import { kindOf } from "../board/glyphs.js";
import { fill, html } from "../dom.js";
import { icon } from "../parts/icons.js";
import { newGame } from "../parts/new-game.js";
import { dialog, toast } from "../parts/notices.js";
import { pieceCard, pieceCards, ruleSections } from "../parts/piece-card.js";
import { button, provisionalBadge } from "../parts/widgets.js";
import { analyse } from "./playing.js";

/** @import { Position, Table, Variant } from "../types.js" */

/** How many pixels of the card must show for it to be of use. */
const GLIMPSE = 120;

export class Sidebar {
  #card = html(
    "section",
    { class: "panel inspector" },
    html("p", { class: "faint" }, "Point at a piece to see how it moves."),
  );
  /** Stands in for the card while that is out of sight. */
  #peek = html("div", { class: "panel peek", hidden: true });
  #kind = -1;
  #variant;

  /** @param {string} id @param {Variant} variant @param {Table} table @param {() => Position} shown */
  constructor(id, variant, table, shown) {
    this.#variant = variant;
    const { name, summary, provisional } = variant.about;
    const rules = () =>
      dialog(name, ruleSections(variant), ...pieceCards(variant)).classList.add("wide");
    const copy = reporting(async () => {
      await navigator.clipboard.writeText(shown().fen);
      toast("The FEN is copied.");
    });
    const download = { class: "button", href: `/api/${savePath(id)}`, download: `${id}.pgn` };
    const links = [
      button("Rules", rules, { icon: "book" }),
      table.isAnalysis
        ? button("Play on", () => newGame(variant, { save: id }, shown().fen), {
            icon: "play",
          })
        : button("Analysis", analyse(id), { icon: "chart" }),
      button(
        "Edit board",
        () => location.assign(withQuery("/setup", { save: id, fen: shown().fen })),
        { icon: "edit" },
      ),
      button("Copy FEN", copy, { icon: "copy" }),
      html("a", download, icon("download"), "Download"),
    ];
    const about = html(
      "section",
      { class: "panel about" },
      html("h1", {}, name),
      html("p", { class: "faint" }, variant.credit, " ", provisionalBadge(provisional)),
      summary && html("p", {}, summary),
      html("div", { class: "links" }, links),
    );
    this.root = html("aside", { class: "sidebar" }, about, this.#card);
    document.body.append(this.#peek);
    addEventListener("pointerdown", () => this.inspect(), true);
  }

  /** @param {string} [piece] The piece that is pointed at, if any. */
  inspect(piece = "") {
    const kind = kindOf(piece);
    const isOutOfSight = this.#card.getBoundingClientRect().top > innerHeight - GLIMPSE;
    this.#peek.hidden = Number.isNaN(kind) || !isOutOfSight;
    if (kind === this.#kind || Number.isNaN(kind)) return;
    this.#kind = kind;
    for (const holder of [this.#card, this.#peek]) fill(holder, pieceCard(this.#variant, kind));
  }
}

// A problem in any game of the catalogue.

import { latest, post, reporting, request } from "../api.js";
import { SIDES, capital, fill, html } from "../dom.js";
import { Placer } from "../parts/placer.js";
import { button, field, menu, tick } from "../parts/widgets.js";

/** @import { Arrangement, Catalogue, Variant } from "../types.js" */
/** @import { Form } from "./types.js" */
/** @typedef {{array?: Arrangement, fen?: string, faults: string[]}} Checked */

/** @implements {Form} */
export class GameForm {
  stage = html("div", { class: "stage" });
  #game = html("input", { type: "text", list: "game-names", spellcheck: "false" });
  #tools = html("div", { class: "fields" });
  #fen = html("textarea", { rows: 2, spellcheck: "false", class: "code" });
  #side = menu(
    {},
    SIDES.map((name, index) => [String(index), name]),
  );
  #kind = menu({}, [
    ["game", "Solutions"],
    ["lastMoves", "Legal last moves"],
  ]);
  #stipulation = html("input", { type: "text", value: "#2", class: "code", spellcheck: "false" });
  #variations = html("input", { type: "checkbox", checked: true });
  #tries = html("input", { type: "checkbox" });
  #setPlay = html("input", { type: "checkbox" });
  #faults = html("div", { role: "alert" });
  /** The game on the board. */
  #rules = { game: "" };
  /** @type {Placer | null} */
  #placer = null;
  /** Settles when the FEN is that of the board. @type {Promise<unknown>} */
  ready = Promise.resolve();

  /** @param {string} game @param {string | null} fen */
  static async load(game, fen) {
    const form = new GameForm(await request("games"));
    await form.#open(game, fen);
    return form;
  }

  /** @param {Catalogue} catalogue */
  constructor({ games }) {
    const names = games.map(({ about }) => html("option", { value: about.id }, about.name));
    const aim = field("Stipulation", this.#stipulation);
    const ticks = html(
      "div",
      { class: "ticks" },
      tick("Variations", this.#variations),
      tick("Tries", this.#tries),
      tick("Set play", this.#setPlay),
    );
    this.fields = html(
      "div",
      { class: "fields" },
      field("Game, or several joined by +", this.#game),
      html("datalist", { id: "game-names" }, names),
      this.#tools,
      field("FEN", this.#fen),
      this.#faults,
      html("div", { class: "pair" }, field("To move", this.#side), field("Find", this.#kind), aim),
      ticks,
    );
    this.#game.addEventListener(
      "change",
      reporting(() => (this.ready = this.#open(this.#game.value, null))),
    );
    this.#fen.addEventListener("input", () => this.#ask({ fen: this.#fen.value }));
    this.#side.addEventListener("change", () =>
      this.#placer?.set({ side: Number(this.#side.value) }),
    );
    this.#kind.addEventListener("change", () => {
      aim.hidden = ticks.hidden = this.#kind.value !== "game";
    });
  }

  question() {
    return {
      type: this.#kind.value,
      setup: { rules: this.#rules, fen: this.#fen.value },
      stipulation: this.#stipulation.value,
      variations: this.#variations.checked,
      tries: this.#tries.checked,
      setPlay: this.#setPlay.checked,
    };
  }

  /** @param {string} game @param {string | null} fen */
  async #open(game, fen) {
    /** @type {Variant} */
    const variant = await post("variant", { rules: { game } }).finally(() => {
      this.#game.value = this.#rules.game;
    });
    const placer = new Placer(variant, (array) => this.#ask({ array }));
    [this.#rules, this.#game.value, this.#placer] = [{ game }, game, placer];
    const holes = variant.start.men.filter(([cell]) => placer.board.layout.cells[cell].hole);
    const resets = [
      button("Array", () => placer.set(variant.start)),
      button("Clear", () => placer.set({ men: holes, hands: [] })),
    ];
    fill(this.stage, placer.board.root);
    fill(this.#tools, placer.palette, html("div", { class: "buttons" }, resets));
    await this.#ask({ fen });
  }

  /** @param {object} position */
  #ask(position) {
    return (this.ready = this.#check(
      post("position", { rules: this.#rules, rights: true, ...position }),
    ));
  }

  #check = latest((/** @type {Checked} */ { array, fen, faults }) => {
    fill(
      this.#faults,
      faults.map((fault) => html("p", { class: "fault" }, capital(fault))),
    );
    if (!array || !fen) return;
    this.#placer?.board.show(array);
    this.#side.value = String(array.side);
    if (document.activeElement !== this.#fen) this.#fen.value = fen;
    const address = new URLSearchParams({ game: this.#rules.game, fen });
    history.replaceState(null, "", `?${address}`);
  });
}

// Problems pasted in Popeye's language, with the first one's diagram.

import { latest, post } from "../api.js";
import { Board } from "../board/board.js";
import { capital, fill, html } from "../dom.js";
import { field } from "../parts/widgets.js";
import { recall, remember } from "../preferences.js";

/** @import { Arrangement, Variant } from "../types.js" */
/** @import { Form } from "./types.js" */

const PAUSE = 250;
const DRAFT = "problem-text";

/** @implements {Form} */
export class TextForm {
  stage = html("div", { class: "stage" });
  #input = html("textarea", { rows: 16, class: "code", spellcheck: "false" });
  #fault = html("p", { class: "fault", role: "alert" });
  #timer = 0;
  #show = latest((/** @type {{variant?: Variant, array?: Arrangement, fault?: string}} */ seen) => {
    this.#fault.textContent = capital(seen.fault ?? "");
    this.stage.classList.toggle("stale", !seen.variant);
    if (!seen.variant || !seen.array) return;
    const board = new Board(seen.variant);
    board.show(seen.array);
    fill(this.stage, board.root);
  });

  /** @param {Variant} blank Its board shows until a problem has been read. */
  constructor(blank) {
    const board = new Board(blank);
    board.show({ ...blank.start, men: [] });
    fill(this.stage, board.root);
    const label = "Problems in English, German or French";
    this.fields = html("div", { class: "fields" }, field(label, this.#input), this.#fault);
    this.#input.addEventListener("input", () => {
      remember(DRAFT, this.#input.value);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#preview(), PAUSE);
    });
  }

  /** Shows `text`, unless the user has written some. @param {string} text */
  suggest(text) {
    this.#input.value = recall(DRAFT, "") || text;
    this.#preview();
  }

  question() {
    return { type: "text", text: this.#input.value };
  }

  #preview() {
    this.#show(post("solver", { text: this.#input.value }));
  }
}

// A text area for TOML. A coloured copy lies under it, with line numbers and the mistakes marked.

import { fill, html } from "../dom.js";

/** @typedef {{line: number, start: number, end: number}} Span */
/** @typedef {{isError: boolean, message: string, help: string | null, place: Span | null}} Note */

const TOKENS =
  /(?<comment>#.*)|(?<heading>^\s*\[[^=]*\]\s*$)|(?<text>"(?:\\.|[^"])*"?|'[^']*'?)|(?<word>\b(?:true|false|\d[\d.]*)\b)|\w+|\s+|./g;

/** @param {string} line */
function coloured(line) {
  return [...line.matchAll(TOKENS)].map(({ 0: token, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return kind ? html("span", { class: kind }, token) : token;
  });
}

export class CodeEditor {
  area = html("textarea", {
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "Definition",
  });
  #copy = html("div", { class: "copy", "aria-hidden": "true" });
  #marks = html("div", { class: "copy marks", "aria-hidden": "true" });
  #notes = html("div", { class: "diagnostics", role: "status" });
  root = html(
    "div",
    { class: "editor" },
    html(
      "div",
      { class: "scroller" },
      html("div", { class: "sheets" }, this.#marks, this.#copy, this.area),
    ),
    this.#notes,
  );

  /** @param {(text: string) => void} changed */
  constructor(changed) {
    this.area.addEventListener("input", () => {
      const lines = this.area.value.split("\n");
      fill(
        this.#copy,
        lines.map((line) => html("div", {}, coloured(line))),
      );
      this.#marks.replaceChildren();
      changed(this.area.value);
    });
  }

  /** @param {string} text */
  write(text) {
    this.area.value = text;
    this.area.dispatchEvent(new Event("input"));
  }

  /** @param {Note[]} notes */
  annotate(notes) {
    const marked = (/** @type {string} */ line, /** @type {number} */ index) => {
      const note = notes.find(({ place }) => place?.line === index + 1);
      if (!note?.place) return html("div", {}, line);
      const { start, end } = note.place;
      const mark = html("mark", {}, line.slice(start, end));
      return html("div", { class: severity(note) }, line.slice(0, start), mark, line.slice(end));
    };
    fill(this.#marks, this.area.value.split("\n").map(marked));
    const listed = notes.map((note) => {
      const { place, message, help } = note;
      const attributes = {
        type: "button",
        class: severity(note),
        onclick: () => place && this.#select(place),
      };
      return html(
        "button",
        attributes,
        place && html("b", {}, `Line ${place.line}: `),
        message,
        help && html("small", {}, help),
      );
    });
    fill(this.#notes, listed.length ? listed : html("p", { class: "fine" }, "No mistakes found."));
  }

  /** @param {Span} span */
  #select({ line, start, end }) {
    const offset = this.area.value
      .split("\n", line - 1)
      .reduce((sum, text) => sum + text.length + 1, 0);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(offset + start, offset + end);
    this.#marks.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Note} note */
const severity = (note) => (note.isError ? "error" : "warning");

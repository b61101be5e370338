// A problem put together by hand, which is then written in Popeye's language.

import { request } from "../api.js";
import { WALL, kindOf } from "../board/glyphs.js";
import { html } from "../dom.js";
import { Placer } from "../parts/placer.js";
import { button, field, menu, tick } from "../parts/widgets.js";
import { recall, remember } from "../preferences.js";

/** @import { Arrangement, Variant } from "../types.js" */
/** @import { Form } from "./types.js" */
/** @typedef {{variant: Variant, codes: string[], conditions: string[]}} Kit */

const ORTHODOX = ["K", "Q", "R", "B", "S", "P"];
const COLOURS = { w: "White", b: "Black", n: "Neutral" };
const OPTIONS = { Variations: "Variations", Try: "Tries", SetPlay: "Set play", Duplex: "Duplex" };
const DRAFT = "problem";

/** @implements {Form} */
export class FairyForm {
  #stipulation = html("input", { type: "text", value: "#2", class: "code", spellcheck: "false" });
  #conditions = html("input", { type: "text", class: "code", spellcheck: "false" });
  #more = html("textarea", {
    rows: 2,
    class: "code",
    spellcheck: "false",
    placeholder: "Pieces White Royal Sa1\nTwin Move a1 b2",
  });
  #options = Object.keys(OPTIONS).map((name) =>
    html("input", { type: "checkbox", name, checked: name === "Variations" }),
  );
  #kit;
  #placer;
  /** The types in the palette. */
  #kinds;

  static async load() {
    return new FairyForm(await request("solver"));
  }

  /** @param {Kit} kit */
  constructor(kit) {
    this.#kit = kit;
    this.variant = kit.variant;
    this.#placer = new Placer(kit.variant, () => this.#keep());
    this.#kinds = new Set(ORTHODOX.map((code) => kit.codes.indexOf(code)));
    this.stage = html("div", { class: "stage" }, this.#placer.board.root);
    const labels = Object.values(OPTIONS);
    this.fields = html(
      "div",
      { class: "fields", oninput: () => this.#keep() },
      this.#placer.palette,
      html(
        "div",
        { class: "buttons" },
        this.#pieceMenu(),
        button("Array", () => this.#placer.set(kit.variant.start)),
        button("Clear", () => this.#placer.set({ men: [] })),
      ),
      html(
        "div",
        { class: "pair" },
        field("Stipulation", this.#stipulation),
        field("Add a condition", this.#conditionMenu()),
      ),
      field("Conditions", this.#conditions),
      html(
        "div",
        { class: "ticks" },
        this.#options.map((box, index) => tick(labels[index], box)),
      ),
      field("Twins, attributes and other commands", this.#more),
    );
    this.#restore();
  }

  question() {
    return { type: "text", text: this.text() };
  }

  text() {
    const groups = Object.entries(COLOURS).flatMap(([owner, colour]) => {
      const men = this.#men().filter(([, code]) => code[0] === owner && code !== WALL);
      const words = men.map(([cell, code]) => code.slice(1) + cell);
      return words.length ? [`Pieces ${colour} ${words.join(" ")}`] : [];
    });
    const holes = this.#men().flatMap(([cell, code]) => (code === WALL ? [cell] : []));
    const conditions = this.#conditions.value.trim();
    const options = this.#options.filter((box) => box.checked).map((box) => box.name);
    const lines = [
      "BeginProblem",
      ...groups,
      `Stipulation ${this.#stipulation.value.replaceAll(" ", "")}`,
      conditions && `Condition ${conditions}`,
      holes.length && `Condition Hole ${holes.join("")}`,
      options.length && `Option ${options.join(" ")}`,
      this.#more.value.trim(),
      "EndProblem",
    ];
    return lines.filter(Boolean).join("\n") + "\n";
  }

  /** Each man's square, with its owner's letter and its code, which outlast a piece's number. */
  #men() {
    const { array, layout } = this.#placer.board;
    const men = array.men.toSorted(([, a], [, b]) => kindOf(a) - kindOf(b));
    return men.map(([cell, piece]) => [
      layout.cells[cell].name,
      piece === WALL ? WALL : piece[0] + this.#kit.codes[kindOf(piece)],
    ]);
  }

  #pieceMenu() {
    const { variant, codes } = this.#kit;
    const fairies = variant.pieces
      .map(({ name }, kind) => [String(kind), `${name} (${codes[kind]})`])
      .filter(([kind]) => !ORTHODOX.includes(codes[Number(kind)]))
      .sort(([, a], [, b]) => a.localeCompare(b));
    const label = "Add a fairy piece";
    const select = menu({ "aria-label": label }, [["", `${label}…`], ...fairies]);
    select.addEventListener("change", () => {
      if (!select.value) return;
      this.#placer.offer(this.#kinds.add(Number(select.value)));
      this.#placer.choose(`w${select.value}`);
      select.value = "";
    });
    return select;
  }

  #conditionMenu() {
    const names = this.#kit.conditions.toSorted().map((name) => [name, name]);
    const select = menu({}, [["", "Choose…"], ...names]);
    select.addEventListener("change", () => {
      this.#conditions.value = `${this.#conditions.value} ${select.value}`.trim();
      select.value = "";
      this.#keep();
    });
    return select;
  }

  #keep() {
    const texts = [this.#stipulation, this.#conditions, this.#more].map((input) => input.value);
    const ticks = this.#options.map((box) => box.checked);
    remember(DRAFT, { men: this.#men(), texts, ticks });
  }

  #restore() {
    /** @type {{men: string[][], texts: string[], ticks: boolean[]}} */
    const { men, texts, ticks } = recall(DRAFT, { men: [], texts: [], ticks: [] });
    const inputs = [this.#stipulation, this.#conditions, this.#more];
    texts.forEach((text, index) => (inputs[index].value = text));
    ticks.forEach((isOn, index) => (this.#options[index].checked = isOn));
    /** @type {Arrangement["men"]} */
    const placed = [];
    for (const [square, code] of men) {
      const cell = this.#placer.board.layout.cells.findIndex(({ name }) => name === square);
      const kind = this.#kit.codes.indexOf(code.slice(1));
      if (code === WALL) placed.push([cell, WALL]);
      else if (kind >= 0) placed.push([cell, code[0] + kind]);
      this.#kinds.add(kind);
    }
    this.#placer.offer(this.#kinds);
    this.#placer.set({ men: placed });
  }
}

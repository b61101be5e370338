// The inventor's editor: a definition on one side, and the game that it makes on the other.

import { gameUrl, latest, post, reporting, request, withQuery } from "../api.js";
import { entitle, fill, html } from "../dom.js";
import { CodeEditor } from "../parts/code-editor.js";
import { learn } from "../parts/learn.js";
import { newGame } from "../parts/new-game.js";
import { confirmed } from "../parts/notices.js";
import { pieceCards, ruleSections } from "../parts/piece-card.js";
import { Placer } from "../parts/placer.js";
import { playtest } from "../parts/playtest.js";
import { button, enable, menu } from "../parts/widgets.js";
import { recall, remember } from "../preferences.js";

/** @import { Arrangement, Catalogue, Variant } from "../types.js" */
/** @import { Note } from "../parts/code-editor.js" */
/** @typedef {{text: string, original: string, replaces: string | null}} Draft */

const PAUSE = 150;
const TEMPLATES = [
  ["heir", "State only what differs"],
  ["full", "Write out every rule"],
];

/** Replaces the board in a definition's `start`, or adds that key. @param {string} text @param {string} board */
function withStart(text, board) {
  const end = text.search(/^[ \t]*\[|$(?![^])/m);
  const [head, tables] = [text.slice(0, end), text.slice(end)];
  const start = /^([ \t]*start[ \t]*=[ \t]*(?:"""|'''|["'])\s*)[^\s"']*/im;
  if (start.test(head)) return head.replace(start, (_, key) => key + board) + tables;
  return `${head.trimEnd()}\nstart = "${board}"\n${tables && "\n"}${tables}`;
}

class Workshop {
  /** @type {Draft} */
  draft = recall("draft", { text: "", original: "", replaces: null });
  editor = new CodeEditor((text) => this.#edited(text));
  preview = html("div", { class: "preview" });
  saved = html("p", { class: "faint", role: "status" });
  actions = [
    button("Play", () => this.#play(), { icon: "play", primary: true }),
    button("Playtest", () => playtest(this.draft.text), { icon: "chart" }),
    button("Learn this game", () => learn(this.draft.text), { icon: "hint" }),
    button(
      "Save to my games",
      reporting(() => this.#save()),
      { icon: "download" },
    ),
  ];
  #stage = html("div", { class: "array" });
  #words = html("div");
  /** The last text that was valid, and its game. @type {{text: string, variant: Variant} | null} */
  #valid = null;
  /** @type {Placer | null} */
  #placer = null;
  /** The board is ahead of the text. */
  #isPlacing = false;
  #timer = 0;

  constructor() {
    this.preview.append(this.#stage, this.#words);
  }

  /** @param {string} game @param {string} kind */
  async startFrom(game, kind) {
    const { text } = await request(withQuery("template", { game, kind }));
    const isUnsaved = this.draft.text !== this.draft.original;
    if (isUnsaved && !(await confirmed("Replace your unsaved draft?", "Replace"))) return;
    this.draft = { text, original: text, replaces: kind === "own" ? game : null };
    this.editor.write(text);
  }

  /** @param {string} text */
  #edited(text) {
    this.draft.text = text;
    this.#isPlacing = false;
    remember("draft", this.draft);
    this.saved.replaceChildren();
    this.actions.forEach((action) => enable(action, false));
    clearTimeout(this.#timer);
    const checked = async () => ({ text, ...(await post("draft", { text })) });
    this.#timer = setTimeout(() => this.#show(checked()), PAUSE);
  }

  #show = latest(
    (
      /** @type {{text: string, variant: Variant | null, notes: Note[]}} */ {
        text,
        variant,
        notes,
      },
    ) => {
      if (text !== this.draft.text) return;
      this.editor.annotate(notes);
      this.actions.forEach((action) => enable(action, variant !== null));
      this.#words.classList.toggle("stale", !variant);
      if (!variant) return;
      // While only the array changes, the palette keeps the piece that is chosen.
      const look = (/** @type {Variant | undefined} */ game) =>
        JSON.stringify([game?.layouts, game?.glyphs, game?.pieces.map(({ name }) => name)]);
      if (!this.#placer || look(variant) !== look(this.#valid?.variant)) {
        this.#placer = new Placer(variant, (array) => this.#place(array));
        fill(this.#stage, this.#placer.board.root, this.#placer.palette);
      }
      if (!this.#isPlacing) this.#placer.board.show(variant.start);
      this.#valid = { text, variant };
      fill(this.#words, pieceCards(variant), ruleSections(variant));
    },
  );

  /** @param {Arrangement} array */
  #place(array) {
    clearTimeout(this.#timer);
    this.#isPlacing = true;
    this.#writeArray(post("position", { rules: { text: this.#valid?.text }, array }));
  }

  #writeArray = latest((/** @type {{fen: string}} */ { fen }) => {
    this.editor.write(withStart(this.draft.text, fen.split(" ")[0]));
  });

  #play() {
    if (this.#valid) newGame(this.#valid.variant, { text: this.#valid.text });
  }

  async #save() {
    const { text } = this.draft;
    let answer = await post("games", this.draft);
    if (!answer.saved) {
      if (!(await confirmed(`There is a game called ${answer.id}. Replace it?`, "Replace"))) return;
      answer = await post("games", { text, replaces: answer.id });
    }
    this.draft = { ...this.draft, original: text, replaces: answer.id };
    remember("draft", this.draft);
    fill(
      this.saved,
      `Saved as ${answer.path}. `,
      html("a", { href: gameUrl(answer.id) }, "See its page"),
    );
  }
}

/** @param {HTMLElement} main */
export async function show(main) {
  /** @type {Catalogue} */
  const { games } = await request("games");
  const asked = new URLSearchParams(location.search);
  // A reload keeps the draft, and does not start again.
  history.replaceState(null, "", location.pathname);
  const workshop = new Workshop();
  // With nothing asked for, a draft starts from the game that most others extend.
  const parents = games.map(({ about }) => about.extends);
  const heirs = (/** @type {string} */ id) => parents.filter((parent) => parent === id).length;
  const usual = games
    .map(({ about }) => about.id)
    .toSorted((one, other) => heirs(other) - heirs(one))[0];
  const parent = menu(
    { "aria-label": "Game to start from" },
    games.map(({ about }) => [about.id, about.name]),
    asked.get("game") ?? usual,
  );
  const kind = menu({ "aria-label": "How to start" }, TEMPLATES);
  const restart = button(
    "Start from",
    reporting(() => workshop.startFrom(parent.value, kind.value)),
    { icon: "again" },
  );
  entitle("Invent");
  main.className = "invent";
  fill(
    main,
    html(
      "div",
      { class: "desk" },
      html("h1", {}, "Invent a game"),
      html("div", { class: "buttons" }, restart, parent, kind),
      workshop.editor.root,
      html("div", { class: "buttons" }, workshop.actions),
      workshop.saved,
    ),
    workshop.preview,
  );
  if (workshop.draft.text) workshop.editor.write(workshop.draft.text);
  if (asked.has("game") || !workshop.draft.text) {
    await reporting(() =>
      workshop.startFrom(asked.get("game") ?? usual, asked.get("kind") ?? "heir"),
    )();
  }
}

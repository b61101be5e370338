// The solver: a problem is stated in one of three forms, which then gives way to its solutions.

import { reporting } from "../api.js";
import { entitle, fill, html } from "../dom.js";
import { button, segments } from "../parts/widgets.js";
import { FairyForm } from "./fairy-form.js";
import { GameForm } from "./game-form.js";
import { Search } from "./search.js";
import { TextForm } from "./text-form.js";

/** @import { Form } from "./types.js" */

const WAYS = [
  ["board", "By hand"],
  ["text", "Popeye input"],
  ["game", "Any game"],
];

/** @param {HTMLElement} main */
export async function show(main) {
  const address = new URLSearchParams(location.search);
  const fairy = await FairyForm.load();
  const text = new TextForm(fairy.variant);
  /** @type {GameForm | null} */
  let game = null;
  /** @type {Form} */
  let form = fairy;
  /** @type {Search | null} */
  let search = null;

  const solve = reporting(async () => {
    await form.ready;
    search?.close();
    search = new Search(form.question(), edit);
    // The problem's own board stays until the first diagram comes, which may be never.
    fill(search.sheet.stage, form.stage.firstElementChild?.cloneNode(true));
    fill(main, search.sheet.stage, search.root);
  });
  const first = address.has("game") ? "game" : "board";
  const ways = segments("Problem", "way", WAYS, first);
  const [fields, go] = [html("div"), button("Solve", solve, { icon: "play", primary: true })];
  const panel = html("div", { class: "panel" }, ways, fields, go);

  function edit() {
    search?.close();
    search = null;
    fill(fields, form.fields);
    fill(main, form.stage, panel);
  }
  const choose = async (/** @type {string} */ way) => {
    if (way === "game") {
      form = game ??= await GameForm.load(address.get("game") ?? "chess", address.get("fen"));
    } else {
      if (way === "text") text.suggest(fairy.text());
      form = way === "text" ? text : fairy;
      history.replaceState(null, "", location.pathname);
    }
    fill(fields, form.fields);
    // The radio buttons keep the focus only if the panel stays where it is.
    if (panel.isConnected) main.firstElementChild?.replaceWith(form.stage);
    else edit();
  };
  ways.addEventListener(
    "change",
    reporting(({ target }) => choose(/** @type {HTMLInputElement} */ (target).value)),
  );
  document.addEventListener("keydown", (event) => search?.sheet.press(event));
  addEventListener("pagehide", () => search?.close());
  entitle("Solve");
  main.className = "setup solver";
  await choose(first);
}

// The position editor.

import { latest, openBoard, post, reporting } from "../api.js";
import { SIDES, capital, entitle, fill, html } from "../dom.js";
import { newGame } from "../parts/new-game.js";
import { Placer } from "../parts/placer.js";
import { button, enable, field, menu } from "../parts/widgets.js";

/** @import { Arrangement, Variant } from "../types.js" */
/** @typedef {{array?: Arrangement, fen?: string, faults: string[]}} Checked */

/** @param {HTMLElement} main */
export async function show(main) {
  const address = new URL(location.href);
  const save = address.searchParams.get("save");
  const rules = save ? { save } : { game: address.searchParams.get("game") ?? "" };
  /** @type {Variant} */
  const variant = await post("variant", { rules });

  const fen = html("textarea", { rows: 2, spellcheck: "false", class: "code" });
  const side = menu(
    {},
    SIDES.map((name, index) => [String(index), name]),
  );
  const rights = html("input", { type: "checkbox", checked: true });
  const faults = html("div", { role: "alert" });
  const ways = [
    button("Play", () => newGame(variant, rules, fen.value), { icon: "play", primary: true }),
    button(
      "Analyse",
      reporting(() => openBoard({ rules, fen: fen.value })),
      { icon: "chart" },
    ),
  ];

  const check = latest((/** @type {Checked} */ checked) => {
    fill(
      faults,
      checked.faults.map((fault) => html("p", { class: "fault" }, capital(fault))),
    );
    ways.forEach((way) => enable(way, checked.faults.length === 0));
    if (!checked.array || !checked.fen) return;
    placer.board.show(checked.array);
    side.value = String(checked.array.side);
    if (document.activeElement !== fen) fen.value = checked.fen;
    address.searchParams.set("fen", checked.fen);
    history.replaceState(null, "", address);
  });
  const ask = (/** @type {object} */ position) => {
    ways.forEach((way) => enable(way, false));
    return check(post("position", { rules, rights: rights.checked, ...position }));
  };
  const placer = new Placer(variant, (array) => ask({ array }));
  fen.addEventListener("input", () => ask({ fen: fen.value }));
  side.addEventListener("change", () => placer.set({ side: Number(side.value) }));
  rights.addEventListener("change", () => placer.set({}));

  const holes = variant.start.men.filter(([cell]) => placer.board.layout.cells[cell].hole);
  const resets = [
    button("Start position", () => placer.set(variant.start)),
    button("Clear the board", () => placer.set({ men: holes, hands: [], waiting: [] })),
  ];
  const panel = html(
    "div",
    { class: "panel" },
    html("h1", {}, variant.about.name),
    placer.palette,
    html("div", { class: "buttons" }, resets),
    field("To move", side),
    html(
      "label",
      { class: "tick" },
      rights,
      "Men on their home cells may castle or make first moves",
    ),
    field("FEN", fen),
    faults,
    html("div", { class: "buttons" }, ways),
  );
  entitle("Set up a position");
  main.className = "setup";
  fill(main, html("div", { class: "stage" }, placer.board.root), panel);
  await ask({ fen: address.searchParams.get("fen") });
}

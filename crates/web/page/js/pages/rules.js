// One game: its rules, and the ways to begin.

import { gameUrl, openBoard, post, reporting, request, withQuery } from "../api.js";
import { Board } from "../board/board.js";
import { entitle, fill, html } from "../dom.js";
import { newGame } from "../parts/new-game.js";
import { pieceCards, ruleSections } from "../parts/piece-card.js";
import { button, menu, provisionalBadge } from "../parts/widgets.js";

/** @import { Catalogue, Variant } from "../types.js" */

/** A menu of the games whose rules can be added to this one. @param {string} id @param {Catalogue} catalogue */
function combiner(id, { games }) {
  const others = games
    .map(({ about }) => about)
    .filter((about) => about.ingredient && !id.split("+").includes(about.id));
  const label = "Combine with…";
  const choices = menu({ "aria-label": label }, [
    ["", label],
    ...others.map((about) => [about.id, about.name]),
  ]);
  const combine = reporting(async () => {
    const game = `${id}+${choices.value}`;
    choices.value = "";
    // A clash is told here, where another choice can be made.
    await post("variant", { rules: { game } });
    location.assign(gameUrl(game));
  });
  choices.addEventListener("change", combine);
  return choices;
}

/** @param {HTMLElement} main @param {string} id */
export async function show(main, id) {
  const rules = { game: id };
  /** @type {[Variant, Catalogue]} */
  const [variant, catalogue] = await Promise.all([post("variant", { rules }), request("games")]);
  const { name, summary, provisional } = variant.about;
  const isOwn = catalogue.games.some(({ about, own }) => own && about.id === variant.about.id);
  const ways = [
    button("Play", () => newGame(variant, rules), { icon: "play", primary: true }),
    button(
      "Analyse",
      reporting(() => openBoard({ rules })),
      { icon: "chart" },
    ),
    button("Set up a position", withQuery("/setup", rules), { icon: "hand" }),
    isOwn && button("Edit", withQuery("/invent", { ...rules, kind: "own" }), { icon: "edit" }),
    button("Invent from this", withQuery("/invent", { ...rules, kind: "heir" }), { icon: "hint" }),
    combiner(variant.about.id, catalogue),
  ];
  const introduction = html(
    "div",
    {},
    html("h1", {}, name),
    html("p", { class: "faint" }, variant.credit, " ", provisionalBadge(provisional)),
    html("p", { class: "summary" }, summary),
    html("div", { class: "buttons" }, ways),
    ruleSections(variant),
  );
  entitle(name);
  main.className = "rules";
  fill(
    main,
    html("div", { class: "overview" }, new Board(variant).root, introduction),
    html("h2", {}, "The pieces"),
    pieceCards(variant),
  );
}

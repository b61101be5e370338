// Learning a draft, and what the engine then makes of its pieces.

import { counted, html } from "../dom.js";
import { errand } from "./errand.js";

/**
 * @typedef {object} Ending
 * @property {string} verdict
 * @property {number} games
 * @property {{symbol: string, name: string, guessed: number, learned: number}[]} pieces
 * @property {string[]} warnings
 */

const TIMES = [
  ["120", "2 minutes"],
  ["600", "10 minutes"],
  ["3600", "1 hour"],
];

/** @param {Ending} ending */
function summary({ verdict, games, pieces, warnings }) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    html("tr", {}, ...cells.map((text) => html(tag, {}, text)));
  const pawns = (/** @type {number} */ value) => (value / 100).toFixed(2);
  return [
    html("h3", {}, verdict),
    html(
      "table",
      { class: "values" },
      row("th", ["Piece", "Guessed", "Learned"]),
      ...pieces.map((it) => row("td", [it.name, pawns(it.guessed), pawns(it.learned)])),
    ),
    ...warnings.map((text) => html("p", { role: "alert" }, text)),
    html(
      "p",
      { class: "faint" },
      `${counted(games, "game")} played. The engine uses the best weights from now on, ` +
        "and learning again goes on from here.",
    ),
  ];
}

/** @param {string} text A definition. */
export function learn(text) {
  const purpose = "The engine plays your game against itself, and gets better at it.";
  errand({ title: "Learn this game", route: "learn", purpose, times: TIMES, summary }, text);
}

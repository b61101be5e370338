// The dialog that starts a match of two teams.

import { openBoard, reporting } from "../api.js";
import { html } from "../dom.js";
import { dialog } from "../parts/notices.js";
import { field, menu } from "../parts/widgets.js";
import { recall, remember } from "../preferences.js";
import { TEAMS, seatName } from "./seating.js";

/** @import { Rules, Variant } from "../types.js" */

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"];
const TAKERS = [["", "A person"], ...LEVELS.map((level) => [level, `Engine, level ${level}`])];
const DEFAULTS = { 0: "", 1: "3", 2: "3", 3: "3", minutes: "5", increment: "0" };

/** @param {Variant} variant @param {Rules} rules @param {string} [fen] The start of both boards. */
export function newMatch(variant, rules, fen) {
  /** @type {Record<string, string>} */
  const last = { ...DEFAULTS, ...recall("new match", {}) };
  const seat = (/** @type {number} */ name) =>
    field(seatName(name), menu({ name }, TAKERS, last[name]));
  const number = (/** @type {string} */ name, /** @type {number} */ min) => {
    const limits = { min, max: 1440, step: min || 1, required: true };
    return html("input", { type: "number", name, value: last[name], ...limits });
  };
  const start = html("button", { class: "button primary" }, "Set up the boards");
  const form = html(
    "form",
    {},
    html("p", { class: "faint" }, "Each row is a team."),
    TEAMS.map((team) => html("div", { class: "pair" }, team.map(seat))),
    html(
      "div",
      { class: "pair" },
      field("Minutes a player", number("minutes", 0.05)),
      field("Seconds added a turn", number("increment", 0)),
    ),
    html("footer", {}, start),
  );
  const submit = reporting(async (/** @type {Event} */ event) => {
    event.preventDefault();
    const choices = Object.fromEntries(new FormData(form));
    remember("new match", choices);
    const levels = [0, 1, 2, 3].map((index) => Number(choices[index]) || null);
    await openBoard({
      rules,
      fen,
      seats: levels.map((level) => ({ name: level ? "Heterodox" : "", level })),
      clock: [Math.round(60 * Number(choices.minutes)), Number(choices.increment)],
    });
  });
  form.addEventListener("submit", submit);
  dialog(variant.about.name, form);
  start.focus();
}

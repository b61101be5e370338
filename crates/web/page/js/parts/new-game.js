// The dialog that starts a game.

import { openBoard, reporting } from "../api.js";
import { SIDES, capital, html } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { newMatch } from "../teams/new-match.js";
import { dialog } from "./notices.js";
import { field, menu, segments } from "./widgets.js";

/** @import { GameOption, Player, Rules, Variant } from "../types.js" */

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"].map((level) => [level, level]);
const MODES = [
  ["engine", "Against the engine"],
  ["people", "Two players"],
  ["engines", "Engine v engine"],
];
const COLOURS = [
  ["0", "White"],
  ["random", "Random"],
  ["1", "Black"],
];
const TIMING = [
  ["no", "No clock"],
  ["yes", "Clock"],
];
const DEFAULTS = {
  mode: "engine",
  level: "3",
  level0: "8",
  level1: "8",
  side: "0",
  timed: "no",
  minutes: "10",
  increment: "5",
  name: "",
  name0: "",
  name1: "",
};

/** @typedef {typeof DEFAULTS} Choices */

/** @param {Choices} choices @returns {Player[]} */
function players(choices) {
  const person = (/** @type {string} */ name) => ({ name: name.trim(), level: null });
  const engine = (/** @type {string} */ level) => ({ name: "Heterodox", level: Number(level) });
  if (choices.mode === "people") return [person(choices.name0), person(choices.name1)];
  if (choices.mode === "engines") return [engine(choices.level0), engine(choices.level1)];
  const pair = [person(choices.name), engine(choices.level)];
  const isWhite = choices.side === "random" ? Math.random() < 0.5 : choices.side === "0";
  return isWhite ? pair : pair.reverse();
}

/** An empty value leaves the option to its default, or to chance. @param {GameOption} option */
function optionField({ name, description, range, words, random, default: usual }) {
  const choices = (words ?? []).map((word) => [word, capital(word)]);
  const placeholder = random ? "Random" : usual;
  const control = range
    ? html("input", { type: "number", min: range[0], max: range[1], placeholder })
    : menu({}, random ? [["", "Random"], ...choices] : choices, random ? "" : usual);
  control.dataset.option = name;
  const label = field(capital(name), control);
  label.append(html("small", {}, description));
  return { name, control, label };
}

/** @param {Choices} last @param {keyof Choices} name @param {string} label @param {number} min */
function numberField(last, name, label, min) {
  const step = Number.isInteger(min) ? 1 : min;
  const limits = { min, max: 1440, step, required: true };
  return field(label, html("input", { type: "number", name, value: last[name], ...limits }));
}

/** The parts of the form, each with the choice that it depends on. @param {Choices} last */
function sections(last) {
  const level = (/** @type {keyof Choices} */ name, /** @type {string} */ label) =>
    segments(label, name, LEVELS, last[name]);
  const named = (/** @type {keyof Choices} */ name, /** @type {string} */ label) =>
    field(
      label,
      html("input", { name, value: last[name], maxlength: 80, placeholder: "Optional" }),
    );
  const scale = html(
    "small",
    { class: "scale" },
    ...["Beginner", "Full strength"].map((end) => html("span", {}, end)),
  );
  const strength = level("level", "Level");
  strength.append(scale);
  return [
    segments("Players", "mode", MODES, last.mode),
    html(
      "div",
      { "data-if": "mode=engine" },
      strength,
      segments("You play", "side", COLOURS, last.side),
      named("name", "Your name"),
    ),
    html(
      "div",
      { "data-if": "mode=people", class: "pair" },
      named("name0", SIDES[0]),
      named("name1", SIDES[1]),
    ),
    html(
      "div",
      { "data-if": "mode=engines" },
      level("level0", "White's level"),
      level("level1", "Black's level"),
    ),
    segments("Time", "timed", TIMING, last.timed),
    html(
      "div",
      { "data-if": "timed=yes", class: "pair" },
      numberField(last, "minutes", "Minutes a side", 0.05),
      numberField(last, "increment", "Seconds added a turn", 0),
    ),
  ];
}

/**
 * @param {Variant} variant
 * @param {Rules} rules
 * @param {string} [fen] The position to start from.
 */
export function newGame(variant, rules, fen) {
  if (variant.partners) return newMatch(variant, rules, fen);
  const last = { ...DEFAULTS, ...recall("new game", {}) };
  const options = fen ? [] : variant.options.map(optionField);
  const start = html("button", { class: "button primary" }, "Start the game");
  const parts = [...sections(last), ...options.map(({ label }) => label)];
  const form = html("form", {}, parts, html("footer", {}, start));
  const read = () =>
    /** @type {Choices} */ ({ ...last, ...Object.fromEntries(new FormData(form)) });
  const reveal = () => {
    const holding = Object.entries(read()).map((pair) => pair.join("="));
    for (const part of parts.filter(({ dataset }) => dataset.if)) {
      part.hidden = !holding.includes(part.dataset.if ?? "");
      for (const input of part.querySelectorAll("input")) input.disabled = part.hidden;
    }
  };
  const submit = reporting(async (/** @type {Event} */ event) => {
    event.preventDefault();
    const choices = read();
    remember("new game", choices);
    const clock = [Math.round(60 * Number(choices.minutes)), Number(choices.increment)];
    const values = options.map(({ name, control }) => [name, control.value]);
    await openBoard({
      rules,
      fen,
      options: Object.fromEntries(values.filter(([, value]) => value)),
      players: players(choices),
      clock: choices.timed === "yes" ? clock : null,
    });
  });
  form.addEventListener("change", reveal);
  form.addEventListener("submit", submit);
  reveal();
  dialog(variant.about.name, form);
  start.focus();
}

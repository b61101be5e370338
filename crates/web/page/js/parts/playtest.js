// A playtest of a draft, and its verdict.

import { html } from "../dom.js";
import { errand } from "./errand.js";

/**
 * @typedef {object} Ending
 * @property {{headline: string, findings: {text: string}[]}} verdict
 * @property {string | null} comparison
 * @property {string} method
 * @property {number} report
 */

const TIMES = [
  ["20", "20 seconds"],
  ["60", "1 minute"],
  ["300", "5 minutes"],
  ["1200", "20 minutes"],
];

/** @param {Ending} ending */
function summary({ verdict, comparison, method, report }) {
  const href = `/api/playtest/${report}`;
  return [
    html("h3", {}, verdict.headline),
    ...verdict.findings.map(({ text }) => html("p", {}, text)),
    comparison && html("p", {}, comparison),
    html("p", { class: "faint" }, method),
    html(
      "footer",
      {},
      html("a", { class: "button", href, download: "playtest.html" }, "Download"),
      html("a", { class: "button primary", href, target: "_blank" }, "Open the report"),
    ),
  ];
}

/** @param {string} text A definition. */
export function playtest(text) {
  const purpose = "The engine plays your game against itself, and looks for faults.";
  errand({ title: "Playtest", route: "playtest", purpose, times: TIMES, summary }, text);
}

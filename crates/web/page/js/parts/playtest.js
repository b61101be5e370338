// A playtest of a draft: how long it may take, its progress, and its verdict.

import { capital, counted, fill, html } from "../dom.js";
import { dialog } from "./notices.js";
import { button, segments } from "./widgets.js";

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

/** Runs it, and shows it in `form`. @param {HTMLElement} form @param {object} order */
function run(form, order) {
  const socket = new WebSocket(`ws://${location.host}/api/playtest`);
  const state = html("p", { role: "status" }, "Waiting for a free engine…");
  const bar = html("progress", { "aria-label": "Progress" });
  const stop = () => (socket.readyState === WebSocket.OPEN ? socket.send("stop") : socket.close());
  const fail = (/** @type {string} */ why) => fill(form, html("p", { role: "alert" }, why));
  fill(form, state, bar, html("footer", {}, button("Stop", stop, { icon: "pause" })));
  socket.onopen = () => socket.send(JSON.stringify(order));
  socket.onclose = () => form.contains(bar) && fail("The playtest was cut off.");
  socket.onmessage = (event) => {
    const news = JSON.parse(event.data);
    if (news.mistake) fail(`${capital(news.mistake)}.`);
    else if (news.verdict) fill(form, summary(news));
    else {
      bar.value = news.done;
      state.textContent = news.games ? `${counted(news.games, "game")} played` : "Starting…";
    }
  };
  return socket;
}

/** @param {string} text A definition. */
export function playtest(text) {
  const start = () => {
    const socket = run(form, { text, seconds: Number(new FormData(form).get("seconds")) });
    box.addEventListener("close", () => socket.close());
    // A stray click beside the dialog must not throw away minutes of work.
    box.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), true);
  };
  const form = html(
    "form",
    {},
    html("p", {}, "The engine plays your game against itself, and looks for faults."),
    segments("Time", "seconds", TIMES, "60"),
    html("footer", {}, button("Start", start, { icon: "play", primary: true })),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  const box = dialog("Playtest", form);
}

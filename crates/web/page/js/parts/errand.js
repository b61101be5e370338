// Long work on a draft: how long it may take, its progress, and its result.

import { capital, counted, fill, html } from "../dom.js";
import { dialog } from "./notices.js";
import { button, segments } from "./widgets.js";

/**
 * @template Result
 * @typedef {object} Errand
 * @property {string} title
 * @property {string} route
 * @property {string} purpose
 * @property {string[][]} times Seconds and their words. The second is offered.
 * @property {(result: Result) => (HTMLElement | null | "")[]} summary
 */

/**
 * Runs it, and shows it in `form`.
 * @template Result
 * @param {Errand<Result>} errand @param {HTMLElement} form @param {object} order
 */
function run({ route, summary }, form, order) {
  const socket = new WebSocket(`ws://${location.host}/api/${route}`);
  const state = html("p", { role: "status" }, "Waiting for a free engine…");
  const bar = html("progress", { "aria-label": "Progress" });
  const stop = () => (socket.readyState === WebSocket.OPEN ? socket.send("stop") : socket.close());
  const fail = (/** @type {string} */ why) => fill(form, html("p", { role: "alert" }, why));
  fill(form, state, bar, html("footer", {}, button("Stop", stop, { icon: "pause" })));
  socket.onopen = () => socket.send(JSON.stringify(order));
  socket.onclose = () => form.contains(bar) && fail("The work was cut off.");
  socket.onmessage = (event) => {
    const news = JSON.parse(event.data);
    if (news.mistake) fail(`${capital(news.mistake)}.`);
    else if (news.result) fill(form, summary(news.result));
    else {
      bar.value = news.done;
      state.textContent = news.games ? `${counted(news.games, "game")} played` : "Starting…";
    }
  };
  return socket;
}

/**
 * @template Result
 * @param {Errand<Result>} kind @param {string} text A definition.
 */
export function errand(kind, text) {
  const start = () => {
    const socket = run(kind, form, { text, seconds: Number(new FormData(form).get("seconds")) });
    box.addEventListener("close", () => socket.close());
    // A stray click beside the dialog must not throw away minutes of work.
    box.addEventListener("pointerdown", (event) => event.stopImmediatePropagation(), true);
  };
  const form = html(
    "form",
    {},
    html("p", {}, kind.purpose),
    segments("Time", "seconds", kind.times, kind.times[1][0]),
    html("footer", {}, button("Start", start, { icon: "play", primary: true })),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  const box = dialog(kind.title, form);
}

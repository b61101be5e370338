// Toasts and dialogs.

import { capital, html } from "../dom.js";
import { button, tool } from "./widgets.js";

/** @import { Child } from "../dom.js" */

/** @param {string} message */
export function toast(message) {
  document.querySelector(".toast")?.remove();
  // As a popover it shows above an open dialog.
  const note = html("div", { class: "toast", role: "alert", popover: "manual" }, capital(message));
  document.body.append(note);
  note.showPopover();
  setTimeout(() => note.remove(), 2500 + 40 * message.length);
}

/** @param {string} title @param {Child[]} content */
export function dialog(title, ...content) {
  const close = tool("close", "Close", () => box.close());
  const heading = html("header", {}, html("h2", {}, title), close);
  const box = html("dialog", { "aria-label": title }, html("div", {}, heading, content));
  box.addEventListener("close", () => box.remove());
  box.addEventListener("pointerdown", (event) => event.target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * @param {string} question
 * @param {string} answer The text of the button that says yes.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, answer) {
  return new Promise((resolve) => {
    const yes = button(answer, () => box.close("yes"), { primary: true });
    const no = button("Cancel", () => box.close());
    const box = dialog(question, html("footer", {}, no, yes));
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
    yes.focus();
  });
}

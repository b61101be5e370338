// Opening PGN and ChessV games: from a file, by dropping it anywhere, or by pasting it.

import { boardUrl, reporting, request, withQuery } from "../api.js";
import { counted, html, isTyping } from "../dom.js";
import { dialog, toast } from "./notices.js";

const LARGEST_FILE = 4 << 20;
/** Where warnings wait for the page that shows the game. */
const WARNINGS = "import-warnings";
const PGN = /^\s*(\[\w+\s|1\.)/;
/** A line with a name, and then a variable, a call or the moves. */
const CHESSV = /^\s*.+\s*\n\s*([$#?][\w-]+\s*=|[\w-]+\s?\(|\w+ =|\{)/;

export const openPgn = reporting(async (/** @type {(File | string)[]} */ sources) => {
  const ids = [];
  const warnings = [];
  /** @type {string[]} */
  const faults = [];
  for (const body of sources) {
    const name = typeof body === "string" ? "pasted text" : body.name;
    if (new Blob([body]).size > LARGEST_FILE) throw new Error(`${name} is over the limit of 4 MB`);
    const opened = await request(withQuery("import", { name }), { method: "POST", body });
    ids.push(...opened.ids);
    faults.push(...(opened.faults ?? []));
    warnings.push(...(opened.warnings ?? []));
  }
  const more = warnings.length > 3 ? [`and ${warnings.length - 3} more`] : [];
  if (warnings.length)
    sessionStorage.setItem(WARNINGS, [...warnings.slice(0, 3), ...more].join("; "));
  if (faults.length) {
    const causes = faults.map((fault) => html("p", { class: "fault" }, fault));
    const box = dialog(`${counted(ids.length, "game")} opened, ${faults.length} not`, ...causes);
    await new Promise((resolve) => box.addEventListener("close", resolve));
  }
  if (ids.length) location.assign(ids.length === 1 ? boardUrl(ids[0]) : "/saves");
});

export function acceptPgn() {
  const warnings = sessionStorage.getItem(WARNINGS);
  sessionStorage.removeItem(WARNINGS);
  if (warnings) toast(`warning: ${warnings}`);
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    openPgn(files);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!isTyping(event) && (PGN.test(text) || CHESSV.test(text.slice(0, 500)))) openPgn([text]);
  });
}

// Opening PGN: from a file, by dropping it anywhere, or by pasting it.

import { boardUrl, reporting, request, withQuery } from "../api.js";
import { isTyping } from "../dom.js";

const LARGEST_FILE = 4 << 20;

export const openPgn = reporting(async (/** @type {(File | string)[]} */ sources) => {
  const ids = [];
  for (const body of sources) {
    const name = typeof body === "string" ? "pasted text" : body.name;
    if (new Blob([body]).size > LARGEST_FILE) throw new Error(`${name} is over the limit of 4 MB`);
    ids.push(...(await request(withQuery("import", { name }), { method: "POST", body })).ids);
  }
  if (ids.length) location.assign(ids.length === 1 ? boardUrl(ids[0]) : "/saves");
});

export function acceptPgn() {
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
    if (!isTyping(event) && /^\s*(\[\w+\s|1\.)/.test(text)) openPgn([text]);
  });
}

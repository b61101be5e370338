// The saved games and analyses.

import { boardUrl, reporting, request, savePath } from "../api.js";
import { counted, entitle, fill, html } from "../dom.js";
import { icon } from "../parts/icons.js";
import { openPgn } from "../parts/import.js";
import { confirmed, dialog } from "../parts/notices.js";
import { button, tool } from "../parts/widgets.js";
import { playerName } from "../table/seats.js";

/**
 * @typedef {object} Save
 * @property {string} id
 * @property {number} modified
 * @property {string | null} game
 * @property {boolean} isAnalysis
 * @property {import("../types.js").Player[]} players
 * @property {string | null} result
 * @property {string | null} reason
 * @property {number | null} moves
 */

/** @param {Save} save */
function row({ id, modified, game, isAnalysis, players, result, reason, moves }) {
  const path = `/api/${savePath(id)}`;
  const names = players.map(
    (player, side) => playerName(player, side) + (player.level ? ` (level ${player.level})` : ""),
  );
  const when = new Date(modified).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const facts = [
    [result, reason].filter(Boolean).join(", "),
    moves !== null && counted(moves, "move"),
    when,
  ];
  const remove = reporting(async () => {
    if (!(await confirmed("Delete this saved game for good?", "Delete"))) return;
    await request(savePath(id), { method: "DELETE" });
    element.remove();
  });
  const state = isAnalysis ? "Analysis" : !result && "In progress";
  const download = {
    class: "tool",
    href: path,
    download: `${id}.pgn`,
    title: "Download",
    "aria-label": "Download",
  };
  const element = html(
    "li",
    { class: "save" },
    html("img", { loading: "lazy", src: `${path}/picture`, alt: "" }),
    html(
      "div",
      {},
      html(
        "h2",
        {},
        html("a", { href: boardUrl(id) }, game ?? id),
        " ",
        state && html("span", { class: "badge" }, state),
      ),
      (!isAnalysis || players.some(({ name }) => name)) && html("p", {}, names.join(" – ")),
      html("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
    ),
    html("a", download, icon("download")),
    tool("trash", "Delete", remove),
  );
  return element;
}

function paste() {
  const text = html("textarea", { rows: 10, "aria-label": "PGN", placeholder: "1. e4 e5 2. Nf3" });
  dialog(
    "Paste PGN",
    text,
    html(
      "footer",
      {},
      button("Open", () => openPgn([text.value]), { primary: true }),
    ),
  );
  text.focus();
}

/** @param {HTMLElement} main */
export async function show(main) {
  /** @type {Save[]} */
  const saves = await request("saves");
  const picker = html("input", {
    type: "file",
    accept: ".pgn,.sgf,.txt",
    multiple: true,
    hidden: true,
  });
  picker.addEventListener("change", () => {
    openPgn([...(picker.files ?? [])]);
    picker.value = "";
  });
  const ways = [
    button("Open PGN", () => picker.click(), { icon: "open" }),
    button("Paste PGN", paste, { icon: "copy" }),
  ];
  const advice =
    "Every move is saved as it is made. You can also drop a PGN or ChessV file on any page.";
  entitle("Saved games");
  main.className = "saves";
  fill(
    main,
    html("header", { class: "lead" }, html("h1", {}, "Saved games"), html("p", {}, advice)),
    html("div", { class: "buttons" }, ways, picker),
    html("ul", {}, saves.map(row)),
    !saves.length &&
      html(
        "div",
        { class: "empty" },
        html("p", { class: "faint" }, "Nothing is saved yet."),
        button("Choose a game", "/", { primary: true }),
      ),
  );
}

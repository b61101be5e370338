// One line on the state of play: whose move it is, how far the turn has got, or why it is over.

import { SIDES, capital, html } from "../dom.js";

/** @import { State, Table } from "../types.js" */

const MOST_PIPS = 16;

/** @param {NonNullable<Table["ending"]>} ending */
function verdict({ score, result, reason }) {
  const winner = SIDES[score > 0.5 ? 0 : 1];
  const outcome = score === 0.5 ? "Draw" : score % 1 ? `${winner} scores more` : `${winner} wins`;
  const sheet = result
    .replaceAll("1/2", "½")
    .replace("1/4", "¼")
    .replace("3/4", "¾")
    .replace("-", "–");
  const text = reason ? `${outcome} by ${reason}` : outcome;
  return [html("strong", { class: "result" }, sheet), html("span", {}, text)];
}

/** @param {number} played @param {number} left */
function progress(played, left) {
  const total = played + left;
  const pip = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    html("i", { class: index < played && "done" });
  const pips = total <= MOST_PIPS && Array.from({ length: total }, pip);
  return total > 1 && html("span", { class: "progress" }, pips, `Move ${played + 1} of ${total}`);
}

/** @param {State} state @param {string | null} result What the rules say of the shown position. */
export function status({ table, position }, result) {
  const isLatest = position.node === table.tip;
  if (table.ending && (isLatest || !table.isAnalysis)) return verdict(table.ending);
  if (table.paused) return [html("span", {}, capital(table.trouble ?? "paused"))];
  if (!position.moves.length) return [html("span", {}, `Game over: ${result}`)];
  const { side } = position.array;
  const isEngine = table.players.map(({ level }) => level !== null);
  let text = `${SIDES[side]} to move`;
  if (!table.isAnalysis && !isLatest) text = "An earlier position";
  else if (!table.isAnalysis && isEngine[side]) text = `${SIDES[side]} is thinking…`;
  else if (!table.isAnalysis && isEngine[1 - side]) text = "Your move";
  const check = position.checkers.length > 0 && html("span", { class: "badge danger" }, "Check");
  return [html("span", {}, text), check, progress(position.played, position.left)];
}

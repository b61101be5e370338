// What the players of a game can do besides moving.

import { boardUrl, openBoard, post, reporting, savePath } from "../api.js";
import { html } from "../dom.js";
import { confirmed } from "../parts/notices.js";
import { button, enable } from "../parts/widgets.js";

/** @import { Send, State } from "../types.js" */
/** @import { Tree } from "./tree.js" */

/** Opens a copy of the game for analysis. @param {string} id */
export const analyse = (id) =>
  reporting(async () => location.assign(boardUrl((await post(`${savePath(id)}/analysis`, {})).id)));

export class Playing {
  root = html("div", { class: "actions" });
  /** @type {State} */
  #state;
  #buttons;

  /** @param {string} id @param {State} state @param {Send} send */
  constructor(id, state, send) {
    this.#state = state;
    const ask = (/** @type {string} */ type) => () => send({ type, node: this.#state.table.tip });
    const afterAsking =
      (/** @type {string} */ question, /** @type {string} */ answer, /** @type {string} */ type) =>
      async () =>
        (await confirmed(question, answer)) && ask(type)();
    const isDuel = state.table.players.every(({ level }) => level === null);
    const draw = isDuel
      ? afterAsking("Do both players agree to a draw?", "Agree", "draw")
      : ask("draw");
    this.#buttons = {
      takeBack: button("Take back", ask("takeBack"), { icon: "undo" }),
      hint: button("Hint", ask("hint"), { icon: "hint" }),
      draw: button("Draw", draw, { icon: "draw" }),
      resign: button("Resign", afterAsking("Resign this game?", "Resign", "resign"), {
        icon: "flag",
      }),
      pause: button("Pause", () => send({ type: "pause", paused: true }), { icon: "pause" }),
      resume: button("Resume", () => send({ type: "pause", paused: false }), {
        icon: "play",
        primary: true,
      }),
      rematch: button(
        "Rematch",
        reporting(() => this.#rematch(id)),
        { icon: "again" },
      ),
      analyse: button("Analyse", analyse(id), { icon: "chart", primary: true }),
    };
    this.root.append(...Object.values(this.#buttons));
  }

  /** @param {State} state @param {Tree} tree @param {boolean} mayMove */
  show(state, tree, mayMove) {
    this.#state = state;
    const { players, ending, paused, clocks } = state.table;
    const isPerson = players.map(({ level }) => level === null);
    const plays = isPerson.includes(true) && !ending && !paused;
    const { takeBack, hint, draw, resign, pause, resume, rematch } = this.#buttons;
    takeBack.hidden = !isPerson.includes(true) || paused || Boolean(clocks?.left.includes(0));
    hint.hidden = draw.hidden = resign.hidden = !plays;
    pause.hidden = Boolean(ending) || paused || (plays && !clocks);
    resume.hidden = Boolean(ending) || !paused;
    rematch.hidden = this.#buttons.analyse.hidden = !ending;
    enable(hint, mayMove);
    enable(
      takeBack,
      tree.line().some(({ parent, entry }) => parent !== null && isPerson[entry.side]),
    );
  }

  /** @param {string} id */
  #rematch(id) {
    const { players, clocks, startFen } = this.#state.table;
    const clock = clocks && [Math.round(60 * clocks.minutes), clocks.increment];
    return openBoard({ rules: { save: id }, fen: startFen, players: players.toReversed(), clock });
  }
}

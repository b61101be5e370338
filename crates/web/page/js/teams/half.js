// One board of a match, between its players' names and clocks.

import { html } from "../dom.js";
import { Seats } from "../table/seats.js";
import { Stage } from "../table/stage.js";
import { seatName } from "./seating.js";

/** @import { Send, TeamBoard, Variant } from "../types.js" */

export class Half {
  seats = new Seats();
  #note = html("div", { class: "note", role: "status" });
  #index;
  #stage;

  /** @param {number} index @param {Variant} variant @param {Send} send */
  constructor(index, variant, send) {
    this.#index = index;
    /** @type {Send} */
    const sendForBoard = (request) => send({ ...request, board: index });
    this.#stage = new Stage(variant, sendForBoard, () => {});
    this.board = this.#stage.board;
    const names = { class: "half", "data-board": "AB"[index] };
    const parts = [
      this.seats.top,
      this.board.root,
      this.seats.bottom,
      this.#note,
      this.#stage.pass,
    ];
    this.root = html("section", names, parts);
  }

  /** @param {TeamBoard} state @param {boolean} isLive */
  show({ position, parent, waiting, players, clocks }, isLive) {
    const { side, hands } = position.array;
    const isPerson = players.map(({ level }) => level === null);
    const mayMove = isLive && isPerson[side];
    const planner = isLive && !mayMove && isPerson[1 - side] ? 1 - side : null;
    this.#stage.show(position, { get: () => ({ parent }) }, mayMove, planner);
    // A piece from the other board comes without a move on this one.
    if (String(hands) !== String(this.board.array.hands)) {
      this.board.array = position.array;
      this.board.hands.show(hands);
    }
    const named = players.map(({ name, level }, own) => {
      const seat = seatName(2 * this.#index + own);
      return { name: name && level === null ? `${name} (${seat})` : seat, level };
    });
    this.seats.setClocks(clocks);
    this.seats.show({ players: named, clocks }, isLive ? side : null, this.board.flipped);
    this.#note.textContent = waiting ? `${seatName(2 * this.#index + side)} waits for a piece` : "";
    this.root.dataset.fen = position.fen;
  }
}

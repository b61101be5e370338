// The players' names and clocks, above and below the moves.

import { SIDES, fill, html } from "../dom.js";

/** @import { Player, Times } from "../types.js" */

const LOW_TIME = 10_000;

/** @param {Player} player @param {number} side */
export function playerName({ name }, side) {
  return name || SIDES[side];
}

/** @param {number} time In milliseconds. */
function clockFace(time) {
  const pad = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  const hours = time >= 3_600_000 ? `${Math.floor(time / 3_600_000)}:` : "";
  const tenths = time < LOW_TIME ? `.${Math.floor(time / 100) % 10}` : "";
  return `${hours}${pad(time / 60_000)}:${pad(time / 1000)}${tenths}`;
}

export class Seats {
  top = html("div", { class: "seat top" });
  bottom = html("div", { class: "seat bottom" });
  #faces = SIDES.map((side) => html("time", { class: "clock", "aria-label": `${side}'s clock` }));
  /** @type {Times | null} */
  #clocks = null;
  #readAt = 0;

  constructor() {
    setInterval(() => this.#tick(), 50);
  }

  /** @param {Times | null} clocks As they are this instant. */
  setClocks(clocks) {
    this.#clocks = clocks;
    this.#readAt = performance.now();
    this.#tick();
  }

  /** The server's clocks stand still while no tab is connected. */
  stopClocks() {
    const clocks = this.#clocks;
    this.setClocks(
      clocks && { ...clocks, left: [0, 1].map((side) => this.#left(side)), running: null },
    );
  }

  /** @param {{players: Player[], clocks: Times | null}} table @param {number | null} toMove @param {boolean} flipped */
  show(table, toMove, flipped) {
    table.players.forEach((player, side) => {
      const seat = side === Number(flipped) ? this.bottom : this.top;
      seat.classList.toggle("to-move", side === toMove);
      fill(
        seat,
        html("span", { class: `disc side-${side}`, title: SIDES[side] }),
        html("span", { class: "name" }, playerName(player, side)),
        player.level !== null && html("span", { class: "badge" }, `Level ${player.level}`),
        table.clocks && this.#faces[side],
      );
    });
  }

  /** @param {number} side */
  #left(side) {
    const spent = this.#clocks?.running === side ? performance.now() - this.#readAt : 0;
    return Math.max(0, (this.#clocks?.left[side] ?? 0) - spent);
  }

  #tick() {
    if (!this.#clocks) return;
    this.#faces.forEach((face, side) => {
      const text = clockFace(this.#left(side));
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("running", this.#clocks?.running === side);
      face.classList.toggle("low", this.#left(side) < LOW_TIME);
    });
  }
}

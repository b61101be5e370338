// The four seats, numbered: White and Black on board A, then on board B.

import { SIDES } from "../dom.js";

export const TEAMS = [
  [0, 3],
  [1, 2],
];

/** @param {number} seat */
export const seatName = (seat) => `${SIDES[seat % 2]} ${"AB"[seat >> 1]}`;

/** @param {number[]} team */
export const teamName = (team) => team.map(seatName).join(" and ");

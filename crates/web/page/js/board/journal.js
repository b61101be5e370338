// A move's steps, applied and taken back.

/** @import { Arrangement, Step } from "../types.js" */

/** @param {Arrangement} array @param {Step[]} steps @returns {Arrangement} */
export function applied(array, steps) {
  const men = new Map(array.men);
  const hands = [...array.hands];
  for (const { piece, from, to } of steps) {
    if (typeof from === "number") men.delete(from);
    else if (from && hands.includes(from)) hands.splice(hands.indexOf(from), 1);
    if (typeof to === "number") men.set(to, piece);
    else if (to) hands.push(to);
  }
  return { ...array, men: [...men], hands };
}

/** @param {Step[]} steps @returns {Step[]} */
export function reversed(steps) {
  return steps
    .toReversed()
    .map((step) => ({ ...step, from: step.to, to: step.from, blast: false }));
}

/** The cells that the move itself left and reached. @param {Step[]} steps */
export function touched(steps) {
  const ends = steps.filter((step) => step.own).flatMap((step) => [step.from, step.to]);
  return [...new Set(ends.filter((end) => typeof end === "number"))];
}

/** @param {Step[]} steps */
export function captures(steps) {
  const count = (/** @type {"from" | "to"} */ end) =>
    steps.filter((step) => typeof step[end] === "number").length;
  return count("from") > count("to");
}

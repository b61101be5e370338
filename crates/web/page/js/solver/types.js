// What the solver's socket sends. It is built in `src/solver`.

/** @import { Arrangement, Step, Variant } from "../types.js" */

/**
 * @typedef {object} SolvedMove
 * @property {number | null} [parent] The index, in its solution, of the move before.
 * @property {string | null} [number]
 * @property {number} [indent] The half-moves before it.
 * @property {string | null} [lead] A word before it.
 * @property {string} text
 * @property {string | null} [mark]
 * @property {string | null} [note]
 * @property {Step[]} journal
 */

/**
 * A variant of `null` is that of the search before.
 * @typedef {{type: "search", heading: string[], aim: string, variant: Variant | null, array: Arrangement}} Search
 */
/** @typedef {{type: "solution", form: "line" | "tree" | "back", setPlay?: boolean, moves: SolvedMove[]}} Solution */
/** @typedef {{type: "progress", length: number, done: number, total: number, moves: number}} Progress */
/** @typedef {{type: "report", solutions: number, complete: boolean}} Report */
/** @typedef {{type: "finished", cutShort: string | null, seconds: number}} Finished */
/** @typedef {{type: "mistake", message: string} | {type: "text"}} Remark */
/**
 * `text` is the same as the command prints it.
 * @typedef {(Search | Solution | Progress | Report | Finished | Remark) & {text?: string}} News
 */

/**
 * One way to state a problem.
 * @typedef {object} Form
 * @property {HTMLElement} fields
 * @property {HTMLElement} stage Holds its board.
 * @property {Promise<unknown>} [ready] Settles when the question is up to date.
 * @property {() => object} question
 */

export {};

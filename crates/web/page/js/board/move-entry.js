// Turns picked places into one of the legal moves.

import { capital } from "../dom.js";
import { chooser } from "./chooser.js";
import { listen } from "./gestures.js";
import { belongsTo } from "./glyphs.js";

/** @import { Board } from "./board.js" */
/** @import { Move, Place, Position } from "../types.js" */

/**
 * @typedef {object} Listeners
 * @property {(move: Move) => void} play
 * @property {(text: string) => void} prompt Says what the next click is for.
 * @property {(reason: string) => void} refuse
 * @property {(piece?: string) => void} inspect
 */

/** @param {Place[]} path @param {Place[]} picks */
const startsWith = (path, picks) => picks.every((place, index) => path[index] === place);
/** @param {Place[]} path @param {Place[]} picks */
const equals = (path, picks) => path.length === picks.length && startsWith(path, picks);

export class MoveEntry {
  /** The position, if the user may move in it. @type {Position | null} */
  #position = null;
  /** The side that may plan a move while it waits. @type {number | null} */
  #waiting = null;
  /** @type {Place[]} */
  #picks = [];
  /** @type {Place[]} */
  #premove = [];
  #wasSelected = false;
  /** @type {{remove: () => void} | null} */
  #chooser = null;
  #board;
  #on;

  /** @param {Board} board @param {Listeners} listeners */
  constructor(board, listeners) {
    this.#board = board;
    this.#on = listeners;
    listen(board, {
      press: (place) => this.#press(place),
      release: (from, to) => this.#release(from, to),
      hover: (place) => this.#hover(place),
      cancel: () => this.#cancel(),
    });
  }

  /** @param {Position | null} position @param {number | null} waiting */
  offer(position, waiting = null) {
    const isSame = position?.node === this.#position?.node && waiting === this.#waiting;
    // A piece that arrives from another board adds moves, and must not spoil a drag.
    if (isSame) return void (this.#position = position);
    const [planned, selected] = this.#waiting === null ? [] : [this.#premove, this.#picks];
    this.#position = position;
    this.#waiting = waiting;
    this.#premove = [];
    this.#select([]);
    if (planned?.length) {
      this.#select([planned[0]]);
      if (this.#targets().has(planned[1])) this.#advance(planned[1]);
      else this.#select([]);
    } else if (selected?.length && this.#canSelect(selected[0])) this.#select(selected);
    else if (position?.owed) this.#selectSoleMover(position.moves);
  }

  /** A follow-up that only one piece can make needs no click to say which. @param {Move[]} moves */
  #selectSoleMover(moves) {
    const [first] = moves[0].paths[0];
    const paths = moves.flatMap((move) => move.paths);
    if (!paths.length || paths.some((path) => !path.length || path[0] !== first)) return;
    if (paths[0].length > 1) this.#select([first]);
    else this.#advance(first);
  }

  /** @param {Place | null} place */
  #press(place) {
    const [picks, last] = [this.#picks, this.#picks.at(-1)];
    this.#premove = [];
    this.#wasSelected = picks.length === 1 && place === last;
    if (this.#wasSelected) return true;
    if (place === null) this.#select([]);
    else if (place === last && this.#matching(picks).length) this.#finish();
    else if (this.#targets().has(place)) this.#advance(place);
    else if (this.#canSelect(place)) {
      this.#select([place]);
      return true;
    } else this.#miss(place);
    return false;
  }

  /** @param {Place} from @param {Place | null} to */
  #release(from, to) {
    if (this.#picks[0] !== from) this.#board.men.settle();
    else if (to === from && !this.#wasSelected) this.#board.men.settle();
    else if (to !== null && this.#targets().has(to)) this.#advance(to);
    else if (to === null || to === from) this.#select([]);
    else this.#miss(to);
  }

  /** A place that no legal move leads to is a premove, or else a slip. @param {Place} place */
  #miss(place) {
    const tried = [...this.#picks, place];
    if (this.#waiting !== null && tried.length === 2) this.#premove = tried;
    const refusal = this.#position?.refusals.find(([path]) => equals(path, tried));
    const reason = refusal?.[1] ?? this.#position?.owed?.rule;
    if (reason) this.#on.refuse(reason);
    this.#select([]);
  }

  #cancel() {
    this.#premove = [];
    this.#select([]);
  }

  /** @param {Place | null} place */
  #hover(place) {
    this.#on.inspect(this.#board.pieceAt(place));
    const aimed = place !== null && this.#targets().has(place) ? [place] : [];
    const moves = aimed.length ? this.#matching([...this.#picks, ...aimed]) : [];
    this.#board.mark("aimed", aimed);
    // A capture on the target itself needs no explaining.
    this.#board.mark("victim", moves[0]?.victims.filter((cell) => cell !== place) ?? []);
    const isActive = aimed.length > 0 || (place !== null && this.#canSelect(place));
    this.#board.root.classList.toggle("pointing", isActive);
  }

  /** @param {Place} place */
  #canSelect(place) {
    const piece = this.#position?.owed ? undefined : this.#board.pieceAt(place);
    const side = this.#position?.array.side ?? this.#waiting;
    if (side !== null && piece && belongsTo(piece, side)) return true;
    return (
      this.#position?.moves.some((move) => move.paths.some((path) => path[0] === place)) ?? false
    );
  }

  /** The moves that these clicks complete. @param {Place[]} picks */
  #matching(picks) {
    const moves = this.#position?.moves ?? [];
    return moves.filter((move) => move.paths.some((path) => equals(path, picks)));
  }

  /** Whether the move itself is picked, and a side effect's cell is not. */
  #isChoosing() {
    const picks = this.#picks;
    return (this.#position?.moves ?? []).some(
      ({ paths, chosen }) =>
        chosen > 0 &&
        paths.some((path) => startsWith(path, picks) && path.length - chosen <= picks.length),
    );
  }

  /** The places that may be picked next, each with whether it leads to a capture. */
  #targets() {
    const picks = this.#picks;
    /** @type {Map<Place, boolean>} */
    const targets = new Map();
    for (const move of this.#position?.moves ?? []) {
      // Before a piece is picked, only what takes a single click is marked.
      for (const path of move.paths.filter(({ length }) => picks.length || length === 1)) {
        if (path.length <= picks.length || !startsWith(path, picks)) continue;
        const place = path[picks.length];
        const takes = move.victims.some((cell) => !picks.includes(cell));
        targets.set(place, takes || Boolean(targets.get(place)));
      }
    }
    return targets;
  }

  /** @param {Place} place */
  #advance(place) {
    this.#picks = [...this.#picks, place];
    if (this.#targets().size) this.#select(this.#picks);
    else this.#finish();
  }

  #finish() {
    const picks = this.#picks;
    const moves = this.#matching(picks);
    // A second click on a piece usually means "never mind", so such a move is confirmed.
    if (moves.length === 1 && picks[0] !== picks[1]) return this.#on.play(moves[0]);
    this.#select(picks);
    this.#chooser = chooser(this.#board, picks[picks.length - 1], moves, (move) =>
      move ? this.#on.play(move) : this.#select([]),
    );
  }

  /** @param {Place[]} picks */
  #select(picks) {
    const board = this.#board;
    this.#picks = picks;
    this.#chooser?.remove();
    this.#chooser = null;
    const targets = [...this.#targets()].filter(([place]) => place !== picks.at(-1));
    const isRing = (/** @type {[Place, boolean]} */ [place, takes]) =>
      takes || (place !== picks[0] && board.pieceAt(place) !== undefined);
    board.mark(
      "target",
      targets.filter((target) => !isRing(target)).map(([place]) => place),
    );
    board.mark(
      "capture",
      targets.filter(isRing).map(([place]) => place),
    );
    board.mark("selected", picks);
    board.mark("premove", this.#premove);
    board.mark("aimed", []);
    board.mark("victim", []);
    board.men.settle();
    const [from, isUnderWay] = [picks[0], picks.length > 1];
    if (isUnderWay && typeof from === "number")
      board.men.hold(from, board.box(picks[picks.length - 1]));
    const mayStop = isUnderWay && this.#matching(picks).length > 0;
    const prompt = this.#isChoosing()
      ? `Choose a cell for the move's side effect${mayStop ? ", or click the piece for none" : ""}.`
      : `Go on to a marked cell${mayStop ? ", or click the piece to stop here" : ""}.`;
    const task = this.#position?.owed ? `${capital(this.#position.owed.task)}.` : "";
    this.#on.prompt(isUnderWay && targets.length ? prompt : task);
  }
}

// The shapes of what the server sends. They are built in `src/view`.

/** @typedef {number | string} Place A cell's index in a layout, or a piece's pile in a hand. */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {size: number}} Box */
/** @typedef {Box & {layer: number, name: string, path: string, hole: boolean}} Cell */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Cell[]} cells
 * @property {string} board SVG
 * @property {string} coordinates SVG
 */

/**
 * @typedef {object} About
 * @property {string} id
 * @property {string} name
 * @property {string[]} aliases
 * @property {string | null} inventor
 * @property {string | null} year
 * @property {string | null} summary
 * @property {string | null} provisional
 * @property {string[]} tags
 * @property {boolean} ingredient
 * @property {string | null} extends
 */

/** @typedef {{games: {about: About, own: boolean}[], errors: string[]}} Catalogue */

/**
 * @typedef {object} PieceType
 * @property {string} name
 * @property {string} symbol
 * @property {string} betza
 * @property {string[]} sentences
 * @property {number} origin
 * @property {{cell: number, moves: string | null, captures: string | null}[]} targets
 */

/**
 * @typedef {object} GameOption
 * @property {string} name
 * @property {string | null} description
 * @property {string} default
 * @property {boolean} random
 * @property {[number, number] | null} range
 * @property {string[] | null} words
 */

/**
 * A piece is named by its owner (`w`, `b` or `n`) and its index among the variant's pieces.
 * The letters of its attributes follow a colon. Among `hands`, one that ends in `!` is in its
 * enemy's prison. Those in `waiting` are off the board, under a cell.
 * @typedef {object} Arrangement
 * @property {[number, string][]} men
 * @property {string[]} hands
 * @property {[number, string][]} waiting
 * @property {number} side
 */

/**
 * @typedef {object} Variant
 * @property {{letter: string, name: string, badge: string}[]} attributes
 * @property {About} about
 * @property {string | null} credit
 * @property {{title: string, paragraphs: string[]}[]} sections
 * @property {PieceType[]} pieces
 * @property {GameOption[]} options
 * @property {Layout[][]} layouts Side by side and then stacked, each upright and then flipped.
 * @property {Record<string, string[]>} glyphs SVG, upright and then, if it differs, flipped.
 * @property {boolean} hands
 * @property {boolean} prisons
 * @property {boolean} partners It is played by two teams, on two boards.
 * @property {boolean} series A turn may have several moves.
 * @property {Arrangement} start
 */

/** @typedef {{game: string} | {save: string} | {text: string}} Rules */

/**
 * @typedef {object} Step
 * @property {string} piece
 * @property {Place | null} from
 * @property {Place | null} to
 * @property {boolean} own It is the move itself, and no side effect.
 * @property {boolean} blast
 */

/**
 * @typedef {object} Move
 * @property {number} node The node that it leads to.
 * @property {Place[][]} paths The sequences of clicks that make it.
 * @property {number} chosen How many clicks at the end of a path choose a cell for a side effect.
 * @property {string | null} piece What tells it from other moves with the same clicks.
 * @property {string} label
 * @property {number[]} victims
 * @property {Step[]} journal
 */

/**
 * @typedef {object} Position
 * @property {number} node
 * @property {string} fen
 * @property {Arrangement} array
 * @property {Step[]} journal What the last move changed.
 * @property {number[]} checkers
 * @property {number[]} checked
 * @property {number[]} frozen
 * @property {number} played The moves made in this turn.
 * @property {number} left The moves still to make in it.
 * @property {Owed | null} owed The follow-up that must come next.
 * @property {Step[]} trail What the earlier moves of the last ply changed.
 * @property {Move[]} moves
 * @property {[Place[], string][]} refusals Moves that a rule forbids, each with that rule.
 */

/** @typedef {{task: string, rule: string, offers: Place[][], declined: Place[][]}} Owed */

/**
 * A move on the score sheet. One that `follows` is a follow-up, and tells of its whole ply so far.
 * @typedef {{san: string, side: number, number: number, opens: boolean, follows: boolean}} Entry
 */

/**
 * @typedef {object} TreeNode
 * @property {number} id
 * @property {number | null} parent
 * @property {number[]} children
 * @property {Entry} entry
 * @property {string} comment
 * @property {number[]} nags
 * @property {number | null} chances White's expected score.
 * @property {string | null} score
 * @property {string | null} best
 * @property {"blunder" | "mistake" | "inaccuracy" | null} mark
 */

/** @typedef {{name: string, level: number | null}} Player */
/** @typedef {{left: number[], running: number | null}} Times */
/** @typedef {Times & {minutes: number, increment: number}} Clocks */

/**
 * @typedef {object} Table
 * @property {boolean} isAnalysis
 * @property {Player[]} players
 * @property {Clocks | null} clocks
 * @property {{score: number, result: string, reason: string} | null} ending
 * @property {boolean} paused
 * @property {string | null} trouble
 * @property {string} startFen
 * @property {number} tip
 * @property {TreeNode[]} nodes
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} handled
 * @property {boolean} reviewing
 * @property {Variant | null} variant
 * @property {Table} table
 * @property {Position} position
 */

/**
 * @typedef {object} TeamBoard
 * @property {Position} position
 * @property {number | null} parent The node before the last move.
 * @property {boolean} waiting The side to move has no move until a piece arrives.
 * @property {Player[]} players
 * @property {Times} clocks
 */

/**
 * @typedef {object} Teams A match on two boards.
 * @property {TeamBoard[]} boards
 * @property {{seat: number, text: string}[]} log
 * @property {number | null} cursor The moves that `boards` show, unless that is all of them.
 * @property {boolean} paused
 * @property {string | null} trouble
 * @property {Table["ending"]} ending For the team with White on the first board.
 */

/** @typedef {{type: "state", handled: number, variant: Variant | null, teams: Teams}} TeamState */

/** @typedef {{node: number, entry: Entry, path: Place[]}} LineMove */
/** @typedef {{score: string, chances: number, moves: LineMove[]}} Line */
/** @typedef {{type: "lines" | "hint", node: number, depth: number, speed: number, lines: Line[]}} Lines */
/** @typedef {{type: "refused" | "failed", message: string} | {type: "analysed", node: number}} Notice */
/** @typedef {{node: number, san: string, result: "win" | "draw" | "loss", words: string}} ExactMove */
/** @typedef {{type: "values", node: number, moves: ExactMove[]}} Values */
/** @typedef {State | TeamState | Lines | Values | Notice} Message */
/** @typedef {(request: {type: string} & Record<string, unknown>) => void} Send */

export {};

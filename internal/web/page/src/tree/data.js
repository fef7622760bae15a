// What the Go side says of a tree: see tree.go, which says what each field means.

/** @import { Line, Step } from "../data.js" */

/**
 * @typedef {object} View
 * @property {string} start
 * @property {Step[]} [steps]
 * @property {number} ply
 * @property {TreeNode} node
 * @property {Search} [search]
 * @property {string[]} [warnings]
 * @property {string} [refusal]
 */

/**
 * @typedef {object} TreeNode
 * @property {string} [ending]
 * @property {string[]} [playable]
 * @property {string} [decision]
 * @property {string} [reason]
 * @property {Line[]} [members]
 * @property {Line[]} [moves]
 * @property {{lead: string, details?: string[]}[]} [words]
 */

/** @typedef {{doing: "resting" | "following" | "settling", status: string, elsewhere?: boolean}} Search */

/** @typedef {{start: string, steps?: Step[], nodes: Record<string, TreeNode>, warning?: string}} Tree */

/**
 * A Source keeps the user's line and place in it. Each method returns what to show next.
 * @typedef {object} Source
 * @property {() => Promise<View>} read
 * @property {(ply: number) => Promise<View>} go stays within the line
 * @property {(from: string, steps: Step[]) => Promise<View>} follow plays a line from the position with this FEN
 * @property {(from: string, move: string) => Promise<View>} play makes a move of the user's own
 */

/**
 * Returns the FEN of the position that a view shows.
 * @param {Pick<View, "start" | "steps" | "ply">} view
 */
export const fenOf = ({ start, steps = [], ply }) => steps[ply - 1]?.fen ?? start;

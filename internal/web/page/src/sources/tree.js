// What an exported tree and the live board share. The types are those of tree.go, which says what each field means.
import { Cursor } from "../cursor.js";

/** @import { App, Source } from "../app.js" */
/** @import { Control } from "../controls.js" */
/** @import { Line, Paragraph, Position, Step } from "../data.js" */

/**
 * @typedef {object} View
 * @property {string} start
 * @property {Step[]} [steps]
 * @property {number} ply
 * @property {TreeNode} node
 * @property {string} [removed]
 * @property {string} [refusal]
 */

/**
 * @typedef {object} TreeNode
 * @property {string} [ending]
 * @property {string[]} [playable]
 * @property {string} [judge]
 * @property {string} [decision]
 * @property {string} [reason]
 * @property {Line[]} [members]
 * @property {Line[]} [moves]
 * @property {Paragraph[]} [words]
 */

/** @typedef {{start: string, steps?: Step[], root: string, nodes: Record<string, TreeNode>}} Tree */

/**
 * Lists the positions of a line.
 * @param {string} start
 * @param {Step[]} steps
 * @returns {Position[]}
 */
export const positionsOf = (start, steps) => [start, ...steps.map(({ fen = "" }) => fen)].map((fen, i) => {
  const [, side, , , , number] = fen.split(" "), blackToMove = side === "b";
  return { name: number + (blackToMove ? "..." : "."), fen, blackToMove, played: steps[i] };
});

/**
 * Presents the user's line as a game, in which only the position shown has been read.
 * @param {View} view
 */
export function cursorOf({ start, steps = [], ply, node }) {
  /** @type {Position[]} */
  const positions = positionsOf(start, steps).map((position, i) => ({ ...position, unread: i !== ply }));
  const { ending, playable, judge, decision, reason, members, moves = [], words } = node, shown = positions[ply];
  positions[ply] = {
    ...shown, heading: `${shown.blackToMove ? "Black" : "White"} to move`, tag: ending, playable, decision, reason, words,
    proposals: members, best: moves[0],
    extras: [{ title: `The tree's moves${judge ? `, valued by ${judge}` : ""}`, head: "Move", lines: moves }],
  };
  return new Cursor({ positions, explored: true }, ply);
}

/**
 * Returns the keys and buttons of a tree. At the end of the user's line, a step forward plays the best move.
 * @param {App} app
 * @param {Source} source
 * @returns {Control[]}
 */
export function treeControls(app, source) {
  async function playBest() {
    await source.ready?.();
    const { cursor } = app, { best } = cursor.position;
    if (best?.steps) return source.follow?.(cursor.into(cursor.lines.indexOf(best), 0));
  }
  return [
    { key: "arrowright", shift: true, when: ({ line }) => !line, act: playBest },
    { key: "arrowright", button: "next", quick: true, act: (cursor) => (cursor.line || cursor.position.played ? cursor.along(1) : playBest()) },
    { key: "enter", when: ({ line }) => Boolean(line), act: (cursor) => source.follow?.(cursor) },
  ];
}

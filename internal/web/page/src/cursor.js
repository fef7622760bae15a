import { linesOf } from "./data.js";

/** @import { Game } from "./data.js" */

/**
 * A Cursor is the user's place in a game: a position, or a move of one of its lines.
 * It never changes; each way to move returns another.
 */
export class Cursor {
  /**
   * @param {Game} game
   * @param {number} index of the position, which is kept within the game
   * @param {number} lineIndex among the position's lines. With one that it lacks, the cursor is in no line
   * @param {number} ply of the line, from 0
   */
  constructor(game, index, lineIndex = -1, ply = 0) {
    this.game = game;
    this.index = clamp(index, game.positions);
    this.position = game.positions[this.index];
    this.lines = linesOf(this.position);
    this.lineIndex = lineIndex in this.lines ? lineIndex : -1;
    this.line = this.lineIndex < 0 ? undefined : this.lines[lineIndex];
    this.ply = clamp(ply, this.line?.steps ?? []);
    /** The moves of the line that are on the board. */
    this.steps = this.line?.steps?.slice(0, this.ply + 1) ?? [];
    this.step = this.steps.at(-1);
    this.fen = (this.step ?? this.position).fen;
  }

  /**
   * Goes to a position of the game.
   * @param {number} index
   */
  at(index) {
    return new Cursor(this.game, index);
  }

  /**
   * Goes to a move of a line of this position.
   * @param {number} lineIndex
   * @param {number} ply
   */
  into(lineIndex, ply) {
    return new Cursor(this.game, this.index, lineIndex, ply);
  }

  /**
   * Goes along the line or else the game, at most to its end. Before a line's first move is the game.
   * @param {number} plies
   */
  along(plies) {
    if (!this.line) return this.at(this.index + plies);
    return this.ply + plies < 0 ? this.at(this.index) : this.into(this.lineIndex, this.ply + plies);
  }

  /**
   * Goes to the first move of the next line or the previous. Between the last and the first is the game.
   * @param {1 | -1} direction
   */
  across(direction) {
    return this.into(this.line || direction > 0 ? this.lineIndex + direction : this.lines.length - 1, 0);
  }

  /**
   * Goes to the next in the game of some positions, and after the last of them to the first.
   * @param {number[]} indices
   */
  among(indices = []) {
    const inOrder = [...indices].sort((a, b) => a - b);
    return this.at(inOrder.find((index) => index > this.index) ?? inOrder[0] ?? this.index);
  }
}

/**
 * Returns the nearest index that a list has.
 * @param {number} index
 * @param {unknown[]} list
 */
export const clamp = (index, list) => Math.max(0, Math.min(index, list.length - 1));

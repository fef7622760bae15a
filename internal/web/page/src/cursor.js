import { linesOf } from "./data.js";

/** @import { Game, Line } from "./data.js" */

/**
 * A Cursor is the user's place in a game: a position, or a move of one of its lines.
 * It never changes; each way to move returns another.
 */
export class Cursor {
  /**
   * @param {Game} game
   * @param {number} index of the position, which is kept within the game
   * @param {Line} [line]
   * @param {number} [ply] of the line, from 0
   */
  constructor(game, index, line, ply = 0) {
    this.game = game;
    this.index = clamp(index, game.positions);
    this.position = game.positions[this.index];
    this.line = line;
    this.ply = clamp(ply, line?.steps ?? []);
    this.step = line?.steps?.[this.ply];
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
   * @param {Line | undefined} line
   * @param {number} ply
   */
  into(line, ply) {
    return new Cursor(this.game, this.index, line, ply);
  }

  /**
   * Goes along the line or else the game, at most to its end. Before a line's first move is the game.
   * @param {number} plies
   */
  along(plies) {
    if (!this.line) return this.at(this.index + plies);
    return this.ply + plies < 0 ? this.at(this.index) : this.into(this.line, this.ply + plies);
  }

  /**
   * Goes to the first move of the next line or the previous. Between the last and the first is the game.
   * @param {1 | -1} direction
   */
  across(direction) {
    const stops = [undefined, ...linesOf(this.position)];
    return this.into(stops.at((stops.indexOf(this.line) + direction) % stops.length), 0);
  }

  /**
   * Goes to the position that follows this one in a list, or else to the list's first.
   * @param {number[]} indices
   */
  among(indices = []) {
    return this.at(indices[(indices.indexOf(this.index) + 1) % indices.length] ?? this.index);
  }
}

/**
 * Returns the nearest index that a list has.
 * @param {number} index
 * @param {unknown[]} list
 */
export const clamp = (index, list) => Math.max(0, Math.min(index, list.length - 1));

import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { byId, write } from "./dom.js";
import { arrowFor } from "./lines.js";
import { Overview } from "./overview.js";
import { Panel } from "./panel.js";
import { choosePromotion } from "./promotion.js";

/** @import { Scene } from "./board.js" */
/** @import { Cursor } from "./cursor.js" */

/** A Viewer keeps the page's parts at one cursor. It does not know where games come from. */
export class Viewer {
  #chart;
  #overview;
  #panel;
  /** @type {Cursor | undefined} */
  #cursor;

  /**
   * @param {object} user is told of what the user does with the parts
   * @param {(index: number) => void} user.go to a position of the game
   * @param {(picked: Cursor) => void} user.pick a move of a line
   * @param {(from: Cursor, move: string) => void} user.play a move on the board
   */
  constructor({ go, pick, play }) {
    this.#chart = new Chart(byId("chart"), go);
    this.#overview = new Overview(go);
    this.#panel = new Panel((line, ply) => this.#cursor && pick(this.#cursor.into(line, ply)));
    this.board = new Board(byId("board"), async (moves) => {
      const from = this.#cursor, move = moves.length === 1 ? moves[0] : await choosePromotion(moves);
      if (from && move) play(from, move);
    });
  }

  /** @param {Cursor} cursor */
  show(cursor) {
    const last = this.#cursor;
    this.#cursor = cursor;
    if (cursor.game !== last?.game) {
      this.#overview.showGame(cursor.game);
      this.#chart.showGame(cursor.game);
    }
    document.body.classList.toggle("in-line", Boolean(cursor.line));
    document.body.classList.toggle("no-board", !cursor.fen);
    byId("back").toggleAttribute("disabled", !cursor.line);
    write("fen", cursor.fen);
    this.board.show(scene(cursor));
    this.#panel.show(cursor);
    this.#overview.showPosition(cursor.index);
    this.#chart.showPosition(cursor.index);
  }
}

/**
 * The board has an arrow for each member's move. A review adds the move played and a better one, and a tree
 * its best move. In a line, the only arrow is for the line's next move.
 * @param {Cursor} cursor
 * @returns {Scene}
 */
function scene({ game, index, position, line, ply, step, fen }) {
  if (line) return { fen, lastMove: step?.move, arrows: arrowFor(line, ply + 1) };
  const { played, proposals = [], best, playable } = position;
  const arrows = [...proposals, ...(best?.chosen ? [best] : [])].flatMap((line) => arrowFor(line, 0));
  if (played?.better) arrows.push({ move: played.better.move, title: `Better: ${played.better.san}`, colour: "var(--better)" });
  if (played?.move && (!game.explored || played.judgement)) {
    arrows.push({ move: played.move, title: `Played: ${played.san}`, colour: `var(--${played.judgement ?? "played"})`, glyph: played.glyph });
  }
  return { fen, lastMove: game.positions[index - 1]?.played?.move, arrows, playable };
}

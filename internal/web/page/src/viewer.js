import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { Cursor } from "./cursor.js";
import { byId } from "./dom.js";
import { arrowFor } from "./lines.js";
import { Overview } from "./overview.js";
import { Panel } from "./panel.js";

/** @import { Scene } from "./board.js" */
/** @import { Game } from "./data.js" */

/** A Viewer keeps the page's parts at one cursor. It does not know where games come from. */
export class Viewer {
  board = new Board(byId("board"));
  #chart = new Chart(byId("chart"), (index) => this.move((cursor) => cursor.at(index)));
  #overview = new Overview((index) => this.move((cursor) => cursor.at(index)));
  #panel = new Panel(byId("panel"), (line, ply) => this.move((cursor) => cursor.into(line, ply)));
  #onMove;
  /** @type {Cursor | undefined} */
  #cursor;

  /** @param {(cursor: Cursor) => void} onMove is told of each place that is shown */
  constructor(onMove) {
    this.#onMove = onMove;
  }

  /**
   * @param {Game} game
   * @param {number} index
   */
  open(game, index) {
    this.#overview.showGame(game);
    this.#chart.showGame(game);
    this.#show(new Cursor(game, index));
  }

  /** @param {(cursor: Cursor) => Cursor} to */
  move(to) {
    if (this.#cursor) this.#show(to(this.#cursor));
  }

  /** @param {Cursor} cursor */
  #show(cursor) {
    if (cursor.position !== this.#cursor?.position) {
      this.#panel.showPosition(cursor.position);
      this.#overview.showPosition(cursor.index);
      this.#chart.showPosition(cursor.index);
    }
    this.#cursor = cursor;
    document.body.classList.toggle("in-line", Boolean(cursor.line));
    document.body.classList.toggle("no-board", !cursor.fen);
    byId("back").toggleAttribute("disabled", !cursor.line);
    byId("fen").textContent = cursor.fen ?? "";
    this.board.show(scene(cursor));
    this.#panel.showStep(cursor.step);
    this.#onMove(cursor);
  }
}

/**
 * In the game, the board has an arrow for each member's move, for the move played, and for a better one.
 * In a line, it has one for the line's next move.
 * @param {Cursor} cursor
 * @returns {Scene}
 */
function scene({ game, index, position, line, ply, step, fen }) {
  if (line) return { fen, lastMove: step?.move, arrows: arrowFor(line, ply + 1) };
  const { played, proposals = [] } = position;
  const arrows = proposals.flatMap((proposal) => arrowFor(proposal, 0));
  if (played?.better) arrows.push({ move: played.better.move, title: `Better: ${played.better.san}`, colour: "var(--better)" });
  if (played?.move) {
    arrows.push({ move: played.move, title: `Played: ${played.san}`, colour: `var(--${played.judgement ?? "played"})`, glyph: played.glyph });
  }
  return { fen, lastMove: game.positions[index - 1]?.played?.move, arrows };
}

/** @typedef {{x: number, y: number}} Point in squares from the board's top left */

/**
 * A Hand turns the pointer's presses on a board into moves, by drag or by two clicks. It goes by
 * squares alone, so unlike cm-chessboard's own input it also works while pieces slide.
 */
export class Hand {
  /** The square of the piece that the user has taken up, if any. */
  held = "";
  /** @type {Point | undefined} Where that piece is, while it is dragged. */
  point;
  /** @type {string[]} The moves that may be made, in UCI notation. */
  playable = [];

  /**
   * @param {HTMLElement} element
   * @param {object} board
   * @param {(point: Point) => string} board.squareAt
   * @param {() => void} board.redraw
   * @param {(moves: string[], dragged: boolean) => void} board.play gets several moves if a pawn promotes
   */
  constructor(element, { squareAt, redraw, play }) {
    /** What the press that is under way does: it takes a piece up, takes the same again, or chooses its target. */
    let press = "";
    /**
     * @param {"pointerdown" | "pointermove" | "pointerup"} type
     * @param {(square: string, point: Point, event: PointerEvent) => void} handle
     */
    const on = (type, handle) => element.addEventListener(type, (event) => {
      if (!event.isPrimary || (type === "pointerdown" ? event.button !== 0 : !press)) return;
      const box = element.getBoundingClientRect();
      const point = { x: (8 * (event.clientX - box.x)) / box.width, y: (8 * (event.clientY - box.y)) / box.height };
      handle(squareAt(point), point, event);
      redraw();
    });
    on("pointerdown", (square, _, event) => {
      element.setPointerCapture(event.pointerId);
      press = square === this.held ? "again" : this.#movesTo(square).length > 0 ? "target" : "take";
      if (press === "take") this.held = this.playable.some((move) => move.slice(0, 2) === square) ? square : "";
    });
    on("pointermove", (_, point) => (this.point = this.held && press !== "target" ? point : undefined));
    on("pointerup", (square) => {
      const moves = this.#movesTo(square), dragged = press !== "target";
      if (press !== "take" || square !== this.held) this.held = "";
      [press, this.point] = ["", undefined];
      if (moves.length > 0) play(moves, dragged);
    });
    element.addEventListener("pointercancel", () => {
      this.release();
      redraw();
    });
    // A tap would otherwise end in a click on whatever it has opened.
    element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  }

  release() {
    [this.held, this.point] = ["", undefined];
  }

  /** Lists the moves of the piece that is held. */
  moves() {
    return this.playable.filter((move) => move.slice(0, 2) === this.held);
  }

  /** @param {string} square */
  #movesTo(square) {
    return this.moves().filter((move) => move.slice(2, 4) === square);
  }
}

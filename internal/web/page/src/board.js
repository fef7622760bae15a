import { Chessboard, COLOR } from "cm-chessboard/src/Chessboard.js";
import { html, svg } from "./dom.js";
import { Hand } from "./hand.js";

/**
 * @typedef {object} Arrow
 * @property {string} move in UCI notation
 * @property {string} title
 * @property {string} colour
 * @property {string} [glyph] is shown on the square that the arrow points to
 */

/**
 * @typedef {object} Scene
 * @property {string} [fen] is missing under unchecked rules, and then the board is hidden
 * @property {string} [lastMove]
 * @property {Arrow[]} arrows
 * @property {string[]} [playable] are the moves that the user may make, in UCI notation
 */

/** A square's side, in the units of the layers and of pieces.html. */
const side = 100;
/** The widest gap between arrows that leave the same square. */
const laneWidth = 20;
const slideMilliseconds = 120;

/** A Board shows a scene. cm-chessboard draws and moves the pieces, between two layers of our own. */
export class Board {
  #element;
  #under = svg("svg", { class: "layer", viewBox: `0 0 ${8 * side} ${8 * side}` });
  #pieces = html("div", { class: "layer" });
  #over = svg("svg", { class: "layer", viewBox: `0 0 ${8 * side} ${8 * side}` });
  /** @type {Chessboard | undefined} */
  #chessboard;
  #flipped = false;
  /** @type {Scene} */
  #scene = { arrows: [] };
  #hand;
  /** Whether the pieces are on their way to a position. */
  #sliding = false;
  /** A piece that the user has dragged to its square does not slide there again. */
  #dropped = false;

  /**
   * @param {HTMLElement} element
   * @param {(moves: string[]) => void} onPlay is told of a move by drag or click: of several, if a pawn promotes
   */
  constructor(element, onPlay) {
    this.#element = element;
    element.append(this.#under, this.#pieces, this.#over);
    this.#hand = new Hand(element, {
      squareAt: (point) => this.#squareAt(point),
      redraw: () => this.#drawLayers(this.#scene),
      play: (moves, dragged) => {
        this.#dropped = dragged;
        onPlay(moves);
      },
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const moved = scene.fen !== this.#scene.fen;
    this.#scene = scene;
    this.#hand.playable = scene.playable ?? [];
    this.#element.classList.toggle("playable", this.#hand.playable.length > 0);
    this.#element.hidden = !scene.fen;
    if (!scene.fen) return this.clear();
    this.#element.setAttribute("aria-label", `Board: ${scene.fen}`);
    if (moved) {
      this.#slide(!this.#dropped && !matchMedia("(prefers-reduced-motion)").matches);
      this.#hand.release();
      this.#dropped = false;
    }
    this.#chessboard ??= new Chessboard(this.#pieces, {
      position: scene.fen,
      orientation: this.#flipped ? COLOR.black : COLOR.white,
      style: { pieces: { tileSize: side }, showCoordinates: false, animationDuration: slideMilliseconds },
    });
    this.#drawLayers(scene);
  }

  /** @param {boolean} black whether the board is to be seen from Black's side */
  face(black) {
    if (black !== this.#flipped) this.flip();
  }

  /** Turns the board at once. The library's own turn takes some frames, in which arrows would point wrongly. */
  flip() {
    this.#flipped = !this.#flipped;
    this.clear();
    this.show(this.#scene);
  }

  /**
   * Brings the pieces to the scene. The library would queue a slide for each position, and fall behind a held key.
   * @param {boolean} animated
   */
  #slide(animated) {
    const chessboard = this.#chessboard, { fen } = this.#scene;
    if (!chessboard || !fen || this.#sliding) return;
    this.#sliding = true;
    chessboard.setPosition(fen, animated).then(() => {
      if (chessboard !== this.#chessboard) return;
      this.#sliding = false;
      if (fen !== this.#scene.fen) this.#slide(false);
    });
  }

  /** Takes the pieces off, so that those of the next scene do not slide. */
  clear() {
    this.#sliding = false;
    this.#chessboard?.destroy();
    this.#chessboard = undefined;
  }

  /** @param {Scene} scene */
  #drawLayers({ lastMove, arrows }) {
    const tint = (/** @type {string} */ name, /** @type {Iterable<string>} */ squares) =>
      [...squares].map((square) => svg("rect", { class: name, ...this.#corner(square), width: side, height: side }));
    this.#under.replaceChildren(
      ...tint("last", lastMove ? ends(lastMove) : []),
      ...tint("reach", new Set(this.#hand.moves().flatMap(ends))),
      ...[..."abcdefgh"].flatMap((file, i) => {
        const rank = String(i + 1), { x, y } = this.#corner(file + rank);
        return [svg("text", { x: x + side - 17, y: 8 * side - 6 }, file), svg("text", { x: 4, y: y + 22 }, rank)];
      }));
    this.#over.replaceChildren(
      ...arrows.map((arrow) => this.#arrow(arrow, arrows.filter((other) => ends(other.move)[0] === ends(arrow.move)[0]))),
      ...arrows.filter((arrow) => arrow.glyph).map((arrow) => this.#badge(arrow)));
    const { held, point } = this.#hand;
    if (point) this.#over.append(svg("use", { href: `#${this.#chessboard?.getPiece(held)}`, x: (point.x - 0.5) * side, y: (point.y - 0.5) * side }));
  }

  /**
   * Draws an arrow in a lane of its own, so that moves of the same piece do not hide each other.
   * @param {Arrow} arrow
   * @param {Arrow[]} neighbours
   */
  #arrow(arrow, neighbours) {
    const [from, to] = ends(arrow.move).map((square) => this.#corner(square));
    const lane = Math.min(laneWidth, (0.8 * side) / neighbours.length) * (neighbours.indexOf(arrow) - (neighbours.length - 1) / 2);
    const length = Math.hypot(to.x - from.x, to.y - from.y), neck = length - 30;
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return svg("path", {
      class: "arrow",
      style: `fill: ${arrow.colour}`,
      d: `M22 -7H${neck}V-17L${length} 0L${neck} 17V7H22z`,
      transform: `translate(${from.x + side / 2} ${from.y + side / 2}) rotate(${angle}) translate(0 ${lane})`,
    }, svg("title", {}, arrow.title));
  }

  /** @param {Arrow} arrow */
  #badge({ move, colour, glyph }) {
    const radius = 21, { x, y } = this.#corner(ends(move)[1]);
    return svg("g", { class: "badge", transform: `translate(${x + side - radius} ${y + radius})` },
      svg("circle", { r: radius, style: `fill: ${colour}` }), svg("text", {}, glyph));
  }

  /**
   * Returns the square at a point, or nothing if that is off the board.
   * @param {import("./hand.js").Point} point
   */
  #squareAt({ x, y }) {
    const [file, rank] = (this.#flipped ? [8 - x, y] : [x, 8 - y]).map(Math.floor);
    return Math.min(file, rank) < 0 || Math.max(file, rank) > 7 ? "" : "abcdefgh"[file] + (rank + 1);
  }

  /**
   * Returns the top left of a square, such as "e4".
   * @param {string} square
   */
  #corner(square) {
    const file = "abcdefgh".indexOf(square[0]), rank = Number(square[1]) - 1;
    return this.#flipped ? { x: (7 - file) * side, y: rank * side } : { x: file * side, y: (7 - rank) * side };
  }
}

/** @param {string} move */
const ends = (move) => [move.slice(0, 2), move.slice(2, 4)];

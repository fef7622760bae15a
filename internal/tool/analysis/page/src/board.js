import { Chessboard, COLOR } from "cm-chessboard/src/Chessboard.js";
import { html, svg } from "./dom.js";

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

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.append(this.#under, this.#pieces, this.#over);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#element.hidden = !scene.fen;
    if (!scene.fen) return this.#clear();
    this.#element.setAttribute("aria-label", `Board: ${scene.fen}`);
    this.#chessboard?.setPosition(scene.fen, !matchMedia("(prefers-reduced-motion)").matches);
    this.#chessboard ??= new Chessboard(this.#pieces, {
      position: scene.fen,
      orientation: this.#flipped ? COLOR.black : COLOR.white,
      style: { pieces: { tileSize: side }, showCoordinates: false, animationDuration: slideMilliseconds },
    });
    this.#drawLayers(scene);
  }

  /** Turns the board at once. The library's own turn takes some frames, in which arrows would point wrongly. */
  flip() {
    this.#flipped = !this.#flipped;
    this.#clear();
    this.show(this.#scene);
  }

  #clear() {
    this.#chessboard?.destroy();
    this.#chessboard = undefined;
  }

  /** @param {Scene} scene */
  #drawLayers({ lastMove, arrows }) {
    const squares = lastMove ? ends(lastMove) : [];
    this.#under.replaceChildren(
      ...squares.map((square) => svg("rect", { class: "last", ...this.#corner(square), width: side, height: side })),
      ...[..."abcdefgh"].flatMap((file, i) => {
        const rank = String(i + 1), { x, y } = this.#corner(file + rank);
        return [svg("text", { x: x + side - 17, y: 8 * side - 6 }, file), svg("text", { x: 4, y: y + 22 }, rank)];
      }));
    this.#over.replaceChildren(
      ...arrows.map((arrow) => this.#arrow(arrow, arrows.filter((other) => ends(other.move)[0] === ends(arrow.move)[0]))),
      ...arrows.filter((arrow) => arrow.glyph).map((arrow) => this.#badge(arrow)));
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

import { Cursor } from "../cursor.js";

/** @import { App, Source } from "../app.js" */
/** @import { Control } from "../controls.js" */
/** @import { Shelf } from "../shelf.js" */

/**
 * A Review shows the games of a shelf, one at a time.
 * @implements {Source}
 */
export class Review {
  places = /^(\d+)\.(\d+)$/;
  /** The number of the game that is shown. */
  number = 0;
  #app;
  #shelf;
  #pageTitle = document.title;

  /** @type {Control[]} */
  controls = [
    { key: "t", act: (cursor) => cursor.among(cursor.game.turningPoints) },
    { key: "d", act: (cursor) => cursor.among(cursor.game.disagreements) },
    { key: "n", act: () => this.#turn(1) },
    { key: "p", act: () => this.#turn(-1) },
  ];

  /** @type {Source["play"]} Is set if there is a board to make other moves on. */
  play;

  /**
   * @param {App} app
   * @param {Shelf} shelf
   */
  constructor(app, shelf) {
    this.#app = app;
    this.#shelf = shelf;
  }

  /** @param {string} place a game's number and a position from 0, as in "3.24" */
  open(place) {
    const [, game = 1, index = 0] = place.match(this.places) ?? [];
    return this.#read(Number(game), Number(index));
  }

  /** @param {Cursor} cursor */
  place({ index }) {
    return `${this.number}.${index}`;
  }

  leave() {
    document.title = this.#pageTitle;
  }

  /** Reads the game again, unless the user is in one of its lines, and reports whether the page has moved on. */
  async refresh() {
    const { cursor } = this.#app, found = !cursor.line && (await this.#shelf.game(this.number));
    if (found && this.#app.cursor === cursor && this.#app.view === "review" && !this.#app.busy()) this.#app.show(new Cursor(found[1], cursor.index));
    return this.#app.cursor !== cursor;
  }

  /** @param {1 | -1} direction */
  async #turn(direction) {
    const number = await this.#shelf.beside(this.number, direction);
    return number ? this.#read(number) : undefined;
  }

  /** @param {number} wanted */
  async #read(wanted, index = 0) {
    const [number, game] = (await this.#shelf.game(wanted)) ?? [];
    if (!number || !game) return;
    if (game.side && (number !== this.number || this.#app.view !== "live")) this.#app.board.face(game.side === "Black");
    this.number = number;
    document.title = `${game.title ?? "Analysis"} – Quorum`;
    return new Cursor(game, index);
  }
}

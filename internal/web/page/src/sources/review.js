import { Cursor, clamp } from "../cursor.js";
import { held, unpack } from "../data.js";
import { byId } from "../dom.js";

/** @import { App, Source } from "../app.js" */
/** @import { Control } from "../controls.js" */

/**
 * A Review has reviewed games that lie in the page itself.
 * @implements {Source}
 */
export class Review {
  #games = held();
  #menu = /** @type {HTMLSelectElement} */ (byId("games"));
  #shown = 0;

  /** @type {Control[]} */
  controls = [
    { key: "t", act: (cursor) => cursor.among(cursor.game.turningPoints) },
    { key: "d", act: (cursor) => cursor.among(cursor.game.disagreements) },
    { key: "n", act: () => this.#turn(1) },
    { key: "p", act: () => this.#turn(-1) },
  ];

  /** @param {App} app */
  constructor(app) {
    byId("main").hidden = this.#menu.hidden = this.#games.length === 0;
    for (const game of this.#games) this.#menu.add(new Option(game.dataset.title));
    this.#menu.addEventListener("change", () => {
      const chosen = this.#menu.selectedIndex;
      app.perform(() => this.#read(chosen));
    });
  }

  /** @param {string} place a game from 1 and a position from 0, as in "3.24" */
  open(place) {
    const [, game = 1, index = 0] = place.match(/^(\d+)\.(\d+)$/) ?? [];
    return this.#read(clamp(Number(game) - 1, this.#games), Number(index));
  }

  /** @param {Cursor} cursor */
  place({ index }) {
    return `${this.#shown + 1}.${index}`;
  }

  /** @param {1 | -1} direction */
  #turn(direction) {
    return this.#read(this.#shown + direction);
  }

  /**
   * Opens a game, if there is one of that number.
   * @param {number} number from 0
   */
  async #read(number, index = 0) {
    const holder = this.#games[number];
    if (!holder) return;
    const cursor = new Cursor(await unpack(holder), index);
    this.#menu.selectedIndex = this.#shown = number;
    document.title = `${holder.dataset.title} – Quorum`;
    return cursor;
  }
}

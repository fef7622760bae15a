// Where reviewed games come from. The types are those of games.go, which says what each field means.
import { clamp } from "./cursor.js";
import { held, unpack } from "./data.js";
import { byId } from "./dom.js";

/** @import { App } from "./app.js" */
/** @import { Game } from "./data.js" */

/**
 * @typedef {object} Row
 * @property {number} number
 * @property {string} white
 * @property {string} black
 * @property {"White" | "Black"} [side]
 * @property {string} [date]
 * @property {string} [time]
 * @property {string} [event]
 * @property {string} [opening]
 * @property {string} [result]
 * @property {number} moves
 * @property {{accuracy?: number, marks: number[]}[]} [players]
 */

/** @typedef {{player?: string, rows?: Row[]}} List */
/** @typedef {{name: string, accuracy: number, score?: number, games: number[]}} Figure */
/** @typedef {{title: string, overTime?: boolean, figures: Figure[]}} Chart */
/** @typedef {{name: string, judgement: string, loss: number, better: string, games: number[], plies: number[]}} Repeated */
/** @typedef {{charts?: Chart[], repeated?: Repeated[]}} Sums */

/**
 * A Shelf has games by their numbers.
 * @typedef {object} Shelf
 * @property {(number: number) => Promise<[number, Game] | undefined>} game gives the nearest that it has, and its number
 * @property {(number: number, direction: 1 | -1) => Promise<number | undefined>} beside
 * @property {() => Promise<List>} list
 * @property {() => Promise<Sums>} totals
 */

/**
 * A HeldShelf has the games that lie in the page itself, and keeps their menu.
 * @implements {Shelf}
 */
export class HeldShelf {
  /** @type {{list: List, totals: Sums} | null} */
  contents = JSON.parse(document.getElementById("contents")?.textContent ?? "null");
  #games = held();
  #menu = /** @type {HTMLSelectElement} */ (byId("games"));

  /** @param {App} app */
  constructor(app) {
    byId("main").hidden = this.#menu.hidden = this.#games.length === 0;
    for (const game of this.#games) this.#menu.add(new Option(game.dataset.title));
    this.#menu.addEventListener("change", () => {
      const chosen = this.#menu.selectedIndex + 1;
      app.perform(() => app.turnTo(`${chosen}.0`));
    });
  }

  /** @type {Shelf["game"]} */
  async game(number) {
    const index = clamp(number - 1, this.#games), holder = this.#games[index];
    if (!holder) return;
    this.#menu.selectedIndex = index;
    return [index + 1, await unpack(holder)];
  }

  /** @type {Shelf["beside"]} */
  async beside(number, direction) {
    return this.#games[number + direction - 1] && number + direction;
  }

  async list() {
    return this.contents?.list ?? {};
  }

  async totals() {
    return this.contents?.totals ?? {};
  }
}

import { button, count, draw, html } from "../dom.js";

/** @import { App, Source } from "../app.js" */
/** @import { Chart, Figure, Repeated, Shelf } from "../shelf.js" */
/** @import { Choice, Games } from "./games.js" */

/** How many rows of a long list are shown before the user asks for the rest. */
const firstRows = 8;
/** A figure that rests on fewer games than this is drawn pale. */
const fewGames = 5;

/**
 * Totals draws the user's figures as bars. Each leads to its games.
 * @implements {Source}
 */
export class Totals {
  places = /^totals$/;
  boardless = true;
  /** @type {Source["controls"]} */
  controls = [];
  #app;
  #shelf;
  #games;
  /** @type {Set<string>} The titles of the lists that are shown whole. */
  #unfolded = new Set();

  /**
   * @param {App} app
   * @param {Shelf} shelf
   * @param {Games} games
   */
  constructor(app, shelf, games) {
    this.#app = app;
    this.#shelf = shelf;
    this.#games = games;
  }

  async open() {
    const { charts = [], repeated = [] } = await this.#shelf.totals();
    draw("charts", [charts, repeated], () => [
      html("p", { class: "quiet" }, charts.length > 0
        ? `Each bar is your accuracy, from 0 to 100%, and leads to its games. A pale one rests on fewer than ${fewGames}.`
        : "There are no totals yet. They need your name, which goes above the list of games, and a game of yours that has been reviewed."),
      ...charts.map((chart) => this.#chart(chart)),
      repeated.length > 0 && this.#card("Mistakes made more than once", repeated.map((mistake) => this.#repeated(mistake))),
    ]);
  }

  place() {
    return "totals";
  }

  /** @param {Chart} chart */
  #chart({ title, overTime, figures }) {
    const bars = figures.map((figure) => this.#bar(title, figure));
    return overTime ? html("div", { class: "card over-time" }, html("h3", {}, title), html("div", {}, ...bars)) : this.#card(title, bars);
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} rows
   */
  #card(title, rows) {
    const rest = html("details", { open: this.#unfolded.has(title) && "" }, html("summary", { class: "quiet" }, `${rows.length - firstRows} more`), ...rows.slice(firstRows));
    rest.addEventListener("toggle", () => this.#unfolded[rest.hasAttribute("open") ? "add" : "delete"](title));
    return html("div", { class: "card" }, html("h3", {}, title), ...rows.slice(0, firstRows), rows.length > firstRows && rest);
  }

  /**
   * @param {string} title
   * @param {Figure} figure
   */
  #bar(title, { name, accuracy, score, games }) {
    return button(() => this.#lead({ name: `${title}: ${name}`, games }), { class: games.length < fewGames ? "figure few" : "figure", style: `--length: ${accuracy}%` },
      html("span", {}, name), html("b", {}, `${accuracy.toFixed(1)}%`), html("i", {}),
      html("span", { class: "quiet" }, count(games.length, "game"), score !== undefined && html("span", {}, ` · score ${Math.round(100 * score)}%`)));
  }

  /** @param {Repeated} mistake */
  #repeated({ name, judgement, loss, better, games, plies }) {
    return button(() => this.#lead({ name, games, plies }), { class: "repeated" },
      html("b", { class: judgement }, name), html("span", {}, `loses ${Math.round(loss)}%; ${better} is better`), html("span", { class: "quiet" }, count(games.length, "game")));
  }

  /** @param {Choice} choice */
  #lead(choice) {
    this.#games.choose(choice);
    this.#app.perform(() => this.#app.turnTo("games"));
  }
}

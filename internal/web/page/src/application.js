// The page of "quorum open": all the views, on one server.
import { bindAdding } from "./adding.js";
import { byId, count, draw, html, write } from "./dom.js";
import { Server } from "./server.js";
import { Exercise } from "./sources/exercise.js";
import { Games } from "./sources/games.js";
import { Live } from "./sources/live.js";
import { Review } from "./sources/review.js";
import { Totals } from "./sources/totals.js";

/** @import { App, Source } from "./app.js" */
/** @import { Game } from "./data.js" */
/** @import { Status } from "./server.js" */
/** @import { List, Shelf, Sums } from "./shelf.js" */

/** @typedef {{done: number, games: number, game?: number, text?: string, stopped?: boolean}} Reviews */
/** @typedef {Status & {version: number, reviews: Reviews}} AppStatus */
/** @typedef {{text: string, faults?: string[]}} Report */

/** How many milliseconds pass between two looks at what the server is at. */
const refreshDelay = 700;
/** A view is read again only after so many times as long as that last took. */
const readingShare = 10;

/**
 * Returns the application's views.
 * @param {App} app
 * @returns {Record<string, Source>}
 */
export const application = (app) => new Application(app).views;

/**
 * An Application joins the views, and keeps them up to date. It is the shelf of the server's games.
 * @implements {Shelf}
 */
class Application {
  #app;
  #server = new Server();
  #player = /** @type {HTMLInputElement} */ (byId("player"));
  /** @type {AppStatus} */
  #status = { version: -1, reviews: { done: 0, games: 0 } };

  /** @param {App} app */
  constructor(app) {
    const server = this.#server, games = new Games(this), review = new Review(app, this), live = new Live(app, server), exercise = new Exercise(app, server);
    const found = () => ({ games: games.found.map(({ number }) => number) });
    this.#app = app;
    this.views = { games, review, exercise, live, totals: new Totals(app, this, games) };

    live.leave = () => void this.#tell("leave");
    review.play = (cursor, move) => live.takeOver(cursor, move);
    for (const { controls } of [review, exercise]) controls.push({ key: "b", button: "study", when: () => !byId("study").hidden, act: (cursor) => live.takeOver(cursor) });
    for (const kind of ["pgn", "html"]) {
      review.controls.push({ button: kind, act: () => server.download(`games.${kind}`, { games: [review.number] }) });
      games.controls.push({ button: `list-${kind}`, act: () => server.download(`games.${kind}`, found()) });
    }
    games.controls.push({ button: "discard", act: () => this.#discard(found()) });
    app.controls.push(
      ...["stop", "resume"].map((order) => ({ button: order, act: () => this.#tell(order) })),
      ...["pause", "dismiss"].map((order) => ({ button: order, act: () => server.ask(order, {}).then(() => this.#tell("leave")) })),
      { button: "visit", act: () => server.ask("visit", {}).then(() => app.turnTo("board")) },
      { button: "restore", act: () => this.#change("restore", {}) },
      { button: "read", act: () => this.#report([]) },
    );
    this.#player.addEventListener("change", () => app.perform(() => server.ask("player", { text: this.#player.value }).then(() => games.open())));
    bindAdding((files, side) => void this.#add(files, side));
    this.#watch().catch(reportError);
  }

  /** @type {Shelf["game"]} */
  async game(number) {
    /** @type {Game} */
    const game = await this.#server.ask("game", { games: [number] }).catch(({ message }) => ({ positions: [{ name: "No game", notes: [message] }] }));
    write("title", game.title);
    return [number, game];
  }

  /** @type {Shelf["beside"]} */
  async beside(number, direction) {
    const { games } = this.views;
    if (games.found.length === 0) await games.open();
    return games.found[games.found.findIndex((row) => row.number === number) + direction]?.number;
  }

  async list() {
    /** @type {List} */
    const list = await this.#server.ask("list", {});
    if (document.activeElement !== this.#player) this.#player.value = list.player ?? "";
    return list;
  }

  /** @returns {Promise<Sums>} */
  totals() {
    return this.#server.ask("totals", {});
  }

  /** Shows the reviews' progress, and reads a view again when what it shows has changed. */
  async #watch() {
    const { games, totals, review } = this.views;
    let version = -1, stale = 0;
    for (;;) {
      await this.#tell("status");
      const began = Date.now(), { view } = this.#app, { version: latest, reviews } = this.#status;
      if (reviews.game === review.number) stale = review.number;
      if (!this.#app.busy() && view === "review" && (stale === review.number || latest !== version)) {
        if (await review.refresh()) [version, stale] = [latest, reviews.game ?? 0];
      } else if (!this.#app.busy() && (view === "games" || view === "totals") && latest !== version) {
        await { games, totals }[view].open().then(() => (version = latest), () => {}); // The next status tells of a server that has gone.
      }
      await new Promise((resolve) => setTimeout(resolve, Math.max(refreshDelay, readingShare * (Date.now() - began))));
    }
  }

  /** @param {string} order one that is answered with the status */
  async #tell(order) {
    this.#status = await this.#server.ask(order, {}).catch(() => ({ ...this.#status, reviews: { done: 0, games: 0 } }));
    const { done, games, text, stopped = false } = this.#status.reviews;
    if (this.#app.view !== "live") this.#server.show(this.#status, false);
    write("reviewed", text);
    Object.assign(byId("progress"), { max: Math.max(games, 1), value: done });
    byId("reviews").hidden = !text;
    byId("stop").hidden = stopped;
    byId("resume").hidden = !stopped;
  }

  /**
   * Sends files one after another, while the user goes on.
   * @param {Blob[]} files
   * @param {string} side
   */
  async #add(files, side) {
    /** @type {Report[]} */
    const reports = [];
    if (!side && this.#app.view !== "games") this.#app.perform(() => this.#app.turnTo("games"));
    for (const file of files) {
      const name = file instanceof File ? file.name : "", called = name || "Pasted text";
      this.#report([...reports, { text: `Reading ${called}…` }]);
      reports.push(await this.#server.ask(`add?${new URLSearchParams({ name, side })}`, file).catch(({ message }) => ({ text: `${called}: ${message}` })));
    }
    this.#report(reports);
    this.#app.perform(() => (side ? this.#app.turnTo("repertoire") : this.views.games.open()));
  }

  /** @param {{games: number[]}} chosen */
  async #discard(chosen) {
    if (confirm(`Remove the ${count(chosen.games.length, "game")} in this list?`)) await this.#change("discard", chosen, html("button", { id: "restore" }, "Undo"));
  }

  /**
   * Changes which games there are.
   * @param {string} order
   * @param {object} details
   * @param {HTMLElement} [undo]
   */
  async #change(order, details, undo) {
    this.#report([await this.#server.ask(order, details).catch(({ message }) => ({ text: message }))], undo);
    await this.views.games.open();
  }

  /**
   * @param {Report[]} reports
   * @param {HTMLElement} [undo]
   */
  #report(reports, undo) {
    draw("report", [reports, Boolean(undo)], () => (reports.length === 0 ? [] : [
      html("button", { id: "read" }, "Dismiss"), undo,
      ...reports.flatMap(({ text, faults }) => [html("p", {}, text), faults && html("ul", {}, ...faults.map((fault) => html("li", {}, fault)))]),
    ]));
  }
}

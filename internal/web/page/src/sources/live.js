import { byId, draw, html, write } from "../dom.js";
import { bindEntry, fieldLimit } from "../entry.js";
import { cursorOf, treeControls } from "./tree.js";

/** @import { App, Source } from "../app.js" */
/** @import { Control } from "../controls.js" */
/** @import { Cursor } from "../cursor.js" */
/** @import { Server, Status } from "../server.js" */
/** @import { View } from "./tree.js" */

/** How many milliseconds pass between two looks at the tree. */
const refreshDelay = 250;

/** In the application the address has this word, and after a dash the address that the user came from. */
const boardWord = "board";

/**
 * A Live is a tree that grows in the quorum that serves this page. That keeps the line, so a reload loses nothing.
 * @implements {Source}
 */
export class Live {
  #app;
  places = new RegExp(`^${boardWord}(-|$)`);
  #server;
  /** Where the user is, in the address. */
  #place = "";
  /** @type {View & Status} */
  #last = { start: "", ply: 0, node: {} };
  /** Counts the orders sent, so that a look which one has overtaken is dropped. */
  #orders = 0;
  /** The ply that the user has stepped to. */
  #wanted = 0;
  /** @type {Promise<void> | undefined} Is set while the server catches up with those steps. */
  #stepping;
  /** @type {Source["leave"]} Is set if the members have other work. */
  leave;

  /**
   * @param {App} app
   * @param {Server} server
   */
  constructor(app, server) {
    this.#app = app;
    this.#server = server;
    /** @type {Control[]} */
    this.controls = [
      ...treeControls(app, this),
      ...["new", "undo", "visit", "follow", "pause", "dismiss"].map((order) => ({ button: order, act: () => this.#tell(order) })),
      { button: "settle", act: (cursor) => this.#tellAt(cursor, "settle") },
      { button: "remove", act: (cursor) => this.#tellAt(cursor, "remove", { from: cursor.fen }) },
      { key: "escape", button: "return", when: ({ line }) => !line && this.#origin() !== "", act: () => app.turnTo(this.#origin()) },
      ...["pgn", "html"].map((kind) => ({ button: kind, act: () => server.download(`tree.${kind}`) })),
    ];
    bindEntry((text, onRefusal) => app.perform(async (cursor) => {
      if (text.length > fieldLimit) server.show({ ...this.#last, busy: "Reading the text…" }, true);
      const next = await this.#tellAt(cursor, "enter", { text });
      if (this.#last.refusal) onRefusal();
      return next;
    }));
    this.#watch().catch(reportError);
  }

  /** @param {string} place */
  async open(place) {
    this.#place = this.places.test(place) ? place : "";
    byId("new").hidden = this.#origin() !== "";
    byId("return").hidden = this.#origin() === "";
    return this.#take(await this.#ask("view"));
  }

  place() {
    return this.#place;
  }

  #origin() {
    return this.#place.slice(boardWord.length + 1).replace("-", "/");
  }

  /**
   * Brings another view's position to the board, with the moves that led to it, and perhaps makes a move there.
   * @param {Cursor} cursor
   * @param {string} [move]
   */
  async takeOver({ game: { positions }, index, steps, fen }, move) {
    const moves = positions.slice(0, index).map(({ played }) => played?.move ?? ""), first = moves.lastIndexOf("") + 1; // after any null move
    await this.#tell("load", { from: positions[first].fen, moves: [...moves.slice(first), ...steps.map((step) => step.move)] });
    if (move) await this.#tell("play", { from: fen, moves: [move] });
    return this.#app.turnTo(`${boardWord}-${this.#app.address().replace("/", "-")}`);
  }

  /**
   * A step along the line is shown at once, and the server is told of the latest one only. So a held key never waits.
   * @param {Cursor} cursor
   */
  arrive(cursor) {
    this.#wanted = cursor.index;
    if (cursor.position.unread) this.#stepping ??= this.#catchUp();
    return cursor;
  }

  ready() {
    return this.#stepping;
  }

  /** @param {Cursor} cursor */
  follow({ position, steps }) {
    return this.#tell("line", { from: position.fen, moves: steps.map(({ move }) => move) });
  }

  /**
   * @param {Cursor} cursor
   * @param {string} move
   */
  play({ fen }, move) {
    return this.#tell("play", { from: fen, moves: [move] });
  }

  async #catchUp() {
    let ply, cursor;
    do {
      ply = this.#wanted;
      cursor = await this.#tell("go", { ply });
    } while (ply !== this.#wanted);
    this.#stepping = undefined;
    this.#app.show(cursor);
  }

  /** Shows what the members find. A line that the user is looking through stays as it is. */
  async #watch() {
    const busy = () => this.#app.view !== "live" || this.#app.busy() || this.#stepping;
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, refreshDelay));
      if (busy()) continue;
      const orders = this.#orders, view = await this.#ask("view");
      if (busy() || orders !== this.#orders) continue;
      const cursor = this.#take(view);
      if (!this.#app.cursor.line) this.#app.show(cursor);
    }
  }

  /**
   * Gives an order about the position on the board, which may lie in a line that the server has yet to hear of.
   * @param {Cursor} cursor
   * @param {string} order
   * @param {{from?: string, text?: string}} [details]
   */
  async #tellAt(cursor, order, details) {
    const followed = cursor.line && (await this.follow(cursor));
    return followed && this.#last.refusal ? followed : this.#tell(order, details);
  }

  /**
   * @param {string} order one of those that the server takes
   * @param {{ply?: number, from?: string, moves?: string[], text?: string}} details
   */
  async #tell(order, details = {}) {
    this.#orders++;
    const view = await this.#ask(order, details);
    write("refusal", view.refusal);
    return this.#take(view);
  }

  /**
   * Asks for a view, or with details gives an order. If there is no answer the last view stands.
   * @param {string} path
   * @param {object} [details]
   * @returns {Promise<View & Status>}
   */
  #ask(path, details) {
    return this.#server.ask(path, details).catch((error) => ({ ...this.#last, refusal: details && error.message }));
  }

  /**
   * Shows what the server is at, and returns the rest of a view as a cursor.
   * @param {View & Status} view
   */
  #take(view) {
    const { removed, ply } = (this.#last = view);
    this.#server.show(view, true);
    draw("removed", removed, () => (removed ? [removed, html("button", { id: "undo", type: "button" }, "Undo")] : []));
    byId("remove").toggleAttribute("disabled", ply === 0);
    return cursorOf(view);
  }
}

import { byId, draw, html, write } from "../dom.js";
import { bindEntry } from "../entry.js";
import { cursorOf, treeControls } from "./tree.js";

/** @import { App, Source } from "../app.js" */
/** @import { Control } from "../controls.js" */
/** @import { Cursor } from "../cursor.js" */
/** @import { View } from "./tree.js" */

/** How many milliseconds pass between two looks at the tree. */
const refreshDelay = 250;

const goneWarning = "Quorum no longer answers at this address. Its file keeps the tree and this line: start it again, and open the address that it prints.";

/**
 * A Live is a tree that grows in the quorum that serves this page. That keeps the line, so a reload loses nothing.
 * @implements {Source}
 */
export class Live {
  #app;
  /** The most bytes that the server takes in a request. */
  #limit = Number(byId("entry").dataset.limit);
  /** @type {View} */
  #last = { start: "", ply: 0, node: {} };
  /** Counts the orders sent, so that a look which one has overtaken is dropped. */
  #orders = 0;
  /** The ply that the user has stepped to. */
  #wanted = 0;
  /** @type {Promise<void> | undefined} Is set while the server catches up with those steps. */
  #stepping;
  /** A button that is replaced while it is pressed is never clicked, so nothing is refreshed meanwhile. */
  #pressing = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    /** @type {Control[]} */
    this.controls = [
      ...treeControls(app, this),
      ...["new", "visit", "follow", "pause"].map((order) => ({ button: order, act: () => this.#tell(order) })),
      { button: "settle", act: (cursor) => this.#tellAt(cursor, "settle") },
    ];
    bindEntry((text, onRefusal) => app.perform(async (cursor) => {
      const next = await this.#tellAt(cursor, "enter", { text });
      if (this.#last.refusal) onRefusal();
      return next;
    }));
    addEventListener("pointerdown", ({ target }) => (this.#pressing = target instanceof Element && target.closest("button") !== null));
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, () => (this.#pressing = false));
    this.#watch().catch(reportError);
  }

  async open() {
    return this.#take(await this.#ask("view"));
  }

  place() {
    return "";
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
    const busy = () => this.#app.pending > 0 || this.#stepping || this.#pressing;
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
   * @param {{text?: string}} [details]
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
    const body = new Blob([JSON.stringify(details)], { type: "application/json" });
    const view = body.size <= this.#limit
      ? await this.#ask(order, { method: "POST", body })
      : { ...this.#last, refusal: `That is more than ${this.#limit / 2 ** 20} MiB. Save it as a file, and give that to --import.` };
    write("refusal", view.refusal);
    return this.#take(view);
  }

  /**
   * @param {string} path
   * @param {RequestInit} [request]
   * @returns {Promise<View>}
   */
  async #ask(path, request) {
    // Under the page's own policy of no referrer, some browsers would hide its Origin too.
    const view = await fetch(path, { ...request, referrerPolicy: "same-origin" })
      .then((response) => response.ok && response.json())
      .catch(() => undefined);
    return view || { ...this.#last, search: undefined, warnings: [goneWarning], refusal: request && "Quorum does not answer." };
  }

  /**
   * Shows a view's warnings and what the members are doing, and returns the rest as a cursor.
   * @param {View} view
   */
  #take(view) {
    const { search, warnings = [] } = (this.#last = view);
    draw("warning", warnings, () => warnings.map((warning) => html("p", {}, warning)));
    write("status", search?.status);
    byId("search").hidden = !search;
    byId("visit").hidden = !search?.elsewhere;
    byId("follow").toggleAttribute("disabled", search?.doing === "following");
    byId("pause").toggleAttribute("disabled", search?.doing === "resting");
    byId("settle").toggleAttribute("disabled", search?.doing === "settling" && !search.elsewhere);
    return cursorOf(view);
  }
}

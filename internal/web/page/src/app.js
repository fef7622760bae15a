import { bind, commonControls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { Viewer } from "./viewer.js";

/** @import { Control } from "./controls.js" */

/** @typedef {Cursor | void | Promise<Cursor | void>} Outcome is where the user goes next, if anywhere */

/**
 * A Source says where positions come from. It is all that differs between the page's views.
 * @typedef {object} Source
 * @property {Control[]} controls come before those that all views have
 * @property {RegExp} [places] are those in the address that are its own. The first source has all others
 * @property {(place: string) => Outcome} open finds a place that the address names, or else its first
 * @property {boolean} [boardless] says that it draws all by itself, and has no cursor
 * @property {() => void} [shown] is told when the page has turned to it, and leave when it turns away
 * @property {() => void} [leave]
 * @property {(cursor: Cursor) => string} place names a cursor's position in the address, without "/"
 * @property {(cursor: Cursor) => Cursor} [arrive] is told of each place that the user goes to, and returns what to show
 * @property {() => Promise<void> | undefined} [ready] waits until the position shown has been read
 * @property {(cursor: Cursor) => Outcome} [follow] makes a line's moves, up to the cursor, the user's own
 * @property {(cursor: Cursor, move: string) => Outcome} [play] makes a move on the board
 */

/** How many milliseconds the address lags. Browsers refuse to change it as often as a held key repeats. */
const addressDelay = 150;

/** The App does what the user asks for, in order, and keeps the page and its address at the user's cursor. */
export class App {
  cursor = new Cursor({ positions: [{ name: "" }] }, 0);
  /** How many of the user's requests are under way. */
  pending = 0;
  /** The view that is shown, as data-views in page.html names it. */
  view = "";
  /** @type {Control[]} Those that work in every view. */
  controls = [];
  /** @type {Map<string, Source>} */
  #sources = new Map();
  /** @type {Source | undefined} */
  #source;
  /** A button that is replaced while it is pressed is never clicked. */
  #pressing = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #addressTimer = 0;
  #viewer = new Viewer({
    go: (index) => this.perform((cursor) => cursor.at(index), { quick: true }),
    pick: (picked) => this.perform(() => this.#source?.follow?.(picked) ?? picked),
    play: (from, move) => this.perform(() => this.#source?.play?.(from, move)),
  });

  board = this.#viewer.board;

  constructor() {
    const common = commonControls(this.board);
    bind(this, () => [...(this.#source?.controls ?? []), ...this.controls, ...(this.#source?.boardless ? [] : common)]);
    addEventListener("hashchange", () => this.#followAddress());
    addEventListener("pointerdown", ({ target }) => (this.#pressing = target instanceof Element && target.closest("button, a") !== null));
    for (const type of ["pointerup", "pointercancel", "contextmenu", "dragend"]) addEventListener(type, () => (this.#pressing = false));
  }

  /**
   * Starts with the view that the address names.
   * @param {Record<string, Source>} sources by the names of their views
   */
  start(sources) {
    this.#sources = new Map(Object.entries(sources));
    this.#followAddress();
  }

  /** Reports whether the user is in the middle of something, so that nothing should be refreshed. */
  busy() {
    return this.pending > 0 || this.#pressing;
  }

  /** Names the user's place, as in "3.24/1.5". */
  address() {
    const { line, lineIndex, ply } = this.cursor, place = this.#source?.place(this.cursor) ?? "";
    return place && line && !this.#source?.boardless ? `${place}/${lineIndex + 1}.${ply + 1}` : place;
  }

  /**
   * Goes to an address, from which the browser's Back returns. It is for use within a request.
   * @param {string} address
   */
  turnTo(address) {
    this.#keepAddress();
    history.pushState(null, "", `#${address}`);
    return this.#open(address);
  }

  /**
   * Runs a request after the earlier ones, so that a key pressed while a game is unpacked applies to that game.
   * @param {Control["act"]} act
   * @param {Pick<Control, "quick">} manner
   */
  perform(act, { quick } = {}) {
    this.pending++;
    this.#queue = this.#queue.then(async () => {
      if (!quick) await this.#source?.ready?.();
      const next = await act(this.cursor);
      if (next) this.show(this.#source?.arrive?.(next) ?? next);
    }).catch(reportError).finally(() => this.pending--);
  }

  /** @param {Cursor} cursor */
  show(cursor) {
    this.#viewer.show((this.cursor = cursor));
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => this.#keepAddress(), addressDelay);
  }

  #keepAddress() {
    clearTimeout(this.#addressTimer);
    if (this.address()) history.replaceState(null, "", `#${this.address()}`);
  }

  #followAddress() {
    clearTimeout(this.#addressTimer);
    const address = location.hash.slice(1);
    this.perform(() => this.#open(address));
  }

  /**
   * Opens what an address names: a place, and perhaps a line there and a move of that.
   * @param {string} address
   */
  async #open(address) {
    const [place, rest = ""] = address.split("/"), [, line = 0, ply = 0] = rest.match(/^(\d+)\.(\d+)$/) ?? [];
    const sources = [...this.#sources], [view, source] = sources.find(([, { places }]) => places?.test(place)) ?? sources[0];
    const cursor = await source.open(place);
    clearTimeout(this.#addressTimer);
    if (view !== this.view) {
      this.#source?.leave?.();
      this.board.clear(); // It has another size in each view, and cannot change that in the middle of a slide.
      [this.view, this.#source, document.body.dataset.view] = [view, source, view];
      for (const part of document.querySelectorAll("[data-views]")) part.classList.toggle("away", !part.matches(`[data-views~=${view}]`));
      for (const tab of document.querySelectorAll("[data-tab]")) tab.ariaCurrent = tab.matches(`[data-tab~=${view}]`) ? "page" : null;
      scrollTo(0, 0);
    }
    source.shown?.();
    return cursor?.into(Number(line) - 1, Number(ply) - 1);
  }
}

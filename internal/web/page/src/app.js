import { bind, commonControls } from "./controls.js";
import { Cursor } from "./cursor.js";
import { Viewer } from "./viewer.js";

/** @import { Control } from "./controls.js" */

/** @typedef {Cursor | void | Promise<Cursor | void>} Outcome is where the user goes next, if anywhere */

/**
 * A Source says where positions come from. It is all that differs between the page's views.
 * @typedef {object} Source
 * @property {Control[]} controls come before those that all views have
 * @property {(place: string) => Outcome} open finds a place that the address names, or else its first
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
  /** @type {Source | undefined} */
  #source;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #addressTimer = 0;
  #viewer = new Viewer({
    go: (index) => this.perform((cursor) => cursor.at(index), { quick: true }),
    pick: (picked) => this.perform(() => this.#source?.follow?.(picked) ?? picked),
    play: (from, move) => this.perform(() => this.#source?.play?.(from, move)),
  });

  constructor() {
    const common = commonControls(this.#viewer.board);
    bind(this, () => [...(this.#source?.controls ?? []), ...common]);
    addEventListener("hashchange", () => this.#followAddress());
  }

  /**
   * Turns to a view.
   * @param {string} view as data-views in page.html names it
   * @param {Source} source
   */
  use(view, source) {
    this.#source = source;
    document.body.dataset.view = view;
    for (const part of document.querySelectorAll("[data-views]")) part.classList.toggle("away", !part.matches(`[data-views~=${view}]`));
    this.#followAddress();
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
    const place = this.#source?.place(cursor), address = place && `#${place}${cursor.line ? `/${cursor.lineIndex + 1}.${cursor.ply + 1}` : ""}`;
    clearTimeout(this.#addressTimer);
    if (address) this.#addressTimer = window.setTimeout(() => history.replaceState(null, "", address), addressDelay);
  }

  /** Opens what the address names: a place, and perhaps a line there and a move of that, as in "#3.24/1.5". */
  #followAddress() {
    const [place, rest = ""] = location.hash.slice(1).split("/"), [, line = 0, ply = 0] = rest.match(/^(\d+)\.(\d+)$/) ?? [];
    this.perform(async () => (await this.#source?.open(place))?.into(Number(line) - 1, Number(ply) - 1));
  }
}

/** @import { Step } from "../data.js" */
/** @import { Source, View } from "./data.js" */

/**
 * A Server is the quorum that serves this page. It keeps the line, so a reload loses nothing.
 * @implements {Source}
 */
export class Server {
  #limit;
  /** @type {View} */
  #last = { start: "", ply: 0, node: {} };

  /** @param {number} limit is the most bytes that it takes in a request */
  constructor(limit) {
    this.#limit = limit;
  }

  read() {
    return this.#ask("view");
  }

  /** @param {number} ply */
  go(ply) {
    return this.tell("go", { ply: Math.max(0, Math.min(ply, this.#last.steps?.length ?? 0)) });
  }

  /**
   * @param {string} from
   * @param {Step[]} steps
   */
  follow(from, steps) {
    return this.tell("line", { from, moves: steps.map(({ move }) => move) });
  }

  /**
   * @param {string} from
   * @param {string} move
   */
  play(from, move) {
    return this.tell("play", { from, moves: [move] });
  }

  /**
   * @param {string} order one of those in orders.go
   * @param {{ply?: number, from?: string, moves?: string[], text?: string}} details
   * @returns {Promise<View>}
   */
  async tell(order, details = {}) {
    const body = new Blob([JSON.stringify(details)], { type: "application/json" });
    if (body.size <= this.#limit) return this.#ask(order, { method: "POST", body });
    return { ...this.#last, refusal: `That is more than ${this.#limit / 2 ** 20} MiB. Save it as a file, and give that to --import.` };
  }

  /**
   * @param {string} path
   * @param {RequestInit} [request]
   */
  async #ask(path, request) {
    // Under the page's own policy of no referrer, some browsers would hide its Origin too.
    const response = await fetch(path, { ...request, referrerPolicy: "same-origin" }).catch(() => undefined);
    if (!response?.ok) {
      const warning = "Quorum no longer answers at this address. Its file keeps the tree and this line: start it again, and open the address that it prints.";
      return { ...this.#last, search: undefined, warnings: [warning], refusal: request && "Quorum does not answer." };
    }
    /** @type {View} */
    const view = await response.json();
    this.#last = { ...view, refusal: undefined };
    return view;
  }
}

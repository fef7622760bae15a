import { byId, draw, html, write } from "./dom.js";

/** @typedef {{doing: "resting" | "following" | "settling", status: string, elsewhere?: boolean}} Search */

/**
 * What the server is at: see tree.go.
 * @typedef {object} Status
 * @property {Search} [search]
 * @property {string} [busy]
 * @property {string[]} [warnings]
 * @property {string[]} [notices]
 */

const goneWarning = "Quorum no longer answers at this address. Its file keeps all your work: start it again, and open the address that it prints.";

/** How many milliseconds a browser gets to save a file. */
const savingTime = 60_000;

/** A Server is the quorum that serves this page. */
export class Server {
  /** The most bytes that it takes in a request. */
  #limit = Number(document.body.dataset.limit);
  #gone = false;

  /**
   * Posts details as JSON, or a file as it is, and returns the answer. Without either it only looks.
   * It fails with a message for the user.
   * @template T
   * @param {string} path
   * @param {object} [details]
   * @returns {Promise<T>}
   */
  async ask(path, details) {
    const answer = await (await this.#fetch(path, details)).json();
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  /**
   * Has the browser save a file that the server writes. The page goes on meanwhile.
   * @param {string} name
   * @param {object} details
   */
  download(name, details = {}) {
    document.body.classList.add("working");
    this.#fetch(name, details).then((response) => response.blob()).then((file) => {
      const href = URL.createObjectURL(file);
      html("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), savingTime);
    }).catch(() => alert(`${name} could not be exported.`)).finally(() => document.body.classList.remove("working"));
  }

  /**
   * Shows the warnings, and what the members are doing: away from the board, only if they are settling a position.
   * @param {Status} status
   * @param {boolean} atBoard
   */
  show(status, atBoard) {
    const { search, busy, warnings = [], notices = [] } = this.#gone ? /** @type {Status} */ ({ warnings: [goneWarning] }) : status;
    draw("warning", [warnings, notices], () => [
      notices.length > 0 && html("button", { id: "dismiss" }, "Dismiss"),
      ...[...warnings, ...notices].map((warning) => html("p", {}, warning)),
    ]);
    write("status", busy ?? search?.status);
    byId("search").hidden = !busy && (atBoard ? !search : search?.doing !== "settling");
    byId("visit").hidden = search?.doing !== "settling" || (atBoard && !search.elsewhere);
    byId("follow").toggleAttribute("disabled", !search || search.doing === "following");
    byId("pause").toggleAttribute("disabled", !search || search.doing === "resting");
    byId("settle").toggleAttribute("disabled", !search || (search.doing === "settling" && !search.elsewhere));
  }

  /**
   * @param {string} path
   * @param {object} [details]
   */
  async #fetch(path, details) {
    const body = details && (details instanceof Blob ? details : new Blob([JSON.stringify(details)], { type: "application/json" }));
    if (body && body.size > this.#limit) throw new Error(`That is more than ${this.#limit / 2 ** 20} MiB. Give it to quorum as a file, on the command line.`);
    // Under the page's own policy of no referrer, some browsers would hide its Origin too.
    const response = await fetch(path, { method: body ? "POST" : "GET", body, referrerPolicy: "same-origin" }).catch(() => undefined);
    this.#gone = !response?.ok;
    if (!response?.ok) throw new Error("Quorum does not answer.");
    return response;
  }
}

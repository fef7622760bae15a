import { label } from "./data.js";
import { html, setCurrent } from "./dom.js";
import { linesTable, moveButton } from "./lines.js";

/** @import { Line, Position, Step, Table } from "./data.js" */

/** A Panel says what is known of one position: the move played, the vote, and the lines. */
export class Panel {
  #element;
  #onPick;
  /** @type {Map<Step, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} element
   * @param {(line: Line, step: number) => void} onPick is told of a move that the user clicks
   */
  constructor(element, onPick) {
    this.#element = element;
    this.#onPick = onPick;
  }

  /** @param {Position} position */
  showPosition(position) {
    const { played, notes = [], review = [], decision, reason, proposals, extras = [] } = position;
    this.#buttons.clear();
    this.#element.replaceChildren(html("div", {},
      html("div", { class: "heading" },
        html("h2", { "aria-live": "polite" }, label(position)),
        played?.judgement && html("span", { class: `tag ${played.judgement}` }, played.judgement),
        played?.disputed && html("span", { class: "tag" }, "disputed")),
      played?.comment && html("blockquote", {}, played.comment),
      notes.length > 0 && html("p", { class: "notes" }, notes.join(" ")),
      ...review.map((table) => this.#table(table)),
      decision && html("h3", { class: "decision" }, decision),
      reason && html("p", { class: "reason quiet" }, reason),
      proposals && this.#table({ head: "Member", lines: proposals }),
      ...extras.map((table) => this.#table(table))));
    this.#element.scrollTop = 0;
  }

  /**
   * Marks the move of a line that is on the board, if one is, and keeps it in sight.
   * @param {Step | undefined} step
   */
  showStep(step) {
    const current = step && this.#buttons.get(step);
    setCurrent(this.#element, current);
    current?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Table} table */
  #table(table) {
    return linesTable(table, (line, step, i) => {
      const element = moveButton(step, () => this.#onPick(line, i), i === 0);
      this.#buttons.set(step, element);
      return element;
    });
  }
}

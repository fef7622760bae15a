import { lineColour } from "./colours.js";
import { label } from "./data.js";
import { button, html, setCurrent } from "./dom.js";

/** @import { Line, Position, Step, Table } from "./data.js" */

/** @type {{head: string, cell: (line: Line) => string | undefined}[]} */
const columns = [
  { head: "Move", cell: ({ steps, solved }) => (steps?.[0].san ?? "–") + (solved === undefined ? "" : solved ? " ✓" : " ✗") },
  { head: "Score", cell: ({ value }) => value?.score },
  { head: "Chances", cell: ({ expected }) => (expected === undefined ? undefined : `${Math.round(100 * expected)}%`) },
  { head: "Depth", cell: ({ depth }) => depth?.toString() },
];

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
  #table({ title, head, lines }) {
    const filled = columns.filter(({ cell }) => lines.some(cell));
    return html("table", { class: "lines" },
      title && html("caption", {}, title),
      html("thead", {}, html("tr", {}, ...[{ head }, ...filled].map((column) => html("th", { scope: "col" }, column.head)))),
      ...lines.map((line) => this.#rows(line, filled.map(({ cell }) => cell(line)))));
  }

  /**
   * @param {Line} line
   * @param {(string | undefined)[]} cells
   */
  #rows(line, cells) {
    const { name, chosen, note, steps = [] } = line;
    return html("tbody", { class: chosen && "chosen", style: `--member: ${lineColour(line)}` },
      html("tr", {},
        html("th", { scope: "row" }, name, " ", note && html("span", { class: "quiet" }, note)),
        ...cells.map((cell) => html("td", {}, cell))),
      steps.length > 0 && html("tr", {}, html("td", { class: "line", colspan: cells.length + 1 },
        ...steps.flatMap((step, i) => [this.#move(line, step, i), " "]))));
  }

  /**
   * Tab stops at the first move of a line only, as the arrow keys go on from there.
   * @param {Line} line
   * @param {Step} step
   * @param {number} i
   */
  #move(line, step, i) {
    const element = button(() => this.#onPick(line, i), { class: "move", tabindex: i > 0 && -1 },
      step.number && html("span", { class: "number" }, `${step.number} `), step.san);
    this.#buttons.set(step, element);
    return element;
  }
}

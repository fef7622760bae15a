// Draws lines of play: as a table, and as arrows for the board.
import { lineColour } from "./colours.js";
import { button, html } from "./dom.js";

/** @import { Arrow } from "./board.js" */
/** @import { Line, Step, Table } from "./data.js" */

/** @typedef {(line: Line, step: Step, index: number) => HTMLElement} DrawMove */

/** @type {{head: string, cell: (line: Line) => string | undefined}[]} */
const columns = [
  { head: "Move", cell: ({ steps, solved }) => (steps?.[0].san ?? "–") + (solved === undefined ? "" : solved ? " ✓" : " ✗") },
  { head: "Score", cell: ({ value }) => value?.score },
  { head: "Chances", cell: ({ expected }) => (expected === undefined ? undefined : `${Math.round(100 * expected)}%`) },
  { head: "Depth", cell: ({ depth }) => depth?.toString() },
];

/**
 * @param {Table} table
 * @param {DrawMove} drawMove
 * @param {string[]} omitted are the heads of columns to leave out, as the empty ones are
 */
export function linesTable({ title, head, lines }, drawMove, ...omitted) {
  const filled = columns.filter((column) => lines.some(column.cell) && !omitted.includes(column.head));
  return html("table", { class: "lines" },
    title && html("caption", {}, title),
    html("thead", {}, html("tr", {}, ...[{ head }, ...filled].map((column) => html("th", { scope: "col" }, column.head)))),
    ...lines.map((line) => rows(line, filled.map(({ cell }) => cell(line)), drawMove)));
}

/**
 * @param {Line} line
 * @param {(string | undefined)[]} cells
 * @param {DrawMove} drawMove
 */
function rows(line, cells, drawMove) {
  const { name, chosen, note, steps = [] } = line;
  return html("tbody", { class: chosen && "chosen", style: `--member: ${lineColour(line)}` },
    html("tr", {},
      html("th", { scope: "row" }, name, " ", note && html("span", { class: "quiet" }, note)),
      ...cells.map((cell) => html("td", {}, cell))),
    steps.length > 0 && html("tr", {}, html("td", { class: "line", colspan: cells.length + 1 },
      html("div", {}, ...steps.flatMap((step, i) => [drawMove(line, step, i), " "])))));
}

/**
 * @param {Step} step
 * @param {() => void} onClick
 * @param {boolean} tabStop is for the first move of a line only, as the arrow keys go on from there
 */
export function moveButton({ number, san }, onClick, tabStop) {
  return button(onClick, { class: "move", tabindex: !tabStop && -1 }, number && html("span", { class: "number" }, `${number} `), san);
}

/**
 * @param {Line} line
 * @param {number} ply
 * @returns {Arrow[]}
 */
export function arrowFor(line, ply) {
  const step = line.steps?.[ply];
  return step ? [{ move: step.move, title: `${line.name}: ${step.san}`, colour: lineColour(line) }] : [];
}

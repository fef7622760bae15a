// Draws lines of play: as a table, and as arrows for the board.
import { lineColour } from "./colours.js";
import { html } from "./dom.js";

/** @import { Arrow } from "./board.js" */
/** @import { Line, Step, Table } from "./data.js" */

/** @type {{head: string, cell: (line: Line) => string | undefined}[]} */
const columns = [
  { head: "Move", cell: ({ steps, solved }) => (steps?.[0].san ?? "–") + (solved === undefined ? "" : solved ? " ✓" : " ✗") },
  { head: "Score", cell: ({ value }) => value?.score },
  { head: "Chances", cell: ({ expected }) => (expected === undefined ? undefined : `${Math.round(100 * expected)}%`) },
  { head: "Depth", cell: ({ depth }) => depth?.toString() },
];

/**
 * Draws a table that has lines, without the columns that are empty or would repeat the names.
 * @param {Table} table
 */
export function linesTable({ title, head, lines }) {
  const filled = columns.filter((column) => lines.some(column.cell) && column.head !== head);
  return lines.length > 0 && html("table", { class: "lines" },
    title && html("caption", {}, title),
    html("thead", {}, html("tr", {}, ...[{ head }, ...filled].map((column) => html("th", { scope: "col" }, column.head)))),
    ...lines.map((line) => rows(line, filled.map(({ cell }) => cell(line)))));
}

/**
 * @param {Line} line
 * @param {(string | undefined)[]} cells
 */
function rows(line, cells) {
  const { name, tone, chosen, note, steps = [] } = line;
  return html("tbody", { class: chosen && "chosen", style: `--member: ${lineColour(line)}` },
    html("tr", {},
      html("th", { scope: "row", class: tone }, name, " ", note && html("span", { class: "quiet" }, note)),
      ...cells.map((cell) => html("td", {}, cell))),
    steps.length > 0 && html("tr", {}, html("td", { class: "line", colspan: cells.length + 1 },
      html("div", {}, ...steps.flatMap((step, i) => [moveButton(step, i === 0), " "])))));
}

/**
 * @param {Step} step
 * @param {boolean} tabStop is for the first move of a line only, as the arrow keys go on from there
 */
export function moveButton({ number, san }, tabStop) {
  return html("button", { class: "move", tabindex: !tabStop && -1 }, number && html("span", { class: "number" }, `${number} `), san);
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

import uPlot from "uplot";
import { memberColour, themeColour } from "./colours.js";
import { label } from "./data.js";
import { html } from "./dom.js";

/** @import { Game, Position } from "./data.js" */

const font = "12px system-ui, sans-serif";
/** The steps between labels, in positions. They are even, so that labels fall on the same side's moves. */
const labelSteps = [2, 4, 10, 20, 40, 100, 200, 400, 1000];

/** A Chart shows the committee's and each member's score over a game, with the marked moves. */
export class Chart {
  #element;
  #onPick;
  #tip = html("div", { class: "tip", role: "tooltip", hidden: "" });
  #now = html("div", { class: "now" });
  /** @type {uPlot | undefined} */
  #plot;

  /**
   * @param {HTMLElement} element
   * @param {(index: number) => void} onPick is told of a position that the user clicks
   */
  constructor(element, onPick) {
    this.#element = element;
    this.#onPick = onPick;
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(element);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#plot?.redraw());
  }

  /** @param {Game} game */
  showGame({ positions, levels = [], unrelated, unchecked }) {
    this.#plot?.destroy();
    this.#plot = undefined;
    this.#tip.hidden = true;
    const tooFew = positions.filter((position) => position.value).length < 2;
    this.#element.closest("section")?.toggleAttribute("hidden", tooFew);
    if (tooFew) return;

    const members = [...new Set(positions.flatMap(({ proposals = [] }) => proposals.map((line) => line.name)))];
    const across = (/** @type {number} */ index) => `left: ${(100 * (index + 0.5)) / positions.length}%`;
    /** @type {uPlot.Axis} */
    const axis = { font, labelFont: font, labelSize: 16, gap: 3, stroke: () => themeColour("quiet"), ticks: { show: false }, grid: { width: 1, stroke: () => themeColour("rule") } };
    /** @type {(stroke: uPlot.Series.Stroke, width: number) => uPlot.Series} */
    const curve = (stroke, width) => ({ stroke, width, spanGaps: true, points: { show: Boolean(unrelated), size: 5, fill: stroke }, ...(unrelated && { paths: () => null }) });
    const numbered = !unrelated && !unchecked;
    const firstLabel = numbered && positions[0].blackToMove ? 1 : 0;

    const plot = new uPlot({
      ...this.#size(),
      padding: [10, 10, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      scales: { x: { time: false, range: [-0.5, positions.length - 0.5] }, y: { range: [0, 100] } },
      axes: [
        {
          ...axis, label: numbered ? "Move" : "Position", size: 18, incrs: labelSteps, space: 40,
          splits: (_plot, _axis, _least, _most, step) => [...positions.keys()].filter((index) => index % step === firstLabel),
          values: (_, indices) => indices.map((index) => (numbered ? parseInt(positions[index].name) : index + 1)),
        },
        {
          ...axis, label: `${unchecked ? "Mover" : "White"}'s lead, pawns`, size: 26,
          splits: levels.map((level) => level.height), values: () => levels.map((level) => level.score),
        },
      ],
      series: [{}, ...members.map((name) => curve(memberColour(name), 1)), { ...curve(() => themeColour("ink"), 2), fill: "#8883", fillTo: 50 }],
      hooks: { setCursor: [({ cursor }) => this.#showTip(positions, cursor.idx)] },
    }, [
      [...positions.keys()],
      ...members.map((name) => positions.map(({ proposals }) => proposals?.find((line) => line.name === name)?.value?.height ?? null)),
      positions.map(({ value }) => value?.height ?? null),
    ], this.#element);

    const marks = positions.flatMap(({ played, value }, index) => played?.judgement && value
      ? html("div", { class: `dot ${played.judgement}`, style: `${across(index)}; bottom: ${value.height}%` }, played.glyph)
      : []);
    plot.over.append(this.#now, ...marks, this.#tip);
    plot.over.addEventListener("click", (event) => this.#onPick(plot.posToIdx(event.clientX - plot.over.getBoundingClientRect().left)));
    this.#plot = plot;
  }

  /** @param {number} index */
  showPosition(index) {
    if (this.#plot) this.#now.style.left = `${(100 * (index + 0.5)) / this.#plot.data[0].length}%`;
  }

  /**
   * Shows a position's values, at the end of the chart that the pointer is not in.
   * @param {Position[]} positions
   * @param {number | null | undefined} index
   */
  #showTip(positions, index) {
    this.#tip.hidden = typeof index !== "number";
    if (typeof index !== "number") return;
    const position = positions[index];
    const rows = [{ name: "Quorum", value: position.value, member: false }, ...(position.proposals ?? [])];
    this.#tip.classList.toggle("left", index > positions.length / 2);
    this.#tip.replaceChildren(
      html("b", {}, position.played ? `Before ${label(position)}` : label(position)),
      ...rows.flatMap(({ name, value, member }) => value ? [
        html("span", { class: "swatch", style: member && `--member: ${memberColour(name)}` }, name),
        html("span", {}, value.score),
      ] : []));
  }

  #size() {
    return { width: this.#element.clientWidth, height: this.#element.clientHeight };
  }
}

import { label } from "./data.js";
import { button, byId, drawSection, html, setCurrent, write } from "./dom.js";

/** @import { Game, Player, Position } from "./data.js" */

/** An Overview lists what belongs to a whole game: its players, its moves, and the moments to look at. */
export class Overview {
  #onPick;

  /** @param {(index: number) => void} onPick is told of a position that the user clicks */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @param {Game} game */
  showGame(game) {
    const { positions, comment, players = [], turningPoints = [], disagreements = [] } = game;
    const at = (/** @type {number[]} */ indices) => indices.map((index) => [index, positions[index]]);
    drawSection("players", players, () => players.map(playerRow));
    drawSection("turns", at(turningPoints), () => turningPoints.map((index) => this.#moment(index,
      html("b", { class: positions[index].played?.judgement }, label(positions[index])),
      `loses ${Math.round(positions[index].played?.loss ?? 0)}%`)));
    drawSection("splits", at(disagreements), () => disagreements.map((index) => this.#moment(index,
      html("b", {}, positions[index].name),
      (positions[index].proposals ?? []).map(({ name, steps, value }) => [name, steps?.[0].san, value?.score].filter(Boolean).join(" ")).join(" · "))));
    write("side", game.unchecked ? "Scores are the mover's: the rules are unknown." : "Scores are from White's side.");
    write("listed", game.unrelated ? "Positions" : "Moves");
    const paired = !game.unrelated && !game.unchecked;
    byId("score").classList.toggle("paired", paired);
    // A review is about the move to be made, so a move leads to the position before it. In a tree it leads to the one after.
    const [listed, lead] = game.explored ? [positions.slice(0, -1), 1] : [positions, 0];
    drawSection("moves", [comment, paired, lead, listed.map(({ name, played, ending }) => [name, played, ending])], () => [
      ...(comment ? [html("blockquote", {}, comment)] : []),
      ...listed.flatMap((position, index) => this.#move(position, index + lead, paired, positions[index - 1])),
    ]);
  }

  /** @param {number} index */
  showPosition(index) {
    const entry = (/** @type {string} */ id) => /** @type {HTMLElement | undefined} */ (byId(id).querySelector(`[value="${index}"]`) ?? undefined);
    for (const id of ["turns", "splits"]) setCurrent(byId(id), entry(id));
    const list = byId("moves"), current = entry("moves");
    if (!setCurrent(list, current)) return;
    // Tab stops at the current move only, as the arrow keys go on from there.
    list.querySelector("button:not([tabindex])")?.setAttribute("tabindex", "-1");
    current?.removeAttribute("tabindex");
    const top = current?.offsetTop ?? 0, margin = 2 * (current?.offsetHeight ?? 0);
    list.scrollTop = Math.min(Math.max(list.scrollTop, top + margin - list.clientHeight), top - margin);
  }

  /**
   * Returns a move's cells: its number if it begins a row, itself, and its comment.
   * @param {Position} position
   * @param {number} index of the position that it leads to
   * @param {boolean} paired whether White's and Black's moves stand side by side
   * @param {Position | undefined} previous
   */
  #move(position, index, paired, previous) {
    const { name, played, blackToMove } = position;
    const inColumn = paired && played;
    const entry = button(() => this.#onPick(index), { value: index, tabindex: -1 }, inColumn ? played.san + (played.glyph ?? "") : label(position));
    entry.classList.add(!inColumn ? "whole" : blackToMove ? "black" : "white");
    if (played?.judgement) entry.classList.add(played.judgement);
    if (played?.disputed) entry.classList.add("disputed");
    const sharesRow = blackToMove && previous?.played && !previous.played.comment && `${previous.name}..` === name;
    return [
      ...(inColumn && !sharesRow ? [html("span", { class: "number" }, name)] : []),
      entry,
      ...(played?.comment ? [html("blockquote", {}, played.comment)] : []),
    ];
  }

  /**
   * @param {number} index
   * @param {HTMLElement} name
   * @param {string} remark
   */
  #moment(index, name, remark) {
    return button(() => {
      this.#onPick(index);
      // A moment is picked to be read about, and on a phone the panel is some way up.
      byId("panel").scrollIntoView({ block: "start" });
    }, { value: index }, name, html("span", { class: "quiet" }, remark));
  }
}

/** @param {Player} player */
function playerRow({ side, name, accuracy, inaccuracies, mistakes, blunders }) {
  const count = (/** @type {number} */ marks, /** @type {string} */ judgement) => html("td", { class: marks > 0 && judgement }, String(marks));
  return html("tr", {},
    html("th", { scope: "row", class: `swatch ${side.toLowerCase()}`, title: side }, name),
    html("td", {}, accuracy === undefined ? "–" : `${accuracy.toFixed(1)}%`),
    count(inaccuracies, "inaccuracy"), count(mistakes, "mistake"), count(blunders, "blunder"));
}

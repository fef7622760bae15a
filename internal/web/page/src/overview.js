import { label } from "./data.js";
import { button, byId, html, setCurrent } from "./dom.js";

/** @import { Game, Player, Position } from "./data.js" */

/** An Overview lists what belongs to a whole game: its players, its moves, and the moments to look at. */
export class Overview {
  #onPick;
  /** @type {Map<string, Map<number, HTMLElement>>} For each list's id, its buttons by position. */
  #lists = new Map();

  /** @param {(index: number) => void} onPick is told of a position that the user clicks */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @param {Game} game */
  showGame(game) {
    const { positions, players = [], turningPoints = [], disagreements = [] } = game;
    this.#lists.clear();
    fillSection("players", players.map(playerRow));
    fillSection("turns", turningPoints.map((index) => this.#entry("turns", index,
      html("b", { class: positions[index].played?.judgement }, label(positions[index])),
      html("span", { class: "quiet" }, `loses ${Math.round(positions[index].played?.loss ?? 0)}%`))));
    fillSection("splits", disagreements.map((index) => this.#entry("splits", index,
      html("b", {}, positions[index].name),
      html("span", { class: "quiet" }, (positions[index].proposals ?? []).map(({ name, steps, value }) =>
        [name, steps?.[0].san, value?.score].filter(Boolean).join(" ")).join(" · ")))));
    byId("side").textContent = game.unchecked ? "Scores are the mover's: the rules are unknown." : "Scores are from White's side.";
    byId("listed").textContent = game.unrelated ? "Positions" : "Moves";
    const paired = !game.unrelated && !game.unchecked;
    byId("score").classList.toggle("paired", paired);
    fillSection("moves", [
      ...(game.comment ? [html("blockquote", {}, game.comment)] : []),
      ...positions.flatMap((position, index) => this.#move(position, index, paired, positions[index - 1])),
    ]);
  }

  /** @param {number} index */
  showPosition(index) {
    for (const [id, buttons] of this.#lists) setCurrent(byId(id), buttons.get(index));
    // Tab stops at the current move only, as the arrow keys go on from there.
    for (const [other, move] of this.#lists.get("moves") ?? []) move.tabIndex = other === index ? 0 : -1;
    const list = byId("moves"), current = this.#lists.get("moves")?.get(index);
    if (!current) return;
    const margin = 2 * current.offsetHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, current.offsetTop + margin - list.clientHeight), current.offsetTop - margin);
  }

  /**
   * Returns a move's cells: its number if it begins a row, itself, and its comment.
   * @param {Position} position
   * @param {number} index
   * @param {boolean} paired whether White's and Black's moves stand side by side
   * @param {Position | undefined} previous
   */
  #move(position, index, paired, previous) {
    const { name, played, blackToMove } = position;
    const inColumn = paired && played;
    const entry = this.#entry("moves", index, inColumn ? played.san + (played.glyph ?? "") : label(position));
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
   * @param {string} list
   * @param {number} index
   * @param {(Node | string)[]} children
   */
  #entry(list, index, ...children) {
    const entry = button(() => {
      this.#onPick(index);
      // A moment is picked to be read about, and on a phone the panel is some way up.
      if (list !== "moves") byId("panel").scrollIntoView({ block: "start" });
    }, {}, ...children);
    this.#lists.set(list, (this.#lists.get(list) ?? new Map()).set(index, entry));
    return entry;
  }
}

/** @param {Player} player */
function playerRow({ side, name, accuracy, inaccuracies, mistakes, blunders }) {
  const count = (/** @type {number} */ marks, /** @type {string} */ judgement) => html("td", { class: marks > 0 && judgement }, String(marks));
  return html("tr", {},
    html("th", { scope: "row", class: `swatch ${side.toLowerCase()}`, title: side }, name),
    html("td", {}, `${accuracy.toFixed(1)}%`), count(inaccuracies, "inaccuracy"), count(mistakes, "mistake"), count(blunders, "blunder"));
}

/**
 * Fills an element, and hides the section around it if there is nothing to show.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
function fillSection(id, children) {
  byId(id).replaceChildren(...children);
  byId(id).closest("section")?.toggleAttribute("hidden", children.length === 0);
}

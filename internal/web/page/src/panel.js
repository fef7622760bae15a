import { label } from "./data.js";
import { byId, draw, drawSection, html, setCurrent, write } from "./dom.js";
import { linesTable } from "./lines.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Position } from "./data.js" */

/** A Panel says what is known of one position: the move played, the vote, the lines, and a tree's words. */
export class Panel {
  #element = byId("panel");

  /** @param {(line: number, ply: number) => void} onPick is told of a move that the user clicks */
  constructor(onPick) {
    this.#element.addEventListener("click", ({ target }) => {
      const move = target instanceof Element && target.closest("button");
      if (!move) return;
      const lines = this.#moves(), line = lines.findIndex((moves) => moves.includes(move));
      onPick(line, lines[line].indexOf(move));
    });
  }

  /**
   * Shows the cursor's position, and keeps in sight the move of a line that is on the board.
   * @param {Cursor} cursor
   */
  show({ position, lineIndex, ply }) {
    // Until a position has been read, the last one's text stays, dimmed and out of reach, so that nothing jumps.
    for (const part of [this.#element, byId("answer")]) part.inert = Boolean(position.unread);
    if (!position.unread) this.#draw(position);
    const current = this.#moves()[lineIndex]?.[ply];
    setCurrent(this.#element, current);
    current?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Position} position */
  #draw(position) {
    const { fen, heading = label(position), tag, played, notes = [], review = [], decision, reason, proposals = [], extras = [], words = [] } = position;
    const { judgement, disputed, comment } = played ?? {}, { value, judge, depth } = position;
    const moved = draw("heading", [fen, heading, tag, judgement, disputed], () => [
      html("h2", {}, heading),
      tag && html("span", { class: "tag", "data-tag": tag }, tag),
      judgement && html("span", { class: `tag ${judgement}` }, judgement),
      disputed && html("span", { class: "tag" }, "disputed"),
    ]);
    write("value", value && judge ? `${played ? "Before this move" : "Here"}: ${value.score}, by ${judge}${depth ? ` at depth ${depth}` : ""}` : "");
    if (moved) this.#element.scrollTop = 0;
    draw("review", [comment, notes, review], () => [
      comment && html("blockquote", {}, comment),
      notes.length > 0 && html("p", { class: "notes" }, notes.join(" ")),
      ...review.map(linesTable),
    ]);
    draw("vote", [decision, reason], () => [
      decision && html("h3", { class: "decision" }, decision),
      reason && html("p", { class: "reason quiet" }, reason),
    ]);
    draw("members", proposals, () => [linesTable({ head: "Member", lines: proposals })]);
    draw("branches", extras, () => extras.map(linesTable));
    drawSection("words", words, () => words.map(({ lead, details = [] }) =>
      html("div", {}, html("p", {}, lead), ...details.map((detail) => html("p", { class: "quiet" }, detail)))));
  }

  /** Lists the buttons of each line, in the order of linesOf. */
  #moves() {
    return [...this.#element.querySelectorAll(".line")].map((line) => [...line.querySelectorAll("button")]);
  }
}

import { Board } from "../board.js";
import { byId, html } from "../dom.js";
import { arrowFor, linesTable, moveButton } from "../lines.js";
import { fenOf } from "./data.js";
import { choosePromotion } from "./promotion.js";

/** @import { Line, Step } from "../data.js" */
/** @import { Search, View } from "./data.js" */

/**
 * @typedef {object} Wishes what the user asks for by the parts of a display
 * @property {(ply: number) => void} go
 * @property {(from: string, steps: Step[]) => void} follow
 * @property {(from: string, move: string) => void} play
 */

/** A Display draws views of a tree. It does not know where they come from. */
export class Display {
  board = new Board(byId("board"), (moves) => this.#play(moves));
  #wishes;
  #fen = "";
  /** What each part was last drawn from, as JSON. */
  #drawn = new Map();

  /** @param {Wishes} wishes */
  constructor(wishes) {
    this.#wishes = wishes;
  }

  /** @param {View} view */
  show(view) {
    const { steps = [], ply, node, warnings = [] } = view, { members = [], moves = [], words = [] } = node;
    const fen = (this.#fen = fenOf(view));
    const arrows = [...members, ...moves.filter(({ chosen }) => chosen)].flatMap((line) => arrowFor(line, 0));
    this.board.show({ fen, lastMove: steps[ply - 1]?.move, arrows, playable: node.playable });
    this.#draw("fen", fen, () => [fen]);
    this.#draw("warning", warnings, () => warnings.map((warning) => html("p", {}, warning)));
    byId("warning").hidden = warnings.length === 0;
    this.#draw("heading", [fen, node.ending], () => [
      html("h2", {}, fen.includes(" b ") ? "Black to move" : "White to move"),
      node.ending ? html("span", { class: "tag" }, node.ending) : "",
    ]);
    this.#draw("vote", [node.decision, node.reason], () => [
      html("h3", { class: "decision" }, node.decision), html("p", { class: "reason quiet" }, node.reason),
    ]);
    this.#draw("members", [fen, members], () => this.#table(undefined, "Member", members));
    this.#draw("branches", [fen, moves], () => this.#table("The tree's moves", "Move", moves, "Move"));
    this.#draw("words", words, () => words.map(({ lead, details = [] }) =>
      html("div", {}, html("p", {}, lead), ...details.map((detail) => html("p", { class: "quiet" }, detail)))));
    byId("answer").hidden = words.length === 0;
    if (this.#draw("line", [steps, ply], () => this.#line(steps, ply))) {
      const line = byId("line"), current = line.querySelector("[aria-current]");
      line.scrollTop = current instanceof HTMLElement ? current.offsetTop - line.clientHeight / 2 : 0;
    }
    this.#showSearch(view.search);
  }

  /**
   * Draws a part again if its content has changed, and reports whether it had. The keyboard's focus keeps its place.
   * @param {string} id
   * @param {unknown} content
   * @param {() => (Node | string)[]} make
   */
  #draw(id, content, make) {
    const part = byId(id), json = JSON.stringify(content);
    if (this.#drawn.get(id) === json) return false;
    this.#drawn.set(id, json);
    const stops = () => [...part.querySelectorAll("button:not([tabindex])")];
    const focused = stops().findIndex((stop) => stop === document.activeElement);
    part.replaceChildren(...make());
    /** @type {HTMLElement | undefined} */ (stops()[focused])?.focus({ preventScroll: true });
    return true;
  }

  /**
   * @param {string | undefined} title
   * @param {string} head
   * @param {Line[]} lines
   * @param {string[]} omitted
   */
  #table(title, head, lines, ...omitted) {
    const from = this.#fen;
    return lines.length === 0 ? [] : [linesTable({ title, head, lines },
      ({ steps = [] }, step, i) => moveButton(step, () => this.#wishes.follow(from, steps.slice(0, i + 1)), i === 0), ...omitted)];
  }

  /**
   * @param {Step[]} steps
   * @param {number} ply
   */
  #line(steps, ply) {
    if (steps.length === 0) return [html("p", { class: "quiet" }, "None yet.")];
    return steps.flatMap((step, i) => {
      const element = moveButton(step, () => this.#wishes.go(i + 1), i + 1 === Math.max(ply, 1));
      if (i + 1 === ply) element.setAttribute("aria-current", "step");
      return [element, " "];
    });
  }

  /** @param {Search | undefined} search */
  #showSearch(search) {
    byId("search").hidden = !search;
    if (!search) return;
    const { doing, status, elsewhere } = search;
    this.#draw("status", status, () => [status]);
    byId("visit").hidden = !elsewhere;
    byId("follow").toggleAttribute("disabled", doing === "following");
    byId("pause").toggleAttribute("disabled", doing === "resting");
    byId("settle").toggleAttribute("disabled", doing === "settling" && !elsewhere);
  }

  /** @param {string[]} moves */
  async #play(moves) {
    const from = this.#fen;
    const move = moves.length === 1 ? moves[0] : await choosePromotion(moves);
    if (move) this.#wishes.play(from, move);
  }
}

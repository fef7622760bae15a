import { held, unpack } from "../data.js";
import { cursorOf, treeControls } from "./tree.js";

/** @import { App, Source } from "../app.js" */
/** @import { Control } from "../controls.js" */
/** @import { Cursor } from "../cursor.js" */
/** @import { Step } from "../data.js" */
/** @import { Tree, TreeNode } from "./tree.js" */

/** The address lists the moves on the board after this word, as in "start-e2e4-c7c5". */
const startWord = "start";

/** @type {TreeNode} */
const missing = { words: [{ lead: "This page holds nothing about this position." }] };

/**
 * A Stored is a tree that lies in the page itself.
 * @implements {Source}
 */
export class Stored {
  /** @type {Tree} */
  #tree = { start: "", root: "", nodes: {} };
  /** @type {Step[]} The user's line. */
  #steps = [];

  /** @param {App} app */
  constructor(app) {
    /** @type {Control[]} */
    this.controls = [...treeControls(app, this), { key: "escape", button: "root", when: ({ line }) => !line, act: () => this.#toRoot() }];
  }

  /** @param {string} place */
  async open(place) {
    if (!this.#tree.start) this.#tree = await unpack(held()[0]);
    const [word, ...moves] = place.split("-");
    if (word !== startWord) return this.#toRoot();
    // The page knows no rules, so each move is looked for in the lines that pass through its position.
    let lines = [this.#tree.steps ?? []];
    this.#steps = [];
    for (const move of moves) {
      const { members = [], moves: branches = [] } = this.#node(this.#steps.length);
      lines = [...lines, ...[...members, ...branches].map(({ steps = [] }) => steps)].filter(([step]) => step?.move === move);
      if (lines.length === 0) break;
      this.#steps.push(lines[0][0]);
      lines = lines.map((steps) => steps.slice(1));
    }
    const ply = this.#steps.length;
    if (this.#leadsToRoot(ply)) this.#steps = this.#tree.steps ?? [];
    return this.#at(ply);
  }

  /** @param {Cursor} cursor */
  place({ index }) {
    return [startWord, ...this.#steps.slice(0, index).map(({ move }) => move)].join("-");
  }

  /** @param {Cursor} cursor */
  arrive(cursor) {
    return cursor.position.unread ? this.#at(cursor.index) : cursor;
  }

  /** @param {Cursor} cursor */
  follow({ index, steps }) {
    if (steps.some(({ move }, i) => move !== this.#steps[index + i]?.move)) this.#steps = [...this.#steps.slice(0, index), ...steps];
    return this.#at(index + steps.length);
  }

  /**
   * @param {Cursor} cursor
   * @param {string} move
   */
  play(cursor, move) {
    return this.follow(cursor.into(cursor.lines.findIndex(({ steps }) => steps?.[0].move === move), 0));
  }

  #toRoot() {
    this.#steps = this.#tree.steps ?? [];
    return this.#at(this.#steps.length);
  }

  /** @param {number} ply */
  #at(ply) {
    const node = this.#node(ply), playable = node.moves?.flatMap(({ steps }) => steps?.[0].move ?? []);
    return cursorOf({ start: this.#tree.start, steps: this.#steps, ply, node: { ...node, playable } });
  }

  /**
   * Finds a position of the user's line by the way there from the root, since its values can depend on that.
   * @param {number} ply
   */
  #node(ply) {
    const { steps = [], root, nodes } = this.#tree;
    if (ply < steps.length || !this.#leadsToRoot(steps.length)) return missing;
    return this.#steps.slice(steps.length, ply).reduce((node, { move }) => {
      const next = node.moves?.find((line) => line.steps?.[0].move === move)?.next;
      return (next && nodes[next]) || missing;
    }, nodes[root] ?? missing);
  }

  /**
   * Reports whether the first plies of the user's line are those that lead to the root.
   * @param {number} plies
   */
  #leadsToRoot(plies) {
    return this.#steps.slice(0, plies).every(({ move }, i) => move === this.#tree.steps?.[i]?.move);
  }
}

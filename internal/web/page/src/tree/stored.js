import { fenOf } from "./data.js";

/** @import { Step } from "../data.js" */
/** @import { Source, Tree, TreeNode, View } from "./data.js" */

/**
 * A Stored is a tree that lies in the page itself.
 * @implements {Source}
 */
export class Stored {
  #tree;
  /** @type {Step[]} */
  #steps = [];
  #ply = 0;

  /** @param {Tree} tree */
  constructor(tree) {
    this.#tree = tree;
    this.toRoot();
  }

  /** @returns {Promise<View>} */
  async read() {
    const { start, warning } = this.#tree;
    return { start, steps: this.#steps, ply: this.#ply, node: this.#node(), warnings: warning ? [warning] : [] };
  }

  toRoot() {
    this.#steps = this.#tree.steps ?? [];
    return this.go(Infinity);
  }

  /** @param {number} ply */
  go(ply) {
    this.#ply = Math.max(0, Math.min(ply, this.#steps.length));
    return this.read();
  }

  /**
   * @param {string} from
   * @param {Step[]} steps
   */
  follow(from, steps) {
    if (from !== this.#fen()) return this.read();
    if (steps.some(({ fen }, i) => fen !== this.#steps[this.#ply + i]?.fen)) {
      const [first, ...rest] = steps, followsWhite = this.#ply > 0 && from.includes(" b ");
      this.#steps = [...this.#steps.slice(0, this.#ply), followsWhite ? { ...first, number: undefined } : first, ...rest];
    }
    return this.go(this.#ply + steps.length);
  }

  /**
   * @param {string} from
   * @param {string} move
   */
  play(from, move) {
    return this.follow(from, this.#firstSteps().filter((step) => step.move === move));
  }

  #fen() {
    return fenOf({ start: this.#tree.start, steps: this.#steps, ply: this.#ply });
  }

  /** @returns {TreeNode} */
  #stored() {
    return this.#tree.nodes[this.#fen().split(" ", 4).join(" ")] ?? { words: [{ lead: "This page holds nothing about this position." }] };
  }

  #firstSteps() {
    return (this.#stored().moves ?? []).flatMap(({ steps = [] }) => steps.slice(0, 1));
  }

  #node() {
    return { ...this.#stored(), playable: this.#firstSteps().map(({ move }) => move) };
  }
}

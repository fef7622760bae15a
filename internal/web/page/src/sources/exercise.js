import { Cursor } from "../cursor.js";
import { byId, write } from "../dom.js";
import { positionsOf } from "./tree.js";

/** @import { App, Source } from "../app.js" */
/** @import { Control } from "../controls.js" */
/** @import { Position, Step } from "../data.js" */
/** @import { Server } from "../server.js" */

/**
 * What the server has set: see games.go.
 * @typedef {object} Task
 * @property {string} [start]
 * @property {Step[]} [steps]
 * @property {Position} position
 * @property {"set" | "wrong" | "right" | "shown"} [state]
 * @property {string} [place]
 * @property {string} [counts]
 */

const tags = { set: undefined, wrong: "Not this one", right: "Right", shown: "Solution" };

/**
 * An Exercise has the user find moves, in positions from their mistakes or their repertoire.
 * @implements {Source}
 */
export class Exercise {
  places = /^(exercises|repertoire)$/;
  #app;
  #server;
  #kind = "";
  /** @type {Task} */
  #task = { position: { name: "" } };

  /** @type {Control[]} */
  controls = [
    { key: "n", button: "another", act: () => this.#next(this.#task.position.fen) },
    { key: "s", button: "solution", when: () => this.#isOpen(), act: () => this.#answer([]) },
    { button: "origin", act: () => this.#app.turnTo(this.#task.place ?? "") },
  ];

  /**
   * @param {App} app
   * @param {Server} server
   */
  constructor(app, server) {
    this.#app = app;
    this.#server = server;
  }

  /** @param {string} place */
  async open(place) {
    const kept = place === this.#kind && this.#task.start;
    this.#kind = place;
    for (const link of byId("kinds").querySelectorAll("a")) link.ariaCurrent = link.hash === `#${place}` ? "page" : null;
    if (!kept) return this.#next();
    this.#app.board.face(Boolean(this.#task.position.blackToMove));
    return this.#show();
  }

  leave() {
    byId("study").hidden = false;
  }

  place() {
    return this.#kind;
  }

  /**
   * @param {Cursor} _cursor
   * @param {string} move
   */
  play(_cursor, move) {
    return this.#answer([move]);
  }

  #isOpen() {
    return this.#task.state === "set" || this.#task.state === "wrong";
  }

  /** @param {string} [from] the position that the user wants no more of */
  async #next(from) {
    this.#task = await this.#server.ask("exercise", { text: this.#kind, from }).catch(({ message }) => ({ position: { name: "", notes: [message] } }));
    this.#app.board.face(Boolean(this.#task.position.blackToMove));
    return this.#show();
  }

  /** @param {string[]} moves has the user's move, or none to ask for the solution */
  async #answer(moves) {
    const task = this.#task;
    this.#app.show(this.#show({ tag: undefined, notes: ["The members are checking…"], playable: [], review: [] }));
    this.#task = await this.#server.ask("answer", { from: task.position.fen, moves })
      .catch(({ message }) => ({ ...task, position: { ...task.position, notes: [message] } }));
    const cursor = this.#show();
    return this.#isOpen() ? cursor : cursor.into(0, 0);
  }

  /** @param {Partial<Position>} changes */
  #show(changes = {}) {
    const { start, steps = [], position, state, place, counts } = this.#task, isOpen = this.#isOpen();
    const heading = start ? `${position.blackToMove ? "Black" : "White"} to move` : "No exercise";
    write("counts", counts);
    byId("solution").toggleAttribute("disabled", !isOpen);
    byId("another").classList.toggle("next", !isOpen);
    byId("study").hidden = isOpen || !start;
    byId("origin").hidden = isOpen || !place;
    const earlier = start ? positionsOf(start, steps).slice(0, -1) : [];
    return new Cursor({ positions: [...earlier, { ...position, heading, tag: state && tags[state], ...changes }], explored: true }, earlier.length);
  }
}

import { byId } from "./dom.js";

/** @import { App, Outcome } from "./app.js" */
/** @import { Board } from "./board.js" */
/** @import { Cursor } from "./cursor.js" */

/**
 * A Control is something that the user can ask for by a key, a button or both.
 * @typedef {object} Control
 * @property {string} [key] in lower case
 * @property {boolean} [shift]
 * @property {string} [button] is an element's id
 * @property {(cursor: Cursor) => boolean} [when] limits the key to some places
 * @property {boolean} [quick] says that it need not wait until the position shown has been read
 * @property {(cursor: Cursor) => Outcome} act
 */

/** How many milliseconds the copy button says that it has copied. */
const confirmation = 1500;

/**
 * Returns the keys and buttons that all views have.
 * @param {Board} board
 * @returns {Control[]}
 */
export const commonControls = (board) => [
  { key: "home", button: "first", quick: true, act: (cursor) => cursor.along(-Infinity) },
  { key: "arrowleft", button: "previous", quick: true, act: (cursor) => cursor.along(-1) },
  { key: "arrowright", button: "next", quick: true, act: (cursor) => cursor.along(1) },
  { key: "end", button: "last", quick: true, act: (cursor) => cursor.along(Infinity) },
  { key: "arrowdown", act: (cursor) => cursor.across(1) },
  { key: "arrowup", act: (cursor) => cursor.across(-1) },
  { key: "escape", button: "back", act: (cursor) => cursor.at(cursor.index) },
  { key: "f", button: "flip", act: () => board.flip() },
  { key: "c", button: "copy", act: copyFEN },
];

/**
 * Makes keys and buttons work. The first control that fits takes the key, unless the user is writing or in a dialog.
 * @param {App} app
 * @param {() => Control[]} controls
 */
export function bind(app, controls) {
  document.addEventListener("click", ({ target }) => {
    const id = target instanceof Element && target.closest("button")?.id;
    const control = id && controls().find(({ button }) => button === id);
    if (control) app.perform(control.act, control);
  });
  document.addEventListener("keydown", (event) => {
    const control = controls().find(({ key, shift, when }) => key === event.key.toLowerCase() && (!shift || event.shiftKey) && (!when || when(app.cursor)));
    const focus = document.activeElement;
    const writing = focus instanceof HTMLInputElement || (focus instanceof HTMLTextAreaElement && (focus.value !== "" || event.key.length === 1));
    if (!control || writing || document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // A held key must not pile up requests, which would go on after it is released.
    if (!event.repeat || app.pending === 0) app.perform(control.act, control);
  });
}

/** Copies the FEN. A browser that refuses, as on plain HTTP, leaves it selected for the user to copy. */
async function copyFEN() {
  const fen = byId("fen"), button = byId("copy");
  try {
    await navigator.clipboard.writeText(fen.textContent ?? "");
  } catch {
    fen.scrollIntoView({ block: "nearest" });
    getSelection()?.selectAllChildren(fen);
    return;
  }
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy FEN"), confirmation);
}

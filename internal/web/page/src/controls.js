import { byId } from "./dom.js";

/** @import { Viewer } from "./viewer.js" */

/** @typedef {{key?: string, shift?: boolean, button?: string, act: () => unknown}} Control */

/** How many milliseconds the copy button says that it has copied. */
const confirmation = 1500;

/**
 * Returns the keys and buttons that work within a game.
 * @param {Viewer} viewer
 * @returns {Control[]}
 */
export function gameControls(viewer) {
  return [
    { key: "home", button: "first", act: () => viewer.move((cursor) => cursor.along(-Infinity)) },
    { key: "arrowleft", button: "previous", act: () => viewer.move((cursor) => cursor.along(-1)) },
    { key: "arrowright", button: "next", act: () => viewer.move((cursor) => cursor.along(1)) },
    { key: "end", button: "last", act: () => viewer.move((cursor) => cursor.along(Infinity)) },
    { key: "arrowdown", act: () => viewer.move((cursor) => cursor.across(1)) },
    { key: "arrowup", act: () => viewer.move((cursor) => cursor.across(-1)) },
    { key: "escape", button: "back", act: () => viewer.move((cursor) => cursor.at(cursor.index)) },
    { key: "t", act: () => viewer.move((cursor) => cursor.among(cursor.game.turningPoints)) },
    { key: "d", act: () => viewer.move((cursor) => cursor.among(cursor.game.disagreements)) },
    { key: "f", button: "flip", act: () => viewer.board.flip() },
    { key: "c", button: "copy", act: copyFEN },
  ];
}

/**
 * Makes keys and buttons work. The first control that fits a key takes it, unless the user is writing or in a dialog.
 * @param {Control[]} controls
 * @param {(act: () => unknown) => void} perform runs what the user asked for
 */
export function bind(controls, perform) {
  for (const { button, act } of controls) {
    if (button) byId(button).addEventListener("click", () => perform(act));
  }
  document.addEventListener("keydown", (event) => {
    const control = controls.find(({ key, shift }) => key === event.key.toLowerCase() && (!shift || event.shiftKey));
    const choosing = event.target instanceof HTMLSelectElement && ["ArrowUp", "ArrowDown"].includes(event.key);
    const writing = event.target instanceof HTMLTextAreaElement && event.target.value !== "";
    if (!control || choosing || writing || document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    perform(control.act);
  });
}

/** Copies the FEN. A browser that refuses, as on plain HTTP, leaves it selected for the user to copy. */
export async function copyFEN() {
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

import { byId } from "./dom.js";
import { fieldLimit } from "./entry.js";

/** @typedef {(files: Blob[], side: string) => void} Add is given PGN, and for a repertoire its side */

/**
 * Makes the ways to add PGN work: the dialog, a drop anywhere, and a paste that nothing else has taken.
 * @param {Add} add
 */
export function bindAdding(add) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("adding")), purpose = /** @type {HTMLSelectElement} */ (byId("purpose"));
  const chooser = /** @type {HTMLInputElement} */ (byId("files")), field = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
  /** @param {Blob[]} files */
  function take(files) {
    add(files, dialog.open ? purpose.value : "");
    chooser.value = field.value = "";
    dialog.close();
  }
  byId("add").addEventListener("click", () => dialog.showModal());
  byId("take").addEventListener("click", () => field.value.trim() && take([new Blob([field.value])]));
  chooser.addEventListener("change", () => take([...(chooser.files ?? [])]));

  const hasFiles = (/** @type {DragEvent} */ { dataTransfer }) => Boolean(dataTransfer?.types.includes("Files"));
  document.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "", files = [...(event.clipboardData?.files ?? [])];
    const isGame = /^\s*\[\w+\s*"/m.test(text.slice(0, fieldLimit)) && event.target !== field;
    const forField = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (files.length === 0 && (event.defaultPrevented || !text.trim() || event.target === byId("text") || (forField && !isGame && text.length <= fieldLimit))) return;
    event.preventDefault();
    take(files.length > 0 ? files : [new Blob([text])]);
  });
}

import { button, byId, svg } from "./dom.js";

const names = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

/**
 * Asks which of a pawn's promotions the user means. Escape, or a press beside the choices, means none.
 * @param {string[]} moves in UCI notation
 * @returns {Promise<string>}
 */
export function choosePromotion(moves) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("promotion"));
  const squares = moves[0].slice(0, 4), colour = squares.endsWith("8") ? "w" : "b";
  dialog.replaceChildren(...Object.entries(names).filter(([piece]) => moves.includes(squares + piece)).map(([piece, name]) =>
    button(() => dialog.close(squares + piece), { title: name, "aria-label": name },
      svg("svg", { viewBox: "0 0 100 100" }, svg("use", { href: `#${colour}${piece}` })))));
  dialog.onpointerdown = (event) => event.target === dialog && dialog.close("");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

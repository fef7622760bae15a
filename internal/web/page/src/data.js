// What the Go side writes into the page: see data.go, which says what each field means.
// Each move comes with the position after it, so nothing here knows the rules of chess.

/**
 * @typedef {object} Game
 * @property {Position[]} positions
 * @property {string} [title]
 * @property {"White" | "Black"} [side]
 * @property {boolean} [unrelated]
 * @property {boolean} [unchecked]
 * @property {string} [comment]
 * @property {Value[]} [levels]
 * @property {Player[]} [players]
 * @property {number[]} [turningPoints]
 * @property {number[]} [disagreements]
 * @property {boolean} [explored] is the page's own: the game is the user's line through a tree
 */

/**
 * @typedef {object} Player
 * @property {"White" | "Black"} side
 * @property {string} name
 * @property {number} [accuracy]
 * @property {number} inaccuracies
 * @property {number} mistakes
 * @property {number} blunders
 */

/** @typedef {GamePosition & TreePosition} Position */

/**
 * @typedef {object} GamePosition
 * @property {string} name
 * @property {string} [fen]
 * @property {boolean} [blackToMove]
 * @property {Played} [played]
 * @property {string} [ending]
 * @property {Value} [value]
 * @property {string} [judge]
 * @property {number} [depth]
 * @property {string[]} [playable]
 * @property {string[]} [notes]
 * @property {Table[]} [review]
 * @property {string} [decision]
 * @property {string} [reason]
 * @property {Line[]} [proposals]
 * @property {Table[]} [extras]
 */

/**
 * What sources/tree.js adds to a position.
 * @typedef {object} TreePosition
 * @property {boolean} [unread] says that the tree has yet to be asked about it
 * @property {string} [heading]
 * @property {string} [tag]
 * @property {Line} [best]
 * @property {Paragraph[]} [words]
 */

/** @typedef {{lead: string, details?: string[]}} Paragraph */

/**
 * @typedef {object} Played
 * @property {string} san
 * @property {string} [move]
 * @property {"inaccuracy" | "mistake" | "blunder"} [judgement]
 * @property {string} [glyph]
 * @property {number} [loss]
 * @property {boolean} [disputed]
 * @property {Step} [better]
 * @property {string} [comment]
 */

/** @typedef {{score: string, height: number}} Value */

/** @typedef {{title?: string, head: string, lines: Line[]}} Table */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {boolean} [member]
 * @property {string} [tone]
 * @property {boolean} [chosen]
 * @property {string} [note]
 * @property {boolean} [solved]
 * @property {Value} [value]
 * @property {number} [expected]
 * @property {number} [depth]
 * @property {Step[]} [steps]
 * @property {string} [next]
 */

/** @typedef {{number?: string, san: string, move: string, fen?: string}} Step */

/** Lists the elements in which the page holds games or a tree. */
export const held = () => [...document.scripts].filter(({ type, id }) => type === "application/json" && !id);

/**
 * Reads what a page holds as JSON: the thing itself, or a string that holds it gzipped, in base64.
 * @template T
 * @param {Element} holder
 * @returns {Promise<T>}
 */
export async function unpack(holder) {
  const content = JSON.parse(holder.textContent ?? "");
  if (typeof content !== "string") return content;
  const bytes = Uint8Array.from(atob(content), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * Names a position by the move played in it, as in "12... Nf6??".
 * @param {Position} position
 */
export function label({ name, played, ending }) {
  return played ? `${name} ${played.san}${played.glyph ?? ""}` : ending ?? name;
}

/**
 * Lists a position's lines that have moves, in the order in which they are shown.
 * @param {Position} position
 */
export function linesOf({ review = [], proposals = [], extras = [] }) {
  return [...review, { lines: proposals }, ...extras].flatMap((table) => table.lines).filter((line) => line.steps);
}

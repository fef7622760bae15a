import { button, byId, count, draw, html } from "../dom.js";

/** @import { Source } from "../app.js" */
/** @import { Control } from "../controls.js" */
/** @import { Child } from "../dom.js" */
/** @import { Row, Shelf } from "../shelf.js" */

/** @typedef {{name: string, games: number[], plies?: number[]}} Choice is the games behind a figure, and where to open each */

/** How many rows are drawn at first, and added each time that the user asks for more. */
const pageRows = 100;

/** In the user's games these words mean their side and how it went, so that "black" does not find the Blackmar Gambit. */
const aboutUser = ["white", "black", "won", "lost", "drawn"];

const glyphs = [["??", "blunder"], ["?", "mistake"], ["?!", "inaccuracy"]];

/**
 * A column sorts by its key, with the largest first if it is falling. Games without a key are always last.
 * @type {{name: string, falling?: boolean, key: (row: Row) => string | number | undefined, cell: (row: Row) => Child[]}[]}
 */
const columns = [
  { name: "Date", falling: true, key: ({ date, time = "" }) => date && date + time, cell: ({ date }) => [date] },
  { name: "White", key: ({ white }) => plain(white), cell: ({ white, side }) => [html(side === "White" ? "b" : "span", {}, white)] },
  { name: "Black", key: ({ black }) => plain(black), cell: ({ black, side }) => [html(side === "Black" ? "b" : "span", {}, black)] },
  { name: "Result", key: (row) => outcome(row) ?? row.result, cell: (row) => [html("span", { class: outcome(row), title: outcome(row) }, row.result?.replaceAll("1/2", "½"))] },
  { name: "Opening", key: ({ opening }) => opening, cell: ({ opening }) => [opening] },
  { name: "Moves", falling: true, key: ({ moves }) => moves, cell: ({ moves }) => [String(moves)] },
  {
    name: "Accuracy", key: ({ players }) => players?.[0].accuracy,
    cell: ({ players }) => [players?.map(({ accuracy }) => (accuracy === undefined ? "–" : `${accuracy.toFixed(1)}%`)).join(" / ")],
  },
  {
    name: "Marks", falling: true, key: (row) => marks(row)?.reduce((key, number) => 1000 * key + number),
    cell: (row) => marks(row)?.map((number, i) => number > 0 && html("span", { class: glyphs[i][1], title: glyphs[i][1] }, `${number}${glyphs[i][0]} `)) ?? ["not reviewed"],
  },
];

/**
 * Games is the list of a shelf's games, which can be searched and sorted.
 * @implements {Source}
 */
export class Games {
  places = /^games$/;
  boardless = true;
  /** @type {Row[]} Those that fit the search, in their order. */
  found = [];
  #shelf;
  #query = /** @type {HTMLInputElement} */ (byId("query"));
  /** @type {Row[]} */
  #rows = [];
  /** @type {WeakMap<Row, string>} The words by which each is found. */
  #words = new WeakMap();
  /** @type {Choice | undefined} */
  #choice;
  #order = { column: columns[0], falling: true };
  #drawn = pageRows;
  /** The address of the game that was opened last. */
  #opened = "";

  /** @type {Control[]} */
  controls = [
    { key: "/", act: () => this.#query.focus() },
    { button: "more", act: () => this.#draw(this.#drawn + pageRows) },
    { button: "all", act: () => this.choose(undefined) },
  ];

  /**
   * @param {Shelf} shelf
   */
  constructor(shelf) {
    this.#shelf = shelf;
    this.#query.addEventListener("input", () => this.#draw());
    byId("rows").addEventListener("click", ({ target }) => (this.#opened = (target instanceof Element && target.closest("a")?.hash) || ""));
  }

  async open() {
    this.#rows = (await this.#shelf.list()).rows ?? [];
    this.#draw(this.#drawn);
  }

  /** Returns to the game that was opened. */
  shown() {
    [...byId("rows").querySelectorAll("a")].find(({ hash }) => hash === this.#opened)?.focus();
  }

  place() {
    return "games";
  }

  /** @param {Choice | undefined} choice narrows the list */
  choose(choice) {
    [this.#choice, this.#query.value, this.#opened] = [choice, "", ""];
    this.#draw();
  }

  /** @param {(typeof columns)[number]} column */
  #sort(column) {
    this.#order = { column, falling: column === this.#order.column ? !this.#order.falling : Boolean(column.falling) };
    this.#draw();
  }

  /** @param {Map<number, number> | undefined} chosen */
  #find(chosen) {
    const words = plain(this.#query.value).split(/[\s,]+/).filter(Boolean), { column, falling } = this.#order;
    const fits = (/** @type {Row} */ row) => words.every((word) => (row.side && aboutUser.includes(word)
      ? [row.side.toLowerCase(), outcome(row)].includes(word)
      : this.#wordsOf(row).includes(word)));
    return this.#rows.filter((row) => (!chosen || chosen.has(row.number)) && fits(row))
      .map((row) => ({ row, key: column.key(row) }))
      .sort(({ key: a }, { key: b }) => (a === b ? 0 : a === undefined ? 1 : b === undefined ? -1 : a < b === falling ? 1 : -1))
      .map(({ row }) => row);
  }

  /** @param {Row} row */
  #wordsOf(row) {
    const { white, black, event, opening, date, result } = row;
    if (!this.#words.has(row)) this.#words.set(row, plain([white, black, event, opening, date, date?.replaceAll(".", "-"), result].join(" ")));
    return this.#words.get(row) ?? "";
  }

  #draw(rows = pageRows) {
    const choice = this.#choice, chosen = choice && new Map(choice.games.map((number, i) => [number, choice.plies?.[i] ?? 0]));
    const { column: sorted, falling } = this.#order, all = this.#rows.length;
    const found = (this.found = this.#find(chosen)), shown = found.slice(0, (this.#drawn = rows));
    draw("found", [found.length, all, choice?.name], () => [
      all === 0 ? "No games yet. Drop PGN files here, paste a game, or press Add." : `${found.length < all ? `${found.length.toLocaleString("en")} of ` : ""}${count(all, "game")}`,
      choice && html("button", { id: "all", title: "Show all games" }, `${choice.name} ×`),
    ]);
    draw("sorts", [sorted.name, falling], () => columns.map((column) =>
      button(() => this.#sort(column), { "aria-pressed": String(column === sorted) }, column.name, column === sorted && (falling ? " ↓" : " ↑"))));
    draw("rows", [shown, choice?.name], () => shown.map((row) => html("a", { class: "row", href: `#${row.number}.${chosen?.get(row.number) ?? 0}`, title: row.event },
      ...columns.map(({ cell }) => html("span", {}, ...cell(row))))));
    byId("library").classList.toggle("empty", found.length === 0);
    byId("more").hidden = shown.length === found.length;
  }
}

/**
 * Returns text without capitals or accents.
 * @param {string} text
 */
function plain(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
}

/**
 * Says how a game went for the user, if they played and it has a result.
 * @param {Row} row
 */
function outcome({ side, result }) {
  const points = side && result?.split("-")[side === "White" ? 0 : 1];
  return points && { 1: "won", 0: "lost", "1/2": "drawn" }[points];
}

/**
 * Counts the marks of each kind, the worst first.
 * @param {Row} row
 */
function marks({ players }) {
  return players && glyphs.map((_, i) => players.reduce((sum, { marks }) => sum + marks[i], 0));
}

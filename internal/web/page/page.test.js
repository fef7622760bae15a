// page_test.go writes the pages, and runs this.
import assert from "node:assert/strict";
import { eventually, run } from "../../browsertest/driver.js";

/** @import { User } from "../../browsertest/driver.js" */

const heading = "#panel h2";
const lineOf = (/** @type {string} */ member) => `::-p-xpath(//*[@id="members"]//tbody[starts-with(., "${member}")])`;

/**
 * Waits until a piece is drawn at a place on the board, counted in squares from its top left.
 * @param {User} user
 * @param {string} piece such as "wp"
 * @param {number} column
 * @param {number} row
 */
function seesPiece(user, piece, column, row) {
  return eventually(async () => {
    const places = await user.tab.$$eval(`#board [data-piece=${piece}]`, (pieces) => pieces.map((element) => {
      const box = element.getBoundingClientRect(), board = /** @type {Element} */ (element.closest("#board")).getBoundingClientRect();
      const square = (/** @type {number} */ offset) => Math.floor((8 * offset) / board.width);
      return box.width > 0 && `${square(box.x + box.width / 2 - board.x)},${square(box.y + box.height / 2 - board.y)}`;
    }));
    assert.ok(places.includes(`${column},${row}`), `${piece} is at ${places.join(" ")}, not ${column},${row}`);
  });
}

/**
 * @param {User} user
 * @param {string[]} titles
 */
function seesArrows(user, ...titles) {
  return eventually(async () => assert.deepEqual(await user.tab.$$eval("#board .arrow", (arrows) => arrows.map((arrow) => arrow.textContent)), titles));
}

await run({
  async "a review shows its marks, and users' text stays text"(user) {
    await user.open("game.html");
    await user.reads("#limit", "Limit: 250 nodes");
    await user.reads("#moves > *", "A short one. | 1. | f3?! | <b>bold</b> <!-- & </script> | 1... | e5 | 2. | g4?? | Qh4# | Checkmate, 0-1");
    await user.reads("#players tr", /^<\/script><img src=x onerror='document.body.remove\(\)'> \d+\.\d% 1 0 1 \| B 100\.0% 0 0 0$/);
    await user.reads("#panel :is(.heading, blockquote)", "1. f3?! inaccuracy disputed | <b>bold</b> <!-- & </script>");
    await user.reads("#panel table:has(caption) th[scope=row]", /^(kind prefers \| )?kind no mark/);
    await user.reads("#warning", "");
    await user.needsNoSidewaysScroll();
    await user.needsNoSmallFingers();

    await user.click("#turns button:last-child");
    await user.reads(heading, "2. g4??");
    await user.sees(heading);
    await user.reads(".notes", /Allows a mate\. Nc3 was better/);
    await user.reads("#board .badge", "??");
    await seesArrows(user, "stern: Nc3", "kind: Nc3", "Better: Nc3", "Played: g4");
  },

  async "all is from White's side and in SAN"(user) {
    await user.click("#moves ::-p-text(e5)");
    await user.reads(".reason", "By cross: examined, White's chances 45.3% against 47.9% for d5.");
    await user.reads("#members tr:first-child", /^Member Move Score Chances Depth \| stern master e5 -0\.80 [23]\d% 3 \| kind d5 \+0\.10 5\d% 3$/);
    await user.reads("#branches tbody tr:first-child", "stern e5 -0.80 39% 4 | stern d5 -0.30 46% 4 | kind e5 +0.10 51% 4 | kind d5 +0.00 50% 4");
  },

  async "a line is played through beside the board"(user) {
    await user.click("#first");
    await user.click(`${lineOf("kind")} ::-p-text(d5)`);
    await seesPiece(user, "bp", 3, 3);
    await user.sees("#board");
    await user.sees("#back");
    await user.press("ArrowRight", "ArrowRight", "ArrowRight");
    await user.reads("#panel [aria-current]", "dxc4");
    await user.sees("#panel [aria-current]");
    await seesPiece(user, "bp", 2, 4);
    await user.press("Escape");
    await seesPiece(user, "wp", 3, 6);
    await user.reads("#panel [aria-current]", "");

    await user.press("ArrowDown", "End");
    await seesPiece(user, "bp", 4, 3);
    await user.click("#back");
    await user.click("#next");
    await user.reads(heading, "1... e5");
    await user.press("ArrowUp");
    await user.reads("#panel [aria-current]", "1... d5");
    await user.press("ArrowLeft", "End");
    await user.reads(heading, "Checkmate, 0-1");
    await seesPiece(user, "bq", 7, 4);
    await user.press("f", "f", "f");
    await seesPiece(user, "bq", 0, 3);
    await user.press("t", "t");
    await user.reads(heading, "2. g4??");
  },

  async "T goes on from the position shown"(user) {
    await user.press("Home", "ArrowRight", "t");
    await user.reads(heading, "2. g4??");
    await user.press("t");
    await user.reads(heading, "1. f3?!");
  },

  async "a link opens the position inside a line"(user) {
    await user.press("ArrowDown", "ArrowRight");
    await user.followsLink("#1.0/1.2");
    await user.reads(`${heading}, #panel [aria-current]`, "1. f3?! | e5");
    await user.reads("#fen", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
    await user.open("game.html#1.1/99.1");
    await user.reads(`${heading}, #panel [aria-current]`, "1... e5");
  },

  async "the chart tells values and leads to a move"(user) {
    await user.reads("#chart .dot", "?! | ??");
    const point = await user.scrollTo("#chart .u-over", 0.3);
    await user.tab.mouse.move(...point);
    await user.reads("#chart .tip", "Before 1... e5 Quorum -0.80 stern -0.80 kind +0.10");
    await user.tab.mouse.click(...point);
    await user.reads(heading, "1... e5");
  },

  async "the FEN is copied"(user) {
    await user.click("#copy");
    await user.reads("#copy", "Copied");
    assert.equal(await user.paste(), "rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1");
  },

  async "many games are reached, and what is missing is said"(user) {
    await user.open("many.html#98.21");
    await user.reads(heading, "11... d5");
    await user.click("#warning summary");
    await user.reads("#warning", /^The analysis was cut short\. Skipped: 1 of the file's entries could not be read\. standard input:199: .*e5/);
    await user.press("n", "n", "n", "ArrowRight", "ArrowRight");
    await user.reads("#panel", "2. g4 This position was not analysed.");
    await eventually(async () => assert.equal(await user.tab.evaluate(() => location.hash), "#100.2"));
    await user.needsNoSidewaysScroll();
  },

  async "after a game is chosen from the menu, the keys work in that game"(user) {
    await user.tab.focus("#games");
    await user.tab.select("#games", "1. White – Black");
    await user.reads(heading, /^1\. Nf3/);
    await user.press("ArrowDown");
    await user.reads("#panel [aria-current]", /^1\. /);
    await user.followsLink("#1.0/1.1");
  },

  async "a half-reviewed game has no accuracy"(user) {
    await user.open("half.html");
    await user.reads("#players tr", "A – 0 0 1 | B 0.0% 0 0 0");
  },

  async "a tree shows its judge, its depths and the user's mistakes"(user) {
    await user.open("tree.html");
    await user.reads("#warning", "It is <b>cut</b>.");
    await user.reads("#branches :is(caption, tr:first-child)", "The tree's moves, valued by stern | Move Score Depth | e5 +0.31 12 | Nc6 +0.32 12 | f5? you +1.50 9");
    await user.reads("#branches .mistake", "f5? you");
    await user.reads("#games, #search, #entry, #course, #back", "");
    await user.needsNoSidewaysScroll();
    await user.needsNoSmallFingers();
  },

  async "a tree's values depend on the way to a position, which a link keeps"(user) {
    await user.click("#branches tbody:nth-of-type(1) .move:last-of-type");
    await user.reads("#words", "It is +0.31.");
    await user.press("Escape", "ArrowUp", "ArrowUp", "End", "Enter");
    await user.reads("#words", "It is +0.32.");
    await user.followsLink("#start-e2e4-b8c6-g1f3-e7e5");
    await user.reads("#words, #moves button", "It is +0.32. | e4 | Nc6 | Nf3 | e5");
    await user.click("#root");
    await user.click("#members .move:last-of-type");
    await user.followsLink("#start-e2e4-c7c5-g1f3-d7d6");
    await user.reads("#words, #moves [aria-current]", "This page holds nothing about this position. | d6");
    await user.press("Home");
    await user.followsLink("#start");
    await user.press("ArrowRight", "ArrowRight");
    await user.reads("#moves button", "e4 | e5");
  },

  async "a log shows what was played, and whose side its scores are from"(user) {
    await user.open("votes.html#1.1");
    await user.reads("#moves button", "e4 | e5 | Nf3 | Last position");
    await user.reads(`${heading}, .decision`, "1... e5 | Quorum's choice: c5");
    await user.reads("#side", "Scores are from White's side.");
    await user.press("n", "End");
    await user.reads("#side", /^Scores are the mover's/);
    await user.reads("#panel tbody tr:first-child", "a master h10g8 +0.70 60% 5");
    await user.reads("#board, #copy", "");
  },

  async "a suite shows who solved it"(user) {
    await user.open("suite.html");
    await user.reads("#panel :is(h2, .notes, .decision, #members td:nth-child(2))", "first | White to move. Best d4. | Quorum's choice: e4 ✗ | e4 ✗ | d4 ✓");
    await user.reads("#totals", /Solved, of 1: stern 0, kind 1, the committee 0\.$/);
  },
});

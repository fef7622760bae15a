// page_test.go writes the pages, and runs this.
import assert from "node:assert/strict";
import { eventually, run } from "../../browsertest/driver.js";

/** @import { User } from "../../browsertest/driver.js" */

const heading = "#panel h2";
const lineOf = (/** @type {string} */ member) => `::-p-xpath(//h3/following-sibling::table[1]/tbody[starts-with(., "${member}")])`;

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
    await user.reads("#limit", "Limit: 250 ms a move");
    await user.reads("#moves > *", "A short one. | 1. | f3?! | <b>bold</b> <!-- & </script> | 1... | e5 | 2. | g4?? | Qh4# | Checkmate, 0-1");
    await user.reads("#players tr", /^<\/script><img src=x onerror='document.body.remove\(\)'> \d+\.\d% 1 0 1 \| B 100\.0% 0 0 0$/);
    await user.reads("#panel :is(.heading, blockquote)", "1. f3?! inaccuracy disputed | <b>bold</b> <!-- & </script>");
    await user.reads("#panel table:has(caption) th[scope=row]", /^(kind prefers \| )?kind no mark/);
    await user.reads("#warning", "");
    await user.needsNoSidewaysScroll();

    await user.click("#turns button:last-child");
    await user.reads(heading, "2. g4??");
    await user.sees(heading);
    await user.reads(".notes", /Allows a mate\. Nc3 was better/);
    await user.reads("#board .badge", "??");
    await seesArrows(user, "stern: Nc3", "kind: Nc3", "Better: Nc3", "Played: g4");
  },

  async "all is from White's side and in SAN"(user) {
    await user.click("#moves ::-p-text(e5)");
    await user.reads(".reason", "By cross: examined, White's chances 40.0% against 55.0% for d5.");
    await user.reads("#panel tr:first-child", /^Member Move Score Chances Depth \| stern master e5 -0\.80 [23]\d% 3 \| kind d5 \+0\.10 5\d% 3$/);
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
    await user.reads("#warning", /^The analysis was cut short\. Skipped: 1 of the file's entries could not be read\. in:199: .*e5/);
    await user.press("n", "n", "n", "ArrowRight", "ArrowRight");
    await user.reads("#panel", "2. g4 This position was not analysed.");
    await eventually(async () => assert.equal(await user.tab.evaluate(() => location.hash), "#100.2"));
    await user.tab.select("#games", "1. White – Black");
    await user.reads(heading, /^1\. Nf3/);
    await user.needsNoSidewaysScroll();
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
    await user.reads("#panel :is(h2, .notes, .decision, td:nth-child(2))", "first | White to move. Best: d4. | Quorum's choice: e4 ✗ | e4 ✗ | d4 ✓");
    await user.reads("#totals", /Solved, of 1: stern 0, kind 1, the committee 0\.$/);
  },
});

// open_test.go starts the applications, writes the files, and runs this.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { desktop, eventually, folder, isFirefox, run, served } from "../../browsertest/driver.js";

/** @import { User } from "../../browsertest/driver.js" */

const markup = "</script><b>&'); DROP TABLE games";
const [blacks, heading] = ["#rows a > :nth-child(3)", "#panel h2"];

/** @param {User} user */
async function fitsTheScreen(user) {
  await user.needsNoSidewaysScroll();
  await user.needsNoSmallFingers();
}

/**
 * Presses a button, and returns the text of the file that the page offers to save.
 * @param {User} user
 * @param {string} button
 */
async function exported(user, button) {
  const saved = await user.tab.evaluateHandle(() => {
    const saved = { text: "" };
    URL.createObjectURL = (file) => (/** @type {Blob} */ (file).text().then((text) => (saved.text = text)), "");
    HTMLAnchorElement.prototype.click = () => {};
    return saved;
  });
  await user.click(button);
  await eventually(async () => assert.ok(await saved.evaluate(({ text }) => text)));
  return saved.evaluate(({ text }) => text);
}

await run({
  async "a file is dropped and reviewed, and its damaged game is named"(user) {
    await user.open(served[2 * Number(isFirefox) + Number(user.tab.viewport()?.width === desktop.width)]);
    await user.reads("#found", /^No games yet/);
    await user.tab.evaluate((text) => {
      const dataTransfer = { types: ["Files"], files: [new File([text], "<u>a.pgn")] };
      document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true, cancelable: true }), { dataTransfer }));
    }, readFileSync(path.join(folder, "week.pgn"), "utf8"));
    await user.reads("#report :is(p, li)", /^<u>a\.pgn: 4 new games\. \| skipped <u>a\.pgn:9: /);
    await user.reads(blacks, `Ann | Müller | ${markup} | Di`);
    await user.reads("#rows a > :last-child, #reviews", /^( \| [^|]*1\?\?[^|]*){2} \| $/);
    await fitsTheScreen(user);
    await user.click("#read");
  },

  async "the list is sorted and searched"(user) {
    await user.click("#sorts ::-p-text(Black)");
    await user.reads(blacks, `${markup} | Ann | Di | Müller`);
    await user.click("#query");
    await user.tab.keyboard.type("lost muller");
    await user.reads(`#found, ${blacks}`, "1 of 4 games | Müller");
    assert.match(await exported(user, "#list-pgn"), /^\[Event[^]*Müller[^]*g4 \$4/);
  },

  async "a figure leads to its games"(user) {
    await user.click("#tabs [href='#totals']");
    await user.reads("#charts h3", "By colour | By phase | Over the months | Openings as White | Openings as Black | Mistakes made more than once");
    await fitsTheScreen(user);
    await user.click(".repeated");
    await user.reads(`#found, ${blacks}`, `2 of 4 games2. g4?? × | ${markup} | Müller`);
    await user.click("#rows a");
    await user.reads(`#title, ${heading}, #value`, `Ann – ${markup}, 2024.03.01, 0-1 | 2. g4?? | Before this move: +0.00, by stern at depth 4`);
    await user.reads("#moves blockquote", "<i>oh</i>");
    assert.match(await exported(user, "#pgn"), /<i>oh<\/i>[^]*g4 \$4/);
    assert.match(await exported(user, "#html"), /^<!doctype html>/i);
    await fitsTheScreen(user);
  },

  async "an exercise is failed, and comes back"(user) {
    await user.click("#tabs [href='#exercises']");
    await user.reads(".notes", /^In your game you played g4\?\?/);
    await user.drag("b2", "b4");
    await user.reads(".notes", /^b4 loses 9\.1%/);
    await fitsTheScreen(user);
    await user.click("#another");
    await user.reads("#counts", /^1 to repeat/);
    await user.drag("e2", "e4");
    await user.reads("#heading", "White to move Right");
    await user.click("#origin");
    await user.reads(heading, "2. g4??");
  },

  // Settling changes values for as long as it runs, so no step after this one expects any.
  async "another move is tried, and the place is kept"(user) {
    await user.drag("d2", "d4");
    await user.reads("#moves button", "f3 | e5 | d4");
    await user.reads("#members .line", "2... exd4");
    await fitsTheScreen(user);
    assert.match(await exported(user, "#pgn"), /exd4/);
    await user.followsLink("#board-2.2");
    await user.click("#settle");
    await user.click("#return");
    await user.reads(heading, "2. g4??");
    await user.reads("#status", /^Settling 2\.d4/);
    await user.click("#pause");
    await user.reads("#status", "");
  },

  async "a repertoire is added as text"(user) {
    await user.click("#add");
    await user.tab.select("#purpose", "black");
    await user.tab.type("#pasted", "1. e4 c5");
    await fitsTheScreen(user);
    await user.click("#take");
    await user.reads(`${heading}, #moves button`, "Black to move | e4");
    await user.click("#solution");
    await user.reads(".notes", /^Your repertoire has c5/);
  },

  async "a pasted game is found by its side, removed and put back"(user) {
    await user.click("#tabs [href='#games']");
    await user.reads(blacks, /Di/);
    await user.tab.evaluate((text) => {
      document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData: { getData: () => text } }));
      window.confirm = () => true;
    }, '[White "Ann"] [Black "Ed"] [Opening "Blackmar-Diemer Gambit"] 1. d4 d5 2. e4 1-0');
    await user.reads("#report p, #found", "Pasted text: 1 new game. | 5 games");
    await user.tab.type("#query", "black");
    await user.reads(blacks, "Ann");
    await user.tab.type("#query", "mar");
    await user.reads(blacks, "Ed");
    await user.click("#discard");
    await user.reads("#report p, #found", "Removed 1 game. | 0 of 4 games");
    await user.click("#restore");
    await user.reads(blacks, "Ed");
  },

  async "a saved page has the list and the totals"(user) {
    await user.open("saved.html#totals");
    await user.click(".figure ::-p-text(As Black)");
    await user.reads(blacks, "Ann");
    await user.click("#rows a");
    await user.reads("#moves button", /^e4 \| d5 \| Qg4\?\?/);
    await fitsTheScreen(user);
  },
});

// live_test.go serves the board, writes the page, and runs this.
import assert from "node:assert/strict";
import { eventually, run, served } from "../browsertest/driver.js";

/** @import { User } from "../browsertest/driver.js" */

const markup = "</script><b>&";
const [line, current, names] = ["#moves button", "#moves [aria-current]", "#members tbody th"];

/**
 * Enters a text at once, as if it were pasted into the field.
 * @param {User} user
 * @param {string} text
 */
async function enter(user, text) {
  await user.tab.$eval("textarea", (field, text) => void (field.value = text), text);
  await user.click("#enter");
}

/**
 * @param {User} user
 * @param {string} fen
 */
async function setUp(user, fen) {
  await enter(user, fen);
  await user.reads("#fen", fen);
}

/**
 * Holds a key down for some repeats while the server is slow to answer orders, and returns how many were sent.
 * @param {User} user
 * @param {import("puppeteer-core").KeyInput} key
 * @param {number} repeats
 * @param {() => Promise<void>} meanwhile runs after the key is up, and before the first answer
 */
async function hold(user, key, repeats, meanwhile) {
  const network = await user.tab.evaluateHandle(() => {
    const { fetch } = window, network = { orders: 0, open: () => {} };
    const opened = new Promise((resolve) => (network.open = () => resolve(undefined)));
    window.fetch = async (path, request) => {
      if (request?.method === "POST") {
        network.orders++;
        await opened;
      }
      return fetch(path, request);
    };
    return network;
  });
  for (let i = 0; i < repeats; i++) await user.tab.keyboard.down(key);
  await user.tab.keyboard.up(key);
  await meanwhile();
  await network.evaluate(({ open }) => open());
  await eventually(async () => {
    await user.press("ArrowDown"); // This waits its turn behind all that the key has asked for.
    assert.ok(await user.tab.$("#panel:not([inert]) [aria-current]"));
  });
  await user.press("Escape");
  return network.evaluate(({ orders }) => orders);
}

await run({
  async "the members' lines grow, and they vote"(user) {
    await user.open(served[0]);
    await user.click("#new");
    await user.reads(line, "");
    await user.click("#follow");
    await user.reads("#title", markup);
    await user.reads(names, `stern | kind | ${markup}`);
    await user.reads("#members tbody:nth-of-type(2) td:nth-of-type(3)", /^([4-9]|\d\d+)$/);
    await user.reads(".decision", "The vote: e4");
    await user.reads("#words", /Best is 1\./);
    await user.needsNoSidewaysScroll();
    await user.needsNoSmallFingers();
  },

  async "moves are dragged, clicked and typed"(user) {
    await user.drag("e2", "e5");
    await user.drag("e2", "e4");
    await user.reads(line, "e4");
    await user.clickSquares("b8", "c7", "c5");
    await user.reads(line, "e4 | c5");
    await user.tab.keyboard.type("f4\nnc6\nKe3\n");
    await user.reads("#refusal", /^move "Ke3" is illegal/);
    await user.reads(line, "e4 | c5 | f4 | Nc6");
    await user.press("Escape", "ArrowLeft", "ArrowLeft");
    await user.reads(current, "c5");
  },

  async "a reload keeps the line and the search"(user) {
    await user.click("#settle");
    await user.reads("#status", /^Settling 1\.\.\.c5/);
    await user.press("ArrowLeft");
    await user.reads(current, "e4");
    await user.open(served[0]);
    await user.reads(line, "e4 | c5 | f4 | Nc6");
    await user.reads("#branches tbody th", /c5 you/);
    await user.click("#visit");
    await user.reads(current, "c5");
    await user.click("#pause");
    await user.reads("#status", "Paused");
    await user.press("Home");
    await user.reads(current, "");
    await user.click("#members tbody:nth-of-type(2) .move:nth-of-type(3)");
    await user.reads(line, "e4 | e5 | Nf3");
  },

  async "a line is looked through, and moves that are typed there go on from it"(user) {
    await user.press("Home", "ArrowDown", "ArrowRight");
    await user.reads("#panel [aria-current]", "d5");
    await user.reads(line, "e4 | e5 | Nf3");
    await user.tab.keyboard.type("c4\n");
    await user.reads(line, "d4 | d5 | c4");
  },

  async "the board keeps up with a held key, and stops with it"(user) {
    await user.click("#follow");
    await enter(user, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5");
    await user.reads(current, "b5");
    await user.press("Home");
    await user.reads("#panel:not([inert]) .decision", "The vote: e4");
    assert.equal(await hold(user, "ArrowRight", 9, async () => {
      await user.reads(current, "O-O");
      await user.tab.waitForSelector("#board [data-piece=wk][data-square=g1]");
    }), 2);
    await user.open(served[0]);
    await user.reads(current, "O-O");

    // Beyond the line's end each step is the tree's best move, which has to be asked for.
    await user.click("#new");
    await user.reads(`#branches tbody:first-of-type th, ${line}`, /^d4 [^|]*$/);
    assert.equal(await hold(user, "ArrowRight", 9, () => user.reads(line, "")), 1);
    await user.reads(line, "d4");
  },

  async "a large paste is imported, and one that is too large is refused at once"(user) {
    const pasteAfter = (/** @type {number} */ spaces) => user.tab.$eval("#text", (field, spaces) => {
      const paste = new Event("paste", { bubbles: true, cancelable: true });
      field.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => " ".repeat(spaces) + "1. d4 d5 2. c4" } }));
    }, spaces);
    await pasteAfter(2 ** 21);
    await user.reads(line, "d4 | d5 | c4");
    await pasteAfter(await user.tab.evaluate(() => Number(document.body.dataset.limit)));
    await user.reads("#refusal", /^That is more than \d+ MiB/);
    assert.equal(await user.tab.$eval("textarea", (field) => field.value), "");
  },

  async "a line is removed, and put back"(user) {
    await enter(user, "1. e4 c5 2. b4 cxb4");
    await user.reads(current, "cxb4");
    await user.press("ArrowLeft");
    await user.click("#remove");
    await user.reads(`#removed, ${line}`, "Removed 2.b4: 2 moves of yours. Undo | e4 | c5");
    await user.click("#undo");
    await user.reads(`#removed, ${line}`, "e4 | c5 | b4 | cxb4");
  },

  async "pawns promote, and kings castle"(user) {
    await setUp(user, "r3k3/7P/8/8/8/8/8/4K2R w Kq - 0 1");
    await user.drag("h7", "h8");
    await user.sees("#promotion [title=Queen]");
    await user.press("Escape");
    await user.clickSquares("h7", "h8");
    await user.click("#promotion [title=Knight]");
    await user.reads(line, "h8=N");
    await user.clickSquares("e8", "a8");
    await user.reads(line, "h8=N | O-O-O");
    await user.click("#flip");
    await user.drag("e1", "g1");
    await user.reads(line, "h8=N | O-O-O | O-O");
    await setUp(user, "k7/8/8/8/8/8/8/5KR1 w G - 0 1");
    await user.drag("f1", "g1");
    await user.reads(line, "O-O");
  },

  async "a PGN is taken whole, or refused and left in the field"(user) {
    await enter(user, `[White "${markup}"]\n\n1. f3 e5 2. g4 Qh4# 0-1`);
    await user.reads("#heading", "White to move Checkmate");
    const faulty = `1. d4\n${markup}`;
    await enter(user, faulty);
    await user.reads("#refusal", /^line 2: /);
    assert.equal(await user.tab.$eval("textarea", (field) => field.value), faulty);
    await user.needsNoSidewaysScroll();
  },

  async "an exported tree is browsed with no server"(user) {
    await user.open("tree.html");
    await user.reads(names, `stern | kind | ${markup}`);
    await user.reads("#words", /Best is 1\.d4/);
    await user.reads("#search, #entry", "");
    await user.drag("e2", "e4");
    await user.reads("#heading", "Black to move");
    await user.reads("#members tbody:first-of-type td:nth-of-type(2)", "-0.20");
    await user.press("ArrowRight");
    await user.reads("#words", "This page holds nothing about this position.");
    await user.press("Escape", "ArrowRight");
    await user.reads(line, "d4");
    await user.needsNoSidewaysScroll();
  },
});

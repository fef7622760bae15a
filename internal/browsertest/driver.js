// Gives a test script a user who reads, clicks and types in a real browser.
// browsertest.Run starts the script as: node SCRIPT BROWSER FOLDER-OF-PAGES [ADDRESS...]
import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const desktop = { width: 1280, height: 800 };
export const phone = { width: 360, height: 740 };

/** The least width and height of a button on a phone. */
const fingerPixels = 44;

/** How many milliseconds a busy machine may take to do what it should. */
const patience = 60_000;
/** How many milliseconds pass between two looks, which leaves the processor to the browser. */
const pause = 20;

const executablePath = process.argv[2];
export const isFirefox = path.basename(executablePath).startsWith("firefox");
/** The folder that has the pages and files of the test. */
export const folder = process.argv[3];
/** The addresses of the pages that the test serves. Such a page may ask for anything beneath its own. */
export const served = process.argv.slice(4);

/** A User finds things by CSS selector, and waits for what is expected to appear. */
export class User {
  /** @param {import("puppeteer-core").Page} tab */
  constructor(tab) {
    this.tab = tab;
  }

  /** @param {string} address a page's file name, with or without a fragment */
  async open(address) {
    await this.tab.goto("about:blank");
    await this.tab.goto(new URL(address, pathToFileURL(folder + path.sep)).href);
  }

  /** @param {import("puppeteer-core").KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.tab.keyboard.press(key);
  }

  /** Returns what Ctrl-V puts into a text field. */
  async paste() {
    const field = await this.tab.evaluateHandle(() => document.body.appendChild(document.createElement("textarea")));
    await field.focus();
    await this.tab.keyboard.down("Control");
    await this.press("v");
    await this.tab.keyboard.up("Control");
    return field.evaluate((element) => element.value);
  }

  /**
   * Scrolls to an element and clicks it. What covers it gets the click instead.
   * @param {string} selector
   */
  async click(selector) {
    await this.tab.mouse.click(...(await this.scrollTo(selector)));
  }

  /** @param {string[]} squares of the board, such as "e2" */
  async clickSquares(...squares) {
    for (const square of squares) await this.tab.mouse.click(...(await this.#middle(square)));
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async drag(from, to) {
    await this.tab.mouse.move(...(await this.#middle(from)));
    await this.tab.mouse.down();
    await this.tab.mouse.move(...(await this.#middle(to)), { steps: 3 });
    await this.tab.mouse.up();
  }

  /** @param {string} square */
  async #middle(square) {
    await this.tab.waitForSelector(`#board rect[data-square=${square}]`);
    return this.tab.$eval(`#board rect[data-square=${square}]`, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
    });
  }

  /**
   * Scrolls an element into view, and returns a point on it.
   * @param {string} selector
   * @param {number} across from 0 at its left edge to 1 at its right
   * @returns {Promise<[number, number]>}
   */
  async scrollTo(selector, across = 0.5) {
    await this.tab.waitForSelector(selector);
    return this.tab.$eval(selector, (element, across) => {
      element.scrollIntoView({ block: "center" });
      const box = element.getBoundingClientRect();
      return /** @type {[number, number]} */ ([box.left + across * box.width, box.top + box.height / 2]);
    }, across);
  }

  /**
   * Waits until the text that shows in some elements, joined by " | ", is as wanted.
   * @param {string} selector
   * @param {string | RegExp} want
   */
  async reads(selector, want) {
    await eventually(async () => {
      const text = await this.tab.$$eval(selector, (elements) => elements
        .filter((element) => element.checkVisibility())
        .map((element) => (element instanceof HTMLElement ? element.innerText : element.textContent ?? "").replace(/\s+/g, " ").trim())
        .join(" | "));
      if (want instanceof RegExp) assert.match(text, want);
      else assert.equal(text, want);
    });
  }

  /**
   * Waits until an element lies wholly within the window, with nothing over its middle.
   * @param {string} selector
   */
  async sees(selector) {
    await eventually(async () => assert.ok(await this.tab.$eval(selector, (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const inside = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
      return inside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    }), `${selector} is out of sight`));
  }

  /** Checks, on a phone, that a finger can hit all that can be pressed. */
  async needsNoSmallFingers() {
    if (this.tab.viewport()?.width !== phone.width) return;
    assert.deepEqual(await this.tab.$$eval("a, button, input, select, summary, textarea", (elements, least) => elements
      .filter((element) => element.checkVisibility() && Math.min(element.offsetWidth, element.offsetHeight) < least)
      .map((element) => element.id || element.textContent), fingerPixels), []);
  }

  /**
   * Waits until the address ends as wanted, and opens it afresh, as one does who is sent the link.
   * @param {string} fragment
   */
  async followsLink(fragment) {
    await eventually(async () => assert.equal(await this.tab.evaluate(() => location.hash), fragment));
    await this.open(await this.tab.evaluate(() => location.href));
  }

  /** Checks that neither the page nor any part of it scrolls sideways. */
  async needsNoSidewaysScroll() {
    assert.deepEqual(await this.tab.$$eval("*", (elements) => elements
      .filter((element) => element === document.documentElement || getComputedStyle(element).overflowX === "auto")
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => `${element.localName}#${element.id}`)), []);
  }
}

/**
 * Repeats a check until it passes, or patience ends.
 * @param {() => Promise<void>} check
 */
export async function eventually(check) {
  for (const end = Date.now() + patience; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
      await setTimeout(pause);
    }
  }
}

/**
 * Runs each scenario at each size, up to the first that fails. One that opens no page goes on where
 * the last ended. An error in a page or its console is a failure, and so is a request for anything but the page.
 * @param {Record<string, (user: User) => Promise<void>>} scenarios
 */
export async function run(scenarios) {
  const browser = await launch();
  try {
    const tab = await browser.newPage();
    tab.setDefaultTimeout(patience);
    /** @type {unknown[]} */
    const complaints = [];
    tab.on("pageerror", (error) => complaints.push(error));
    tab.on("console", (message) => ["error", "warn"].includes(message.type()) && complaints.push(message.text()));
    tab.on("request", (request) => request.isNavigationRequest() || ["data:", "blob:", ...served].some((start) => request.url().startsWith(start)) || complaints.push(request.url()));
    for (const size of [desktop, phone]) {
      await tab.setViewport(size);
      for (const [name, scenario] of Object.entries(scenarios)) {
        console.log(`${size.width}×${size.height}: ${name}`);
        try {
          await scenario(new User(tab));
        } finally {
          assert.deepEqual(complaints, []);
        }
      }
    }
  } finally {
    await browser.close();
  }
}

function launch() {
  if (isFirefox) {
    return puppeteer.launch({ browser: "firefox", executablePath, timeout: patience });
  }
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox"); // Chromium does not start as root otherwise.
  return puppeteer.launch({ executablePath, args, pipe: true, timeout: patience });
}

// browser_test.go writes the pages, and runs this.
import assert from "node:assert/strict";
import { run } from "../../browsertest/driver.js";

await run({
  async "a match opens with its conclusion"(user) {
    await user.open("match.html");
    await user.reads(".conclusion", /^duo is stronger than solo, by about 56 Elo/);
    await user.sees(".conclusion");
    await user.reads("tr", /^Elo \+55\.6 \(95%: \+28\.3 to \+83\.6\) for duo \|/);
    await user.needsNoSidewaysScroll();
    await user.scrollTo("figure:last-child");
    await user.sees("figure:last-child");
  },

  async "the charts' labels are large enough, whole and apart"(user) {
    const labels = await user.tab.$$eval("svg text", (texts) => texts.map((text) => {
      const { left, top, right, bottom } = text.getBoundingClientRect();
      return { words: text.textContent, left, top, right, bottom, inside: left >= 0 && right <= innerWidth };
    }));
    assert.ok(labels.length > 10);
    for (const a of labels) {
      assert.ok(a.inside && a.bottom - a.top >= 14, `${a.words} is cut off or small`);
      const covered = labels.find((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
      assert.equal(covered?.words, undefined, `${a.words} is covered`);
    }
  },

  async "a wide cross-table fits, and names stay text"(user) {
    await user.open("gauntlet.html");
    await user.reads("table:first-of-type td:last-child", "+17 [-108, +148] (5/11/4)");
    await user.reads(".conclusion", /^Neither duo nor <b>one<\/b> is proven stronger/);
    await user.needsNoSidewaysScroll();
  },
});

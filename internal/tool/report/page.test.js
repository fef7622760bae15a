// browser_test.go writes the pages, and runs this.
import { run } from "../../browsertest/driver.js";

await run({
  async "a match opens with its conclusion"(user) {
    await user.open("match.html");
    await user.reads(".conclusion", "duo is stronger than solo, by about 56 Elo.");
    await user.sees(".conclusion");
    await user.reads("tr", /^Elo \+55\.6 \(95%: \+28\.3 to \+83\.6\) \|/);
    await user.needsNoSidewaysScroll();
    await user.scrollTo("figure:last-child");
    await user.sees("figure:last-child");
  },

  async "a wide cross-table fits, and names stay text"(user) {
    await user.open("gauntlet.html");
    await user.reads("table:first-of-type td:last-child", "+17 [-108, +148] (5/11/4)");
    await user.reads(".conclusion", /^Neither duo nor <b>one<\/b> is proven stronger/);
    await user.needsNoSidewaysScroll();
  },
});

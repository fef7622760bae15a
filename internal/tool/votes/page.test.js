// votes_test.go writes the page, and runs this.
import { run } from "../../browsertest/driver.js";

await run({
  async "the wide tables fit, and names stay text"(user) {
    await user.open("votes.html");
    await user.reads("h1", "Votes | Replay | Judge");
    await user.reads(".conclusion", /^In 3 votes, the members differed on 2 /);
    await user.reads("th[scope=row]", /<b>.*x<\/b>/);
    await user.needsNoSidewaysScroll();
  },
});

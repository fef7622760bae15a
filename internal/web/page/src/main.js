// Starts the page with the sources of the kind of page that the Go side named.
import { App } from "./app.js";
import { application } from "./application.js";
import { Server } from "./server.js";
import { HeldShelf } from "./shelf.js";
import { Games } from "./sources/games.js";
import { Live } from "./sources/live.js";
import { Review } from "./sources/review.js";
import { Stored } from "./sources/stored.js";
import { Totals } from "./sources/totals.js";

/** @import { Source } from "./app.js" */

/**
 * A saved review has a list and totals only if Go has given it contents.
 * @param {App} app
 * @returns {Record<string, Source>}
 */
function savedReview(app) {
  const shelf = new HeldShelf(app), review = new Review(app, shelf);
  if (!shelf.contents) return { review };
  const games = new Games(shelf);
  return { review, games, totals: new Totals(app, shelf, games) };
}

/** @type {Record<string, (app: App) => Record<string, Source>>} */
const pages = {
  review: savedReview,
  stored: (app) => ({ stored: new Stored(app) }),
  live: (app) => ({ live: new Live(app, new Server()) }),
  app: application,
};

const app = new App();
app.start(pages[document.body.dataset.source ?? ""](app));

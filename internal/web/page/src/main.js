// Starts the page with the source that the Go side named.
import { App } from "./app.js";
import { Live } from "./sources/live.js";
import { Review } from "./sources/review.js";
import { Stored } from "./sources/stored.js";

/** @type {Record<string, new (app: App) => import("./app.js").Source>} */
const sources = { review: Review, stored: Stored, live: Live };

const app = new App(), view = document.body.dataset.view ?? "";
app.use(view, new sources[view](app));

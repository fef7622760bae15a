// Starts the page of a finished analysis, whose games lie in the page itself.
import { bind, gameControls } from "./controls.js";
import { clamp } from "./cursor.js";
import { unpack } from "./data.js";
import { byId } from "./dom.js";
import { Viewer } from "./viewer.js";

/** How many milliseconds the address lags. Browsers refuse to change it as often as a held key repeats. */
const addressDelay = 150;

const games = [...document.querySelectorAll("script.game")];
const titles = games.map((game) => game.getAttribute("data-title") ?? "");
const menu = /** @type {HTMLSelectElement} */ (byId("games"));

/** @type {Promise<unknown>} */
let busy = Promise.resolve();
let shown = -1;
let addressTimer = 0;

const viewer = new Viewer(({ index }) => {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => history.replaceState(null, "", `#${shown + 1}.${index}`), addressDelay);
});

/**
 * Runs what the user asks for in order, so that a key pressed while a game is unpacked applies to that game.
 * @param {() => unknown} act
 */
function perform(act) {
  busy = busy.then(act).catch(reportError);
}

/**
 * @param {number} number from 0
 * @param {number} index
 */
async function openGame(number, index = 0) {
  number = clamp(number, games);
  /** @type {import("./data.js").Game} */
  const game = await unpack(games[number].textContent ?? "");
  menu.selectedIndex = shown = number;
  document.title = `${titles[number]} – Quorum`;
  viewer.open(game, index);
}

/** Opens the game and position that the address names, as in "#3.24". */
function followAddress() {
  const [, game = 1, index = 0] = location.hash.match(/^#(\d+)\.(\d+)$/) ?? [];
  perform(() => openGame(Number(game) - 1, Number(index)));
}

if (games.length > 0) {
  for (const title of titles) menu.add(new Option(title));
  menu.addEventListener("change", () => {
    const chosen = menu.selectedIndex;
    perform(() => openGame(chosen));
  });
  bind([
    ...gameControls(viewer),
    { key: "n", act: () => shown + 1 < games.length && openGame(shown + 1) },
    { key: "p", act: () => shown > 0 && openGame(shown - 1) },
  ], perform);
  addEventListener("hashchange", followAddress);
  followAddress();
} else {
  byId("main").hidden = menu.hidden = true;
}

// Starts the page of a tree, which either lies in the page itself or grows in the quorum that serves it.
import { bind, copyFEN } from "../controls.js";
import { unpack } from "../data.js";
import { byId } from "../dom.js";
import { fenOf } from "./data.js";
import { Display } from "./display.js";
import { bindEntry } from "./entry.js";
import { Server } from "./server.js";
import { Stored } from "./stored.js";

/** @import { Control } from "../controls.js" */
/** @import { Source, View } from "./data.js" */

/** How many milliseconds pass between two looks at a live tree. */
const refreshDelay = 250;

/** @type {Source} */
let source;
/** @type {View} */
let view;
/** @type {Promise<unknown>} */
let busy = Promise.resolve();
/** How many of the user's requests are under way. */
let pending = 0;
/** A button that is replaced while it is pressed is never clicked, so nothing is refreshed meanwhile. */
let pressing = false;

const display = new Display({
  go: (ply) => perform(() => source.go(ply)),
  follow: (from, steps) => perform(() => source.follow(from, steps)),
  play: (from, move) => perform(() => source.play(from, move)),
});

/**
 * Runs what the user asks for in order, shows the view that it returns, if any, and reports whether it was done.
 * @param {() => unknown} act
 */
function perform(act) {
  pending++;
  const done = busy.then(async () => {
    const next = /** @type {View | undefined} */ (await act());
    if (!next) return true;
    display.show((view = next));
    const refusal = document.getElementById("refusal");
    if (refusal) Object.assign(refusal, { textContent: next.refusal ?? "", hidden: !next.refusal });
    return !next.refusal;
  }).finally(() => pending--);
  busy = done.catch(reportError);
  return done;
}

function refresh() {
  busy = busy.then(async () => {
    const next = await source.read();
    if (pending === 0 && !pressing) display.show((view = next));
  }).catch(reportError).finally(() => setTimeout(refresh, refreshDelay));
}

const playBest = () => source.follow(fenOf(view), view.node.moves?.[0].steps?.slice(0, 1) ?? []);

/** @type {Control[]} */
const controls = [
  { key: "home", button: "first", act: () => source.go(0) },
  { key: "arrowleft", button: "previous", act: () => source.go(view.ply - 1) },
  { key: "arrowright", shift: true, act: playBest },
  { key: "arrowright", button: "next", act: () => (view.steps?.[view.ply] ? source.go(view.ply + 1) : playBest()) },
  { key: "end", button: "last", act: () => source.go(Infinity) },
  { button: "flip", act: () => display.board.flip() },
  { button: "copy", act: copyFEN },
];

/** @param {Element} holder */
async function openStored(holder) {
  const stored = (source = new Stored(await unpack(holder.textContent ?? "")));
  bind([...controls, { key: "escape", button: "back", act: () => stored.toRoot() }], perform);
  return stored.read();
}

function openServer() {
  const server = (source = new Server(Number(byId("entry").dataset.limit)));
  const orders = ["new", "settle", "visit", "follow", "pause"].map((order) => ({ button: order, act: () => server.tell(order) }));
  bind([...controls, ...orders], perform);
  bindEntry((text) => perform(() => server.tell("enter", { text })));
  addEventListener("pointerdown", ({ target }) => (pressing = target instanceof Element && target.closest("button") !== null));
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, () => (pressing = false));
  setTimeout(refresh, refreshDelay);
  return server.read();
}

const holder = document.getElementById("tree");
perform(() => (holder ? openStored(holder) : openServer()));

// Text from games and engines reaches the page only through these, as text nodes and attributes.

/** @typedef {Record<string, string | number | false | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Makes an element. Attributes and children that are false or undefined are left out.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {() => void} onClick
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function button(onClick, attributes, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Writes a number of things, as "1 game" or "2 games".
 * @param {number} number
 * @param {string} thing
 */
export const count = (number, thing) => `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;

/** @type {Map<string, string>} What each part was last drawn from, as JSON. */
const drawn = new Map();

/**
 * Draws a part again if its content has changed, and reports whether it had. The keyboard's focus keeps its place.
 * @param {string} id
 * @param {unknown} content is all that make reads
 * @param {() => Child[]} make
 */
export function draw(id, content, make) {
  const part = byId(id), json = JSON.stringify(content);
  if (drawn.get(id) === json) return false;
  drawn.set(id, json);
  const stops = () => [...part.querySelectorAll("button"), ...part.querySelectorAll("a")].filter((stop) => stop.tabIndex === 0);
  const focused = stops().findIndex((stop) => stop === document.activeElement);
  part.replaceChildren();
  fill(part, {}, make());
  stops()[focused]?.focus({ preventScroll: true });
  return true;
}

/**
 * Draws a part, and hides the section around it if it is empty.
 * @type {(...parameters: Parameters<typeof draw>) => void}
 */
export function drawSection(id, content, make) {
  draw(id, content, make);
  byId(id).closest("section")?.toggleAttribute("hidden", !byId(id).hasChildNodes());
}

/**
 * Sets a part's text. The same text is left alone, so that it stays selected.
 * @param {string} id
 */
export const write = (id, text = "") => draw(id, text, () => [text || undefined]);

/**
 * Makes one element within a container the current one, or none, and reports whether that is a change.
 * The keyboard's focus follows if it was on the last.
 * @param {HTMLElement} container
 * @param {HTMLElement | undefined} element
 */
export function setCurrent(container, element) {
  const last = container.querySelector("[aria-current]");
  if (last === (element ?? null)) return false;
  last?.removeAttribute("aria-current");
  element?.setAttribute("aria-current", "step");
  if (last === document.activeElement) element?.focus({ preventScroll: true });
  return true;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

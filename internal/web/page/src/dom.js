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
 * Makes one element within a container the current one, or none. The keyboard's focus follows if
 * it was on the last.
 * @param {HTMLElement} container
 * @param {HTMLElement | undefined} element
 */
export function setCurrent(container, element) {
  const last = container.querySelector("[aria-current]");
  last?.removeAttribute("aria-current");
  element?.setAttribute("aria-current", "step");
  if (last === document.activeElement) element?.focus({ preventScroll: true });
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

// None is the red, orange or yellow of a mark, or the green of a better move.
const palette = ["#1f7fc4", "#cc79a7", "#12a5a0", "#7a5cc8", "#a0622d", "#56b4e9", "#8a8a00", "#7d8796"];

/** @type {string[]} */
const members = [];

/**
 * Returns a member's colour, the same in every game.
 * @param {string} name
 */
export function memberColour(name) {
  if (!members.includes(name)) members.push(name);
  return palette[members.indexOf(name) % palette.length];
}

/**
 * Returns one of the style sheet's colours, for a canvas.
 * @param {string} name
 */
export function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/**
 * Returns the colour of a line's stripe and arrows.
 * @param {import("./data.js").Line} line
 */
export function lineColour({ name, member, tone = "quiet" }) {
  return member ? memberColour(name) : `var(--${tone})`;
}

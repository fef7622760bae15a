// Text from games and engines reaches the page only through these, as text nodes and attributes.

const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS(byId("board").namespaceURI, tag), attributes, children);

// Colours that people with the common colour deficiencies can tell apart.
const palette = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5cc8", "#8a8a00"];
const members = [];

// tint returns the style that gives an element a member's colour, the same in every game.
function tint(name) {
  if (!members.includes(name)) members.push(name);
  return `--member: ${palette[members.indexOf(name) % palette.length]}`;
}

// Text only ever enters the page as text nodes and attribute values, never as markup.

const game = JSON.parse(document.getElementById("data").textContent);
const UNSEEN = "?";

const byId = (id) => document.getElementById(id);
const cardsIn = (text) => (text ? text.split(" ") : []);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const turnName = (turn) => (turn ? `Turn ${turn}` : "The deal");
const spoken = (card) => (card === UNSEEN ? "Unseen card" : `${game.species[card[0]]} ${card[1]}`);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function tree(letter, x, y, size) {
  return svg("use", { href: `#tree-${letter}`, class: letter, x, y, width: size, height: size });
}

function speciesLabel(letter, text = game.species[letter]) {
  const icon = svg("svg", { viewBox: "0 0 48 48", "aria-hidden": true }, tree(letter, 0, 0, 48));
  return html("span", { class: "species" }, icon, text);
}

// A right-to-left name must not reorder what stands beside it.
const nameOf = (seat) => html("bdi", {}, game.seats[seat].name);

function swatch(seat) {
  const sample = svg("path", { class: `line seat-${seat + 1}`, d: "M0 4h26" });
  return svg("svg", { class: "swatch", "aria-hidden": true }, sample);
}

function seatsHeading(corner) {
  const names = game.seats.map((_, seat) => nameOf(seat));
  const cells = [corner, ...names].map((text) => html("th", { scope: "col" }, text));
  return html("thead", {}, html("tr", {}, cells));
}

function tableRow(heading, cells, attributes = {}) {
  return html("tr", attributes, html("th", { scope: "row" }, heading), cells);
}

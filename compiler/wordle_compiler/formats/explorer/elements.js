// The pieces that the views are made of. Text only ever enters the page as text nodes.

const COLOUR_NAMES = { B: "grey", Y: "yellow", G: "green" };

const byId = (id) => document.getElementById(id);
const number = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, ",");
const count = (value, noun, plural = `${noun}s`) => `${number(value)} ${value === 1 ? noun : plural}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Replace the children of an element with a list of any length. */
function fill(id, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  byId(id).replaceChildren(fragment);
}

const paragraph = (text, className = "") => element("p", { className }, text);
const wordList = (words) => element("p", { className: "words", dir: "auto" }, words.join(" "));

/** A guess as a row of tiles, which runs the way its alphabet does. */
function tiles(guess, colours, size = "") {
  const letters = facesOf(guess).map((letter, at) =>
    element("span", { className: `tile ${colours[at]}` }, letter));
  const ariaLabel = `${guess}: ${[...colours].map((colour) => COLOUR_NAMES[colour]).join(", ")}`;
  return element("div", { className: `row ${size}`, dir: "auto", role: "img", ariaLabel }, ...letters);
}

function wordsLeft(position) {
  const others = position.others ? ` and ${count(position.others, "other allowed word")}` : "";
  return position.answers ? count(position.answers, "answer") + others : count(position.others, "unlisted word");
}

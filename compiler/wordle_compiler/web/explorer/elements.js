// The pieces that the views are made of. Text only ever enters the page as text nodes.

import { InputError, attempt, counted, sentence } from "../solver/errors.js";
import { game } from "./data.js";

export const COLOUR_NAMES = { B: "grey", Y: "yellow", G: "green" };
const LARGEST_FILE_MB = 4;

export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString("en");
export const guesses = (value) => counted(value, "guess", "guesses");
export const percent = (share) => `${share > 0 && share < 0.01 ? "<1" : share < 1 && share > 0.99 ? ">99" : Math.round(100 * share)}%`;
export const dayName = (date, options = { day: "numeric", month: "long", year: "numeric" }) =>
  new Date(`${date}T12:00`).toLocaleDateString("en-GB", options);

/** A child that is false, null or undefined is left out. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(isShown));
  return made;
}

const isShown = (child) => child !== false && child !== null && child !== undefined;

/** Set one property of several elements, from its values by their ids. */
export const setEach = (property, values) => Object.entries(values).forEach(([id, value]) => (byId(id)[property] = value));

/** Draw the page again, because there is something new to show. */
export const changed = () => dispatchEvent(new Event("changed"));

/** Give an element these children. A child that has not changed stays, so that a tap which has begun on it still lands, and the focus stays on its id. */
export function fill(id, children) {
  const [parent, focused] = [byId(id), document.activeElement?.id];
  const wanted = children.filter(isShown).map((child) => (child instanceof Node ? child : new Text(child)));
  const present = [...parent.childNodes];
  for (const [at, child] of wanted.entries()) {
    if (!present[at]) parent.append(child);
    else if (!present[at].isEqualNode(child)) present[at].replaceWith(child);
  }
  for (const spare of present.slice(wanted.length)) spare.remove();
  if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
}

export const heading = (...text) => element("h2", {}, ...text);
export const paragraph = (...text) => element("p", {}, ...text);
export const smallPrint = (...text) => element("p", { className: "quiet" }, ...text);
export const alarm = (...text) => element("p", { className: "alarm" }, ...text);
/** Why the player's input was refused, or nothing if there is no `fault`. */
export const refusal = (fault, ...more) => Boolean(fault) && alarm(sentence(fault), ...more);
export const busy = (text) => element("p", { className: "busy" }, text);
export const link = (href, text) => element("a", { className: "link", href }, text);
export const textButton = (text, onclick) => element("button", { className: "link", onclick }, text);

/** A word of the game within an English sentence, whose order it must not disturb if it runs from the right. */
export const named = (word) => element("bdi", { className: "word" }, word);
/** A slur with only its first letter. The tree reaches every allowed word, so lists of its guesses hold some. */
export const masked = (word) => (game.isNeverSuggested(word) ? word[0].padEnd(word.length, "•") : word);
export const wordList = (words) => element("p", { className: "words", dir: game.direction }, words.join(" "));

/** A guess as a row of tiles, which runs the way its alphabet does. */
export function tiles(guess, colours, size = "") {
  const letters = game.facesOf(guess).map((letter, at) => element("span", { className: `tile ${colours[at]}` }, letter));
  const ariaLabel = `${guess}: ${[...colours].map((colour) => COLOUR_NAMES[colour]).join(", ")}`;
  return element("span", { className: `row ${size}`, dir: game.direction, role: "img", ariaLabel }, ...letters);
}

/** The names of the long lists that the player has asked to see whole. */
const opened = new Set();

/** The `most` first items of a list as `draw` shows them, and a button for the rest. */
export function firstOf(name, items, most, draw) {
  if (items.length <= most || opened.has(name)) return draw(items);
  const onclick = () => opened.add(name) && changed();
  return [...draw(items.slice(0, most)), element("button", { className: "link", name, onclick }, `Show all ${number(items.length)}`)];
}

/** Pairs of a label and a value, for a `dl`. */
export const figures = (pairs) =>
  pairs.map(([label, value]) => element("div", {}, element("dt", {}, label), element("dd", {}, value)));

/** A chart of bars, each given as its label, its size, and whether it stands for lost games. */
export function bars(entries) {
  const tallest = Math.max(1, ...entries.map(([, size]) => size));
  return entries.map(([label, size, isLost]) => {
    const bar = element("span", { className: isLost ? "bar lost" : "bar" });
    bar.style.width = `${(70 * size) / tallest}%`;
    return element("div", { className: "bar-line" }, element("b", {}, label), bar, number(size));
  });
}

/** Show under a control what its work returns, or why the player's input was refused. */
export function report(id, work) {
  const { value = [], fault } = attempt(work);
  fill(id, [...value, refusal(fault, " Nothing was changed.")]);
  byId(id).scrollIntoView({ block: "nearest" });
}

/** A handler for a file picker, which reports what `use` makes of the file's text. It empties the picker, so that the same file can be picked again. */
export const withPickedText = (id, use) => async ({ target: picker }) => {
  const bytes = new Uint8Array(await picker.files[0].slice(0, LARGEST_FILE_MB * 2 ** 20 + 1).arrayBuffer());
  picker.value = "";
  report(id, () => {
    if (bytes.length > LARGEST_FILE_MB * 2 ** 20) throw new InputError(`the file is larger than the limit of ${LARGEST_FILE_MB} MB`);
    const text = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
    if (text.includes("\0") || /^(\{\\rtf|%PDF)/.test(text)) throw new InputError("the file is not plain text: save it as text, in UTF-8");
    return use(text);
  });
};

const notices = new Map();

export const notice = (content, onclick) =>
  element("div", { className: "notice" }, element("p", {}, ...content), element("button", { className: "close", ariaLabel: "Close this notice", onclick }, "×"));

/** Show a notice at the top of every view, in place of any other on its topic, until the player closes it. */
export function notify(topic, ...content) {
  notices.get(topic)?.remove();
  notices.set(topic, byId("notices").appendChild(notice(content, () => notices.get(topic).remove())));
}

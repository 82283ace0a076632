// The pieces that the views are made of. Text only ever enters the page as text nodes.

import { InputError, counted, sentence } from "../solver/errors.js";
import { direction, game } from "./data.js";

export const COLOUR_NAMES = { B: "grey", Y: "yellow", G: "green" };
const LARGEST_FILE_MB = 4;

export const byId = (id) => document.getElementById(id);
export const number = (value) => value.toLocaleString("en");
export const count = counted;
export const guesses = (value) => count(value, "guess", "guesses");
export const percent = (share) => `${share > 0 && share < 0.01 ? "<1" : share < 1 && share > 0.99 ? ">99" : Math.round(100 * share)}%`;
export const dayName = (date, options = { day: "numeric", month: "long", year: "numeric" }) =>
  new Date(`${date}T12:00`).toLocaleDateString("en-GB", options);

/** A child that is false, null or undefined is left out. Properties such as `ariaLabel` become attributes. */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (/^(aria|role)/.test(name)) made.setAttribute(name.toLowerCase().replace("aria", "aria-"), value);
    else made[name] = value;
  }
  made.append(...children.filter(isShown));
  return made;
}

const isShown = (child) => child !== false && child !== null && child !== undefined;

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
export const busy = (text) => element("p", { className: "busy" }, text);
export const link = (href, text) => element("a", { className: "link", href }, text);
export const textButton = (text, onclick) => element("button", { className: "link", onclick }, text);

/** A word of the game within an English sentence, whose order it must not disturb if it runs from the right. */
export const named = (word) => element("bdi", { className: "word" }, word);
/** A slur with only its first letter. The tree reaches every allowed word, so lists of its guesses hold some. */
export const masked = (word) => (game.isNeverSuggested(word) ? word[0].padEnd(word.length, "•") : word);
export const wordList = (words) => element("p", { className: "words", dir: direction }, words.join(" "));

/** A guess as a row of tiles, which runs the way its alphabet does. */
export function tiles(guess, colours, size = "") {
  const letters = game.facesOf(guess).map((letter, at) => element("span", { className: `tile ${colours[at]}` }, letter));
  const ariaLabel = `${guess}: ${[...colours].map((colour) => COLOUR_NAMES[colour]).join(", ")}`;
  return element("span", { className: `row ${size}`, dir: direction, role: "img", ariaLabel }, ...letters);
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

/** The message of a fault in what the player gave. Any other error is a bug, and is thrown again. */
export function messageOf(error) {
  if (!(error instanceof InputError)) throw error;
  return sentence(error.message);
}

/** Show under a control what its work returns, or why the player's input was refused. */
export async function report(id, work) {
  try {
    fill(id, await work());
  } catch (error) {
    fill(id, [alarm(messageOf(error), " Nothing was changed.")]);
  }
  byId(id).scrollIntoView({ block: "nearest" });
}

/** The text of the file that was picked. The picker is emptied, so that the same file can be picked again. */
export async function pickedText(picker) {
  const [file] = picker.files;
  picker.value = "";
  if (file.size > LARGEST_FILE_MB * 2 ** 20) throw new InputError(`the file is larger than the limit of ${LARGEST_FILE_MB} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
  if (text.includes("\0") || /^(\{\\rtf|%PDF)/.test(text)) throw new InputError("the file is not plain text: save it as text, in UTF-8");
  return text;
}

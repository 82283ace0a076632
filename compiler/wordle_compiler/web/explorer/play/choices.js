// The help under the board: ranked guesses and the words left, or hints.

import { sentence } from "../../solver/errors.js";
import { alarm, aside, byId, count, element, fill, heading, named, number, paragraph, percent, textButton, wordList } from "../elements.js";
import { phase, state } from "../state/saved.js";
import { setting } from "../state/settings.js";
import { changed } from "../state/storage.js";
import { openWord, pick } from "./entry.js";
import { advice, gameToday, hintsGiven } from "./help.js";

const WORDS_SHOWN = 30;
/** The lists that the player has asked to see whole, by their headings. */
const opened = new Set();

export function showHelp() {
  const hints = setting("hintsOnly") && phase() === "open" ? hintsGiven() : [];
  const isBusy = advice() === undefined || hints.includes(undefined);
  byId("busy").hidden = !isBusy;
  byId("game").setAttribute("aria-busy", isBusy);
  fill("choices", advice()?.results && !advice().isFirst ? choices(advice()) : []);
  fill("hints-given", hints.filter(Boolean).map(hintCard).reverse());
  fill("left", !setting("hintsOnly") && phase() === "open" && state().rows.length ? wordsLeft() : []);
}

const hintCard = ({ level, text, fault }) =>
  (fault ? alarm(sentence(fault)) : element("p", { className: "hint" }, element("b", {}, `Hint ${level}. `), text));

function choices({ results, proven }) {
  const { rows, avoid } = state();
  const chips = results.map(({ word, expected, lost, canWin }) => element("button", {
    id: `choice-${word}`,
    className: canWin ? "can-win" : "",
    ariaPressed: word === openWord(),
    onclick: () => pick(word),
  }, named(word), element("small", {}, lost > 0 ? `${percent(lost)} lost` : (rows.length + expected).toFixed(2))));
  const key = [
    results.some(({ lost }) => !lost) && "Under each guess is the number of guesses that the whole game takes with it, on average.",
    results.some(({ lost }) => lost > 0) && "A percentage is the chance of losing.",
    results.some(({ canWin }) => canWin) && "A dot marks a guess that may be the answer.",
    !proven && "The order is not proven.",
    avoid.length > 0 && `You passed over ${avoid.join(", ")}.`,
  ];
  return [element("div", { className: "chips", role: "group", ariaLabel: "Guesses, best first" }, ...chips), aside(key.filter(Boolean).join(" "))];
}

function wordsLeft() {
  const today = gameToday();
  const { answers, others } = today.wordsLeft(state().rows);
  const chances = today.isWeighted && answers.length > 1 ? today.chances(answers) : [];
  const listed = answers.length
    ? wordGroup(`${count(answers.length, "answer")} left`, answers.map((word, at) => (chances.length ? `${word}\u202f${percent(chances[at])}` : word)))
    : [paragraph("No listed answer fits, so play goes on among the other allowed words.")];
  const title = answers.length ? count(others.length, "other allowed word") : `${count(others.length, "word")} left`;
  return [...listed, ...(others.length ? wordGroup(title, others) : [])];
}

function wordGroup(title, words) {
  if (words.length <= WORDS_SHOWN || opened.has(title)) return [heading(title), wordList(words)];
  const more = textButton(`Show all ${number(words.length)}`, () => {
    opened.add(title);
    changed();
  });
  return [heading(title), wordList(words.slice(0, WORDS_SHOWN)), more];
}

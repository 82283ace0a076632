// The help under the board: ranked guesses and the words left, or hints.

import { sentence } from "../../solver/errors.js";
import { reasonFor } from "../../solver/reasons.js";
import { alarm, smallPrint, byId, count, element, fill, heading, named, number, paragraph, percent, textButton, wordList } from "../elements.js";
import { phase, state } from "../state/saved.js";
import { setting } from "../state/settings.js";
import { changed } from "../state/storage.js";
import { openWord, pick } from "./input.js";
import { advice, gameToday, hintsGiven } from "./help.js";

const WORDS_SHOWN = 30;
/** The lists that the player has asked to see whole, by their headings. */
const opened = new Set();

export function showHelp() {
  const hints = setting("hintsOnly") && phase() === "open" ? hintsGiven() : [];
  const isBusy = advice() === undefined || hints.includes(undefined);
  byId("busy").hidden = !isBusy;
  byId("game").setAttribute("aria-busy", isBusy);
  fill("choices", advice()?.results ? (advice().isFirst ? firstReason(advice()) : choices(advice())) : []);
  fill("hints-given", hints.filter(Boolean).map(hintCard).reverse());
  fill("left", !setting("hintsOnly") && phase() === "open" && state().rows.length ? wordsLeft() : []);
}

const hintCard = ({ level, text, fault }) =>
  (fault ? alarm(sentence(fault)) : element("p", { className: "hint" }, element("b", {}, `Hint ${level}. `), text));

function choices({ results, proven, candidates, safety, isPlanned }) {
  const { rows, avoid } = state();
  const chips = results.map(({ word, expected, lost, canWin }) => element("button", {
    id: `choice-${word}`,
    className: canWin ? "can-win" : "",
    ariaPressed: word === openWord(),
    onclick: () => pick(word),
  }, named(word), element("small", {}, lost > 0 ? `${percent(lost)} risk` : (rows.length + expected).toFixed(2))));
  const key = [
    results.some(({ lost }) => !lost) && "Under each word is how many guesses your whole game will take, on average, if you play it and then follow the advice.",
    isPlanned && !safety && results.some(({ expected }) => expected < results[0].expected) && "The first word keeps to your opener or the tree, though another is quicker.",
    results.some(({ lost }) => lost > 0) && "A risk is your chance of losing the game.",
    results.some(({ canWin }) => canWin) && "A dot marks a word that may be the answer.",
    !proven && !isPlanned && `The search was cut short, so it may have missed a ${results[0].lost > 0 ? "safer" : "better"} word.`,
    avoid.length > 0 && `You passed over ${avoid.join(", ")}.`,
  ];
  // The price that is named is the gap between the figures shown, which also counts the tree's later safe guesses.
  const price = safety && Math.max(safety, ...results.map(({ expected }) => results[0].expected - expected));
  const chosen = results.find(({ word }) => word === openWord()) ?? results[0];
  return [
    element("div", { className: "chips", role: "group", ariaLabel: "Guesses, the advice first" }, ...chips),
    reason(chosen.word, candidates, chosen === results[0] ? price : 0),
    smallPrint(key.filter(Boolean).join(" ")),
  ];
}

const reason = (word, candidates, safety) => element("p", { id: "reason" }, "Why? ", reasonFor(gameToday(), state().rows, word, candidates, safety));
const firstReason = ({ results }) => [reason(results[0].word, gameToday().answers)];

function wordsLeft() {
  const today = gameToday();
  const [answers, others] = Object.values(today.wordsLeft(state().rows)).map((words) => words.filter((word) => !state().avoid.includes(word)));
  const chances = today.isWeighted && answers.length > 1 ? today.chances(answers) : [];
  const listed = answers.length
    ? wordGroup(`${count(answers.length, "likely answer")} left`, answers.map((word, at) => (chances.length ? `${word}\u202f${percent(chances[at])}` : word)))
    : [paragraph("None of the likely answers fits, so the answer is a rare word.")];
  const title = answers.length ? `${count(others.length, "rare word")} that also ${others.length > 1 ? "fit" : "fits"}` : `${count(others.length, "word")} left`;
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

// What stands under the board: what to do next, and the solver's help.

import { illegalRow } from "../../solver/checks.js";
import { counted, listOf, sentence } from "../../solver/errors.js";
import { reasonFor } from "../../solver/reasons.js";
import { sum } from "../../solver/sums.js";
import { findWord } from "../../solver/typing.js";
import { game } from "../data.js";
import { alarm, byId, element, fill, firstOf, guesses, heading, link, named, paragraph, percent, refusal, smallPrint, tiles, wordList } from "../elements.js";
import { conflictOf, modeNow, phase, saved, state } from "../state/saved.js";
import { setting } from "../state/settings.js";
import { advice, advisedWord, gameToday, hintsGiven } from "../thinking.js";
import { addressOf } from "../views/review.js";
import { correct, isEditing, openWord, pick, remark, reveal, shownRow, typingFault } from "./input.js";

const ANSWERS_OFFERED = 4;

/** The line that says what to do next, and the buttons that mend what it complains of. */
export function showStatus() {
  const fault = typingFault() ?? remark.fault ?? (!shownRow(state().rows.length)[0] && advice()?.fault);
  const say = isEditing() ? editing : { conflict, won, lost, open }[phase()];
  fill("status", fault ? [sentence(fault)] : say());
  byId("status").className = fault ? "alarm" : isEditing() ? "" : phase();
  fill("remedies", isEditing() ? [] : [...mends(), ...endings(), ...illegalRows()]);
}

const editing = () => [`Type the word that you played in row ${saved().editing + 1}.`];

function conflict() {
  const { rows, mends: offered, message } = conflictOf(state().rows);
  if (!offered.length) return [sentence(message)];
  const numbers = listOf(rows.map((at) => at + 1));
  const which = rows.length > 1 ? `rows ${numbers} together` : `row ${numbers}`;
  return [`No word fits ${which}. Tap the tile that is wrong, or pick what your game shows:`];
}

function won() {
  const turns = state().rows.length;
  return [turns > game.limit ? `Found in ${guesses(turns)}, but the game was lost after ${game.limit}.` : `Won in ${guesses(turns)}.`];
}

function lost() {
  const { answer } = state();
  return answer ? ["Lost. The answer was ", named(answer), "."] : ["Lost: no guess is left. If the game showed the answer, type it."];
}

function open() {
  const turn = state().rows.length + 1;
  const lead = element("b", {}, `Guess ${turn}${turn > game.limit ? `, past the limit of ${game.limit}` : turn === game.limit ? ", the last" : ""}: `);
  const [shown, colours] = shownRow(turn - 1);
  const [word, advised] = [findWord(game, shown ?? ""), advisedWord()];
  if (!word) return [lead, shown || setting("hintsOnly") ? "type the word that you played." : "wait for the advice, or type your own word."];
  if (remark.needsColours) return [lead, named(word), " has no colours yet. Tap its tiles, or All grey."];
  if (word === (advised ?? state().advised?.word) && !colours) return [lead, "play ", named(word), ", then tap the tiles to match its colours."];
  const task = colours ? ["when the colours of ", named(word), " match, tap Next guess."] : ["tap the tiles to match the colours of ", named(word), "."];
  return [lead, ...task, ...(advised && advised !== word ? [" The advice is ", named(advised), "."] : [])];
}

function mends() {
  const buttons = (conflictOf(state().rows)?.mends ?? []).map(({ at, word, colours }) =>
    element("button", { className: "mend", onclick: () => correct(at, [word, colours]) }, `Row ${at + 1}`, tiles(word, colours, "small")));
  return buttons.length ? [element("div", { className: "mends" }, ...buttons)] : [];
}

function endings() {
  if (phase() !== "lost" || state().answer) return [];
  const { answers, others } = gameToday().wordsLeft(state().rows);
  const likeliest = setting("hintsOnly") ? [] : (answers.length ? answers : others).slice(0, ANSWERS_OFFERED);
  return [element("div", { className: "chips" }, ...likeliest.map((word) => element("button", { onclick: () => reveal(word) }, named(word))))];
}

/** A recorded row can become illegal when an earlier one is corrected, or when the mode is changed. */
function illegalRows() {
  const { mode, recorded } = saved();
  if (phase() === "conflict") return [];
  if (recorded && recorded.mode !== mode) return [smallPrint(`A guess broke ${mode} mode, so this counts as a game in ${recorded.mode} mode.`)];
  const { at, rule } = illegalRow(gameToday(), state().rows) ?? {};
  const address = recorded ? addressOf(recorded, "edit") : "#settings";
  return rule ? [alarm(`Row ${at + 1} breaks ${modeNow()} mode: ${rule}. Check the colours, or `, link(address, "change the mode"), ".")] : [];
}

const WORDS_SHOWN = 30;

/** Ranked guesses and the words left, or hints. */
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
  (fault ? refusal(fault) : element("p", { className: "hint" }, element("b", {}, `Hint ${level}. `), text));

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
  const total = sum(answers.map((word) => today.weightOf(word)));
  const withChance = (word) => (today.isWeighted && answers.length > 1 ? `${word}\u202f${percent(today.weightOf(word) / total)}` : word);
  const listed = answers.length
    ? wordGroup(`${counted(answers.length, "likely answer")} left`, answers.map(withChance))
    : [paragraph("None of the likely answers fits, so the answer is a rare word.")];
  const title = answers.length ? `${counted(others.length, "rare word")} that also ${others.length > 1 ? "fit" : "fits"}` : `${counted(others.length, "word")} left`;
  return [...listed, ...(others.length ? wordGroup(title, others) : [])];
}

const wordGroup = (title, words) => [heading(title), ...firstOf(title, words, WORDS_SHOWN, (some) => [wordList(some)])];

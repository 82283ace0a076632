// The line under the board, which says what to do next, and the buttons that mend what it complains of.

import { listOf, sentence } from "../../solver/errors.js";
import { illegalRow } from "../../solver/modes.js";
import { findWord } from "../../solver/typing.js";
import { game } from "../data.js";
import { alarm, smallPrint, byId, element, fill, guesses, link, named, tiles } from "../elements.js";
import { conflictOf, modeNow, phase, saved, state } from "../state/saved.js";
import { setting } from "../state/settings.js";
import { addressOf } from "../views/review.js";
import { correct, isEditing, remark, reveal, shownRow, typingFault } from "./input.js";
import { advice, advisedWord, gameToday } from "./help.js";

const ANSWERS_OFFERED = 4;

export function showStatus() {
  const adviceFault = advice()?.fault;
  const fault = typingFault() ?? remark.refusal ?? (adviceFault && !shownRow(state().rows.length)[0] ? sentence(adviceFault) : null);
  const say = isEditing() ? editing : { conflict, won, lost, open }[phase()];
  fill("status", fault ? [fault] : say());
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

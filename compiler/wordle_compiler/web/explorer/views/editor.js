// The form that adds a game of any day to the journal, or corrects one.

import { checkMode } from "../../solver/checks.js";
import { isWon } from "../../solver/colours.js";
import { PUZZLE_0, addDays, today } from "../../solver/dates.js";
import { InputError, attempt } from "../../solver/errors.js";
import { entryOf, formatEntry, putGame } from "../../solver/journal.js";
import { parseGrid, readPlayed } from "../../solver/played.js";
import { game } from "../data.js";
import { alarm, byId, dayName, fill, named, refusal, report, smallPrint, tiles } from "../elements.js";
import { journal, journalText } from "../state/diary.js";
import { revise } from "../state/saved.js";
import { setting } from "../state/settings.js";
import { setDrafts } from "../state/storage.js";
import { addressOf, entryAt } from "./review.js";

const [date, mode, words, grid, note] = ["date", "mode", "words", "grid", "note"].map((name) => byId(`edit-${name}`));

/** The game that is being corrected, or null for a new one. */
let old = null;

/** Where the answer gives the colours they are left out, so that a word can be changed by itself. */
const wordsOf = ({ rows, answer }) =>
  (answer ? [...rows.map(([word]) => word), ...(isWon(rows) ? [] : [answer])] : rows.map((row) => row.join(":"))).join(" ");

/** Fill in the form when its view is entered, unless it holds what was typed for the same address and not yet saved. */
export function openEditor(path) {
  old = entryAt(path) ?? null;
  date.max = today();
  fill("edit-title", [old ? "Correct this game" : "Add a game"]);
  fill("edit-status", []);
  if (path.length && !old) location.replace("#journal");
  else if (byId("edit-address").value !== location.hash) {
    const values = old ?? { date: addDays(today(), -1), mode: setting("mode"), note: "" };
    [date.value, mode.value, note.value, words.value, grid.value] = [values.date, values.mode, values.note, old ? wordsOf(old) : "", ""];
    setDrafts({ "edit-address": "" });
  }
}

const pastedGrid = () => (grid.value.trim() ? parseGrid(game, grid.value) : null);

/** The game in the form. Throws an `InputError` if it cannot have been played. */
function typedEntry() {
  if (!/^\d{4}-/.test(date.value) || date.value < PUZZLE_0) throw new InputError(`choose the day of the puzzle, from ${dayName(PUZZLE_0)} on`);
  if (date.value > today()) throw new InputError(`${dayName(date.value)} has not come yet`);
  const isAsItWas = old && words.value === wordsOf(old) && !pastedGrid();
  const { rows, answer } = isAsItWas ? old : readPlayed(game, words.value, pastedGrid());
  if (!isAsItWas && !isWon(rows) && rows.length < game.limit) throw new InputError("this game is not over: end with the word that won");
  const entry = { ...entryOf(game, date.value, mode.value, rows, answer), ...(isAsItWas && { rows }) };
  checkMode(game.withMode(entry.mode), entry.rows);
  return { ...entry, note: note.value.trim() };
}

/** The rows as they will be saved. A fault is told only on saving, since the form passes through many while it is filled in. */
export function showEditor() {
  const entry = attempt(typedEntry).value;
  const isOther = (each) => each.date === entry.date && ![old, entry].some((own) => own && formatEntry(own) === formatEntry(each));
  fill("edit-preview", entry ? [
    ...entry.rows.map((row) => tiles(...row, "small")),
    !isWon(entry.rows) && smallPrint("The game was lost.", ...(entry.answer ? [" The answer was ", named(entry.answer), "."] : [])),
    journal().games.some(isOther) && smallPrint("The journal has another game of this day, and will keep both."),
  ] : []);
}

/** A grid's heading gives the day and the mode, which the player can then still change. */
function takeHeading() {
  const { value: pasted, fault } = attempt(pastedGrid);
  if (pasted?.date) [date.value, mode.value] = [pasted.date, "normal"];
  if (pasted?.isHard) mode.value = "hard";
  return [refusal(fault), pasted?.date > today() && alarm(`This is the grid of ${dayName(pasted.date)}, which has not come yet.`)];
}

function save() {
  const entry = typedEntry();
  revise("journal", `The game of ${dayName(entry.date)} is ${old ? "corrected" : "added"}.`, { journal: putGame(game, journalText(), entry, old) });
  setDrafts({ "edit-address": "" });
  location.replace(addressOf(entry));
}

byId("edit-form").oninput = ({ target }) => {
  fill("edit-status", target === grid ? takeHeading() : []);
  byId("edit-address").value = location.hash;
};
byId("edit-form").onsubmit = (event) => {
  event.preventDefault();
  report("edit-status", save);
};

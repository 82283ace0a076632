// The game on the player's real board: its steps, its day, and its line in the journal.

import { isWon } from "../../solver/colours.js";
import { conflictIn } from "../../solver/conflicts.js";
import { today } from "../../solver/dates.js";
import { addGame, formatEntry, removeGame } from "../../solver/journal.js";
import { game } from "../data.js";
import { notify } from "../notices.js";
import { NEW_STATE, SAVED, migratedGame, newGame, storedGame } from "./formats.js";
import { journalText, keepJournal } from "./records.js";
import { setting } from "./settings.js";
import { changed, remember } from "./storage.js";

const STEPS_KEPT = 50;

let held = storedGame() ?? newGame(today());
export const saved = () => held;
export const state = () => held.steps.at(-1);

let checked = {};

/** The conflict among these rows, or null. */
export function conflictOf(rows) {
  const key = JSON.stringify(rows);
  if (checked.key !== key) checked = { key, conflict: conflictIn(game, rows) };
  return checked.conflict;
}

/** One of "conflict", "won", "lost" and "open". A game past its limit is open only if the player plays on. */
export function phase({ rows, word, playsOn } = state()) {
  if (conflictOf(rows)) return "conflict";
  if (isWon(rows)) return "won";
  return rows.length === game.limit && !playsOn && !word ? "lost" : "open";
}

/** The journal's entry for a game that has ended, or null. A win after the limit counts as a loss whose answer is known. */
function entryOf({ day, steps }) {
  const { rows, answer } = steps.at(-1);
  if (conflictOf(rows) || !(isWon(rows) || rows.length >= game.limit)) return null;
  return { date: day, mode: setting("mode"), rows: rows.slice(0, game.limit), answer: isWon(rows) ? rows.at(-1)[0] : answer };
}

/** Bring the journal into line with the game, which may have been corrected or taken back since it was recorded. */
function withEntry(next) {
  const [entry, old] = [entryOf(next), next.recorded];
  if ((entry && formatEntry(entry)) !== (old && formatEntry(old))) {
    const text = old ? removeGame(game, journalText(), old) : journalText();
    keepJournal(entry ? addGame(game, text, entry).text : text);
  }
  return { ...next, recorded: entry };
}

/** Take up the stored game if another tab has changed it. Says whether it had. */
function catchUp() {
  const stored = storedGame();
  const isNewer = stored !== null && JSON.stringify(stored) !== JSON.stringify(held);
  if (isNewer) held = stored;
  return isNewer;
}

function store(next) {
  held = next;
  remember(SAVED, held);
}

/** Make a change that the player asked for, unless they were looking at a game that has since gone on elsewhere. */
function keep(changes) {
  if (catchUp()) notify("tab", "The game went on in another tab, and is now up to date here.");
  else store(withEntry({ ...held, ...changes }));
  changed();
}

/** A change that Undo takes back by itself. `amended` is first put into the present step. */
export const step = (changes, amended = {}) =>
  keep({ steps: [...held.steps.slice(0, -1), { ...state(), ...amended }, { ...state(), ...changes }].slice(-STEPS_KEPT) });

/** A change that is part of the present step. */
export const amend = (changes) => keep({ steps: [...held.steps.slice(0, -1), { ...state(), ...changes }] });

export const undo = () => held.steps.length > 1 && keep({ steps: held.steps.slice(0, -1) });

export const isUntouched = (now = state()) => JSON.stringify(now) === JSON.stringify(NEW_STATE);
const unfinished = ({ day, steps, recorded }) => (!recorded && (steps.at(-1).rows.length || steps.at(-1).colours) ? { day, steps } : null);

/** Begin again. A game that has ended stays in the journal, and one of an earlier day gives way to today's. */
export function restart() {
  if (held.day !== today()) keep({ ...newGame(today()), ...held.aside });
  else if (!isUntouched()) keep({ steps: [...held.steps, NEW_STATE].slice(-STEPS_KEPT), recorded: null });
}

/** Change places with the game that was put aside. */
export const takeUpAside = () => keep({ ...newGame(today(), unfinished(held)), ...held.aside });
export const dropAside = () => keep({ aside: null });

/** Follow other tabs and the calendar. On a new day there is a new game, and an unfinished one is put aside. */
export function refreshGame() {
  catchUp();
  if (held.seen !== today()) store(held.day === today() ? { ...held, seen: today() } : newGame(today(), unfinished(held) ?? held.aside));
  changed();
}

export function resumeGame() {
  const migrated = migratedGame();
  // Storing at once also finds out whether the browser refuses to.
  store(migrated ? withEntry(migrated) : held);
}

// The game on the player's real board: its steps, its day, and its line in the journal.

import { formatRows, isWon } from "../../solver/colours.js";
import { conflictIn } from "../../solver/conflicts.js";
import { today } from "../../solver/dates.js";
import { entryOf, formatEntry } from "../../solver/journal.js";
import { modeKept } from "../../solver/modes.js";
import { findGame, putGame, removeGame } from "../../solver/revisions.js";
import { game } from "../data.js";
import { notify } from "../notices.js";
import { NEW_STATE, SAVED, gameIn, isPlayable, migratedGame, newGame, savedWith, storedGame } from "./formats.js";
import { journal, journalText, keepJournal } from "./records.js";
import { setting } from "./settings.js";
import { changed, remember, takeOverFolder } from "./storage.js";

const STEPS_KEPT = 50;

let held = savedWith(newGame(today()));
export const saved = () => held;
export const state = () => held.steps.at(-1);

/** The mode of the game on the board. Until the game has ended, it follows the setting. */
export const modeNow = () => held.recorded?.mode ?? setting("mode");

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

const lineFor = (entry) => entry && formatEntry(entry);

/** Bring the journal into line with the game, which may have ended, or been corrected or taken back since it was recorded. */
function withEntry(next) {
  const [{ rows, answer }, old] = [next.steps.at(-1), next.recorded];
  if (!isWon(rows) && rows.length < game.limit) {
    if (!old) return next;
    const { text, note } = removeGame(game, journalText(), old);
    keepJournal(text);
    return { ...next, mode: null, recorded: null, note };
  }
  // A correction passes through colours that no word fits. The journal waits for its end.
  if (conflictOf(rows)) return next;
  // Undo can bring back a game that New game left in the journal.
  const mode = next.mode ?? findGame(journal().games, { date: next.day, rows })?.mode ?? setting("mode");
  const entry = entryOf(game, next.day, modeKept(game, mode, rows.slice(0, game.limit)), rows, answer);
  if (lineFor(entry) !== lineFor(old)) keepJournal(putGame(game, journalText(), next.note ? { ...entry, note: next.note } : entry, old));
  return { ...next, mode, recorded: entry, note: "" };
}

/** The game with what the journal now says of its day, if that has changed from `before`. */
function withJournal(own, before) {
  const [was, now] = [before, journal().games].map((games) => games.filter(({ date }) => date === own.day));
  const fresh = now.find((entry) => !was.some((each) => lineFor(each) === lineFor(entry)));
  const isOutdated = own.recorded ? !now.some((entry) => lineFor(entry) === lineFor(own.recorded)) : fresh && !own.steps.at(-1).rows.length;
  if (!isOutdated) return own;
  if (!fresh || (!isWon(fresh.rows) && fresh.rows.length < game.limit)) return { ...own, ...newGame(own.day) };
  const { date, mode, rows, answer } = fresh;
  const steps = [{ ...NEW_STATE, rows, answer: isWon(rows) ? null : answer, hints: own.steps.at(-1).hints }];
  return { ...own, steps, mode, recorded: { date, mode, rows, answer } };
}

/** Store a journal that was changed apart from the board, and bring the board into line with it. */
export function changeJournal(text) {
  const before = journal().games;
  catchUp();
  keepJournal(text);
  store({ ...withJournal(held, before), aside: held.aside.map((each) => (each.recorded ? withJournal(each, before) : each)) });
  changed();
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

/** Hints that were seen cannot be taken back, so they still count. */
export function undo() {
  if (held.steps.length < 2) return;
  const [before, { rows, level, hints }] = held.steps.slice(-2);
  const isSameRow = formatRows(before.rows) === formatRows(rows);
  keep({ steps: [...held.steps.slice(0, -2), { ...before, hints: Math.max(before.hints, hints), level: Math.max(before.level, isSameRow ? level : 0) }] });
}

export const isUntouched = (now = state()) => JSON.stringify(now) === JSON.stringify(NEW_STATE);
export const isUnfinished = ({ steps, recorded }) => !recorded && Boolean(steps.at(-1).rows.length || steps.at(-1).colours);

/** Begin again. A game that has ended stays in the journal, and one of an earlier day gives way to today's. */
export function restart() {
  if (held.day !== today()) turnTo(today());
  else if (!isUntouched()) keep({ ...newGame(held.day), steps: [...held.steps, NEW_STATE].slice(-STEPS_KEPT) });
}

/** What is saved once the game of this day is on the board. Today's game and every unfinished one wait aside. */
function turnedTo(day) {
  const games = [gameIn(held), ...held.aside];
  const onBoard = games.find((each) => each.day === day && isPlayable(each)) ?? newGame(day);
  return savedWith(onBoard, games.filter((each) => each !== onBoard && (isUnfinished(each) || each.day === today())));
}

export const turnTo = (day) => keep(turnedTo(day));
export const dropAside = (dropped) => keep({ aside: held.aside.filter((each) => JSON.stringify(each) !== JSON.stringify(dropped)) });

/** Follow other tabs and the calendar. On a new day there is a new game. */
export function refreshGame() {
  catchUp();
  if (held.seen !== today()) store(turnedTo(today()));
  changed();
}

export function resumeGame() {
  takeOverFolder();
  const migrated = migratedGame();
  // Storing at once also finds out whether the browser refuses to.
  store(migrated ? withEntry(migrated) : storedGame() ?? held);
}

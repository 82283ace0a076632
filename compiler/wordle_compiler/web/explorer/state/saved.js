// The player's games, and every change to them or to the journal. Each change is stored at once, and Undo can take it back.

import { conflictIn, modeKept } from "../../solver/checks.js";
import { isWon } from "../../solver/colours.js";
import { today } from "../../solver/dates.js";
import { entryOf, findGame, formatEntry, putGame, withoutLines } from "../../solver/journal.js";
import { keepingLast } from "../../solver/sums.js";
import { game } from "../data.js";
import { changed, notify } from "../elements.js";
import { addedDays, journal, journalText, keepAddedDays, keepJournal } from "./diary.js";
import { NEW_STATE, NOTHING_TYPED, SAVED, gameIn, isPlayable, migratedGame, newGame, savedWith, storedGame } from "./formats.js";
import { setting } from "./settings.js";
import { remember } from "./storage.js";

const STEPS_KEPT = 50;

let held = savedWith(newGame(today()));
export const saved = () => held;
export const state = () => held.steps.at(-1);

/** The mode of the game on the board. Until the game has ended, it follows the setting. */
export const modeNow = () => held.recorded?.mode ?? setting("mode");

/** The conflict among these rows, or null. */
export const conflictOf = keepingLast((rows) => conflictIn(game, rows));

/** One of "conflict", "won", "lost" and "open". A game past its limit is open only if the player plays on. */
export function phase({ rows, word, playsOn } = state()) {
  if (conflictOf(rows)) return "conflict";
  if (isWon(rows)) return "won";
  return rows.length === game.limit && !playsOn && !word ? "lost" : "open";
}

const isOver = (rows) => isWon(rows) || rows.length >= game.limit;
const lineFor = (entry) => entry && formatEntry(entry);

/** Bring the journal into line with the game, which may have ended, or been corrected or taken back since it was recorded. */
function withEntry(next) {
  const [{ rows, answer }, old] = [next.steps.at(-1), next.recorded];
  if (!isOver(rows)) {
    if (!old) return next;
    const { line, note = "" } = findGame(journal().games, old) ?? {};
    keepJournal(withoutLines(journalText(), [line]));
    return { ...next, mode: null, recorded: null, note };
  }
  // While a tile is tapped through its colours, no word may fit. The journal keeps the old line until one does.
  if (conflictOf(rows)) return next;
  // Undo can bring back a game that New game left in the journal.
  const mode = next.mode ?? findGame(journal().games, { date: next.day, rows })?.mode ?? setting("mode");
  const entry = entryOf(game, next.day, modeKept(game, mode, rows.slice(0, game.limit)), rows, answer);
  if (lineFor(entry) !== lineFor(old)) keepJournal(putGame(game, journalText(), next.note ? { ...entry, note: next.note } : entry, old));
  return { ...next, mode, recorded: entry, note: "" };
}

/** The game as the journal now has it, if the journal has changed or removed it since `before`, or has gained its day's first game. */
function withJournal(own, before) {
  const [was, now] = [before, journal().games].map((games) => games.filter(({ date }) => date === own.day));
  const fresh = now.find((entry) => isOver(entry.rows) && !was.some((each) => lineFor(each) === lineFor(entry)));
  const isOutdated = own.recorded ? !now.some((entry) => lineFor(entry) === lineFor(own.recorded)) : fresh && !(was.length && isUnfinished(own));
  if (!isOutdated) return own;
  if (!fresh) return newGame(own.day);
  const { date, mode, rows, answer } = fresh;
  const steps = [{ ...NEW_STATE, rows, answer: isWon(rows) ? null : answer, hints: own.steps.at(-1).hints }];
  return { ...newGame(own.day), steps, mode, recorded: { date, mode, rows, answer } };
}

const allGames = () => [gameIn(held), ...held.aside];
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** What is saved with these games, and that of this day on the board. Today's game and every unfinished one wait aside. */
function arranged(games, day, revision) {
  const onBoard = games.find((each) => each.day === day && isPlayable(each)) ?? newGame(day);
  return savedWith(onBoard, games.filter((each) => each !== onBoard && (isUnfinished(each) || each.day === today())), today(), revision);
}

/**
 * Change what lies outside the board: the text of the `journal`, the `past` answers, or the games aside, of which one is `dropped`.
 *
 * The games follow the journal. The `tab` shows the message with an Undo, until the next revision, the end of a game, or the next day.
 */
export function revise(tab, message, { journal: text = journalText(), past = addedDays(), dropped }) {
  catchUp();
  const [before, entries] = [{ journal: journalText(), past: addedDays() }, journal().games];
  keepJournal(text);
  keepAddedDays(past);
  const games = allGames().filter((each) => !isSame(each, dropped)).map((each) => withJournal(each, entries));
  const displaced = allGames().filter((old) => !games.some((each) => isSame(each, old)));
  store(arranged(games, held.day, { tab, message, ...before, displaced, steps: held.steps.length }));
  changed();
}

export const undoRevision = () => update(() => {
  const { journal: text, past, displaced } = held.revision;
  keepJournal(text);
  keepAddedDays(past);
  const others = allGames().filter((each) => !displaced.some((old) => old.day === each.day && isPlayable(old)));
  return arranged([...displaced, ...others], held.day, null);
});

/** Take up the stored game if another tab has changed it. Says whether it had. */
function catchUp() {
  const stored = storedGame();
  const isNewer = stored !== null && !isSame(stored, held);
  if (isNewer) held = stored;
  return isNewer;
}

function store(next) {
  held = next;
  remember(SAVED, held);
}

/** Store what `change` returns. If the player was looking at a game that has since gone on elsewhere, what they asked for is not done. */
function update(change) {
  if (catchUp()) notify("tab", "The game went on in another tab, and is now up to date here.");
  else store(change());
  changed();
}

/** Make a change that the player asked for. The last revision can no longer be taken back if that would also take back this. */
export const keep = (changes) => update(() => {
  const text = journalText();
  const next = withEntry({ ...held, ...changes });
  const isOvertaken = text !== journalText() || (changes.steps && next.revision?.displaced.some(({ day }) => day === next.day));
  return isOvertaken ? { ...next, revision: null } : next;
});

const amended = (changes) => [...held.steps.slice(0, -1), { ...state(), ...changes }];

/** A change that Undo takes back by itself. `before` is first put into the present step. The text box is emptied, unless `box` is `{}`. */
export const step = (changes, { before = {}, box = NOTHING_TYPED } = {}) =>
  keep({ steps: [...amended(before), { ...state(), ...changes }].slice(-STEPS_KEPT), ...box });

/** A change that is part of the present step. */
export const amend = (changes, box = NOTHING_TYPED) => keep({ steps: amended(changes), ...box });

/** Keep the advice that the open row shows. This is done while the page is drawn, so it draws nothing. */
export function keepAdvice(advised) {
  if (!document.hidden && isSame(storedGame() ?? held, held)) store({ ...held, steps: amended({ advised }) });
}

const isRevisionNext = () => held.revision?.tab === "play" && held.revision.steps >= held.steps.length;
export const canUndo = () => held.steps.length > 1 || isRevisionNext();

/** Take back the last step. Hints that were seen cannot be taken back, so they still count. */
export function undo() {
  if (isRevisionNext()) return undoRevision();
  if (!canUndo()) return undefined;
  const [before, { rows, level, hints }] = held.steps.slice(-2);
  const seen = { hints: Math.max(before.hints, hints), level: Math.max(before.level, isSame(before.rows, rows) ? level : 0) };
  return keep({ steps: [...held.steps.slice(0, -2), { ...before, ...seen }], ...NOTHING_TYPED });
}

export const isUntouched = () => isSame({ ...state(), advised: null, hints: 0 }, NEW_STATE);
export const isUnfinished = ({ steps, recorded }) => !recorded && Boolean(steps.at(-1).rows.length || steps.at(-1).colours);

/** Empty the board, and count so many hints as taken. A game that has ended stays in the journal. */
export const restart = (hints) => keep({ ...newGame(held.day), steps: [...held.steps, { ...NEW_STATE, hints }].slice(-STEPS_KEPT) });

export const turnTo = (day) => update(() => arranged(allGames(), day, held.revision));

/** Follow other tabs and the calendar. On a new day there is a new game. */
export function refreshGame() {
  catchUp();
  if (held.seen !== today()) store(arranged(allGames(), today(), null));
  changed();
}

const migrated = migratedGame();
// Storing at once also finds out whether the browser refuses to.
store(migrated ? withEntry(migrated) : storedGame() ?? held);

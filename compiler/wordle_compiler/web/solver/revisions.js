// Changes to a journal. Each is made to its text, so notes, comments and lines that cannot be read stay as they are, and where they are.

import { formatRows } from "./colours.js";
import { InputError } from "./errors.js";
import { formatEntry, linesOf, parseJournal } from "./journal.js";

const lineOf = (entry) => (entry.note ? `${formatEntry(entry)}  # ${entry.note}` : formatEntry(entry));
const hasSameRows = (one, other) => formatRows(one.rows) === formatRows(other.rows);
const isSameGame = (one, other) => one.date === other.date && hasSameRows(one, other);

/** The game among a journal's that has this entry's date and rows. */
export const findGame = (games, entry) => games.find((each) => formatEntry(each) === formatEntry(entry)) ?? games.find((each) => isSameGame(each, entry));

/** The lines as one text. Any that lacks its ending gets the one that the others have. */
function joined(lines) {
  const ending = lines.find((line) => /[\r\n]$/.test(line))?.match(/\r\n$|[\r\n]$/)[0] ?? "\n";
  return lines.map((line) => (/[\r\n]$/.test(line) ? line : line + ending)).join("");
}

/** The text with these lines in place of so many, from the line of this number on. */
function spliced(text, number, count, ...fresh) {
  const lines = linesOf(text);
  lines.splice(number - 1, count, ...fresh);
  return joined(lines);
}

/** The journal with this game, in the place of the one that it is `replacing` or repeats. An entry without a `note` keeps that game's. */
export function putGame(game, text, entry, replacing = null) {
  const { games } = parseJournal(game, text);
  const [old, twin] = [replacing && findGame(games, replacing), findGame(games, entry)];
  const place = old ?? twin;
  if (!place) return spliced(text, Infinity, 0, lineOf(entry));
  const answer = entry.answer ?? (old ? null : twin.answer);
  const next = spliced(text, place.line, 1, lineOf({ ...entry, answer, note: old ? entry.note ?? old.note : entry.note || twin.note }));
  return twin && twin !== place ? spliced(next, twin.line, 1) : next;
}

/** The `text` without the game, the `note` that it had, and a function that will `putBack` its line into any later text. */
export function removeGame(game, text, entry) {
  const found = findGame(parseJournal(game, text).games, entry);
  if (!found) return { text, note: "", putBack: (later) => later };
  const line = linesOf(text)[found.line - 1];
  const putBack = (later) => (findGame(parseJournal(game, later).games, entry) ? later : spliced(later, found.line, 0, line));
  return { text: spliced(text, found.line, 1), note: found.note, putBack };
}

const differInOneGuess = (one, other) => one.rows.length === other.rows.length && one.rows.filter(([word], at) => word !== other.rows[at][0]).length <= 1;

/** The signs that a line of a file is a game of the journal, perhaps after an edit. The surest comes first. */
const LIKENESSES = [
  (ours, theirs) => formatEntry(ours) === formatEntry(theirs),
  isSameGame,
  (ours, theirs) => ours.date === theirs.date && ((ours.answer !== null && ours.answer === theirs.answer) || differInOneGuess(ours, theirs)),
  // An answer can come twice. So the same game on another day is an edit only in a file that shares other games with the journal.
  (ours, theirs, sharesGames) => sharesGames && ours.answer === theirs.answer && hasSameRows(ours, theirs),
];

/** For each line of the file that is a game of the journal, that game. No game is taken twice. */
function counterparts(ourGames, theirGames) {
  const [pairs, free] = [new Map(), new Set(ourGames)];
  for (const isLike of LIKENESSES) {
    for (const theirs of theirGames.filter(({ line }) => !pairs.has(line))) {
      const ours = [...free].find((each) => isLike(each, theirs, pairs.size > 0));
      if (free.delete(ours)) pairs.set(theirs.line, ours);
    }
  }
  return pairs;
}

/**
 * The journal's `text` with all that a file has to add, the numbers of games that were `added` and `known`, and the games `changed`.
 *
 * Where both have a game, the file's form of it wins. But a note or an answer that only the journal has is kept.
 */
export function mergeJournals(game, text, incoming) {
  const [ours, theirs] = [parseJournal(game, text), parseJournal(game, incoming)];
  if (!theirs.games.length) throw new InputError(`found no game${theirs.faults.length ? `: ${theirs.faults[0]}` : ""}`);
  const games = [...new Map([...theirs.games].reverse().map((entry) => [formatEntry(entry), entry])).values()].reverse();
  const [pairs, entries, faulty] = [counterparts(ours.games, games), new Map(games.map((entry) => [entry.line, entry])), new Set(theirs.faultyLines)];
  const [places, present] = [linesOf(text).map((line) => [line]), new Set(linesOf(text).map((line) => line.trim()))];
  const [waiting, changed] = [[], []];
  linesOf(incoming).map((line) => line.trim()).forEach((line, at) => {
    const [entry, old] = [entries.get(at + 1), pairs.get(at + 1)];
    if (!old) {
      // A date such as 3/10/26 may be readable only beside the file's other dates, so it is written anew.
      if (entry) waiting.push(line.startsWith(entry.date) ? line : lineOf(entry));
      else if (!present.has(line) && (line.startsWith("#") || faulty.has(at + 1))) waiting.push(line);
      return;
    }
    const fuller = { ...entry, answer: entry.answer ?? (hasSameRows(old, entry) ? old.answer : null), note: entry.note || old.note };
    const isChanged = lineOf(fuller) !== lineOf(old);
    if (isChanged) changed.push(fuller);
    places[old.line - 1] = [...waiting.splice(0), isChanged ? lineOf(fuller) : places[old.line - 1][0]];
  });
  return { text: joined([...places.flat(), ...waiting]), added: games.length - pairs.size, known: pairs.size - changed.length, changed, faults: theirs.faults };
}

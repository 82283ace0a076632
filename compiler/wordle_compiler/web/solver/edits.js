// Changes to a journal. Each is made to its text, so notes, comments and lines that cannot be read stay as they are, and where they are.

import { formatRows } from "./colours.js";
import { InputError } from "./errors.js";
import { formatEntry, linesOf, parseJournal } from "./journal.js";

const lineOf = (entry) => (entry.note ? `${formatEntry(entry)}  # ${entry.note}` : formatEntry(entry));
/** Two entries are the same game only if they have the same date and the same rows. */
const keyOf = ({ date, rows }) => `${date} ${formatRows(rows)}`;

/** The game among a journal's that has this entry's date and rows. */
export const findGame = (games, entry) => games.find((each) => formatEntry(each) === formatEntry(entry)) ?? games.find((each) => keyOf(each) === keyOf(entry));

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

/** The journal with this game, in the place of the one that it is `replacing` or repeats. If it does both, it keeps both notes. */
export function putGame(game, text, entry, replacing = null) {
  const { games } = parseJournal(game, text);
  const [old, twin] = [replacing && findGame(games, replacing), findGame(games, entry)];
  const place = old ?? twin;
  if (!place) return spliced(text, Infinity, 0, lineOf(entry));
  const answer = entry.answer ?? (old ? null : twin.answer);
  const notes = new Set([entry.note ?? old?.note, twin !== old && twin?.note].filter(Boolean));
  const next = spliced(text, place.line, 1, lineOf({ ...entry, answer, note: [...notes].join("; ") }));
  return twin && twin !== place ? spliced(next, twin.line, 1) : next;
}

/** The text without the lines of these numbers. */
export const withoutLines = (text, numbers) => joined(linesOf(text).filter((_, at) => !numbers.includes(at + 1)));

/**
 * How a file differs from the journal, as lines: the games that it has `added`, the pairs that are `differing` in their mode, answer
 * or note, and the journal's lines that it is `missing`. `doubled` counts the journal's days for which it has another game.
 *
 * `merged` is the journal with all that only the file has. Where both say something of one game, the journal's form stays.
 */
export function compareJournals(game, text, incoming) {
  const [ours, theirs] = [text, incoming].map((each) => contentsOf(game, each));
  if (!theirs.games.size) throw new InputError(`found no game${theirs.faults.length ? `: ${theirs.faults[0]}` : ""}`);
  const onlyIn = (one, other) => one.items.filter(({ key }) => !other.keys.has(key));
  const [fresh, lines, differing] = [[...new Map(onlyIn(theirs, ours).map((item) => [item.key, item])).values()], linesOf(text), []];
  for (const [key, old] of ours.games) {
    const other = theirs.games.get(key) ?? old;
    const filled = lineOf({ ...old, answer: old.answer ?? other.answer, note: old.note || other.note });
    if (lineOf(other) !== lineOf(old)) differing.push({ ours: lineOf(old), theirs: lineOf(other) });
    if (filled !== lineOf(old)) lines[old.line - 1] = filled;
  }
  const [added, days] = [fresh.filter(({ entry }) => entry), new Set([...ours.games.values()].map(({ date }) => date))];
  return {
    added: added.map(({ line }) => line),
    differing,
    missing: onlyIn(ours, theirs).map(({ line }) => line),
    doubled: new Set(added.map(({ entry }) => entry.date).filter((date) => days.has(date))).size,
    faults: theirs.faults,
    merged: joined([...lines, ...fresh.map(({ line }) => line)]),
  };
}

/** A journal's lines as `items`, each with a `key`: that of its game, or else its own text. `games` has the entries by their keys. */
function contentsOf(game, text) {
  const { games, faults } = parseJournal(game, text);
  const entries = new Map(games.map((entry) => [entry.line, entry]));
  const items = linesOf(text).map((raw, at) => {
    const [entry, line] = [entries.get(at + 1), raw.trim()];
    // A date such as 3/10/26 may be readable only beside the file's other dates, so it is written anew.
    return { entry, key: entry ? keyOf(entry) : line, line: entry && !line.startsWith(entry.date) ? lineOf(entry) : line };
  }).filter(({ line }) => line);
  return { items, faults, keys: new Set(items.map(({ key }) => key)), games: new Map(games.map((entry) => [keyOf(entry), entry])) };
}

// The journal: a player's games, one a line. It is the file of the compiler's reading/journal.py, and docs/reference/formats.md defines it.
//
// Each change is made to its text, so notes, comments and lines that cannot be read stay as they are, and where they are.

import { formatRows, isWon } from "./colours.js";
import { dateOfSerial, settleDates, takeDates, today } from "./dates.js";
import { InputError, attempt } from "./errors.js";
import { MODES } from "./game.js";
import { ascending } from "./sums.js";
import { readColours, readWord, splitRows, visible, withPlainSquares } from "./typing.js";

const NO_GAME = "it is not a game such as 2026-03-10 normal salet:BYBYB crane:GGGGG";
const MODE = new RegExp(`^(${MODES.join("|")})(?: (?!:)|$)`, "i");

/** The lines, each with its ending. */
const linesOf = (text) => text.match(/[^\r\n]*(?:\r*\n|\r)|[^\r\n]+/g) ?? [];

/** The line without its comment, and with one space wherever a spreadsheet may put others. */
const contentOf = (game, line) => withPlainSquares(game, visible(line.split("#")[0])).replace(/[\s,;|"“”]+/g, " ").trim();

/** A game as a journal holds it. Guesses past the limit are dropped, since it was lost then. */
export const entryOf = (game, date, mode, rows, answer) => ({ date, mode, rows: rows.slice(0, game.limit), answer: isWon(rows) ? rows.at(-1)[0] : answer });

export function formatEntry({ date, mode, rows, answer }) {
  return `${date} ${mode} ${formatRows(rows)}${answer && !isWon(rows) ? ` ${answer}` : ""}`;
}

/** The `games` by date, each with its `line` and its `note`. For each of the `faultyLines` there is a message among the `faults`. */
export function parseJournal(game, text) {
  const lines = linesOf(text).map((line) => ({ content: contentOf(game, line), note: line.match(/#(.*)/)?.[1].trim() ?? "" }));
  const written = lines.map(({ content }) => takeDates(content, "").written[0]);
  // One date such as 13/03/2026 shows whether the others have their day or their month first.
  const telling = ["month", "day"].flatMap((part) => written.find((each) => each?.isEitherWay && each[part] > 12) ?? []);
  const [games, faults, faultyLines] = [[], [], []];
  lines.forEach(({ content, note }, at) => {
    if (!content) return;
    const dated = attempt(() => splitDate(content, written[at], telling));
    const { value, fault } = dated.fault ? dated : attempt(() => parseGame(game, dated.value.rest));
    if (value) return void games.push({ date: dated.value.date, ...value, note, line: at + 1 });
    // The cause may name a word, which may be today's answer.
    faults.push(`line ${at + 1} does not count: ${dated.value?.date >= today() ? NO_GAME : fault.replace(/^: /, "")}`);
    faultyLines.push(at + 1);
  });
  return { games: games.sort((a, b) => ascending(a.date, b.date)), faults, faultyLines };
}

/** Whether a line of the text is a game, or has a row of one. No list of past answers has such a line. */
export const isJournal = (game, text) =>
  new RegExp(`:[GYB]{${game.length}}`).test(text) || (text.includes(":") && parseJournal(game, text).games.length > 0);

function splitDate(content, written, telling) {
  const [serial] = content.match(/^\d{5} /) ?? [];
  if (dateOfSerial(Number(serial))) return { date: dateOfSerial(Number(serial)), rest: content.slice(serial.length) };
  const [date] = written?.at === 0 && content.startsWith(written.text) ? settleDates([written, ...(written.isEitherWay ? telling : [])]) : [];
  if (!date) throw new InputError("it does not begin with a date written as 2026-03-10");
  return { date, rest: content.slice(written.text.length).replace(/^[: ]+/, "") };
}

function parseGame(game, content) {
  const [named = "", mode = "normal"] = content.match(MODE) ?? [];
  const rest = content.slice(named.length).replace(/ ?: ?/g, ":");
  const hasStrayColon = rest.split(" ").some((item) => item.includes(":") && item.split(":").filter(Boolean).length % 2);
  if (hasStrayColon || !/^[^ :]+:[^ :]/.test(rest)) throw new InputError(`after the date come the mode (${MODES.join(", ")}) and rows such as crane:BYBBG`);
  const typed = splitRows(game, rest);
  const shownAnswer = typed.at(-1)[1] ? null : readWord(game, typed.pop()[0]);
  const rows = typed.map(([guess, colours]) => [readWord(game, guess), readColours(game, colours)]);
  const answer = isWon(rows) ? rows.at(-1)[0] : shownAnswer;
  if (shownAnswer && shownAnswer !== answer) throw new InputError(`${answer} won, so the answer is not ${shownAnswer}`);
  rows.forEach(([guess, colours], turn) => {
    if (isWon(rows.slice(0, turn))) throw new InputError(`${guess} comes after the row that won`);
    const real = answer && game.score(guess, answer);
    if (answer && real !== colours) throw new InputError(`it has ${guess}:${colours}, but against ${answer} that is ${real}`);
  });
  return { mode: mode.toLowerCase(), rows, answer };
}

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

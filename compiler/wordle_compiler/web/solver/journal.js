// The journal: a player's games, one a line. It is the file of the compiler's reading/journal.py, and docs/playing.md defines it.
//
// Every change is made to the text, so comments and lines that cannot be read stay as they are.

import { formatRows, isWon } from "./colours.js";
import { dateOf } from "./dates.js";
import { InputError, shown } from "./errors.js";
import { MODES } from "./game.js";
import { ascending } from "./sums.js";
import { readColours, readWord, splitRows, withPlainSquares } from "./typing.js";

const MOST_BYTES = 4 << 20;
const DATE = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]\d\d?:\d\d\S*)?(?::? |$)/;
const MODE = new RegExp(`^(${MODES.join("|")})(?: (?!:)|$)`, "i");

const linesOf = (text) => text.match(/[^\r\n]*(?:\r*\n|\r)|[^\r\n]+/g) ?? [];

/** The line without its comment, and with one space wherever a spreadsheet may put others. */
function contentOf(game, line) {
  const visible = line.split("#")[0].replace(/[\ufeff\u200b\u200e\u200f\u2060\xad]/g, "").replaceAll("\x1a", "");
  return withPlainSquares(game, visible.normalize("NFC")).replace(/[\s,;|"“”]+/g, " ").trim();
}

/** The text of a file that the player picked. */
export function decodeText(bytes) {
  if (bytes.length > MOST_BYTES) throw new InputError(`the file is larger than the limit of ${MOST_BYTES >> 20} MB`);
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0") || /^(\{\\rtf|%PDF)/.test(text)) throw new InputError("the file is not plain text: save it as text, in UTF-8");
  return text;
}

export function formatEntry({ date, mode, rows, answer }) {
  return `${date} ${mode} ${formatRows(rows)}${answer && !isWon(rows) ? ` ${answer}` : ""}`;
}

/** The `games` by date, and a message among the `faults` for each line that could not be read. */
export function parseJournal(game, text) {
  const [games, faults] = [[], []];
  linesOf(text).forEach((line, at) => {
    const content = contentOf(game, line);
    try {
      if (content) games.push({ ...parseLine(game, content), line: at + 1 });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(`line ${at + 1} does not count: ${error.message}`);
    }
  });
  return { games: games.sort((a, b) => ascending(a.date, b.date)), faults };
}

/** Whether a line of the text is a game. No list of past answers has such a line. */
export const isJournal = (game, text) => text.includes(":") && parseJournal(game, text).games.length > 0;

function parseLine(game, content) {
  const written = content.match(DATE);
  if (!written) throw new InputError(`${shown(content)} does not begin with a date written as 2026-03-10`);
  const date = dateOf(...written.slice(1));
  if (!date) throw new InputError(`there is no date ${written[0].trim()}`);
  const [named = "", mode = "normal"] = content.slice(written[0].length).match(MODE) ?? [];
  const rest = content.slice(written[0].length + named.length).replace(/ ?: ?/g, ":");
  if (!/^[^ :]+:[^ :]/.test(rest)) {
    throw new InputError(`after the date come the mode (${MODES.join(", ")}) and rows such as crane:BYBBG, not ${shown(rest)}`);
  }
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
  return { date, mode: mode.toLowerCase(), rows, answer };
}

const isSameGame = (one, other) => one.date === other.date && formatRows(one.rows) === formatRows(other.rows);

function withLine(text, line) {
  const newline = ["\r\n", "\n", "\r"].find((end) => text.includes(end)) ?? "\n";
  return `${text}${/[^\r\n\ufeff]$/.test(text) ? newline : ""}${line}${newline}`;
}

/** The text with other content in one line. That line's comment stays. */
function withContent(text, number, content) {
  return linesOf(text).map((line, at) => (at + 1 === number ? line.replace(/[^#\r\n\ufeff]*[^#\s]/, () => content) : line)).join("");
}

/** The game among `games` that the entry repeats (`known`) or improves on (`outdated`). */
function counterpartOf(games, entry, replacing) {
  const same = games.filter((each) => isSameGame(each, entry));
  const known = same.find((each) => !entry.answer || each.answer === entry.answer);
  return { known, outdated: same.find((each) => !each.answer) ?? (replacing && games.find((each) => isSameGame(each, replacing))) };
}

/** A game that is there already gains at most its answer. `replacing` is this game from before the player corrected it. */
export function addGame(game, text, entry, replacing = null) {
  const { known, outdated } = counterpartOf(parseJournal(game, text).games, entry, replacing);
  if (known) return { text, done: "known" };
  if (outdated) return { text: withContent(text, outdated.line, formatEntry(entry)), done: "updated" };
  return { text: withLine(text, formatEntry(entry)), done: "added" };
}

export function removeGame(game, text, entry) {
  const found = parseJournal(game, text).games.find((each) => isSameGame(each, entry));
  return linesOf(text).filter((_, at) => at + 1 !== found?.line).join("");
}

/** The journal with every line of another that it lacks, and how many games were `added` or already `known`. */
export function mergeJournals(game, text, incoming) {
  const [ours, theirs] = [parseJournal(game, text), parseJournal(game, incoming)];
  if (!theirs.games.length) throw new InputError(`the file holds no game${theirs.faults.length ? `: ${theirs.faults[0]}` : ""}`);
  const entries = new Map(theirs.games.map((entry) => [entry.line, entry]));
  const present = new Set(linesOf(text).map((line) => line.trim()));
  const merged = { text, added: 0, known: 0, faults: theirs.faults };
  linesOf(incoming).map((line) => line.trim()).forEach((line, at) => {
    const entry = entries.get(at + 1);
    const { known, outdated } = entry ? counterpartOf(ours.games, entry) : { known: !line || present.has(line) };
    if (entry) merged[known ? "known" : "added"]++;
    if (known) return;
    merged.text = outdated ? withContent(merged.text, outdated.line, line) : withLine(merged.text, line);
    if (entry) ours.games.push({ ...entry, line: outdated?.line ?? linesOf(merged.text).length });
  });
  return merged;
}

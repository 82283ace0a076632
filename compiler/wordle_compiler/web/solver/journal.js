// The journal: a player's games, one a line. It is the file of the compiler's reading/journal.py, and docs/reference/formats.md defines it.

import { formatRows, isWon } from "./colours.js";
import { dateOfSerial, settleDates, takeDates, today } from "./dates.js";
import { InputError } from "./errors.js";
import { MODES } from "./game.js";
import { ascending } from "./sums.js";
import { readColours, readWord, splitRows, visible, withPlainSquares } from "./typing.js";

const NO_GAME = "it is not a game such as 2026-03-10 normal salet:BYBYB crane:GGGGG";
const MODE = new RegExp(`^(${MODES.join("|")})(?: (?!:)|$)`, "i");

/** The lines, each with its ending. */
export const linesOf = (text) => text.match(/[^\r\n]*(?:\r*\n|\r)|[^\r\n]+/g) ?? [];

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
    let dated;
    try {
      dated = splitDate(content, written[at], telling);
      games.push({ date: dated.date, ...parseGame(game, dated.rest), note, line: at + 1 });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The cause may name a word, which may be today's answer.
      faults.push(`line ${at + 1} does not count: ${dated?.date >= today() ? NO_GAME : error.message.replace(/^: /, "")}`);
      faultyLines.push(at + 1);
    }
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

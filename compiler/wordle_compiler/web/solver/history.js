// Reads a list of past answers as the compiler's reading/history.py does, or refuses it. tests/readers/ holds the two together.
//
// Any layout is first made into plain lines, each with its number `line` and its `text`. No message quotes one, since it may hold today's answer.

import { MONTH_HEADING, PUZZLE_0, addDays, dateOfSerial, settleDates, takeDates, today } from "./dates.js";
import { InputError } from "./errors.js";
import { isJournal, parseJournal } from "./journal.js";
import { contradiction } from "./past.js";
import { columns, columnsNamed, holdsRecords, isDate, isHeading, isNumber, readRecords, readTable, varies } from "./tables.js";
import { findWord, plainWord, visible } from "./typing.js";

/** A puzzle's number, or a spreadsheet's number for a day. */
const DAY_NUMBER = /^(\d[.,]\d{3}|\d{1,6})(?:\.0*|\))?$/;
const REMARK = /^\s*(#(?![\d,;\t]| \d)|\/\/|sep=.$|[-|: ]+$)/;
const DAY_HEADING = /\bda[ty]|num|puzzle|^(#|no\.?)$/i;
const DAY_OF_MONTH = /^[^\p{L}\d_]*\d\d?(st|nd|rd|th)?\b(?![-/.,]\d)/iu;
const NO_ANSWER = "(a row without an answer or a day)";

const hasDate = (text) => takeDates(text).written.length > 0;
const isName = (text) => /^\P{L}*(\p{Lu}\p{Ll}*(\P{L}+|$))+$/u.test(text);
const firstFilled = (...lists) => lists.find((list) => list.length) ?? [];

const hasWordLength = (game, text) => [[...text].length, game.tilesOf(text).length].includes(game.length);

const dayLines = (game, text) => underMonths(linesOf(game, text).filter((each) => each.text.trim()));

function linesOf(game, whole) {
  if (holdsRecords(whole)) {
    const tables = readRecords(whole);
    const dated = tables.filter((table) => columns(table, isDate).length);
    if (!dated.length && tables.length > 1) throw new InputError(`the text holds ${tables.length} lists; keep only that of the past answers`);
    return firstFilled(dated, tables).flatMap((table) => tableLines(game, table) ?? table.rows.map(({ line, cells }) => ({ line, text: cells.join(" ") })));
  }
  const lines = whole.split(/\r*\n|\r/).map((text, at) => ({ line: at + 1, text }));
  const table = readTable(lines.filter(({ text }) => text.trim() && !REMARK.test(text)));
  return (table && tableLines(game, table)) ?? lines;
}

/** Of each row only the answer and the cells that give its day, or null unless the table has one answer in a row. */
function tableLines(game, table) {
  const fits = (cell) => hasWordLength(game, cell.replace(/^[*_`']+|[*_`']+$/g, ""));
  const but = (some, others) => some.filter((at) => !others.includes(at));
  const [words, dates] = [columns(table, (cell) => fits(cell) && !/\d/.test(cell)), columns(table, isDate)];
  const headed = but(columnsNamed(table, isHeading), columns(table, isNumber));
  // It is no such table if a comma in 1,725 or in a date has cut a cell in two, or if each row holds several days.
  const isCut = table.rows[0].cells.length > table.header.length && (table.header.length || !dates.length);
  if (isCut || !(words.length || headed.length) || (words.length > 1 && words.length === dates.length)) return null;
  // Without a heading, a column of names such as Robin gives way to one of plain words.
  const plain = but(words, columns(table, isName));
  const fitting = firstFilled(headed, plain.filter((at) => varies(table, at)), plain, words);
  const [column, ...rivals] = firstFilled(fitting.filter((at) => /^(answer|solution)/i.test(table.header[at] ?? "")), fitting);
  if (rivals.length) throw new InputError(`${rivals.length + 1} columns may hold the answers; add a header line that calls the right one "answer"`);
  const counts = columns(table, (cell) => DAY_NUMBER.test(cell.replace(/^#+/, ""))).filter((at) => dates.length || varies(table, at));
  const days = but([...dates, ...firstFilled(but(columnsNamed(table, (name) => DAY_HEADING.test(name)), dates), counts)], [column]);
  return table.rows.map(({ line, cells }) => {
    const [answer, day] = [cells[column] ?? "", days.map((at) => dayIn(withTodayDated(cells[at] ?? "", 0)))];
    return { line, text: fits(answer) && (day.some(Boolean) || !days.length) ? `${day.join(", ")} ; ${answer}` : NO_ANSWER };
  });
}

/** The cell's date, or else its digits, so that no word in it is taken for the answer. A cell such as 3/10 gives "-", lest it be read as a number. */
function dayIn(cell) {
  if (/^(\d\d?[/-]\d\d?|\d\d?\.\d\d?\.)$/.test(cell)) return "-";
  return takeDates(cell).written.map(({ text }) => text).join(" ") || cell.replace(/[^\d.,]/g, " ").replace(/^[ .,]+|[ .,]+$/g, "");
}

/**
 * For lists with a heading for each month: drops the headings, and puts the month before each day's number.
 *
 * The word march may also be an answer. It is a heading if a day follows it, or if other months are headings.
 */
function underMonths(lines) {
  const headings = lines.map(({ text }) => text.match(MONTH_HEADING)?.groups);
  const titles = new Set(headings.map((heading) => heading?.alone).filter((name) => name && isName(name)));
  let month = "";
  return lines.flatMap(({ line, text }, at) => {
    const [heading, next] = [headings[at], lines[at + 1]?.text ?? ""];
    if (heading?.alone) {
      const isTitle = titles.has(heading.alone) && (titles.size > 1 || next.includes(heading.alone.slice(0, 3)));
      if (!isTitle && (!DAY_OF_MONTH.test(next) || hasDate(next))) return [{ line, text }];
      month = heading.alone;
      return [];
    }
    if (hasDate(text)) return [{ line, text }];
    month = heading?.month ?? month;
    return [{ line, text: month && !heading && DAY_OF_MONTH.test(text) ? `${month} ${text.replace(/^[ *-]+/, "")}` : text }];
  });
}

/** The line, with the date in place of a label such as `Today:` or `12/31`. Words have this `length`. */
function withTodayDated(text, length) {
  const [, month, day] = today().split("-").map((part) => `0?${Number(part)}`);
  const short = new RegExp(`(^|[^\\d/.-])(?:${day}[/.-]${month}\\.?|${month}[/-]${day})(?![\\d/.-])`);
  if (short.test(text) && !hasDate(text)) return text.replace(short, `$1 ${today()} `);
  // The word today has itself been an answer, so in a plain list of words it is left alone.
  const words = text.match(/[\p{L}_]+/gu) ?? [];
  const isLabel = /^\W*Today\W*$/.test(text) || /^\W*today\s*:\W*$/i.test(text);
  const isWord = words.length !== 2 && words.every((word) => word.length === length) && !isLabel;
  return isWord || /\d/.test(text) ? text : text.replace(/\b(today|tomorrow)\b(['’]s)?/i, ` ${today()} `);
}

const COMMENT = /(^|\s)#(?! ?\d|N\/A).*|^\s*\/\/.*|^sep=.$/;
/** A number such as 1,725, in the first group, or any other run of signs between separators. */
const TOKEN = /(?:^|[\s#"])(\d,\d{3})(?![\d,])|\d\.\d{3}\b|[^\s,;:|"'“”‘’()[\]{}#–—•]+/g;
const PUZZLE = /(?:#|wordle) ?(\d[\d,.]{0,5})\W*$/i;
const MOST_IN_A_GAME = 7;
const MOST_DAYS_AHEAD = 31;

const tokensOf = (text) => [...text.matchAll(TOKEN)].map(([all, grouped]) => grouped ?? all);
const numberIn = (text) => Number(text.replace(/\D/g, ""));

/**
 * The `days`, each a word with a date or null. They include those of today and later.
 *
 * `unknown` has the lines of earlier days whose word the game does not allow, and `skipped` those that hold no answer.
 */
export function readPast(game, text) {
  const { found, skipped } = isJournal(game, text) ? inJournal(game, text) : inLines(game, dayLines(game, visible(text)));
  const read = found.map((day) => ({ ...day, word: findWord(game, day.word) ?? plainWord(day.word) }));
  const days = read.filter(({ word }) => game.allows(word)).map(({ word, date }) => ({ word, date }));
  if (!days.length) throw new InputError(`found no past answer: no line has a word of ${game.length} letters that the game allows`);
  const fault = game.truePast && contradiction(game.truePast, read);
  if (fault) throw new InputError(`this is not the daily game's history: ${fault}. It may be the schedule of 2021, which the game has left`);
  return { days, skipped, unknown: read.filter(({ word, date }) => !game.allows(word) && !(date >= today())).map(({ line }) => line) };
}

function inJournal(game, text) {
  const { games, faultyLines } = parseJournal(game, text);
  return { found: games.filter(({ answer }) => answer).map(({ answer, date, line }) => ({ word: answer, date, line })), skipped: faultyLines };
}

function inLines(game, lines) {
  // `heads` has the lines that give a day but no word. Each is kept under the index in `found` of the next answer, for `underDays`.
  const [found, skipped, heads] = [[], [], new Map()];
  let year;
  for (const { line, text } of lines) {
    const { written: bare, rest } = takeDates(withTodayDated(text.replace(COMMENT, "$1"), game.length), `line ${line}`);
    const headed = !bare.length && rest.match(MONTH_HEADING)?.groups.year;
    year = headed || year;
    if (headed) continue;
    const written = bare.map((date) => ({ ...date, year: date.year ?? year }));
    const isSum = found.at(-1)?.written && !written.length && /^\W*total\W+\d/i.test(rest);
    const answers = isSum ? [] : answersIn(game, line, rest, written, !found.length);
    for (const answer of answers) found.push({ ...answer, line });
    if (answers.length) continue;
    const puzzle = rest.match(PUZZLE);
    if (puzzle || written.length) heads.set(found.length, { line, rest, written: written[0], number: puzzle ? numberIn(puzzle[1]) : undefined });
    if (written.length || tokensOf(rest).length) skipped.push(line);
  }
  const days = dated(underDays(found, heads));
  const used = new Set(days.map(({ line }) => line));
  return { found: days, skipped: skipped.filter((line) => !used.has(line)) };
}

/** What one line says. With a date or a puzzle's number it is about one day, and else it is a list of words. */
function answersIn(game, line, text, written, isFirst) {
  const tokens = tokensOf(text).filter((token) => /[^-.*=_]/.test(token)).map((token) => token.replace(/^[-.*]+|[-.*]+$/g, ""));
  const numbers = tokens.filter((token) => DAY_NUMBER.test(token)).map((token) => numberIn(token.match(DAY_NUMBER)[1]));
  const texts = tokens.filter((token) => !DAY_NUMBER.test(token));
  let words = texts.filter((token) => hasWordLength(game, token));
  if (!written.length && (!numbers.length || (isFirst && texts.slice(1).some(isHeading)))) {
    const isHeader = isFirst && !text.includes(";") && words.length <= 2 && words.some(isHeading);
    return words.length === texts.length && !isHeader ? words.map((word) => ({ word })) : [];
  }
  if (words.length < 2 || words.length !== (written.length || numbers.length)) {
    const likely = words.filter((word) => !/^(today|daily)$/i.test(word) && !isHeading(word));
    words = likely.length ? likely : words;
    for (const [own, other] of [[/\p{Lu}/u, /\p{Ll}/u], [/\p{Ll}/u, /\p{Lu}/u]]) {
      const inCase = words.filter((word) => own.test(word) && !other.test(word));
      words = inCase.length === 1 ? inCase : words;
    }
    if (words.length > 1) throw new InputError(`line ${line}: ${words.length} words may be the answer; keep one`);
  }
  return words.map((word, at) => ({ word, written: written[at], number: numbers[at] }));
}

/** Gives the day of a heading to the word below it. Where a few words follow, they are a game, and only the last is the answer. */
function underDays(found, heads) {
  let end = found.length;
  for (const [start, { rest, ...head }] of [...heads].reverse()) {
    const below = found.slice(start, end);
    const stop = below.findIndex(({ written, number }) => written || number);
    const size = stop < 0 ? below.length : stop;
    const isOnlyADay = !/[\p{L}_]/u.test(rest.replace(/wordle|(mon|tue|wed|thu|fri|sat|sun)\w*/gi, ""));
    if (size === 1 || (size > 1 && size <= MOST_IN_A_GAME && isOnlyADay)) found.splice(start, size, { ...head, word: below[size - 1].word });
    end = start;
  }
  return found;
}

/**
 * A day's date is the written one, or else that of its number. A date without a year stays unknown,
 * unless it is today's or one of an unbroken run after that: those answers must be recognised, to stay hidden.
 */
function dated(found) {
  const written = found.map((day) => day.written).filter(Boolean);
  const dayOfYear = ({ month, day }) => [month, day].map((part) => String(part).padStart(2, "0")).join("-");
  const [yearless, ahead] = [new Set(written.filter(({ year }) => !year).map(dayOfYear)), new Map()];
  for (let date = today(); yearless.has(date.slice(5)) && ahead.size < MOST_DAYS_AHEAD; date = addDays(date, 1)) ahead.set(date.slice(5), date);
  const dates = settleDates(written).values();
  const numbers = found.map(({ number }) => number).filter((number) => number !== undefined);
  const countsLines = numbers[0] === 1 && numbers.every((number, at) => !at || number >= numbers[at - 1]);
  return found.map(({ word, line, written: own, number }) => {
    const numbered = number === undefined || countsLines ? null : dateOfSerial(number) ?? addDays(PUZZLE_0, number);
    return { word, line, date: (own && dates.next().value) ?? numbered ?? (own && ahead.get(dayOfYear(own))) ?? null };
  });
}

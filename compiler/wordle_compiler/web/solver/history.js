// Reads a list of past answers as people copy it from web pages, spreadsheets and programs.

import { addDays, settleDates, takeDates, yearOfHeading } from "./dates.js";
import { InputError, shown } from "./errors.js";
import { isJournal, parseJournal } from "./journal.js";
import { findWord } from "./typing.js";

const PUZZLE_0 = "2021-06-19";
const SPREADSHEET_0 = "1899-12-30";
const ANSWER_HEADING = /^(wordle[ _]?)?(answer|solution|word)s?$/i;
const DAY_HEADING = /da[ty]|num|puzzle|^(#|no\.?)$/i;
/** Comments, and addresses, whose parts look like words and dates. */
const NOISE = /(^|\s)#(?! ?\d|N\/A).*|^\s*\/\/.*|^sep=.$|\w+:\/\/[^\s,;"]*/g;
const NOT_THE_ANSWER = /^(today|daily|false)$/i;

/** The `days`, each a word with a date or null, and the words that were `skipped` because the game does not allow them. */
export function readPast(game, text) {
  const days = isJournal(game, text) ? daysOfJournal(game, text) : daysOfLines(game, linesOf(text.replace(/^\ufeff/, "").normalize("NFC")));
  const known = days.map(({ word, date }) => ({ word: findWord(game, word), date }));
  const skipped = days.filter((_, at) => !known[at].word).map(({ word }) => word);
  if (skipped.length === days.length) {
    throw new InputError(`found no past answer${skipped.length ? `: ${shown(skipped[0])} is not an allowed word` : ` of ${game.length} letters`}`);
  }
  return { days: known.filter(({ word }) => word), skipped };
}

const daysOfJournal = (game, text) => parseJournal(game, text).games.filter(({ answer }) => answer).map(({ answer, date }) => ({ word: answer, date }));

/** A line for each day or list of words. Where fields have names, only those of the answer and its day are kept. */
function linesOf(text) {
  const data = text.match(/^[^[{\n]*([[{][^]*[\]}])[\s;]*$/)?.[1];
  try {
    if (data) return linesOfData(JSON.parse(data));
  } catch {
    // It is not JSON, so its lines are read as they are.
  }
  const lines = text.split(/\r*\n|\r/);
  const cellsOf = (line, separator) => [...line.matchAll(new RegExp(`(?:^|${separator}) *("[^"]*"|[^${separator}]*)`, "g"))].map(([, cell]) => cell.replaceAll('"', "").trim());
  for (const separator of ["\t", ";", ",", "\\|"]) {
    const start = lines.slice(0, 10).findIndex((line) => cellsOf(line, separator).length > 1 && isHeader(cellsOf(line, separator)));
    if (start < 0) continue;
    const names = cellsOf(lines[start], separator);
    return lines.map((line, at) => (at > start && !/^\s*#\D/.test(line) ? lineOfFields(cellsOf(line, separator).map((cell, column) => [names[column] ?? "", cell])) : ""));
  }
  return lines;
}

const isHeader = (names) => names.some((name) => ANSWER_HEADING.test(name)) && !names.some((name) => /^\d/.test(name));

const lineOfFields = (fields) => fields.filter(([name]) => ANSWER_HEADING.test(name) || DAY_HEADING.test(name)).map(([, value]) => value).join(" ; ");

/** `keys` led to the value, and may be its date or its word. */
function linesOfData(value, keys = []) {
  if (value === null || typeof value !== "object") return [[...keys, value].join(" ; ")];
  const isFlat = Object.values(value).every((item) => item === null || typeof item !== "object");
  if (Array.isArray(value)) {
    const isOneDay = isFlat && value.length <= 3 && value.some((item) => /\d/.test(item));
    return isOneDay ? [[...keys, ...value].join(" ; ")] : value.flatMap((item) => linesOfData(item, keys));
  }
  const fields = Object.entries(value);
  if (fields.some(([name, item]) => ANSWER_HEADING.test(name) && typeof item === "string")) return [[...keys, lineOfFields(fields)].join(" ; ")];
  // A key that leads to a whole list only names it.
  const isName = (name, item) => !/\d/.test(name) && typeof item === "object" && !/^[\d\s,/.-]+$/.test([item].flat(2).join());
  return fields.flatMap(([name, item]) => linesOfData(item, isName(name, item) ? keys : [...keys, name]));
}

function daysOfLines(game, lines) {
  let year;
  const found = lines.flatMap((line, at) => {
    const { written, rest } = takeDates(line.replace(NOISE, " "), `line ${at + 1}`);
    if (written.length || !yearOfHeading(rest)) return answersIn(game, rest, written.map((date) => ({ ...date, year: date.year ?? year })), `line ${at + 1}`);
    year = yearOfHeading(rest);
    return [];
  });
  const dates = settleDates(found.map(({ written }) => written).filter(Boolean)).values();
  const numbers = found.map(({ number }) => number).filter((number) => number !== undefined);
  const countsLines = numbers[0] === 1 && numbers.every((number, at) => !at || number >= numbers[at - 1]);
  return found.map(({ word, written, number }) => {
    const numbered = number === undefined || countsLines ? null : addDays(number >= 44000 && number < 60000 ? SPREADSHEET_0 : PUZZLE_0, number);
    return { word, date: (written && dates.next().value) ?? numbered };
  });
}

/** What one line says. With a date or a puzzle's number it is about one day, and else it is a list of words. */
function answersIn(game, text, written, place) {
  const tokens = (text.match(/\b\d[,.]\d{3}(?![\d,])|[^\s,;:|"'`“”‘’()[\]{}#–—•=]+/g) ?? []).map((token) => token.replace(/^[-.*_]+|[-.*_]+$/g, "")).filter(Boolean);
  const isNumber = (token) => /^(\d[.,]\d{3}|\d{1,6})(\.0)?$/.test(token) && !game.allows(token);
  const numbers = tokens.filter(isNumber).map((token) => Number(token.replace(/\.0$|\D/g, "")));
  const texts = tokens.filter((token) => !isNumber(token));
  let words = texts.filter((token) => findWord(game, token) || (/^\p{L}+$/u.test(token) && game.tilesOf(token).length === game.length));
  if (!written.length && !numbers.length) {
    const isList = words.length === texts.length && !(words.length === 1 && ANSWER_HEADING.test(words[0]));
    const quoted = [...text.matchAll(/["'`](\p{L}+)["'`]/gu)].map(([, word]) => word).filter((word) => words.includes(word));
    return (isList ? words : quoted).map((word) => ({ word }));
  }
  if (!written.length && /^\W*total\W+\d/i.test(text)) return [];
  if (words.length > 1 && words.length === (written.length || numbers.length)) return words.map((word, at) => ({ word, written: written[at], number: numbers[at] }));
  const tests = [(word) => !NOT_THE_ANSWER.test(word), (word) => word === word.toUpperCase(), (word) => word === word.toLowerCase()];
  for (const test of tests) words = words.length > 1 && words.some(test) ? words.filter(test) : words;
  if (words.length > 1) throw new InputError(`${place}: the answer may be ${shown(words[0])} or ${shown(words[1])}; keep one word`);
  return words.map((word) => ({ word, written: written[0], number: numbers[0] }));
}

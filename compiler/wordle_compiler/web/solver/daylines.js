// A list of past answers in any layout, as plain lines that each have a number `line` and a `text`.
//
// This is the first half of the compiler's reading/history.py, and history.js is the second.

import { MONTH_HEADING, takeDates, today } from "./dates.js";
import { InputError } from "./errors.js";
import { holdsRecords, readRecords } from "./records.js";
import { columns, columnsNamed, isDate, isHeading, isNumber, readTable, varies } from "./tables.js";

/** A puzzle's number, or a spreadsheet's number for a day. */
export const DAY_NUMBER = /^(\d[.,]\d{3}|\d{1,6})(?:\.0*|\))?$/;
const REMARK = /^\s*(#(?![\d,;\t]| \d)|\/\/|sep=.$|[-|: ]+$)/;
const DAY_HEADING = /\bda[ty]|num|puzzle|^(#|no\.?)$/i;
const DAY_OF_MONTH = /^[^\p{L}\d_]*\d\d?(st|nd|rd|th)?\b(?![-/.,]\d)/iu;
const NO_ANSWER = "(a row without an answer or a day)";

const hasDate = (text) => takeDates(text).written.length > 0;
const isName = (text) => /^\P{L}*(\p{Lu}\p{Ll}*(\P{L}+|$))+$/u.test(text);
const firstFilled = (...lists) => lists.find((list) => list.length) ?? [];

export const hasWordLength = (game, text) => [[...text].length, game.tilesOf(text).length].includes(game.length);

export const dayLines = (game, text) => underMonths(linesOf(game, text).filter((each) => each.text.trim()));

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
export function withTodayDated(text, length) {
  const [, month, day] = today().split("-").map((part) => `0?${Number(part)}`);
  const short = new RegExp(`(^|[^\\d/.-])(?:${day}[/.-]${month}\\.?|${month}[/-]${day})(?![\\d/.-])`);
  if (short.test(text) && !hasDate(text)) return text.replace(short, `$1 ${today()} `);
  // The word today has itself been an answer, so in a plain list of words it is left alone.
  const words = text.match(/[\p{L}_]+/gu) ?? [];
  const isLabel = /^\W*Today\W*$/.test(text) || /^\W*today\s*:\W*$/i.test(text);
  const isWord = words.length !== 2 && words.every((word) => word.length === length) && !isLabel;
  return isWord || /\d/.test(text) ? text : text.replace(/\b(today|tomorrow)\b(['’]s)?/i, ` ${today()} `);
}

// The table in a text, as a `header` and `rows` of a `line` and its `cells`. The rules are those of the compiler's reading/tables.py.

import { takeDates } from "./dates.js";
import { groupBy } from "./sums.js";

const HEADING = /^(word|guess|answer|solution|term|lemma|equation|palabra|palavra|mot|wort|wörter|worte|woord|woorden|parola|parole|kelime|слово|слова)(e?s)?$/i;
const NUMBER = /^[-+−(<$€£]?\.?\d[\d.,'’/:\s-]*([eE][-+]?\d+)?[%)$€£kKM]?$/;
const HEADER_LINES = 12;
const SAMPLE_LINES = 200;

/** Whether the text is a usual name for a column of words. */
export const isHeading = (text) => HEADING.test(text);
/** Dates and times count too. */
export const isNumber = (cell) => NUMBER.test(cell);
export const isDate = (cell) => !cell.includes("://") && takeDates(cell).written.length > 0;
const isFigure = (cell) => isNumber(cell.replace(/^#/, "")) || isDate(cell);

/** The columns in which most of the cells that are filled pass the test. */
export function columns({ rows }, test) {
  const sample = rows.filter((_, at) => at % (1 + Math.floor(rows.length / SAMPLE_LINES)) === 0);
  return [...Array(Math.max(...sample.map(({ cells }) => cells.length))).keys()].filter((at) => {
    const filled = sample.map(({ cells }) => cells[at]).filter(Boolean);
    return filled.length > 0 && 2 * filled.filter((cell) => test(cell)).length >= filled.length;
  });
}

export const columnsNamed = ({ header }, test) => [...header.keys()].filter((at) => test(header[at]));

/** Whether most rows have a value of their own in this column. */
export const varies = ({ rows }, at) => 2 * new Set(rows.map(({ cells }) => cells[at])).size > rows.length;

/** The rows below any title and header, or null if these lines are no table with a delimiter. Each has its number `line` and its `text`. */
export function readTable(lines) {
  const texts = lines.slice(0, SAMPLE_LINES).map(({ text }) => text);
  // In `crane 0,25` the comma belongs to the number.
  const plain = texts.map((text) => (/^[^,]*[^,\s] +[-+]?\d[\d.]*,\d/.test(text) ? text.replace(/(\d),(?=\d)/g, "$1") : text));
  const delimiter = [..."\t;|,"].find((sign) => 2 * plain.filter((text) => text.includes(sign)).length >= plain.length);
  if (!delimiter || !lines.length) return null;
  const sample = texts.map((text) => cellsOf(text, delimiter));
  const start = afterHeader(sample) || firstWithNumbers(sample);
  if (start < 0) return null;
  const titles = new Set(texts.slice(0, start));
  const rows = lines.slice(start).filter(({ text }) => !titles.has(text)).map(({ line, text }) => ({ line, cells: cellsOf(text, delimiter) }));
  return rows.length ? { header: sample[start - 1] ?? [], rows } : null;
}

function cellsOf(text, delimiter) {
  const cell = new RegExp(`[${delimiter}] *(?:"((?:[^"]|"")*)"?)?([^${delimiter}]*)`, "g");
  return [...(delimiter + text).matchAll(cell)].map(([, quoted = "", rest]) => (quoted.replaceAll('""', '"') + rest).trim());
}

/** The first row of data if a header names the column of words, and else 0. */
const afterHeader = (rows) => 1 + rows.slice(0, HEADER_LINES).findIndex((header, at) => {
  const [body, named] = [rows.slice(at + 1), header.filter(isHeading).length];
  if (!named || header.filter(Boolean).length < 2 || header.some(isFigure)) return false;
  const isAligned = 2 * body.filter((row) => row.length === header.length).length > body.length;
  // A row of answers may hold `guess` or `words` by chance. It is then no header, which shows in all cells having one length.
  const isUnlike = new Set([header, ...body].flat().filter(Boolean).map((cell) => cell.length)).size > 1;
  return isAligned && (body.flat().some(isFigure) || (isUnlike && named === 1));
});

/** The first row of data if most rows mix words and numbers, and else -1. */
function firstWithNumbers(rows) {
  const texts = rows.map((row) => [...row.keys()].filter((at) => row[at] && !isNumber(row[at])));
  const mixed = [...rows.keys()].filter((at) => texts[at].length && rows[at].some(isNumber));
  if (2 * mixed.length < rows.length) return -1;
  const [alike] = [...groupBy(mixed, (at) => texts[at].join()).values()].sort((a, b) => b.length - a.length);
  const usual = texts[alike[0]];
  let [start] = alike;
  // A row above that lacks only its number is data too, unless it is the first line, which is taken for a header.
  while (start > 1 && texts[start - 1].join() === usual.join() && !isHeading(rows[start - 1][usual[0]])) start--;
  return usual.length === 1 || alike.length > 1 ? start : -1;
}
